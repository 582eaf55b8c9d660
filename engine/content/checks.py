"""The rules that an entry must keep, beyond the shape of its record."""

from collections.abc import Sequence
from typing import Any, get_args

from ...components.content import effects as fx
from ...components.content.abilities import Ability
from ...components.content.kinds import Benefit, CreatureClass, Item, Kind, Skill
from ...components.content.rulebook import (
    Element,
    LightKind,
    Ruleset,
    Table,
    Tile,
    TrapKind,
    Weather,
)
from ...components.content.statuses import Group, StatusKind
from ...components.content.temperaments import Temperament
from ...components.content.vocabulary import BodySlot
from ...systems.rules import dice
from ...systems.rules.effects import PLUGIN_EFFECTS
from ..errors import unknown
from .abilities import ABILITY_RULES
from .faults import Place
from .files import ASSETS, canonical
from .library import SECTIONS, Library
from .limits import MAX_REACH, check_outcomes
from .pictures import ART_KEYS, is_digest


def checked(library: Library, kind: type, name: str, wanted_at: Place | None = None) -> Any:
    """An entry's record. Every rule that the entry breaks is reported to the library's faults."""
    record = library.get(kind, name, wanted_at)
    if (kind, name) not in library.checked:
        with library.faults:
            _CHECKS[kind](library, record, library.place_of(kind, name))
        _check_art(library, kind, name)
        library.checked.add((kind, name))
    return record


def check_names(
    library: Library, kind: type, names: Any, place: Place, also: Sequence[str] = ()
) -> None:
    """Check that names are in the library. `names` is a list, a table's keys, or one name or ""."""
    with library.faults:
        if isinstance(names, str):
            wanted = {place: names} if names else {}
        elif isinstance(names, dict):
            wanted = {place / name: name for name in names}
        else:
            wanted = {place / index: name for index, name in enumerate(names)}
        for here, name in wanted.items():
            with library.faults:
                if name not in also:
                    library.entry(kind, name, here)


def check_classes(library: Library, classes: dict[str, int], place: Place) -> None:
    check_names(library, CreatureClass, classes, place)
    with library.faults:
        for name, tier in classes.items():
            with library.faults:
                if tier > (most := len(library.get(CreatureClass, name).tiers)):
                    raise (place / name).error(f"this class has only {most} tiers")


def shipped_art(folder: str) -> list[str]:
    return sorted(path.stem for path in (ASSETS / "art" / folder).glob("*.svg"))


def _check_art(library: Library, kind: type, name: str) -> None:
    """Check only art that the entry itself names: a creature's default look is its base's name."""
    if entry := library.own.get(kind, {}).get(name):
        for key, folder in _ART.get(kind, {}).items():
            with library.faults:
                art = canonical(written) if isinstance(written := entry.raw.get(key), str) else ""
                if art and not is_digest(art) and art not in shipped_art(folder):
                    raise (entry.place / key).error(unknown(key, art, shipped_art(folder)))


def _ability(library: Library, ability: Ability, place: Place) -> None:
    for rule in ABILITY_RULES:
        with library.faults:
            rule(ability, place, library.faults)
    check_effects(library, ability.effects, place / "effects")
    check_names(library, StatusKind, ability.critical_status, place / "critical_status")


def check_effects(library: Library, effects: Sequence[fx.Effect], place: Place) -> None:
    with library.faults:
        for index, effect in enumerate(effects):
            with library.faults:
                _effect(library, effect, place / index)
        check_outcomes(library, effects, place)


def _effect(library: Library, effect: fx.Effect, place: Place) -> None:
    if isinstance(effect, fx.Damage):
        check_names(library, Element, effect.element or "", place / "element")
    match effect:
        case fx.Boost(dice=""):
            pass
        case fx.Damage() | fx.Heal() | fx.Boost():
            try:
                dice.parse(effect.dice)
            except ValueError as error:
                raise (place / "dice").error(str(error)) from None
        case fx.Inflict():
            library.entry(StatusKind, effect.status, place / "status")
        case fx.Cure():
            check_names(library, StatusKind, effect.statuses, place / "statuses", get_args(Group))
        case fx.RollTable():
            rows = library.get(Table, effect.table, place / "table").rows
            if any(row.creatures or row.items for row in rows):
                raise (place / "table").error("an effect cannot roll for an encounter or for loot")
        case fx.Conjure():
            library.entry(LightKind, effect.light, place / "light")
        case fx.Reshape() if library.get(Tile, effect.tile, place / "tile").opaque:
            raise (place / "tile").error("ground cannot be turned into a tile that stops sight")
        case fx.LayTrap():
            library.entry(TrapKind, effect.trap, place / "trap")
        case fx.Equip():
            library.entry(Item, effect.item, place / "item")
        case fx.Summon():
            library.entry(Kind, effect.kind, place / "kind")
        case fx.Custom():
            if effect.name not in PLUGIN_EFFECTS:
                reason = unknown("plug-in effect", effect.name, PLUGIN_EFFECTS)
                raise (place / "name").error(f"{reason} (load one with gloam --plugin FILE.py)")


def _benefit(library: Library, benefit: Benefit, place: Place) -> None:
    with library.faults:
        check_names(library, Ability, benefit.abilities, place / "abilities")


def _class(library: Library, calling: CreatureClass, place: Place) -> None:
    for index, tier in enumerate(calling.tiers):
        _benefit(library, tier, place / "tiers" / index)


def _item(library: Library, item: Item, place: Place) -> None:
    _benefit(library, item, place)
    check_names(library, StatusKind, item.status, place / "status")
    check_names(library, Item, item.overlaps, place / "overlaps", library.names(Skill))
    if item.tattoo and item.slot not in (*get_args(BodySlot), "weapon", "tool"):
        raise (place / "slot").error(f"the {item.slot} slot has no room for a tattoo (ITM-7)")


def _kind(library: Library, kind: Kind, place: Place) -> None:
    _benefit(library, kind, place)
    check_classes(library, kind.classes, place / "classes")
    check_names(library, Skill, kind.skills, place / "skills")
    check_names(library, Item, kind.items, place / "items")
    check_names(library, Item, kind.unattuned, place / "unattuned")
    check_names(library, Item, kind.stowed, place / "stowed")
    for key in ("weak_to", "resistant_to", "half_from", "unharmed_by"):
        check_names(library, Element, getattr(kind, key), place / key)
    with library.faults:
        for name in set(library.names(Element)).intersection(kind.immune_to):
            if name not in library.names(StatusKind):
                raise (place / "immune_to").error(f"{name} is an element; list it in `unharmed_by`")
        check_names(library, StatusKind, kind.immune_to, place / "immune_to")
    check_names(library, LightKind, kind.light, place / "light", ["none"])


def _status(library: Library, status: StatusKind, place: Place) -> None:
    check_names(library, StatusKind, status.cancels, place / "cancels")
    check_names(library, StatusKind, status.doubles, place / "doubles")
    check_effects(library, status.each_turn, place / "each_turn")
    check_names(library, Ability, status.abilities, place / "abilities")
    with library.faults:
        if (status.until == "saved") != bool(status.save):
            key = "until" if status.save else "save"
            raise (place / key).error(
                '`until = "saved"` and `save = { difficulty = … }` go together'
            )
    for name in status.abilities:
        if fx.Summon in map(type, library.get(Ability, name).effects):
            raise (place / "abilities").error(f"{name} summons, which a status cannot grant")


def _trap(library: Library, trap: TrapKind, place: Place) -> None:
    check_userless(library, trap.effects, place / "effects")


def check_userless(library: Library, effects: Sequence[fx.Effect], place: Place) -> None:
    check_effects(library, effects, place)
    with library.faults:
        if fx.Push in map(type, effects):
            raise place.error("a push goes away from an ability's user, and here there is none")


def _light(_: Library, light: LightKind, place: Place) -> None:
    radii = {"radius": [light.radius], "dim_radius": [light.dim_radius], "focused": light.focused}
    for key, values in radii.items():
        if max(values or [0]) > MAX_REACH:
            raise (place / key).error(f"a light reaches at most {MAX_REACH} cells")


def _tile(library: Library, tile: Tile, place: Place) -> None:
    check_effects(library, tile.hazard, place / "hazard")
    check_names(library, Tile, tile.becomes, place / "becomes")
    with library.faults:
        if tile.operated_by and not tile.becomes:
            raise (place / "becomes").error("a tile that is operated must say what it becomes")
    # The user's tiles come last, so that a clash of symbols is blamed on them.
    names = sorted(library.names(Tile), key=library.own.get(Tile, {}).__contains__)
    first = next(name for name in names if library.get(Tile, name).symbol == tile.symbol)
    if first != tile.name:
        raise (place / "symbol").error(f"{tile.symbol!r} already stands for {first}")


def _table(library: Library, table: Table, place: Place) -> None:
    for index, row in enumerate(table.rows):
        here = place / "rows" / index
        with library.faults:
            check_names(library, Kind, row.creatures, here / "creatures")
            check_names(library, Item, row.items, here / "items")
            if any(isinstance(effect, fx.RollTable) for effect in row.effects):
                raise (here / "effects").error("a table's row cannot roll on a table")
            check_effects(library, row.effects, here / "effects")
    limits = [row.up_to for row in table.rows]
    if limits != sorted(set(limits)) or limits[-1:] != [100]:
        raise (place / "rows").error("`up_to` must rise from row to row, and end at 100")


def _weather(library: Library, weather: Weather, place: Place) -> None:
    check_effects(library, weather.effects, place / "effects")


def _temperament(library: Library, temperament: Temperament, place: Place) -> None:
    check_names(library, Ability, temperament.shuns, place / "shuns")
    plain = Temperament(temperament.name, temperament.text, temperament.agent)
    if temperament.agent in ("random", "greedy") and temperament != plain:
        raise (place / "agent").error(f"{temperament.agent} heeds no other key; use tactician")


def check_everyones(
    library: Library, ruleset: Ruleset, place: Place, also: Sequence[str] = ()
) -> None:
    """Check the names of the abilities that a ruleset gives to every creature."""
    check_names(library, Ability, ruleset.abilities, place / "abilities", also)
    check_names(library, Ability, ruleset.situational, place / "situational", also)


_ART = {SECTIONS[section]: keys for section, keys in ART_KEYS.items()}
_CHECKS: dict[type, Any] = {
    Ability: _ability,
    CreatureClass: _class,
    Skill: _benefit,
    Item: _item,
    Kind: _kind,
    StatusKind: _status,
    Tile: _tile,
    Table: _table,
    Weather: _weather,
    TrapKind: _trap,
    Element: lambda *_: None,
    LightKind: _light,
    Temperament: _temperament,
    Ruleset: check_everyones,
}
