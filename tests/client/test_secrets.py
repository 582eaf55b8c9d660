"""Two fights that differ only in what a side does not know look the same to it, pixel for pixel."""

import pytest

from gloam.apps.client.control.match import Match
from gloam.apps.client.screens.menu import Menu
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.engine import Encounter, Move
from support.helpers import RULESETS

ROOMS = '''
ambient = "darkness"
round_limit = 3
map = """
################
#..........#...#
#..........#...#
#..........#...#
################
"""
creatures = [
    {{ kind = "archer", side = "red", at = [1, 1], light = "torch" }},
    {{ kind = "knight", side = "blue", at = [5, 3] }},
    {}
]
'''
FEW = ROOMS.format('{ kind = "archer", side = "blue", at = [13, 2] }')
MANY = ROOMS.format(
    '{ kind = "mage", side = "blue", at = [14, 3], light = "lantern" },'
    '{ kind = "rogue", side = "blue", at = [10, 3] },'
    '{ kind = "cleric", side = "blue", at = [12, 1] }'
)


def looks(player):
    """The frames of a look at everything: cells, threats, the card's tooltips and the log."""

    def picture():
        player.screen.board.clock, player.screen.board.animator.effects = 0, []
        player.frame()
        return player.picture()

    player.key("t")
    for cell in ((2, 2), (4, 1), (5, 3), (10, 3), (13, 2)):
        player.point(player.pixel_of(cell))
        yield picture()
    player.key("t")
    for spot in [spot for spot in player.screen.ui.spots if spot.tip][::3]:
        player.point(spot.rect.center)
        yield picture()


def hot_seat(player, scenario, ruleset):
    """What red sees, and each curtain. Blue paces about out of sight."""
    fight, seen, curtains = player.start(ruleset, scenario=scenario, agents={}), [], {}
    while fight.round < 3:
        if not player.screen.orders:
            player.point((0, 0))
            curtains.setdefault(fight.side_to_act, set()).add(player.picture())
            player.key("return")
            player.wait()
        view = player.screen.orders.view
        moves = [action for action in view.legal_actions if isinstance(action, Move)]
        if view.side == "red" and view.round == 2:
            seen += [*looks(player), player.screen.log.entries()[-4:][0][1:]]
        paces = moves and view.actor.at.x > 11 and not view.actor.actions.moved
        player.screen.submit(moves[0] if paces else view.legal_actions[0])
        player.wait()
    player.window.back()
    return seen, curtains


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_player_at_a_shared_screen_sees_nothing_of_the_other(player, ruleset):
    (few, curtains), (many, other_curtains) = (hot_seat(player, s, ruleset) for s in (FEW, MANY))
    assert len(set(few)) > 8
    assert few == many
    assert curtains == other_curtains
    assert [len(pictures) for pictures in curtains.values()] == [1, 1]


def test_a_shared_fight_opens_behind_the_curtain_and_has_no_poster(player):
    fight = Encounter.from_toml(MANY, 1, record=True)
    player.window.push(Skirmish(player.window, Match(fight, {})))
    player.wait()
    assert player.labels == ["Show the board", "Leave"]
    player.key("q")
    player.window.push(Menu(player.window))
    player.until(lambda: "Continue" in player.labels)
    assert player.screen.poster.playback is None
