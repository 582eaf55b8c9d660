"""The party moves on one order, and halts when there is something to think about."""

import pytest

from gloam.agents import Agent
from gloam.engine import Use
from support.helpers import RULESETS

ROAD = '''
ambient = "darkness"
map = """
........#.................#..
........+.................#..
........#.................#..
........#.................#..
"""
creatures = [
    {{ kind = "knight", side = "red", at = [2, 1], name = "Knight", light = "torch" }},
    {{ kind = "{}", side = "red", at = [1, 2], {} }},
    {{ kind = "archer", side = "blue", at = {} }},
]
'''


class Foe(Agent):
    """It does one thing in the second round, if it can."""

    def __init__(self, deed=None):
        self.deed = deed

    def choose(self, view):
        if view.round == 2 and self.deed in list(view.legal_actions):
            deed, self.deed = self.deed, None
            return deed
        return view.legal_actions[0]


def set_out(player, foe=(28, 3), deed=None, second="rogue", more="luck = 0", ruleset="standard"):
    scenario = ROAD.format(second, more, list(foe))
    fight = player.start(ruleset, scenario=scenario, agents={"blue": Foe(deed)})
    player.reach_turn("knight")
    player.key("p")
    player.point(player.pixel_of((22, 1)))
    player.click(player.pixel_of((22, 1)))
    return fight


def halt(player):
    player.wait()
    return {ally.kind: tuple(ally.at) for ally in player.screen.orders.view.allies}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_one_order_takes_the_party_through_a_door_in_formation(player, written, ruleset):
    fight = set_out(player, ruleset=ruleset)
    assert halt(player) == {"knight": (22, 1), "rogue": (21, 2)}
    assert "The party has arrived." in written and fight.round <= 6


def test_a_companion_is_called_along(player):
    set_out(player, second="wolf", more='master = "Knight"')
    assert halt(player) == {"knight": (22, 1), "wolf": (21, 2)}


@pytest.mark.parametrize(
    ("given", "words", "furthest"),
    [
        ({"foe": (24, 1)}, "an enemy is in sight", 17),
        ({"more": "statuses = { poison = 9 }"}, "someone is hurt", 12),
    ],
)
def test_it_halts_at_the_first_sign_of_trouble(player, written, given, words, furthest):
    set_out(player, **given)
    assert 2 < halt(player)["knight"][0] <= furthest
    assert any(line.startswith(f"The party halts: {words}") for line in written)


def test_it_halts_for_an_enemy_that_is_only_heard(player, written):
    scenario = ROAD.format("rogue", "luck = 0", [28, 1]).replace("[2, 1]", "[17, 1]")
    fight = player.start(scenario=scenario, agents={"blue": Foe(Use("shout"))})
    player.reach_turn("knight")
    player.key("p")
    player.click(player.pixel_of((22, 1)))
    player.wait()
    assert "The party halts: an enemy was seen or heard." in written and fight.round <= 3


def test_a_key_halts_it_and_does_nothing_else(player):
    fight = set_out(player)
    player.key("v")
    assert halt(player)["knight"][0] <= 7 and fight.round == 1
    assert not player.window.settings.muted


def test_it_gives_up_when_nobody_can_get_nearer(player, written):
    fight = set_out(player, more="statuses = { immobilized = 99 }, luck = 0")
    assert halt(player) == {"knight": (22, 1), "rogue": (1, 2)}
    assert "The party can get no nearer." in written and fight.round <= 8


def test_it_is_not_offered_in_sight_of_an_enemy(player):
    player.start(scenario=ROAD.format("rogue", "luck = 0", [6, 1]), agents={"blue": Foe()})
    player.reach_turn("knight")
    player.key("p")
    player.click(player.pixel_of((3, 1)))
    assert halt(player) == {"knight": (3, 1), "rogue": (1, 2)}
    assert "Move party" not in player.labels
