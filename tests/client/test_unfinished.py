"""Nothing in the window shows a player more of an unfinished fight than they know."""

import gzip

import pytest

from gloam.agents import Agent, make_agent, play_out
from gloam.apps.client.campaign import CampaignScreen
from gloam.apps.client.control.saves import saved_replays
from gloam.apps.client.screens.replays import Replays
from gloam.apps.client.screens.viewer import Viewer
from gloam.apps.gauntlet import saving
from gloam.apps.gauntlet.setting import gauntlet
from gloam.apps.replays import HUMAN, replay_folder
from gloam.components.actions import Reason
from gloam.engine import TRUTH, Encounter, Move
from support.gauntlet import new_run, on_the_road

ROOMS = '''
round_limit = 4
map = """
###########
#....#....#
#....#....#
###########
"""
creatures = [
    {{ kind = "archer", side = "blue", at = [7, 1] }},
    {{ kind = "knight", side = "red", at = [1, 1] }},
    {}
]
'''
FEW, MANY = map(ROOMS.format, ("", '{ kind = "mage", side = "blue", at = [9, 2] }'))


def store(scenario=FEW, blue="greedy", red=HUMAN, *, cut=False, finished=False):
    fight = Encounter.from_toml(scenario, 1, record=True)
    fight.replay.credit({"blue": blue, "red": red})
    while (fight.round, fight.side_to_act) != (3, "red"):
        action = fight.view(fight.side_to_act).legal_actions[0]
        plans = [Reason(action, len(scenario), "a plan")] * (fight.side_to_act == "blue")
        fight.apply(action, plans)
    if finished:
        play_out(fight, {side: make_agent("greedy", 1) for side in fight.sides})
    fight.save(path := replay_folder() / "fight.gloam")
    if cut:
        lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
        path.write_bytes(gzip.compress(b"".join(lines[:-1])))


def browse(player):
    player.window.close()
    player.window.push(Replays(player.window))
    player.until(lambda: player.screen.poster.sheet)
    player.frame()


def watch(player):
    browse(player)
    player.press("Watch")
    player.until(lambda: isinstance(player.screen, Viewer))
    player.key("space")
    return player.screen


@pytest.mark.parametrize("cut", [False, True])
def test_no_key_shows_what_the_player_did_not_know(player, cut):
    def pictures(scenario):
        store(scenario, cut=cut)
        viewer = watch(player)
        for key in ("h", "end", "tab", "1", "2", "3", "up", "t", "left", "home", "t"):
            player.key(key)
            viewer.board.clock = 0
            player.frame()
            assert player.screen is viewer
            yield player.picture()

    few = list(pictures(FEW))
    assert len(set(few)) > 2
    assert few == list(pictures(MANY))
    assert not {"All", "Blue", "Take over"} & set(player.labels)


@pytest.mark.parametrize("cut", [False, True])
def test_a_shared_fight_cannot_be_watched(player, cut):
    store(blue=HUMAN, cut=cut)
    browse(player)
    assert player.screen.poster.playback is None
    assert "Watch" not in player.labels


@pytest.mark.parametrize("how", [{"finished": True}, {"red": "greedy"}])
def test_a_fight_that_no_player_can_continue_is_shown_whole(player, how):
    store(**how)
    assert watch(player).reel.playback.viewpoint == TRUTH
    assert {"All", "Blue", "Red", "Take over"} <= set(player.labels)


def test_the_fight_of_an_abandoned_run_is_the_players_too(player):
    saving.save(on_the_road(new_run()))
    player.window.push(CampaignScreen(player.window, gauntlet()))
    player.frame()
    for label in ("Abandon", "Choose a new party", "Begin"):
        player.press(label)
    assert len(saved_replays()) == 1
    assert list(watch(player).reel.playbacks) == ["party"]


def test_a_bots_failure_is_explained_in_the_terminal_alone(player, written, capsys):
    class Clumsy(Agent):
        def choose(self, view):
            return Move((71, 93))

    player.start(scenario=FEW, agents={"blue": Clumsy()})
    while player.screen.orders:
        player.perform(player.screen.orders.view.legal_actions[0])
    assert "the terminal says why" in " ".join(written)
    assert not [words for words in written if "71, 93" in words]
    assert "71, 93" in capsys.readouterr().err
    assert "Watch the replay" not in player.labels
    assert list(watch(player).reel.playbacks) == ["red"]
