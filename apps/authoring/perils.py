"""Whether anything could ever bring a creature down. Like `Ground`, the answer is optimistic."""

from collections.abc import Iterator

from ...components.content.effects import Custom, Damage, Effect, Inflict, RollTable
from ...components.content.scenario import Scenario
from ...components.creature import Creature
from ...components.goals import Cue
from ...engine.content.assembly import Assembly
from ...engine.content.faults import SCENARIO
from ...engine.content.files import canonical
from ...engine.content.surroundings import weather_named
from ...engine.rules import Mask, Rules
from .ground import Ground, Mover, anything_at, between


def can_fall(name: str, scenario: Scenario, assembly: Assembly, ground: Ground) -> bool:
    side, target = next((s, m) for s, ms in ground.sides.items() for m in ms if m.name == name)
    haunts, allies = ground.roamed([target], teleporting=True), ground.sides[side]
    foes = [mover for other, movers in ground.sides.items() if other != side for mover in movers]
    foes += [anything_at(scenario.encounter.at)] if scenario.encounter else []
    while foes:  # an ally that can be struck might be charmed, or burst as it falls
        struck = ground.struck(foes)
        if (struck & haunts).any():
            return True
        foes = [one for one in allies if (struck & ground.roamed([one], teleporting=True)).any()]
        allies = [one for one in allies if one not in foes]
    skies = [scenario, *scenario.changes, *scenario.events]
    shapes = [c for c in _cast(assembly) if c.name == name]
    shapes += [cue.becomes for cue in assembly.cues if cue.becomes]
    if any(sky.sun for sky in skies) and any("sun-vulnerable" in one.flags for one in shapes):
        return True
    weathers = [weather_named(assembly.library, sky.weather or "", SCENARIO) for sky in skies]
    traps = [trap.kind for trap in scenario.traps if haunts[trap.at[::-1]]]
    mishaps = [
        *(weather.effects for weather in weathers if weather),
        *(tile.hazard for tile in ground.tiles_in(haunts)),
        *(assembly.rules.traps[canonical(kind)].effects for kind in traps),
        *(cue.event.effects for cue in assembly.cues if _may_befall(cue, name, haunts)),
        *([Inflict(status.kind) for status in one.statuses.active] for one in shapes),
        *_unbidden(ground.sides[side]),
    ]
    return any(_harms(assembly.rules, effect) for effects in mishaps for effect in effects)


def _cast(assembly: Assembly) -> list[Creature]:
    return [*assembly.creatures, *(one for cue in assembly.cues for one, _ in cue.newcomers)]


def _may_befall(cue: Cue, name: str, haunts: Mask) -> bool:
    event, when = cue.event, cue.event.when
    if zone := dict(cue.zones).get(event.zone or ("" if event.who else when.enters)):
        return bool(haunts[between(zone.first, zone.last)].any())
    return (event.who or when.who or when.falls or when.seen) in ("", name)


def _unbidden(allies: list[Mover]) -> Iterator[tuple[Effect, ...]]:
    """The effects that allies' passives may have on a creature when no enemy is near."""
    for ability in (ability for ally in allies for ability in ally.abilities):
        spares = ability.area and ability.area.affects == "enemies"
        if ability.passive in ("aura", "turn-starts") and not spares:
            yield ability.effects


def _harms(rules: Rules, effect: Effect) -> bool:
    if isinstance(effect, Inflict):
        status = rules.statuses[effect.status]
        return bool(status.each_turn or (status.over_time and status.over_time.kind != "healing"))
    return isinstance(effect, Damage | RollTable | Custom)
