"""The built-in agents play for objectives from their declarations."""

import pytest

from gloam.agents import make_agent
from support.arena import Arena, amy, ann, ben, bob, column

ZONES = {"far": {"from": (12, 5), "to": (13, 6)}, "home": {"from": (0, 0), "to": (1, 1)}}
BEACONS = [{"kind": "beacon", "at": at, "lit": False} for at in ((12, 5), (13, 6))]
agents = pytest.mark.parametrize("name", ["greedy", "tactician", "cast", "search:simulations=2"])


def played(name, objectives, *creatures, **keys):
    """Red is played by the agent. Blue stands by."""
    fight = Arena(*creatures, objectives=objectives, zones=ZONES, round_limit=12, **keys).encounter
    agent = make_agent(name, 1)
    while not fight.is_over:
        view = fight.view(fight.side_to_act)
        fight.apply(agent.choose(view) if view.side == "red" else view.legal_actions[0])
    return fight


@agents
@pytest.mark.parametrize(
    ("objective", "keys"),
    [
        ({"type": "hold", "zone": "far", "rounds": 3}, {}),
        ({"type": "reach", "zone": "far", "who": "amy"}, {}),
        (
            {"type": "reach", "zone": "home", "carrying": "idol"},
            {"prizes": [{"name": "idol", "at": (14, 6)}]},
        ),
        ({"type": "light", "zone": "far"}, {"lights": BEACONS}),
    ],
    ids=["hold", "escort", "theft", "light"],
)
def test_it_meets_an_objective(name, objective, keys):
    goals = [objective | {"side": "red"}]
    fight = played(name, goals, ann(), amy(), ben(at=(28, 6)), tiles=column(25), **keys)
    assert (fight.winner, fight.outcome.reason) == ("red", "objectives")


@agents
def test_it_keeps_the_enemy_from_holding_a_zone(name):
    goals = [{"type": "hold", "zone": "far", "rounds": 4, "side": "blue"}]
    fight = played(name, goals, ann(armed=False), ben(at=(12, 6)))
    assert fight.outcome.reason != "objectives"


@pytest.mark.parametrize("name", ["tactician", "cast"])
def test_it_goes_for_the_named_enemy_before_a_weaker_one(name):
    goals = [{"type": "defeat", "who": "ben", "side": "red"}]
    fight = played(name, goals, ann(), bob(wounded_to=40), ben(at=(2, 2)))
    assert fight.outcome.reason == "objectives" and fight.creatures[1].health.current >= 30


def test_a_blind_tactician_does_not():
    goals = [{"type": "reach", "zone": "far", "side": "red"}]
    fight = played("tactician:objectives=false", goals, ann(), bob(health=9000))
    assert fight.outcome.reason == "round-limit"


@pytest.mark.parametrize("name", ["greedy", "tactician"])
@pytest.mark.parametrize("goal", [{"type": "reach"}, {"type": "hold", "rounds": 2}], ids=str)
def test_it_meets_several_objectives_of_one_type(name, goal):
    goals = [goal | {"zone": zone, "side": "red"} for zone in ZONES]
    party = [ann(), amy(at=(5, 0))] if goal["type"] == "reach" else [ann()]
    fight = played(name, goals, *party, ben(at=(28, 6)), tiles=column(25))
    assert (fight.winner, fight.outcome.reason) == ("red", "objectives")


def test_a_hidden_holder_shows_itself():
    goals = [{"type": "hold", "zone": "home", "rounds": 2, "side": "red"}]
    fight = played(
        "tactician", goals, ann(statuses={"hidden": 0}), ben(at=(28, 6)), tiles=column(25)
    )
    assert (fight.winner, fight.round) == ("red", 2)


@pytest.mark.parametrize(("rounds", "steps_in"), [(3, True), (5, False)])
def test_with_time_to_spare_it_lets_the_enemy_step_into_the_light_first(rounds, steps_in):
    goals = [{"type": "hold", "zone": "far", "rounds": rounds}]
    keys = {"ambient": "darkness", "lights": [{"kind": "witchlight", "at": (13, 6)}]}
    sides = ann(at=(9, 5)), ben(at=(28, 6))
    fight = Arena(*sides, objectives=goals, zones=ZONES, tiles=column(25), **keys).encounter
    agent = make_agent("tactician", 1)
    while (view := fight.view(fight.side_to_act)).round < 2:
        fight.apply(agent.choose(view) if view.side == "red" else view.legal_actions[0])
    assert view.objectives[0].done == steps_in
