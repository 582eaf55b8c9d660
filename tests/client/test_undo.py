from random import Random

import pytest

from gloam.agents import Agent, make_agents
from gloam.apps.client.control.match import Match
from gloam.engine import Encounter, Move, Replay, Turn, Use, first_difference
from support.helpers import RULESETS

HALL = '''
ambient = "{ambient}"
map = """
###############
#.........#...#
#.........#...#
#.........#...#
#.........#...#
#.........#...#
###############
"""
creatures = [
    {{ kind = "knight", side = "red", at = [1, 1], light = "{light}" }},
    {{ kind = "archer", side = "blue", at = [12, 2] }},
    {others}
]
'''


class Waiter(Agent):
    def choose(self, view):
        return view.legal_actions[0]


def hall(ambient="normal", light="", others=""):
    return HALL.format(ambient=ambient, light=light, others=others)


def enemy(at, kind="knight", status=""):
    statuses = f", statuses = {{ {status} = 9 }}" * bool(status)
    return f'{{ kind = "{kind}", side = "blue", at = {list(at)}{statuses} }},'


def settle(match):
    while not (match.view or match.finished):
        match.update(0)


def refusal_after(action, scenario, tmp_path):
    match = Match(Encounter.from_toml(scenario, 1, record=True), {"blue": Waiter()}, tmp_path / "f")
    match.start([])
    settle(match)
    assert action in match.view.legal_actions
    match.submit(action)
    settle(match)
    return match.why_no_undo


def test_moves_are_taken_back_without_a_trace(player):
    fight = player.start(scenario=hall(), agents={"blue": Waiter()})
    before = fight.digest(), list(fight.replay.lines), player.screen.log.entries()
    still = player.screen.board.scene.still()
    assert "Undo" not in player.labels
    for action in (Move((3, 3)), Move((4, 3)), Use("shout")):
        player.perform(action)
    for _ in range(3):
        player.key("u")
        player.wait()
    assert "Undo" not in player.labels
    assert (fight.digest(), fight.replay.lines, player.screen.log.entries()) == before
    assert player.screen.board.scene.still() == still
    player.screen.match.autosave.wait()
    assert Encounter.resume(player.screen.match.autosave.path).digest() == before[0]


@pytest.mark.parametrize(
    ("action", "scenario", "reason"),
    [
        (Move((3, 3)), hall(others=enemy((9, 5))), ""),
        (Use("longsword", (2, 1)), hall(others=enemy((2, 1))), "roll"),
        (Use("search"), hall(), "roll"),
        (Move((3, 3)), hall("darkness", "torch"), "come to light"),
        (Move((2, 2)), hall("darkness"), "come to light"),
        (Use("douse"), hall("darkness", "torch"), "come to light"),
        (Move((1, 4)), hall(others=enemy((2, 1))), "react"),
        (Move((3, 3)), hall("dim"), "hiding"),
        (Move((3, 3)), hall().replace("#.........#", "#..o......#", 2), "hiding"),
    ],
)
def test_what_cannot_be_taken_back(tmp_path, action, scenario, reason):
    refusal = refusal_after(action, scenario, tmp_path)
    assert reason in refusal
    assert bool(reason) == bool(refusal)


def test_at_a_shared_screen_a_turn_is_taken_back_only_by_its_player(player):
    fight = player.start(scenario=hall(), agents={})
    for _ in range(4):
        if "Show the board" in player.labels:
            player.key("return")
            player.wait()
        assert "Undo" not in player.labels
        view, digest = player.screen.orders.view, fight.digest()
        if isinstance(view.decision, Turn):
            player.perform(Use("shout"))
            player.key("u")
            player.wait()
            assert (fight.digest(), player.screen.board.playback.viewpoint) == (digest, view.side)
        player.perform(view.legal_actions[0])
    assert fight.round > 1


def test_no_move_is_taken_back_near_one_who_can_make_others_invisible(tmp_path):
    veiler = """
[define.abilities.veil]
effects = [{ type = "inflict", status = "invisible" }]
[define.creatures.veiler]
extends = "knight"
abilities = ["veil"]
"""
    assert "hiding" in refusal_after(
        Move((3, 3)), hall(others=enemy((9, 5), "veiler")) + veiler, tmp_path
    )


@pytest.mark.parametrize("ambient", ["normal", "dim"])
def test_the_offer_is_the_same_whoever_lurks_out_of_sight(tmp_path, ambient):
    lurkers = ["", enemy((13, 5), "mage"), enemy((9, 5), status="invisible")]
    lurkers += [enemy((6, 3), "rogue", "hidden")] * (ambient == "dim")
    refusals = {refusal_after(Move((4, 3)), hall(ambient, others=x), tmp_path) for x in lurkers}
    assert len(refusals) == 1


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fight_full_of_undoing_verifies(tmp_path, ruleset):
    others = enemy((8, 4), "mage") + '{ kind = "cleric", side = "red", at = [2, 4] }'
    fight = Encounter.from_toml(f"round_limit = 4\n{hall(others=others)}", 3, ruleset, record=True)
    match, random, undone = (
        Match(fight, make_agents({"blue": "greedy"}, 3), tmp_path / "f"),
        Random(3),
        0,
    )
    match.start([])
    settle(match)
    while view := match.view:
        digest = fight.digest()
        match.submit(random.choice(view.legal_actions))
        settle(match)
        if not match.why_no_undo and random.random() < 0.6:
            match.undo()
            match.start([])
            settle(match)
            assert isinstance(view.decision, Turn)
            assert (fight.digest(), match.view.to_json()) == (digest, view.to_json())
            undone += 1
    assert undone > 3
    assert first_difference(Replay.read(tmp_path / "f")) is None


@pytest.mark.parametrize(("kind", "stands"), [("knight", True), ("ranger", False)])
def test_nobody_hides_behind_cover_from_the_keen(tmp_path, kind, stands):
    scenario = hall().replace("#.........#", "#..o......#", 2).replace("knight", kind)
    match = Match(Encounter.from_toml(scenario, 1, record=True), {"blue": Waiter()}, tmp_path / "f")
    match.start([])
    settle(match)
    while not isinstance(match.view.decision, Turn):
        match.submit(match.view.legal_actions[0])
        settle(match)
    match.submit(Move((3, 3)))
    settle(match)
    assert ("hiding" in match.why_no_undo) == stands
