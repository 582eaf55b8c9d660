"""Who fights in a scenario: its sides, and the creatures that it places."""

from difflib import get_close_matches
from typing import Any

from msgspec import json
from msgspec.structs import replace

from ...components.content.scenario import MAX_SIDES, PlacedCreature, Scenario
from ...components.content.temperaments import Temperament
from ...components.content.vocabulary import Mode
from ...components.creature import Creature, Master, Profile
from ...components.fight import Mirror, Pair
from ...components.knowledge import Role
from ...components.record import Cell
from ...components.scene import TRUTH
from ...systems.board.terrain import Terrain
from ...systems.rules.paths import footing
from ...systems.rules.rulebook import Rules
from ...systems.rules.stats import needs_command
from ..errors import unknown
from .checks import check_names
from .creatures import build_creature
from .faults import BROKEN, SCENARIO, Faults, Place
from .files import canonical
from .library import Library
from .limits import MAX_ROSTER_BYTES
from .maps.text import check_cell

_CREATURES = SCENARIO / "creatures"


def read_sides(scenario: Scenario, faults: Faults) -> list[str]:
    named = [(placed, _CREATURES / index) for index, placed in enumerate(scenario.creatures)]
    joining: list[tuple[Any, Place]]
    joining = [] if scenario.encounter is None else [(scenario.encounter, SCENARIO / "encounter")]
    at_first, spawned = named + joining, list[tuple[Any, Place]]()
    for number, event in enumerate(scenario.events):
        with faults:
            spawn = SCENARIO / "events" / number / "spawn"
            spawned += [(placed, spawn / index) for index, placed in enumerate(event.spawn)]
    sides: dict[str, str] = {}
    for member, place in at_first + spawned:
        with faults:
            side = member.side
            if side in ("", TRUTH):
                raise (place / "side").error(f"{side!r} cannot be a side's name")
            if (first := sides.setdefault(canonical(side), side)) != side:
                raise (place / "side").error(
                    f"{side!r} is spelt {first!r} earlier; use one spelling, or another name"
                )
    firsts = sorted({member.side for member, _ in at_first} & {*sides.values()})
    for member, place in spawned:
        with faults:
            if member.side not in firsts and get_close_matches(member.side, firsts, cutoff=0.8):
                reason = unknown("side", member.side, firsts)
                raise (place / "side").error(f"{reason} (a new side needs a name less like it)")
    count = len({member.side for member, _ in at_first})
    if count < 2 or (count := len(sides)) > MAX_SIDES:
        faults.add(_CREATURES, f"a fight has 2 to {MAX_SIDES} sides, not {count}")
    return list(sides.values())


def read_creatures(
    scenario: Scenario, library: Library, rules: Rules, terrain: Terrain, first_id: int
) -> list[Creature]:
    faults, size = library.faults, 0
    creatures: list[Creature] = []
    taken: dict[Cell, int] = {}
    profiles: dict[Profile, Profile] = {}
    for index, placed in enumerate(scenario.creatures):
        place = _CREATURES / index
        creature = faults.attempt(build_creature, library, rules, placed, place)
        if creature is not BROKEN:
            # Rules and agents key their caches by a profile's identity, so share equal profiles.
            profile = profiles.setdefault(creature.profile, creature.profile)
            creature = replace(creature, id=first_id + index, profile=profile)
        creatures.append(creature)
        with faults:
            modes = () if creature is BROKEN else modes_of(creature)
            check_cell(terrain, placed.at, place / "at", modes)
            for number, stop in enumerate(placed.patrol):
                check_cell(terrain, stop, place / "patrol" / number, modes)
        with faults:
            if (other := taken.setdefault(placed.at, index)) != index:
                raise (place / "at").error(f"{list(placed.at)} is taken by {creatures[other].name}")
        size += 0 if faults.found else len(json.encode(creature))
        if size > MAX_ROSTER_BYTES:
            raise _CREATURES.error(
                f"together they are over the limit of {MAX_ROSTER_BYTES >> 20} MB"
            )
    for index, placed in enumerate(scenario.creatures):
        with faults:
            if placed.master:
                creatures[index] = _as_companion(index, scenario.creatures, creatures)
    return creatures


def modes_of(creature: Creature) -> list[Mode]:
    """The modes of movement that decide which cells a creature can be placed in."""
    return [footing(creature), "swim"] if creature.profile.speed.swim else [footing(creature)]


def _as_companion(
    index: int, placed: tuple[PlacedCreature, ...], everyone: list[Creature]
) -> Creature:
    follower, name = everyone[index], placed[index].master
    place = _CREATURES / index / "master"
    allies = [n for n, other in enumerate(everyone) if other.side == follower.side and n != index]
    masters = [n for n in allies if canonical(everyone[n].name) == canonical(name)]
    if not masters:
        raise place.error(unknown("ally", name, {everyone[n].name for n in allies}))
    if len(masters) > 1:
        raise place.error(f"{len(masters)} allies are called {name!r}; give its master a `name`")
    if placed[masters[0]].master:
        raise place.error(f"{name!r} is a companion itself, and so cannot be a master")
    master = everyone[masters[0]]
    return replace(
        follower, master=Master(master.id, needs_command=needs_command(follower, master))
    )


def mirror_of(
    scenario: Scenario, sides: list[str], creatures: list[Creature], terrain: Terrain
) -> Mirror | None:
    """What `mirror = true` makes public. None unless the two sides really start alike."""
    if not scenario.mirror or len(sides) != 2:
        return None
    rosters: dict[str, dict[Cell, bytes]] = {side: {} for side in sides}
    for placed in scenario.creatures:
        rosters[placed.side][placed.at] = _make_of(placed)
    first, second = rosters.values()
    if sorted(first.values()) != sorted(second.values()):
        return None
    rows, right, bottom = terrain.board.rows, terrain.width - 1, terrain.height - 1
    opposite: dict[Cell, Cell] = {}
    for across, down in ((-1, -1), (-1, 1), (1, -1)):  # half a turn, and the two reflections
        image = {(x, y): ((right - x, x)[across > 0], (bottom - y, y)[down > 0]) for x, y in first}
        is_symmetric = rows == tuple(row[::across] for row in rows[::down])
        if is_symmetric and all(second.get(image[at]) == make for at, make in first.items()):
            opposite = image
            break
    pairs = [
        Pair(c.kind, c.light, ((c.at.x, c.at.y), opposite[c.at]) if opposite else ())
        for c in creatures
        if c.side == sides[0]
    ]
    return Mirror(tuple(sorted(pairs, key=lambda pair: pair.kind)))


def _make_of(placed: PlacedCreature) -> bytes:
    """A key made of all that affects how a creature fights, except its side and its cell."""
    plain = replace(placed, side="", at=(0, 0), name="", player=False, agent="", master="")
    return json.encode((replace(plain, patrol=()), bool(placed.master)), order="sorted")


def read_roles(scenario: Scenario, library: Library) -> dict[str, list[Role]]:
    """Each side's roles. A side numbers its own creatures from 1, in the scenario's order."""
    roles: dict[str, list[Role]] = {}
    counts: dict[str, int] = {}
    for index, placed in enumerate(scenario.creatures):
        with library.faults:
            check_names(library, Temperament, placed.agent, _CREATURES / index / "agent")
            number = counts[placed.side] = counts.get(placed.side, 0) + 1
            temperament = placed.agent and library.get(Temperament, placed.agent)
            if placed.patrol and (not temperament or temperament.beat is None):
                raise (_CREATURES / index / "patrol").error(
                    'only a sentry has one: add agent = "sentry"'
                )
            if temperament:
                role = Role(number, temperament, placed.at, placed.patrol)
                roles.setdefault(placed.side, []).append(role)
    return roles
