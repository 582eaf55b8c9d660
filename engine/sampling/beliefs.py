"""A bot's beliefs about unseen creatures, and checking them against its view."""

from functools import lru_cache
from operator import index
from typing import NamedTuple

from ...components.content.kinds import Kind
from ...components.content.vocabulary import UNSEEN, Mode
from ...components.creature import Creature
from ...components.knowledge import Memory, Observation
from ...components.record import Cell
from ...systems.board.terrain import Terrain
from ...systems.rules.rulebook import Rules
from ...systems.vision.kernels import Levels
from ..content.assembly import sample_of
from ..content.files import canonical
from ..content.library import shipped_library
from ..content.roster import modes_of
from ..errors import BeliefError, unknown


class Belief(NamedTuple):
    """A belief that a creature which the side cannot see is in the fight, for `View.sample`."""

    who: str | Creature | Memory
    """A kind's name, one of `view.memories` or its creature, or any other creature as a model."""
    side: str
    at: Cell | None = None
    """Without a cell, the sample guesses one."""


class Claim(NamedTuple):
    """A belief, with what it names looked up."""

    who: Creature | Memory
    """A creature to copy, or the memory of the very creature that is meant."""
    side: str
    at: Cell | None


def claims_of(
    beliefs: tuple[Belief, ...], rules: Rules, terrain: Terrain, known: Observation, light: Levels
) -> list[Claim]:
    """Turn beliefs into claims. Raises `BeliefError` for the first belief that cannot be true."""
    claims: list[Claim] = []
    for number, belief in enumerate(beliefs):
        try:
            if not isinstance(belief, Belief):
                raise BeliefError(f"write Belief(who, side, at), not {belief!r:.60}")
            if belief.side not in known.sides:
                raise BeliefError(unknown("side", belief.side, known.sides))
            who = _subject(belief, rules, known)
            if isinstance(who, Memory) and any(who == claim.who for claim in claims):
                raise BeliefError("an earlier belief is about the same creature")
            at = None if belief.at is None else _cell(belief.at, who, terrain, known, light)
            if at and any(at == claim.at for claim in claims):
                raise BeliefError(f"an earlier belief puts somebody in {at}")
        except BeliefError as error:
            raise BeliefError(f"beliefs[{number}] cannot be so: {error}") from None
        claims.append(Claim(who, belief.side, at))
    return claims


def _subject(belief: Belief, rules: Rules, known: Observation) -> Creature | Memory:
    who, side = belief.who, belief.side
    if not isinstance(who, str | Creature | Memory):
        raise BeliefError(f"`who` is a kind's name, a creature or a memory, not {who!r:.60}")
    memory = next((m for m in known.memories if who in (m, m.creature)), None)
    if memory and memory.creature:
        if memory.creature.side != side:
            raise BeliefError(f"{memory.creature.name} is on the side {memory.creature.side!r}")
        if not memory.conscious:
            raise BeliefError(f"{memory.creature.name} is known to be out of the fight")
        return memory
    if side == known.side:
        raise BeliefError("a side knows all of its own creatures")
    if memory:
        return memory
    if isinstance(who, Memory):
        raise BeliefError("that memory is not one of this view's")
    if isinstance(who, str):
        return _model_of(canonical(who), rules, known)
    if who in known.creatures and who.side == side:
        raise BeliefError(f"{who.name} is in sight")
    return who


def _model_of(kind: str, rules: Rules, known: Observation) -> Creature:
    """A creature of a kind.

    Known creatures come before shipped kinds: a scenario may add its own.
    """
    cast = [*known.creatures, *(memory.creature for memory in known.memories if memory.creature)]
    if model := next((creature for creature in cast if creature.kind == kind), None):
        return model
    if kind not in (shipped := shipped_library().names(Kind)):
        raise BeliefError(unknown("creature", kind, {*shipped, *(c.kind for c in cast)}))
    return _shipped(kind, rules)


@lru_cache(maxsize=64)
def _shipped(kind: str, rules: Rules) -> Creature:
    return sample_of(shipped_library(), rules, kind)


def _cell(
    given: Cell, who: Creature | Memory, terrain: Terrain, known: Observation, light: Levels
) -> Cell:
    try:
        x, y = map(index, given)
    except (TypeError, ValueError):
        raise BeliefError(f"a cell is two whole numbers, (x, y), not {given!r:.60}") from None
    at, body = (x, y), who.creature if isinstance(who, Memory) else who
    if at not in terrain:
        raise BeliefError(f"{at} is off the {terrain.width}×{terrain.height} map")
    modes: list[Mode] = modes_of(body) if body else ["walk"]
    if not any(terrain.permits(at, at, mode) for mode in modes):
        raise BeliefError(f"{at} is {terrain[at].name}, where it cannot stand")
    if light[y, x] != UNSEEN or any(creature.at == at for creature in known.creatures):
        raise BeliefError(f"{at} is in plain sight")
    return at
