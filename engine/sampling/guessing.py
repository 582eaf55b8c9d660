"""Guessing who is out of sight, and where."""

from collections.abc import Iterator
from copy import copy
from itertools import count
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ...components import creature as parts
from ...components.content.vocabulary import MODES, UNSEEN
from ...components.creature import Creature, Position, Status
from ...components.goals import Prize, Prizes
from ...components.knowledge import Memory, Observation
from ...components.record import Cell
from ...systems.board import kernels
from ...systems.board.geometry import STRAIGHT
from ...systems.board.kernels import WALL
from ...systems.board.terrain import Terrain
from ...systems.rules.objectives import is_down
from ...systems.rules.paths import footing
from ...systems.rules.rulebook import Rules
from ...systems.rules.statuses import with_statuses
from ...systems.vision.kernels import Levels, Mask
from .beliefs import Claim
from .mirror import Twin, take_twin, unmet_twins


class Clues(NamedTuple):
    """What every guess for one view starts from."""

    terrain: Terrain
    free: Mask
    unseen: Mask
    in_line: Mask
    """The cells in the side's lines of sight, where a light would be seen."""
    cast: list[Creature]
    """The creatures that are seen or remembered, except summons."""
    twins: list[Twin] | None
    last_id: int


def clues_of(terrain: Terrain, known: Observation, light: Levels, in_line: Mask) -> Clues:
    entry = terrain.entry_costs("walk")
    free = (entry > 0) & (entry < WALL)
    for creature in known.creatures:
        free[creature.at.y, creature.at.x] = False
    remembered = [memory.creature for memory in known.memories if memory.creature]
    cast = [c for c in (*known.creatures, *remembered) if not c.summoned]
    last_id = max([one.id for one in (*known.creatures, *known.memories)], default=0)
    return Clues(terrain, free, light == UNSEEN, in_line, cast, unmet_twins(known, cast), last_id)


class Guesser:
    """Places remembered creatures where they could have gone, and invents the enemies never met.

    In a mirror match, the unmet enemies are twins of the side's own creatures. Otherwise each enemy
    side is assumed to have as many creatures as this side, and of the same kinds.
    """

    def __init__(self, rules: Rules, known: Observation, clues: Clues, random: Random) -> None:
        self._rules, self._known, self._random, self._terrain = rules, known, random, clues.terrain
        self._open, self._unseen, self._in_line = clues.free.copy(), clues.unseen, clues.in_line
        self._cast, self._twins = clues.cast.copy(), copy(clues.twins)
        self._models = [c for c in self._cast if c.side == known.side] or self._cast
        self._rivals = [side for side in known.sides if side != known.side]
        self._unplaced = {memory.id: memory for memory in known.memories}
        self._new_ids = count(clues.last_id + 1)

    def creatures(self, claims: list[Claim]) -> list[Creature]:
        known = self._known
        for x, y in (claim.at for claim in claims if claim.at):
            self._open[y, x] = False
        # Claims that name a memory go first, or else a claim by kind might take that memory.
        claims = sorted(claims, key=lambda claim: not isinstance(claim.who, Memory))
        guessed = list(map(self._believed, claims))
        # Place the fallen first, as they cannot have moved, and then the most recent memories.
        memories = sorted(self._unplaced.values(), key=lambda m: (m.conscious, -m.round))
        guessed += [self._recall(memory, self._as_remembered(memory)) for memory in memories]
        if known.outcome or not self._models:
            return self._with_prizes(guessed)
        if self._twins is None:
            strangers = [side for side in self._rivals for _ in range(self._missing(side))]
            for side, at in zip(strangers, self._draw(self._open & self._unseen), strict=False):
                guessed.append(self._put(self._stranger(next(self._new_ids), side), at))
        for twin in self._twins or ():
            stranger = self._stranger(next(self._new_ids), self._rivals[0], twin.model)
            guessed.append(self._set_out(stranger, twin.start))
        # The fight goes on, so somebody must be left to fight.
        everyone = (*known.creatures, *guessed)
        standing = {c.side for c in everyone if c.conscious and not c.summoned}
        absent = [side for side in self._rivals if side not in standing]
        guessed += map(self._anyone, absent[: max(0, 2 - len(standing))])
        return self._with_prizes(guessed)

    def _missing(self, side: str) -> int:
        if self._twins is not None:
            return len(self._twins)
        return len(self._models) - sum(creature.side == side for creature in self._cast)

    def _believed(self, claim: Claim) -> Creature:
        who, side, at = claim
        if isinstance(who, Memory):
            memory, twin, creature = who, None, self._as_remembered(who, side)
        else:
            memory, twin = self._meant_by(who, side, at)
            if memory and memory.creature:
                creature = self._as_remembered(memory)
            else:
                number = memory.id if memory else next(self._new_ids)
                creature = self._stranger(number, side, twin.model if twin else _unlit(who))
        if memory:
            del self._unplaced[memory.id]
        if at:
            return self._put(creature, at)
        if memory:
            return self._recall(memory, creature)
        return self._set_out(creature, twin.start if twin else None)

    def _meant_by(
        self, model: Creature, side: str, at: Cell | None
    ) -> tuple[Memory | None, Twin | None]:
        """The memory and the unmet twin that a claim means, each None if there is none.

        An unmet twin is preferred to a remembered creature of that kind. With neither, the claim
        means somebody new.
        """
        has_room, memories = self._missing(side), self._unplaced.values()
        twin = take_twin(self._twins or [], model, at)
        for memory in () if twin else memories:
            seen = memory.creature
            if seen and seen.conscious and (seen.kind, seen.side) == (model.kind, side):
                return memory, None
        # If creatures that were only heard fill the enemy side, the claim must mean one of them.
        heard = [memory for memory in memories if memory.creature is None]
        return heard[0] if heard and len(heard) >= has_room else None, twin

    def _as_remembered(self, memory: Memory, side: str = "") -> Creature:
        creature = memory.creature
        if creature is None:
            side = side or max(self._rivals, key=self._missing)
            twin = take_twin(self._twins or [], None, memory.at)
            callers = [c for c in self._cast if c.side == side and c.profile.summons]
            if self._twins == [] and not twin and callers:  # the whole roster is accounted for
                summon = self._stranger(memory.id, side, callers[0].profile.summons[0])
                creature = replace(summon, master=parts.Master(callers[0].id, casting=1))
            else:
                creature = self._stranger(memory.id, side, twin and twin.model)
        rested = self._rules.budget.rested(creature.actions)
        return replace(creature, at=Position(*memory.at), actions=rested, movement=parts.Movement())

    def _possible(self, creature: Creature) -> Mask:
        possible = self._open & self._unseen
        if creature.light.lit and (out_of_line := possible & ~self._in_line).any():
            return out_of_line
        return possible

    def _recall(self, memory: Memory, creature: Creature) -> Creature:
        if not creature.on_map:
            return creature
        (x, y), possible = memory.at, self._possible(creature)
        if not creature.conscious:
            stays = self._open[y, x] and self._unseen[y, x]
            return self._put(creature, memory.at) if stays else _gone(creature)
        rounds = self._known.clock.round - memory.round
        if not rounds and possible[y, x]:
            return self._put(creature, memory.at)
        reach = max(creature.statuses.speeds) * (rounds + 1)
        near = np.zeros_like(possible)
        window = np.s_[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
        near[window] = possible[window]
        return self._lurking(creature, near if near.any() else possible)

    def _set_out(self, creature: Creature, start: Cell | None) -> Creature:
        """Place a creature where it could have walked from `start` or, failing that, have run."""
        possible = self._possible(creature)
        if start:
            turns = self._turns_taken(creature)
            for moves in (turns, 2 * max(1, turns)):
                if at := self._pick(possible & self._within(creature, start, moves)):
                    return self._put(creature, at)
        return self._lurking(creature, possible)

    def _turns_taken(self, creature: Creature) -> int:
        clock, active = self._known.clock, self._known.turns.active
        standing = next((c.initiative.value or 0 for c in self._cast if c.id == active), 0)
        is_ahead = clock.phase == "action" and (creature.initiative.value or 0) > standing
        return max(0, clock.round - 1) + (is_ahead or clock.phase == "end")

    def _within(self, creature: Creature, start: Cell, moves: int) -> Mask:
        mode, (x, y) = footing(creature), start
        limit = STRAIGHT * moves * creature.statuses.speeds[MODES.index(mode)]
        entry, nobody = self._terrain.entry_costs(mode, through_doors=True), np.empty(0, np.int64)
        cells = np.zeros_like(self._open)
        cells.flat[kernels.reach(entry, nobody, x, y, limit, STRAIGHT, self._rules.diagonal)] = True
        cells[y, x] = True
        return cells

    def _with_prizes(self, guessed: list[Creature]) -> list[Creature]:
        """Hand out the prizes that are neither on the ground nor seen: an enemy must have each."""
        known = self._known
        values = [one.value for one in known.components]
        lost = {name for value in values if type(value) is Prizes for name in value.names}
        if not lost:
            return guessed
        lost -= {value.name for value in values if type(value) is Prize}
        lost -= {name for creature in known.creatures for name in creature.prizes}
        held: dict[int, set[str]] = {}
        last_seen = {memory.id: memory.round for memory in known.memories}
        for creature in sorted(guessed, key=lambda c: -last_seen.get(c.id, 0)):
            held[creature.id] = set() if is_down(creature) else lost & {*creature.prizes}
            lost -= held[creature.id]
        able = [c for c in guessed if c.conscious and c.serves != known.side and not c.summoned]
        if lost and not able and self._models and not known.outcome:
            able = [self._anyone(max(self._rivals, key=self._missing))]
            guessed = [*guessed, *able]
        for name in sorted(lost) if able else ():
            held.setdefault(self._random.choice(able).id, set()).add(name)
        loads = (tuple(sorted(held.get(creature.id, ()))) for creature in guessed)
        return [
            replace(creature, carrying=parts.Carrying(load) if load else None)
            for creature, load in zip(guessed, loads, strict=True)
        ]

    def _anyone(self, side: str) -> Creature:
        return self._lurking(self._stranger(next(self._new_ids), side), self._open & self._unseen)

    def _lurking(self, creature: Creature, cells: Mask) -> Creature:
        """Place a creature in one of `cells` or, if there are none, Hidden in any free cell.

        If it cannot hide either, it is marked as dead.
        """
        if at := self._pick(cells):
            return self._put(creature, at)
        keen = any(
            "keen" in c.flags and c.serves == self._known.side for c in self._known.creatures
        )
        if keen or not (at := self._pick(self._open)):
            return _gone(creature)
        others = [status for status in creature.statuses.active if status.kind != "hidden"]
        return self._put(with_statuses(self._rules, creature, [*others, Status("hidden", 0)]), at)

    def _stranger(self, number: int, side: str, model: Creature | None = None) -> Creature:
        """A new, unhurt creature. Without a model, it copies a random one of the side's own."""
        model, random = model or _unlit(self._random.choice(self._models)), self._random
        full, energy = model.health.maximum, model.energy.maximum
        standing = None
        if self._known.clock.phase != "set-up" or self._known.clock.stage == "settle-order":
            by_speed = self._rules.ruleset.order == "speed"
            standing = model.initiative.value if by_speed else random.randint(1, 20)
        stranger = replace(
            model,
            id=number,
            identity=replace(model.identity, name="Stranger", player=False),
            allegiance=parts.Allegiance(side, side),
            health=parts.Health(full, full, full),
            senses=parts.Senses(model.senses.darkvision),
            actions=self._rules.budget.rested(parts.Actions()),
            movement=parts.Movement(),
            energy=parts.Energy(energy, energy),
            luck=parts.Luck(abs(model.profile.attributes.luck)),
            **dict.fromkeys(
                ("concentration", "ritual", "prepared", "master", "death_saves", "carrying")
            ),
            initiative=parts.Initiative(standing),
        )
        self._cast.append(stranger)
        return with_statuses(self._rules, stranger, (), ())

    def _draw(self, cells: Mask) -> Iterator[Cell]:
        """Yield each cell of the mask once, in a random order."""
        places = cells.ravel().nonzero()[0]
        while len(places):
            number = self._random.randrange(len(places))
            y, x = divmod(places.item(number), cells.shape[1])
            yield x, y
            places[number:-1] = places[number + 1 :]
            places = places[:-1]

    def _pick(self, cells: Mask) -> Cell | None:
        return next(self._draw(cells), None)

    def _put(self, creature: Creature, at: Cell) -> Creature:
        self._open[at[1], at[0]] = False
        return replace(creature, at=Position(*at))


def _gone(creature: Creature) -> Creature:
    return replace(creature, health=replace(creature.health, state="dead"))


def _unlit(creature: Creature) -> Creature:
    return replace(creature, light=parts.Light())
