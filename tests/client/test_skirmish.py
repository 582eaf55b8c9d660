import threading
from random import Random

import pygame
import pytest

from gloam.agents import Agent, make_agent
from gloam.apps.replays import replay_folder
from gloam.engine import Encounter, Move, Offer, Replay, Use, first_difference
from gloam.engine.replay.file import Chose

RULESETS = ["standard", "two-action", "precision"]

DUEL = '''
map = """
#########
#...#...#
#...+...#
#.......#
#########
"""
creatures = [
    { kind = "knight", side = "red", at = [3, 2] },
    { kind = "knight", side = "blue", at = [2, 2] },
]
'''


class Waiter(Agent):
    def choose(self, view):
        return view.legal_actions[0]


def chosen(fight):
    return [c.action for c in fight.replay.lines if isinstance(c, Chose) and c.side == "red"]


def saved():
    (path,) = replay_folder().iterdir()
    return path


@pytest.fixture
def duel(player):
    fight = player.start(scenario=DUEL, agents={"blue": Waiter()})
    player.reach_turn("knight")
    return fight


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_whole_fight_is_played_by_clicks(player, written, ruleset):
    fight, mind, meant = player.start(ruleset), make_agent("greedy", 1), []
    while player.screen.orders:
        meant.append(mind.choose(player.screen.orders.view))
        player.perform(meant[-1])
    assert fight.is_over
    assert chosen(fight) == meant
    assert {"red": "Victory", "blue": "Defeat", None: "A draw"}[fight.winner] in written
    assert saved().name in "".join(written)
    replay = Replay.read(saved())
    assert first_difference(replay) is None
    assert replay.header.agents == {"red": "human", "blue": "greedy"}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_kind_of_legal_action_can_be_clicked(player, ruleset):
    fight, random, meant = player.start(ruleset, seed=2), Random(2), []

    def kind(action):
        return getattr(action, "ability", type(action).__name__)

    while player.screen.orders and len(meant) < 45:
        taken = [kind(action) for action in meant]
        legal = list(player.screen.orders.view.legal_actions)
        meant.append(min(legal, key=lambda action: (taken.count(kind(action)), random.random())))
        player.perform(meant[-1])
    assert chosen(fight) == meant
    assert len({kind(action) for action in meant}) > 12


def test_a_bare_click_attacks_opens_or_moves(player, duel):
    for cell in ((2, 2), (4, 2), (5, 2)):
        player.click(player.pixel_of(cell))
        player.wait()
        player.reach_turn("knight")
    actions = [action for action in chosen(duel) if isinstance(action, Use | Move)]
    assert actions == [Use("longsword", (2, 2)), Use("operate", (4, 2)), Move((5, 2))]


def test_hovering_shows_the_odds_and_the_reactions(player, duel, written):
    (odds,) = player.screen.orders.view.odds(Use("longsword", (2, 2)))
    player.point(player.pixel_of((2, 2)))
    assert f"{odds.hit:.0%} to hit" in written
    assert "{}–{} damage".format(*odds.damage) in written
    player.point(player.pixel_of((6, 3)))
    assert "Knight may react." in written
    assert "Normal light" in written


def test_a_disabled_ability_says_why(player, duel, written):
    player.press("More")
    player.point(next(s for s in player.screen.ui.spots if s.label == "Kindle").rect.center)
    player.frame()
    assert "Its user must be carrying a light." in written


def test_the_keyboard_alone_can_aim_and_cancel(player, duel):
    before = len(chosen(duel))
    for key in ("1", "escape", "down", "return"):
        player.key(key)
    player.wait()
    player.reach_turn("knight")
    for key in ("1", "tab", "return"):
        player.key(key)
    player.wait()
    assert chosen(duel)[before:] == [Move((3, 3)), Use("longsword", (2, 2))]


@pytest.mark.parametrize("answer", ["Always", "Never"])
def test_a_standing_answer_is_not_asked_for_again(player, written, answer):
    fight, asked = player.start("two-action", scenario=f"round_limit = 3\n{DUEL}"), 0
    while player.screen.orders:
        view = player.screen.orders.view
        if isinstance(view.decision, Offer) and "Defend" in player.labels:
            asked += 1
            player.press(answer)
            player.wait()
        else:
            player.perform(view.legal_actions[0])
    assert asked == 1
    assert any(words.startswith("Knight (blue) aims") for words in written)
    defences = chosen(fight).count(Use("defend"))
    assert defences > 1 if answer == "Always" else defences == 0


def test_closing_the_window_saves_a_fight_that_resumes(player, duel):
    player.frame(pygame.Event(pygame.QUIT))
    assert not player.window.screens
    assert str(saved()) in player.window.notice
    assert Encounter.resume(saved()).digest() == duel.digest()


def test_a_failing_agent_is_reported_and_the_fight_kept(player, written):
    class Broken(Agent):
        def choose(self, view):
            raise RuntimeError("out of ideas")

    fight = player.start(scenario=DUEL, agents={"blue": Broken()})
    while player.screen.orders:
        player.perform(player.screen.orders.view.legal_actions[0])
    assert "out of ideas" in " ".join(written)
    assert Encounter.resume(saved()).digest() == fight.digest()


def test_the_window_lives_and_closes_while_an_agent_thinks(player, written):
    pondering, released = threading.Event(), threading.Event()

    class Ponderer(Waiter):
        def choose(self, view):
            if view.round == 2:
                pondering.set()
                released.wait(60)
            return super().choose(view)

    player.start(scenario=DUEL, agents={"blue": Ponderer()})
    try:
        while not pondering.is_set():
            player.key("space" if "End turn" in player.labels else "n")
            player.frame(seconds=30)
        player.until(lambda: "Thinking…" in written)
        player.frame(pygame.Event(pygame.QUIT))
        assert Encounter.resume(saved()).side_to_act == "blue"
    finally:
        released.set()


def test_a_folder_that_cannot_be_written_is_reported(player, duel):
    replay_folder().write_text("a file is in the way")
    player.frame(pygame.Event(pygame.QUIT))
    assert player.window.notice.startswith("Not saved")
