"""What a campaign must get right, beyond the shape of its keys."""

from collections import Counter
from collections.abc import Iterable

from ...components.content.campaign import ENDS, MAX_PARTY, Campaign, Road, Stage
from ...components.content.effects import Inflict
from ...components.content.kinds import Item, Kind, Skill
from ...components.content.rulebook import LightKind, Ruleset, Table, Weather
from ...components.content.scenario import PlacedCreature
from ...components.content.temperaments import Temperament
from ..errors import unknown
from ..plain_words import counted
from ..suggestions import nearest
from .assembly import own_content
from .casting import places_for
from .checks import check_names, checked
from .creatures import build_creature, name_for
from .faults import BROKEN, SCENARIO, Faults, Place
from .files import canonical
from .library import Library
from .maps import GENERATORS
from .maps.names import name_and_options
from .roads import goals_on
from .rulesets import load_ruleset


def check_campaign(campaign: Campaign, faults: Faults) -> None:
    library, rules = own_content(campaign.define, load_ruleset("standard"), faults)
    with faults:
        check_names(library, Ruleset, campaign.ruleset, SCENARIO / "ruleset")
    for number, hero in enumerate(() if campaign.heroes is BROKEN else campaign.heroes):
        with faults:
            placed = PlacedCreature(hero.kind, "", (0, 0), items=hero.items, light=hero.light)
            build_creature(library, rules, placed, SCENARIO / "heroes" / number)
    with faults:
        _check_party(campaign)
    with faults:
        _check_distinct((level.name for level in campaign.difficulties), SCENARIO / "difficulties")
    for number, level in enumerate(
        () if campaign.difficulties is BROKEN else campaign.difficulties
    ):
        with faults:
            earlier = [canonical(one.name) for one in campaign.difficulties[:number]]
            if level.after and level.after not in earlier:
                here = SCENARIO / "difficulties" / number / "after"
                raise here.error(unknown("earlier difficulty", level.after, earlier))
    with faults:
        _check_distinct((stage.name for stage in campaign.stages), SCENARIO / "stages")
    for number, stage in enumerate(campaign.stages):
        with faults:
            _check_stage(campaign, stage, library, SCENARIO / "stages" / number)


def _check_party(campaign: Campaign) -> None:
    _check_distinct(map(name_for, campaign.heroes), SCENARIO / "heroes")
    if campaign.party_size > len(campaign.heroes):
        raise (SCENARIO / "party").error(f"there are only {len(campaign.heroes)} heroes")
    if campaign.party_size > MAX_PARTY:
        advice = f"a party has at most {MAX_PARTY}, so say with `party` how many go"
        raise (SCENARIO / "heroes").error(advice)


def _check_distinct(names: Iterable[str], place: Place) -> None:
    seen = Counter[str]()
    for number, name in enumerate(names):
        seen[canonical(name)] += 1
        if seen[canonical(name)] > 1 or not name:
            taken = f", and an earlier one is {name!r} too" * bool(name)
            raise (place / number).error(f"each needs a name of its own{taken}")


def _check_stage(campaign: Campaign, stage: Stage, library: Library, place: Place) -> None:
    faults = library.faults
    with faults:
        if canonical(stage.name) in ENDS:
            raise (place / "name").error(f"{stage.name!r} has a meaning of its own after `next`")
    for key, kind in (("items", Item), ("lights", LightKind), ("skills", Skill)):
        with faults:
            check_names(library, kind, getattr(stage, key), place / key)
    for key in ("tiers", "items", "skills", "lights", "encounters"):
        with faults:
            if getattr(stage, key) and not campaign.heroes:
                raise (place / key).error("it is for the party, and the campaign has no `heroes`")
    for key in ("won", "lost"):
        with faults:
            _check_next(campaign, getattr(stage, key).next, place / key / "next")
    with faults:
        _check_encounters(stage, library, place / "encounters")
    with faults:
        _check_distinct((road.name for road in stage.roads), place / "roads")
    for number, road in enumerate(stage.roads):
        with faults:
            _check_road(
                campaign, road, library, place if stage.scenario else place / "roads" / number
            )


def _check_next(campaign: Campaign, name: str, place: Place) -> None:
    known = [*(stage.name for stage in campaign.stages), *ENDS]
    if name and name not in map(canonical, known):
        raise place.error(unknown("stage", name, known))


def _check_encounters(stage: Stage, library: Library, place: Place) -> None:
    if not stage.encounters:
        return
    if any(road.scenario for road in stage.roads):
        raise place.error("it is for roads with a `map`; a scenario has its own `encounter`")
    for row in checked(library, Table, stage.encounters, place).rows:
        if not all(isinstance(effect, Inflict) for effect in row.effects):
            raise place.error("the only effect that its rows may have is `inflict`")


def _check_road(campaign: Campaign, road: Road, library: Library, place: Place) -> None:
    faults = library.faults
    with faults:
        _check_next(campaign, road.next, place / "next")
    for key, kind in (("loot", Table), ("foes", Kind)):
        with faults:
            check_names(library, kind, getattr(road, key), place / key)
    if road.scenario:
        if road.map or road.foes or road.boss:
            raise place.error("a `scenario` brings its own map and foes")
        for key in ("objectives", "zones", "prizes", "lamps", "lit", "temperaments"):
            if getattr(road, key) != getattr(Road(""), key):
                raise (place / key).error("it is for a road with a `map`; a `scenario` has its own")
        _check_room(campaign, road, place / "scenario")
        return
    if not (road.map and road.foes and campaign.heroes):
        raise place.error(
            "it needs a `scenario`, or else a `map`, `foes` and a campaign's `heroes`"
        )
    check_names(library, Weather, road.weather, place / "weather")
    generator = canonical(name_and_options(road.map)[0])
    if road.map not in campaign.scenarios and generator not in GENERATORS:
        raise (place / "map").error(unknown("generator", generator, GENERATORS))
    check_names(library, Kind, road.temperaments, place / "temperaments")
    for key, kind in (("temperaments", Temperament), ("lamps", LightKind)):
        for name, value in (getattr(road, key) or {}).items():
            check_names(library, kind, value, place / key / name)
    goals_on(road, campaign.scenarios.get(road.map), place)


def _check_room(campaign: Campaign, road: Road, place: Place) -> None:
    """Check that the scenario has places for any party that the player might pick.

    A place that is named for one hero is not available to another.
    """
    scenario, names = campaign.scenarios[road.scenario], list(map(name_for, campaign.heroes))
    own, free = places_for(names, scenario)
    first, missing = scenario.sides[0], [name for name in names if name not in own]
    for placed in scenario.creatures:
        if placed.side != first and canonical(placed.name) in map(canonical, missing):
            raise place.error(
                f"{placed.name} is on {placed.side}, but the heroes play {first}, the side of its "
                "first creature; put one of theirs first"
            )
    if (needed := min(campaign.party_size, len(missing))) > len(free):
        others = [one.name for one in scenario.creatures if one.side == first and one.name]
        alike = [(name, near) for name in missing if (near := nearest(name, set(others) - {*own}))]
        raise place.error(
            "it has no place for {}, but one for {}; spell them alike".format(*alike[0])
            if alike
            else f"its first side, {first}, needs {counted(needed - len(free), 'more creature')} "
            "with no name, for heroes to replace"
        )
