"""The fight at the end of a road, as an ordinary scenario."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ...agents import Agent, make_agents
from ...components.content.campaign import PARTY, ROAD_ROUNDS, Campaign, Road
from ...components.content.effects import Inflict
from ...components.content.scenario import Entries, PlacedCreature, Scenario
from ...engine import Encounter
from ...engine.content import shipped_library
from ...engine.content.casting import with_party
from ...engine.content.creatures import name_for
from ...engine.content.faults import SCENARIO
from ...engine.content.files import canonical
from ...engine.content.maps import GENERATORS, redrawn
from ...engine.content.maps.making import make_map
from ...engine.content.maps.names import name_and_options
from ...engine.content.roads import foes_at, furnished
from ...engine.options import options_in
from ...engine.rules import fight_seed
from .heroes import placed
from .journey import met_on
from .run import RefusedError, Run

_MAP_SIZE = "22x15"


def fight_of(run: Run, *, record: bool = False) -> Encounter:
    """The run's fight. The party is its first side, and the living heroes its first creatures."""
    return Encounter.load(scenario_of(run), _seed(run, "fight"), run.ruleset, record=record)


def foes_of(run: Run, fight: Encounter | None = None) -> dict[str, Agent]:
    sides = (fight or fight_of(run)).sides[1:]
    # A road's temperaments apply at every difficulty. The difficulty's agent replaces only the
    # tactician.
    is_cast = run.legs[-1].road.temperaments and run.agent != "cast"
    agent = f"cast:usual={run.agent}" if is_cast else run.agent
    return make_agents(dict.fromkeys(sides, agent), _seed(run, "fight"))


def scenario_of(run: Run) -> Scenario:
    run.expect("fight")
    road, campaign = run.legs[-1].road, run.campaign
    scenario = _written(campaign, road.scenario) if road.scenario else _arranged(run, road)
    if scenario.drawn_from:
        scenario = replace(redrawn(scenario, _seed(run, "map"), SCENARIO), drawn_from="")
    if scenario.define:  # a scenario's definitions may change the heroes' kinds and items
        campaign = replace(campaign, define=_merged(campaign.define, scenario.define))
    scenario, setting = (
        replace(scenario, name=road.name, define=campaign.define, pictures=campaign.pictures),
        run.setting._replace(campaign=campaign),
    )
    if not run.heroes:
        return scenario
    heroes = [placed(hero, setting) for hero in run.heroes if not hero.dead]
    return with_party(scenario, heroes, list(map(name_for, campaign.heroes)))


def _written(campaign: Campaign, name: str) -> Scenario:
    if name not in campaign.scenarios:
        raise RefusedError(f"the campaign no longer has {name}")
    return campaign.scenarios[name]


def _merged(base: dict[str, Entries], own: dict[str, Entries]) -> dict[str, Entries]:
    return {section: base.get(section, {}) | own.get(section, {}) for section in base | own}


def _arranged(run: Run, road: Road) -> Scenario:
    """A scenario of a road's foes and its encounter, against stand-ins for the party."""
    met, size = met_on(run.legs[-1]), sum(not hero.dead for hero in run.heroes)
    foes = (*road.foes, *met.creatures)
    ground = _ground(run, road, size, foes)
    ours = [place.at for place in ground.creatures if place.side == ground.sides[0]]
    theirs = [place.at for place in ground.creatures if place.side != ground.sides[0]]
    if len(ours) < size or len(theirs) < len(foes):
        raise RefusedError(f"{road.map} needs places for {size} heroes and {len(foes)} foes")
    statuses = {e.status: e.turns for e in met.effects if isinstance(e, Inflict)}
    creatures = [
        PlacedCreature("knight", PARTY, at, lit=road.lit, statuses=statuses) for at in ours[:size]
    ]
    return replace(
        furnished(ground, road, run.setting.rules.tileset),
        text="",  # the road's page has already shown the text
        ambient=road.ambient,
        weather=road.weather,
        creatures=(*creatures, *foes_at(road, foes, theirs)),
        round_limit=ROAD_ROUNDS,
    )


def _ground(run: Run, road: Road, heroes: int, foes: Sequence[str]) -> Scenario:
    """The map and its lights, with places for the party and for its foes."""
    generator, given = name_and_options(road.map)
    if canonical(generator) not in GENERATORS:
        return _written(run.campaign, road.map)
    options = {"seed": str(_seed(run, "map")), "size": _MAP_SIZE} | options_in(given)
    # Knights stand in for everyone: only the places matter, and they are the same for any kind.
    stand_ins = {"party": "+".join(["knight"] * heroes), "foes": "+".join(["knight"] * len(foes))}
    options |= {"ambient": road.ambient} | stand_ins
    return make_map(canonical(generator), Path(), shipped_library(), True, **options)


def _seed(run: Run, purpose: str) -> int:
    """The road's fixed seed, or else a derived one short enough to be exact in any JSON reader."""
    fixed = run.legs[-1].road.seed
    return fight_seed(run.seed, purpose, run.progress) if fixed is None else fixed
