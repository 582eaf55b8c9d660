"""The end phase: death, flight and who has won (DMG-8, RND-5, RND-7, LCK-7)."""

from fractions import Fraction

from msgspec.structs import replace

from ...components.content.objectives import Protect
from ...components.creature import Creature, DeathSaves, Health
from ...components.events import Fell, FightEnded, Rolled, Said
from ...components.fight import Clock, Outcome, Plot
from ...components.goals import Goals
from ...components.record import NOBODY
from ..rules.objectives import is_down, named
from ..rules.stats import attribute, divide
from ..world.hooks import Mechanic
from ..world.store import FIGHT, Processor, World
from .creatures import leave_map
from .objectives import goals_of, sides_that_are_done
from .prizes import drop_prizes
from .rolling import roll, roll_table
from .script import call_off_newcomers

DEATH_SAVES = (3, 5, 7, 9)

mechanic = Mechanic("outcome")


def _standing(world: World) -> set[str]:
    return {creature.side for creature in world.conscious() if not creature.summoned}


def is_contested(world: World) -> bool:
    if world.contested is None:
        world.contested = len(_standing(world)) > 1
    return world.contested


@mechanic.on(Fell)
def _die_outright(world: World, event: Fell) -> None:
    fallen = world.creature(event.creature)
    dies = world.rules.ruleset.at_zero == "death-saves" and not fallen.profile.death_saves
    if dies and fallen.health.state == "unconscious":
        leave_map(world, fallen.id, "dead")


class RollDeathSaves(Processor):
    def process(self, world: World) -> None:
        if world.rules.ruleset.at_zero != "death-saves":
            return
        for entity in [entity for entity, health in world.query(Health) if not health.current]:
            creature = world.creature(entity)
            passed = creature.death_saves.passed if creature.death_saves else 0
            if creature.health.state != "unconscious" or passed >= len(DEATH_SAVES):
                continue
            dice, tier = roll(world, creature.id, 10), divide(creature.profile.tier, 2)
            needed = DEATH_SAVES[passed]
            survives = dice[0] + tier >= needed
            parts = (("tier", tier),) if tier else (), ((f"save {passed + 1}", needed),)
            result = "success" if survives else "failure"
            world.emit(Rolled(creature.id, "death save", 10, dice, dice[0], *parts, result))
            if survives:
                world.set(creature.id, DeathSaves(passed + 1))
            else:
                leave_map(world, creature.id, "dead")


class LetFlee(Processor):
    def process(self, world: World) -> None:
        leaving = [
            creature.id
            for creature in world.conscious()
            if "fleeing" in creature.statuses.flags
            and world.terrain[creature.at].exit
            and not any(
                world.terrain.touching(creature.at, foe.at)
                for foe in world.foes_near(creature, creature.at, 1)
            )
        ]
        for entity in leaving:
            if world.creature(entity).on_map:
                leave_map(world, entity, "fled")


class SettleOutcome(Processor):
    def process(self, world: World) -> None:
        if world.is_over:
            return
        standing, clock = _standing(world), world.get(FIGHT, Clock)
        if done := sides_that_are_done(world):
            outcome = Outcome(_leader(world, done)[0], "objectives")
        elif len(standing) == 1:
            outcome = Outcome(standing.pop(), "last-standing")
        elif not standing:
            outcome = Outcome(None, "nobody-standing")
        elif clock.round >= clock.round_limit:
            outcome = Outcome(*_leader(world, standing))
        else:
            return
        end_fight(world, outcome)


def _leader(world: World, sides: set[str]) -> tuple[str | None, str]:
    """The side ahead on points and then on health (RND-7), or None; and the outcome's reason."""
    goals = goals_of(world)
    points = {side: sum(goal.points for goal in goals if goal.side == side) for side in sides}
    ahead = [side for side in sides if points[side] == max(points.values())]
    if len(ahead) == 1:
        return ahead[0], "points"
    shares = {side: _share(_party(world, side)) for side in ahead}
    best = [side for side, share in shares.items() if share == max(shares.values())]
    return best[0] if len(best) == 1 else None, "round-limit"


def withdraw(world: World, losers: set[str], reason: str) -> None:
    """Make sides lose at once. If the fight goes on, their creatures leave the map (OBJ-8)."""
    rivals = _standing(world) - losers
    if len(rivals) < 2:
        end_fight(world, Outcome(min(rivals, default=None), reason))
        return
    for side in sorted(losers):
        world.emit(Said(NOBODY, f"{side[:1].upper()}{side[1:]} is out of the fight."))
    if goals := goals_of(world):
        world.set(FIGHT, Goals(tuple(goal for goal in goals if goal.side not in losers)))
    call_off_newcomers(world, losers)
    for creature in world.creatures():
        if creature.side in losers and creature.on_map:
            drop_prizes(world, creature)
            # The fallen must stay down, since another side may have had to defeat them.
            leave_map(world, creature.id, "fled" if creature.conscious else "dead")


@mechanic.on(Fell)
def _lose_with_the_protected(world: World, _: Fell) -> None:
    """Withdraw every side whose protected creature is down.

    They go together, so that the order of the objectives hands nobody a win.
    """
    losers = {
        goal.side
        for goal in goals_of(world)
        if isinstance(ward := goal.objective, Protect)
        and is_down(named(world.creatures(), ward.who))
    }
    if losers:
        withdraw(world, losers, "unprotected")


def end_fight(world: World, outcome: Outcome) -> None:
    if world.is_over:
        return
    party, table = _party(world, outcome.winner or ""), world.get(FIGHT, Plot).loot
    if party and table:
        luck = [(member.name, attribute(member, "luck")) for member in party]
        outcome = replace(outcome, loot=roll_table(world, party[0].id, table, luck).items)
    world.set(FIGHT, outcome)
    world.emit(FightEnded(NOBODY, outcome))


def _party(world: World, side: str) -> list[Creature]:
    return [c for c in world.creatures() if c.side == side and not c.summoned]


def _share(party: list[Creature]) -> Fraction:
    left = sum(member.health.current for member in party if member.on_map)
    return Fraction(left, sum(member.health.starting for member in party) or 1)
