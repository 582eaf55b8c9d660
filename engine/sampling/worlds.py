"""Making up a whole world that agrees with a view. It has only the view to go on."""

from random import Random
from typing import Any

from msgspec.structs import replace

from ...components.creature import Creature, Position
from ...components.fight import Agenda, Dice, Plot, TurnOrder
from ...components.knowledge import Attached, Knowledge, KnownTo, Observation, Witnessed
from ...components.record import NOBODY
from ...components.steps import AnyStep, Pause, Ranking, Strike
from ...systems.board.terrain import Terrain
from ...systems.rules.dice import derive_seed
from ...systems.rules.rulebook import Rules
from ...systems.vision.kernels import Levels
from ...systems.world.perception import take_stock
from ...systems.world.records import renumbered, scatter, with_ids
from ...systems.world.store import FIGHT, World
from ..schedule import build_world
from .beliefs import Belief, claims_of
from .guessing import Guesser, clues_of
from .unseen import doors_to_open, match_light


class Sampler:
    """Makes worlds for one view. What does not depend on the seed is worked out once."""

    def __init__(self, rules: Rules, terrain: Terrain, known: Observation, light: Levels) -> None:
        self._rules, self._known, self._light = rules, known, light
        self._opened, in_line = doors_to_open(terrain, known, light)
        self._terrain = terrain.changed(self._opened) if self._opened else terrain
        self._clues = clues_of(self._terrain, known, light, in_line)
        self._last: tuple[list[Creature], World] | None = None

    def world(self, seed: int, beliefs: tuple[Belief, ...] = ()) -> World:
        claims = claims_of(beliefs, self._rules, self._terrain, self._known, self._light)
        random = Random(derive_seed("sample", int(seed)))
        guessed = Guesser(self._rules, self._known, self._clues, random).creatures(claims)
        # With everyone in sight or accounted for, samples differ only in their dice.
        if self._last is None or self._last[0] != guessed:
            self._last = guessed, self.build(guessed)
        rollers = len(self._known.sides) + len(self._known.creatures) + len(guessed)
        dice = {FIGHT + 1 + number: Dice(random.getrandbits(63)) for number in range(rollers)}
        return self._last[1].fork(dice)

    def build(self, guessed: list[Creature]) -> World:
        """Build a world without dice, in which `guessed` are the only creatures out of sight."""
        known = self._known
        creatures = sorted((*known.creatures, *guessed), key=lambda creature: creature.id)
        ids = {c.id: FIGHT + len(known.sides) + n for n, c in enumerate(creatures, start=1)}
        clock = known.clock
        if clock.phase == "action" and not clock.stage:
            clock = replace(clock, stage="take-turn")
        turns, agenda, board = _turns(known, guessed, ids), _agenda(known, ids), self._terrain.board
        fight = [clock, turns, agenda, board, known.sky, Plot(), *filter(None, [known.outcome])]
        entities: list[list[Any]] = [fight]
        for side in known.sides:
            own = side == known.side
            entities.append(
                [self._knowledge(ids), Witnessed(known.events)] if own else [Knowledge(side)]
            )
        entities += [scatter(renumbered(creature, ids)) for creature in creatures]
        for lamp in known.lamps:
            source = ids.get(lamp.light.source, NOBODY)
            entities.append([Position(*lamp.at), replace(lamp.light, source=source)])
        for attached in known.components:
            self._carrier(entities, attached, ids).append(with_ids(attached.value, ids))
        with build_world(self._rules, entities) as world:
            match_light(world, known.side, self._light)
            take_stock(world)
            world.announced.clear()  # nothing has happened in it yet
        return world

    def _carrier(self, entities: list[list[Any]], one: Attached, ids: dict[int, int]) -> list[Any]:
        """The entity to attach a seen component to. Components in one cell share a prop."""
        if not isinstance(one.owner, tuple):
            return entities[(ids[one.owner] if one.owner else FIGHT) - 1]
        props = (held for held in entities if held[0] == one.owner)
        prop = next((held for held in props if type(one.value) not in map(type, held)), None)
        if prop is None:
            entities.append(prop := [Position(*one.owner)])
        if KnownTo not in map(type, prop):
            prop.append(KnownTo((self._known.side,)))
        return prop

    def _knowledge(self, ids: dict[int, int]) -> Knowledge:
        known = self._known
        return Knowledge(
            known.side,
            tuple([ids.get(number, NOBODY) for number in range(1, self._clues.last_id + 1)]),
            tuple(ids[creature.id] for creature in known.creatures),
            known.memories,
            known.lamps,
            known.heard,
            tuple(sorted((cell, known.board.rows[cell[1]][cell[0]]) for cell in self._opened)),
            known.roles,
        )


def _turns(known: Observation, guessed: list[Creature], ids: dict[int, int]) -> TurnOrder:
    """The known order, with the guessed creatures put in by their initiative."""
    if known.clock.phase == "set-up":
        return TurnOrder()
    standing = {c.id: c.initiative.value or 0 for c in (*known.creatures, *guessed)}
    order = list(known.turns.order)
    for creature in guessed:
        later = (
            place for place, other in enumerate(order) if standing[other] < standing[creature.id]
        )
        order.insert(next(later, len(order)), creature.id)
    done = [order.index(n) for n in known.turns.order if n not in known.turns.waiting]
    to_come = set(known.turns.waiting)
    if known.clock.phase == "action":
        to_come.update(set(order[max(done, default=-1) + 1 :]) - set(known.turns.order))
    return TurnOrder(
        tuple(ids[number] for number in order),
        tuple(ids[number] for number in order if number in to_come),
        ids.get(known.turns.active, NOBODY),
    )


def _agenda(known: Observation, ids: dict[int, int]) -> Agenda:
    if known.outcome:
        return Agenda()
    rival = next(side for side in known.sides if side != known.side)
    # A view does not show the step that will set the turn order once the ties are broken.
    steps: list[AnyStep] = [Ranking(NOBODY)] * (known.clock.stage == "settle-order")
    for step in (*known.pending, known.decision or Pause(NOBODY, rival)):
        if isinstance(step, Strike):
            step = replace(step, target=ids[step.target])
        steps.append(replace(step, actor=ids.get(step.actor, NOBODY)))
    return Agenda(tuple(steps))
