"""Scoring zones, and telling who has met every objective (OBJ-1, OBJ-2)."""

from msgspec.structs import replace

from ...components.content.objectives import Hold, Protect
from ...components.events import Scored
from ...components.goals import Goal, Goals
from ...components.record import NOBODY
from ..rules.objectives import progress_of, sides_in
from ..world.store import FIGHT, Processor, World
from .lights import true_lamps


def goals_of(world: World) -> tuple[Goal, ...]:
    held = world.find(FIGHT, Goals)
    return held.goals if held else ()


class ScoreZones(Processor):
    def process(self, world: World) -> None:
        for place, goal in enumerate(goals_of(world)):
            hold, zone = goal.objective, goal.zone
            if isinstance(hold, Hold) and zone and sides_in(zone, world.creatures()) == {goal.side}:
                goals = list(goals_of(world))
                goals[place] = replace(goal, points=goal.points + 1)
                world.set(FIGHT, Goals(tuple(goals)))
                world.emit(Scored(NOBODY, goal.side, hold.zone, goal.points + 1))


def sides_that_are_done(world: World) -> set[str]:
    """The sides that have met every objective as a round ends. Protect alone is not enough."""
    if not (goals := goals_of(world)):
        return set()
    facts = world.round, list(world.creatures()), true_lamps(world)
    seeking = {goal.side for goal in goals if not isinstance(goal.objective, Protect)}
    return seeking - {goal.side for goal in goals if not progress_of(goal, *facts).met}
