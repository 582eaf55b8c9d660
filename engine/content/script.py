"""A scenario's events, with all that they name looked up."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...components.content.kinds import Kind
from ...components.content.objectives import Zone
from ...components.content.rulebook import Tile
from ...components.content.scenario import PlacedCreature, Scenario, ScenarioEvent, When
from ...components.content.temperaments import Temperament
from ...components.creature import Creature
from ...components.goals import Cue
from ...systems.board.terrain import Terrain
from ...systems.rules.rulebook import Rules
from ..errors import unknown
from .checks import check_userless, checked
from .creatures import build_creature, name_for
from .faults import SCENARIO, Mistakes, Place
from .files import canonical
from .library import Library
from .maps.text import check_on_map
from .objectives import Names
from .surroundings import lamp_of, weather_named

_MOMENTS = ("round", "enters", "falls", "below", "seen", "taken", "after")
_GOES_WITH = {
    "who": ("enters", "below", "taken"),
    "side": ("enters", "taken"),
    "rounds": ("after",),
}


class ScriptReader:
    def __init__(
        self,
        scenario: Scenario,
        library: Library,
        rules: Rules,
        terrain: Terrain,
        sides: Sequence[str],
    ) -> None:
        self._scenario, self._library, self._rules, self._terrain = (
            scenario,
            library,
            rules,
            terrain,
        )
        self._names, self._faults = Names(scenario, sides), library.faults

    def cues(self) -> tuple[Cue, ...]:
        events = enumerate(self._scenario.events)
        return tuple(self._faults.attempt(self._cue, e, SCENARIO / "events" / n) for n, e in events)

    def _cue(self, event: ScenarioEvent, place: Place) -> Cue:
        library, attempt, zones = self._library, self._faults.attempt, dict[str, Zone]()
        when = attempt(self._when, event, place / "when", zones)
        check_userless(library, event.effects, place / "effects")
        for index, change in enumerate(event.tiles):
            here = place / "tiles" / index
            attempt(library.entry, Tile, change.tile, here / "tile")
            with self._faults:
                if bool(change.at) == bool(change.zone):
                    raise here.error("it needs either `at` or `zone`")
                if change.at:
                    check_on_map(self._terrain, change.at, here / "at")
                else:
                    zones[change.zone] = self._names.zone(change.zone, here / "zone")
        spawn, lights = place / "spawn", place / "lights"
        newcomers = [attempt(self._newcomer, one, spawn / n) for n, one in enumerate(event.spawn)]
        lamps = [
            attempt(lamp_of, one, library, self._terrain, lights / n)
            for n, one in enumerate(event.lights)
        ]
        weather = attempt(weather_named, library, event.weather or "", place)
        becomes = None
        if event.become:
            placed = PlacedCreature(event.become, "", (0, 0))
            library.entry(Kind, event.become, place / "become")
            becomes = build_creature(library, self._rules, placed, place)
        if event.zone:
            zones[event.zone] = self._names.zone(event.zone, place / "zone")
        who = event.who and self._names.creature(event.who, place / "who")[0]
        if who and event.zone:
            raise (place / "who").error("an event is for `who` or for a `zone`, not both")
        if (event.effects or becomes) and not (who or event.zone or self._has_subject(event)):
            raise place.error("no creature sets it off, so it needs `who` or a `zone` to act on")
        # The cue holds the built creatures and lamps, so the event need not keep the written ones.
        event = replace(event, when=when, who=who, name=canonical(event.name), spawn=(), lights=())
        parts = tuple(zones.items()), tuple(newcomers), tuple(lamps)
        return Cue(event, *parts, weather, becomes, when.round or 0)

    def _when(self, event: ScenarioEvent, place: Place, zones: dict[str, Zone]) -> When:
        when, names = event.when, self._names
        given = [key for key in _MOMENTS if getattr(when, key)]
        if len(given) != 1:
            raise place.error(f"it needs just one of the keys {', '.join(_MOMENTS)}")
        for key, moments in _GOES_WITH.items():
            if getattr(when, key) and given[0] not in moments:
                raise (place / key).error(f"it goes with `{'` or `'.join(moments)}`")
        if when.below and not when.who:
            raise place.error("`below` needs `who`")
        if (when.round or 0) > self._scenario.round_limit:
            raise (place / "round").error(
                f"the fight ends after {self._scenario.round_limit} rounds"
            )
        if when.enters:
            zones[when.enters] = names.zone(when.enters, place / "enters")
        if when.taken:
            names.prize(when.taken, place / "taken")
        self._first_of(event, place / "after")
        spelt = {
            key: names.creature(name, place / key)[0]
            for key in ("who", "falls", "seen")
            if (name := getattr(when, key))
        }
        side = when.side and names.side(when.side, place / "side")
        if side and when.who and side != (its_side := names.creature(when.who, place)[1]):
            raise (place / "who").error(f"{spelt['who']} is on the side {its_side!r}, not {side!r}")
        for key in ("who", "falls", "seen", "side"):
            if (name := getattr(when, key)) and self._waits_for_itself(event):
                raise (place / key).error(f"it waits for {name!r}, who only comes after it")
        return replace(when, side=side, **spelt)

    def _waits_for_itself(self, event: ScenarioEvent) -> bool:
        met, waiting = list[ScenarioEvent](), [event]
        while waiting:
            if not (awaited := self._awaited(waiting.pop())):
                return False
            waiting += (new := [one for one in awaited if not any(one is old for old in met)])
            met += new
        return any(one is event for one in met)

    def _awaited(self, event: ScenarioEvent) -> list[ScenarioEvent]:
        """The events of which one must happen before this one can.

        That is the event that it comes `after`, or any that spawns the creature or side it awaits.
        """
        scenario, when = self._scenario, event.when
        if when.after:
            return [one for one in scenario.events if canonical(one.name) == when.after]
        name, side = canonical(when.who or when.falls or when.seen), canonical(when.side)

        def fits(one: PlacedCreature) -> bool:
            return canonical(name_for(one)) == name if name else canonical(one.side) == side

        wanders_in = not name and scenario.encounter and canonical(scenario.encounter.side) == side
        if wanders_in or any(map(fits, scenario.creatures)):
            return []
        return [one for one in scenario.events if any(map(fits, one.spawn))]

    def _first_of(self, event: ScenarioEvent, place: Place) -> ScenarioEvent:
        """The event at the head of the chain that this one waits for."""
        chain = [canonical(event.name)]
        while after := event.when.after:
            found = [e for e in self._scenario.events if canonical(e.name) == after]
            if len(found) != 1:
                known = [e.name for e in self._scenario.events if e.name]
                twice = f"{len(found)} events are called {after!r}"
                raise place.error(twice if found else unknown("event", after, known))
            if after in chain:
                circle = ", ".join(sorted(chain[chain.index(after) :]))
                raise place.error(f"events wait for each other in a circle ({circle})")
            event = found[0]
            chain.append(after)
        return event

    def _has_subject(self, event: ScenarioEvent) -> bool:
        try:
            return not self._first_of(event, SCENARIO).when.round
        except Mistakes:  # `_when` has already reported it
            return True

    def _newcomer(
        self, placed: PlacedCreature, place: Place
    ) -> tuple[Creature, Temperament | None]:
        self._faults.attempt(check_on_map, self._terrain, placed.at, place / "at")
        if placed.master:
            raise (place / "master").error("a creature that an event brings cannot be a companion")
        if placed.patrol:
            raise (place / "patrol").error("a sentry that an event brings walks its `beat`")
        creature = build_creature(self._library, self._rules, placed, place)
        agent = placed.agent and checked(self._library, Temperament, placed.agent, place / "agent")
        return creature, agent or None
