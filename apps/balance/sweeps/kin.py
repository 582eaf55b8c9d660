"""The creatures that a sweep names, and a scenario with more or fewer of them."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ....components.content.kinds import Kind
from ....components.content.scenario import MAX_CREATURES, PlacedCreature, Scenario
from ....components.record import Cell
from ....engine import Creature, GloamError
from ....engine.content import shipped_library
from ....engine.content.faults import SCENARIO
from ....engine.content.files import canonical
from ....engine.content.roster import modes_of
from ....engine.content.scenarios import load_blueprint
from ....engine.errors import unknown
from ....engine.rules import Terrain, footing
from .values import Value


class Kin(NamedTuple):
    side: str
    kind: str
    members: dict[int, Creature]
    """The creatures, by their index in the scenario. There may be none yet."""


def find_kin(scenario: Scenario, ruleset: str, path: list[str]) -> tuple[Kin, list[str]]:
    """The creatures named by `[SIDE.]KIND` or `[SIDE.]NAME`, and the rest of the path."""
    cast, _ = _staged(scenario, ruleset)
    sides = {canonical(creature.side): creature.side for creature in cast}
    side = sides.get(path[0]) if len(path) > 1 else None
    word, *rest = path[1:] if side else path
    pool = {index: c for index, c in enumerate(cast) if side in (None, c.side)}
    kinds = shipped_library().extended(scenario.define, SCENARIO).names(Kind)
    for name in _singulars(word):
        members = {index: c for index, c in pool.items() if name in (c.kind, canonical(c.name))}
        if len(among := dict.fromkeys(canonical(c.side) for c in members.values())) > 1:
            raise GloamError(f"say which side's: {' or '.join(f'{s}.{word}' for s in among)}")
        if first := next(iter(members.values()), None):
            return Kin(first.side, first.kind, members), rest
        if name in kinds and side:
            return Kin(side, name, {}), rest
        if name in kinds:
            example = f"{canonical(cast[-1].side)}.{word}"
            raise GloamError(
                f"the fight starts with no {name}; name a side for it, as in {example}"
            )
    if word in sides:
        raise GloamError(f"{word} is a side; name its creatures too, as in {word}.KIND")
    known = {name for c in pool.values() for name in (c.kind, canonical(c.name))}
    others = kinds if side else [*sides, *Scenario.__struct_fields__, "ruleset"]
    raise GloamError(unknown("name", word, {*known, *others}))


def _singulars(word: str) -> list[str]:
    endings = {"": "", "s": "", "es": "", "ves": "f", "ies": "y"}
    return [word.removesuffix(end) + stem for end, stem in endings.items() if word.endswith(end)]


def with_count(scenario: Scenario, ruleset: str, kin: Kin, count: Value) -> Scenario:
    """Creatures are removed from the end or added at the end, so the others keep their dice."""
    most = MAX_CREATURES - len(scenario.creatures) + len(kin.members)
    if type(count) is not int or not 0 <= count <= most:
        raise GloamError(f"a number of creatures is 0 to {most:,}, not {count!r}")
    gone = list(kin.members)[count:]
    kept = [placed for index, placed in enumerate(scenario.creatures) if index not in gone]
    added = _newcomers(scenario, ruleset, kin, count - len(kin.members))
    return replace(scenario, creatures=(*kept, *added))


def _newcomers(scenario: Scenario, ruleset: str, kin: Kin, count: int) -> Iterator[PlacedCreature]:
    """Copies of the members in turn, each near its original. A new kind is put near allies."""
    cast, terrain = _staged(scenario, ruleset)
    taken: set[Cell] = {creature.at for creature in cast}
    hosts = list(kin.members) or [i for i, c in enumerate(cast) if c.side == kin.side]
    for number in range(count):
        host = cast[index := hosts[number % len(hosts)]]
        at = next(
            (cell for cell in _around(terrain, host, bool(kin.members)) if cell not in taken), None
        )
        if at is None:
            raise GloamError(f"there is room near {host.name} for only {number} more")
        taken.add(at)
        if kin.members:  # each copy gets its own name, since a companion finds its master by name
            name = f"{host.name} {len(hosts) + number + 1}"
            yield replace(scenario.creatures[index], at=at, name=name)
        else:
            yield PlacedCreature(kin.kind, kin.side, at)


def _around(terrain: Terrain, host: Creature, is_kin: bool) -> Iterator[Cell]:
    """Safe cells that the host can reach without opening anything, the nearest first."""
    stands, modes = footing(host) if is_kin else "walk", modes_of(host)
    waiting, reached = deque[Cell]([host.at]), set[Cell]([host.at])
    while waiting:
        cell = waiting.popleft()
        if terrain.permits(cell, cell, stands) and not terrain[cell].hazard:
            yield cell
        for near in terrain.around(cell, 1):
            if near not in reached and any(terrain.permits(cell, near, mode) for mode in modes):
                reached.add(near)
                waiting.append(near)


def _staged(scenario: Scenario, ruleset: str) -> tuple[list[Creature], Terrain]:
    with load_blueprint(scenario, ruleset).world as world:
        return list(world.creatures()), world.terrain
