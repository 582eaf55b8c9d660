"""The rules that content must keep, beyond the shape of its records."""

from collections.abc import Sequence
from typing import Any, get_args

from ...components.content import effects as fx
from ...components.content.abilities import Ability
from ...components.content.kinds import Benefit, CreatureClass, Item, Kind, Skill
from ...components.content.rulebook import LightKind, Table, Tile, Weather
from ...components.content.statuses import Group, StatusKind
from ...components.content.temperaments import Temperament
from ...components.content.vocabulary import UNAIMED, BodySlot, Tag, Target, Trigger
from ...systems import dice
from ...systems.turns.usable import ROLL_TRIGGERS
from .files import Place
from .library import Library

_ACTION_TAGS: tuple[Tag, ...] = (
    "advanced",
    "basic",
    "reaction",
    "full-turn",
    "all-actions",
    "roleplay",
    "costless",
)
_TARGETS_OF: dict[type, tuple[Target, ...]] = {
    fx.Operate: ("fixture",),
    fx.ShiftCrate: ("crate",),
    fx.Command: ("minion",),
    fx.Teleport: ("cell",),
    fx.Hide: ("self",),
    fx.StandUp: ("self",),
}
_TRIGGERS_OF: dict[type, tuple[Trigger, ...]] = {
    fx.Boost: ("d20-roll", "hit-roll", "skill-roll", "basic-attack", "encounter"),
    fx.Negate: ("targeted",),
    fx.Reroll: ("failed-hit",),
}


def checked(library: Library, kind: type, name: str, wanted_at: Place) -> Any:
    """An entry's record, once it is known to keep the rules."""
    record = library.get(kind, name, wanted_at)
    _CHECKS[kind](library, record, library.place_of(kind, name))
    return record


def _ability(library: Library, ability: Ability, place: Place) -> None:
    _tags(ability, place)
    _aim(ability, place)
    _effects(library, ability.effects, place / "effects")
    if ability.critical_status:
        library.get(StatusKind, ability.critical_status, place / "critical_status")
    for index, effect in enumerate(ability.effects):
        here, name = place / "effects" / index, effect.__struct_config__.tag
        if ability.target not in (targets := _TARGETS_OF.get(type(effect), (ability.target,))):
            raise here.error(f"a `{name}` effect needs the target {' or '.join(targets)}")
        if (triggers := _TRIGGERS_OF.get(type(effect))) and ability.trigger not in triggers:
            raise here.error(f"a `{name}` effect needs the trigger {' or '.join(triggers)}")


def _tags(ability: Ability, place: Place) -> None:
    tags, trigger = ability.tags, ability.trigger
    if len(actions := [tag for tag in _ACTION_TAGS if tag in tags]) > 1:
        raise (place / "tags").error(f"an ability has one action tag, not {' and '.join(actions)}")
    if "full-turn" in tags and "combat" not in tags:
        raise (place / "tags").error("`full-turn` needs the `combat` tag too (ACT-3)")
    if ("reaction" in tags or "prepared" in tags) and not trigger:
        raise (place / "trigger").error(
            "a `reaction` or `prepared` ability needs a trigger (ACT-2)"
        )
    if trigger in ROLL_TRIGGERS:
        if actions or "prepared" in tags or ability.against or ability.target != "self":
            raise (place / "trigger").error(
                f"{trigger} is a moment in one's own roll: its answer has no action tag or target"
            )
    elif trigger and "reaction" not in tags and "prepared" not in tags:
        raise (place / "tags").error("an ability with a trigger must be `reaction` or `prepared`")
    if "concentration" in tags and not ability.duration:
        raise (place / "duration").error("a `concentration` ability needs a duration (CON-1)")
    if ability.duration and "concentration" not in tags:
        raise (place / "duration").error("only `concentration` has one; an effect has its `turns`")


def _aim(ability: Ability, place: Place) -> None:
    target, area = ability.target, ability.area
    harms = any(isinstance(e, fx.Damage) and e.on == "target" for e in ability.effects)
    hostile = target in ("enemy", "all-enemies") or (harms and (target != "self" or area))
    if target == "self" and not area and not ability.with_weapon:
        aimed = ability.against or ability.range > 1 or {"weapon", "projectile"} & set(ability.tags)
        if aimed:
            raise (place / "target").error(
                "it looks like an attack, but with no target it is `self`"
            )
    if hostile and not ability.against and not ability.with_weapon:
        raise (place / "against").error("it must name the resistance it is rolled against (HIT-1)")
    if ability.with_weapon and target != "enemy":
        raise (place / "target").error("an attack `with_weapon` targets an enemy")
    if ability.trigger and target == "cell":
        raise (place / "target").error("an answer to a trigger cannot be aimed at a cell")
    if area and target in UNAIMED and (target != "self" or area.shape != "burst"):
        raise (place / "area").error(f"a {area.shape} cannot have the target {target}")


def _effects(library: Library, effects: Sequence[fx.Effect], place: Place) -> None:
    for index, effect in enumerate(effects):
        here = place / index
        match effect:
            case fx.Damage() | fx.Heal() | fx.Boost() if effect != fx.Boost():
                try:
                    dice.parse(effect.dice)
                except ValueError as error:
                    raise (here / "dice").error(str(error)) from None
            case fx.Inflict():
                library.get(StatusKind, effect.status, here / "status")
            case fx.Cure():
                named = [name for name in effect.statuses if name not in get_args(Group)]
                _names(library, StatusKind, named, here / "statuses")
            case fx.RollTable():
                library.get(Table, effect.table, here / "table")
            case fx.Conjure():
                library.get(LightKind, effect.light, here / "light")
            case fx.Reshape() if library.get(Tile, effect.tile, here / "tile").opaque:
                raise (here / "tile").error("ground cannot be turned into a tile that stops sight")
            case fx.Summon():
                library.get(Kind, effect.kind, here / "kind")


def _names(library: Library, kind: type, names: Sequence[str], place: Place) -> None:
    for name in filter(None, names):
        library.get(kind, name, place)


def _benefit(library: Library, benefit: Benefit, place: Place) -> None:
    _names(library, Ability, benefit.abilities, place / "abilities")


def _class(library: Library, calling: CreatureClass, place: Place) -> None:
    for index, tier in enumerate(calling.tiers):
        _benefit(library, tier, place / "tiers" / index)


def _item(library: Library, item: Item, place: Place) -> None:
    _benefit(library, item, place)
    _names(library, StatusKind, [item.status], place / "status")
    if item.tattoo and item.slot not in get_args(BodySlot):
        raise (place / "slot").error(f"a tattoo needs a slot on the body, not {item.slot} (ITM-7)")
    skills = library.names(Skill)
    _names(
        library, Item, [name for name in item.overlaps if name not in skills], place / "overlaps"
    )


def _kind(library: Library, kind: Kind, place: Place) -> None:
    _benefit(library, kind, place)
    _names(library, StatusKind, kind.immune_to, place / "immune_to")
    _names(library, LightKind, [kind.light], place / "light")


def _status(library: Library, status: StatusKind, place: Place) -> None:
    _names(library, StatusKind, status.cancels, place / "cancels")
    _names(library, StatusKind, status.doubles, place / "doubles")
    _effects(library, status.each_turn, place / "each_turn")


def _tile(library: Library, tile: Tile, place: Place) -> None:
    _effects(library, tile.hazard, place / "hazard")
    _names(library, Tile, [tile.becomes], place / "becomes")
    if tile.operated_by and not tile.becomes:
        raise (place / "becomes").error("a tile that is operated must say what it becomes")
    twins = [other.name for other in library.every(Tile) if other.symbol == tile.symbol]
    if twins[0] != tile.name:
        raise (place / "symbol").error(f"{tile.symbol!r} already stands for {twins[0]}")


def _table(library: Library, table: Table, place: Place) -> None:
    limits = [row.up_to for row in table.rows]
    if limits != sorted(set(limits)) or limits[-1:] != [100]:
        raise (place / "rows").error("`up_to` must rise from row to row, and end at 100")
    for index, row in enumerate(table.rows):
        here = place / "rows" / index
        if any(isinstance(effect, fx.RollTable) for effect in row.effects):
            raise (here / "effects").error("a table's row cannot roll on a table")
        _effects(library, row.effects, here / "effects")
        _names(library, Kind, row.creatures, here / "creatures")
        _names(library, Item, row.items, here / "items")


def _temperament(_: Library, temperament: Temperament, place: Place) -> None:
    plain = Temperament(temperament.name, temperament.text, temperament.agent)
    if temperament.agent in ("random", "greedy") and temperament != plain:
        raise (place / "agent").error(f"{temperament.agent} heeds no other key; use tactician")


_CHECKS: dict[type, Any] = {
    Ability: _ability,
    CreatureClass: _class,
    Skill: _benefit,
    Item: _item,
    Kind: _kind,
    StatusKind: _status,
    Tile: _tile,
    Table: _table,
    Weather: lambda library, weather, place: _effects(library, weather.effects, place / "effects"),
    LightKind: lambda *_: None,
    Temperament: _temperament,
}
