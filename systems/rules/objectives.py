"""How far an objective is met (OBJ-1 to OBJ-7), by the truth or by what one side knows."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ...components.content.objectives import (
    Defeat,
    Hold,
    Illuminate,
    Protect,
    Reach,
    Survive,
    Zone,
)
from ...components.creature import Creature, Position
from ...components.fight import Clock
from ...components.goals import Goal, Goals, Progress
from ...components.knowledge import Lamp, Memory, Observation


def named(creatures: Iterable[Creature], name: str) -> Creature | None:
    return next((c for c in creatures if c.identity.name == name and not c.summoned), None)


def is_down(creature: Creature | None) -> bool:
    return creature is not None and creature.health.state not in ("conscious", "fled")


def holds_ground(creature: Creature) -> bool:
    return creature.conscious and not creature.summoned and "hidden" not in creature.flags


def sides_in(zone: Zone, creatures: Iterable[Creature]) -> set[str]:
    return {c.serves for c in creatures if c.at in zone and holds_ground(c)}


def may_reach(goal: Goal | Progress, objective: Reach, creature: Creature) -> bool:
    """Whether a creature could meet a Reach objective by standing in the zone with any prize."""
    mine = creature.side == creature.serves == goal.side and not creature.summoned
    return mine and objective.who in ("", creature.name)


def progress_of(
    goal: Goal, rounds: int, creatures: Sequence[Creature], lamps: Iterable[Lamp]
) -> Progress:
    """How far a goal is met. `rounds` is the number of rounds that have ended."""
    objective, zone, needed, possible = goal.objective, goal.zone, 1, True
    match objective:
        case Hold():
            done, needed = goal.points, objective.rounds
        case Survive():
            done, needed = min(rounds, objective.rounds), objective.rounds
            possible = any(
                c.side == goal.side and c.conscious and not c.summoned for c in creatures
            )
        case Reach():
            done = any(
                may_reach(goal, objective, c)
                and not is_down(c)
                and zone is not None
                and c.at in zone
                and objective.carrying in ("", *c.prizes)
                for c in creatures
            )
        case Defeat():
            done = is_down(named(creatures, objective.who))
        case Protect():
            done = not is_down(named(creatures, objective.who))
        case Illuminate():
            states = [lamp.light.lit for lamp in lamps if zone and lamp.at in zone]
            done, needed = states.count(objective.lit), len(states)
            possible = bool(states) or not objective.lit
    met = possible and done >= needed
    return Progress(goal.side, objective, zone, in_words(goal), int(done), needed, met)


def the(name: str) -> str:
    """
    >>> the("iron-crown"), the("the-crown")
    ('the iron crown', 'the crown')
    """
    return f"the {name.removeprefix('the-').replace('-', ' ')}"


def in_words(goal: Goal) -> str:
    objective = goal.objective
    if objective.text:
        return objective.text
    zone = the(getattr(objective, "zone", ""))
    match objective:
        case Hold():
            return f"Hold {zone} for {objective.rounds} round{'s' * (objective.rounds > 1)}"
        case Survive():
            return f"Survive round {objective.rounds}"
        case Reach(who=who, carrying=prize):
            carrying = f" with {the(prize)}" * bool(prize)
            return (f"Get {who} to {zone}" if who else f"Reach {zone}") + carrying
        case Defeat():
            return f"Defeat {objective.who}"
        case Protect():
            return f"Protect {objective.who}"
        case Illuminate():
            return f"{'Light' if objective.lit else 'Put out'} {zone}"


def as_last_known(seen: Iterable[Creature], memories: Iterable[Memory]) -> list[Creature]:
    return [*seen, *(replace(m.creature, at=Position(*m.at)) for m in memories if m.creature)]


def objectives_in(known: Observation) -> tuple[Progress, ...]:
    goals = next((one.value.goals for one in known.components if type(one.value) is Goals), ())
    if not goals:
        return ()
    creatures = as_last_known(known.creatures, known.memories)
    rounds = rounds_ended(known.clock, known.outcome is not None)
    return tuple([progress_of(goal, rounds, creatures, known.lamps) for goal in goals])


def rounds_ended(clock: Clock, is_over: bool) -> int:
    """How many rounds have ended. A fight decided at the end of a round counts that round."""
    between = clock.phase == "end" or (clock.phase, clock.stage) == ("start", "")
    return max(0, clock.round - (not (is_over and between)))
