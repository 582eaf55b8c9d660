import threading
from itertools import groupby
from random import Random

import pygame
import pytest

from gloam.agents import Agent, make_agent
from gloam.apps import client
from gloam.apps.client.control.match import Match
from gloam.apps.client.control.tutorial import LESSONS, Tutorial
from gloam.apps.client.screens.loading import Loading
from gloam.apps.client.screens.menu import Menu
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.replays import replay_folder
from gloam.components.content.kinds import Item
from gloam.components.events import Missed
from gloam.engine import Encounter, GloamError, Move, Offer, Replay, Use, first_difference
from gloam.engine.content import shipped_library
from gloam.engine.replay.file import Chose
from gloam.engine.replay.verify import rerun
from gloam.engine.rules import darkvision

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
    (path,) = replay_folder().glob("*.gloam")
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
def test_every_legal_action_can_be_clicked(player, monkeypatch, ruleset):
    """At each decision of a fight that favours rare actions, every new action is tried out."""
    heard, submit = [], Skirmish.submit
    monkeypatch.setattr(Skirmish, "submit", lambda _, action: heard.append(action))
    player.start(ruleset, seed=2)
    screen, random, tried, taken = player.screen, Random(2), set(), []

    def kind(action):
        return getattr(action, "ability", None) or getattr(action, "mode", type(action).__name__)

    while screen.orders and len(taken) < 40:
        orders, legal = screen.orders, list(screen.orders.view.legal_actions)
        for _, same in groupby(sorted(set(legal) - tried, key=kind), key=kind):
            for action in same:
                cell = getattr(action, "to", None) or getattr(action, "at", None)
                if orders.armed:  # by the first of its kind, and it needs no frame to stay so
                    screen.ui.pointer = player.pixel_of(cell)
                    screen.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1))
                else:
                    player.perform(action)
                assert heard == [action]
                heard.clear()
            if orders.armed or ("Decline" not in player.labels and screen.ui.steering):
                player.key("escape")
        tried.update(legal)
        taken.append(
            min(legal, key=lambda a: ([*map(kind, taken)].count(kind(a)), random.random()))
        )
        submit(screen, taken[-1])
        player.wait()
    assert len(tried) > 150
    assert len({kind(action) for action in tried}) > 20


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
    assert {"Damage", "Armor", "−3"} <= set(written)
    player.point(player.pixel_of((6, 3)))
    assert "Knight may react." in written
    assert "Normal light" in written
    player.point(player.pixel_of((3, 3)))
    assert {"Longsword on Knight", "Seen by Knight."} <= set(written)
    player.key("t")
    assert "In reach of Knight." in written


def test_a_hazard_on_the_path_is_named(player, written):
    player.start(scenario=DUEL.replace("#.......#", "#....^..#"), agents={"blue": Waiter()})
    player.reach_turn("knight")
    player.point(player.pixel_of((5, 3)))
    assert any(words.startswith("Embers: Sets alight") for words in written)


def test_the_keyboard_reads_the_rule_of_a_status_and_of_an_item(player, written):
    slowed = DUEL.replace("[3, 2]", "[3, 2], statuses = { slowed = 3 }")
    player.start(scenario=slowed, agents={"blue": Waiter()})
    view = player.reach_turn("knight")
    player.key("i")
    for _ in range(16):
        player.key("tab")
    told = " ".join(written)
    assert view.rules.statuses["slowed"].text in told
    assert all(shipped_library().get(Item, i, None).text in told for i in view.actor.profile.items)


def test_a_line_of_the_log_opens_into_its_arithmetic(player, duel, written):
    (entry, *_) = (entry for entry in player.screen.log.entries() if entry.sums)
    closed = player.spot(entry.words).rect
    assert entry.sums[0] not in written
    player.click(closed.center)
    player.point((0, 0))
    assert entry.sums[0] in written
    assert player.spot(entry.words).rect.height > closed.height


def test_what_a_creature_commonly_does_is_on_the_bar(player, duel):
    assert {"Longsword", "Shove", "Guard", "Search", "Operate"} <= set(player.labels)


def test_a_held_key_ends_one_turn(player, duel):
    for _ in range(3):
        player.frame(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE))
        player.wait()
    assert duel.round == 2


def test_the_tutorial_is_taught_and_won(player):
    player.window.push(Menu(player.window))
    player.frame()
    player.key("t")
    player.until(lambda: isinstance(player.screen, Skirmish))
    player.wait()
    tutorial, mind = player.screen.tutorial, make_agent("greedy", 1)
    by_the_book = ["right return", "u", Move((5, 3)), Use("take-light", (6, 4)), "space"]
    by_the_book += [Move((7, 3)), Use("operate", (8, 3))]
    taught = []
    for step in by_the_book:
        taught.append(tutorial.lesson)
        player.keys(step) if isinstance(step, str) else player.perform(step)
        player.wait()
    assert list(dict.fromkeys(taught)) == list(LESSONS[:5])
    while player.screen.orders:
        player.perform(mind.choose(player.screen.orders.view))
    assert tutorial.lesson.deed == "threats"
    assert player.screen.tutorial is None
    assert player.screen.match.result.winner == "blue"


def test_the_tutorials_goblins_need_light_as_its_lessons_say():
    goblins = Encounter.load("tutorial", 1).view("goblins").allies
    assert [darkvision(goblin) for goblin in goblins] == [0, 0]


def test_whoever_starts_a_fight_is_given_it_back(player, tmp_path):
    fight, given = Encounter.from_toml(f"round_limit = 1\n{DUEL}", 1, record=True), []
    match = Match(fight, {"blue": Waiter()}, tmp_path / "own.gloam")
    player.window.push(Skirmish(player.window, match, given.append))
    while "Continue" not in player.labels:
        player.key("space" if "End turn" in player.labels else "n")
        player.frame(seconds=30)
    player.key("return")
    assert given == [fight]
    assert Encounter.resume(tmp_path / "own.gloam").is_over


def test_a_disabled_ability_says_why(player, duel, written):
    player.press("More")
    player.point(player.spot("Kindle").rect.center)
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


def test_a_failing_agent_is_reported_and_the_fight_kept(player, capsys):
    class Broken(Agent):
        def choose(self, view):
            raise RuntimeError("out of ideas")

    fight = player.start(scenario=DUEL, agents={"blue": Broken()})
    while player.screen.orders:
        player.perform(player.screen.orders.view.legal_actions[0])
    assert "out of ideas" in capsys.readouterr().err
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


def test_a_folder_that_cannot_be_written_is_reported(player, written):
    replay_folder().write_text("a file is in the way")
    player.start()
    player.until(lambda: any(words.startswith("Not saved") for words in written))
    player.frame(pygame.Event(pygame.QUIT))
    assert player.window.notice.startswith("Not saved")


APART = DUEL.replace("[3, 2]", "[1, 3]").replace("[2, 2]", "[5, 3]")


@pytest.mark.parametrize(
    ("kind", "actions"),
    [
        ("knight", [Move((4, 3)), Use("longsword", (5, 3))]),
        ("archer", [Use("longbow", (5, 3))] * 2),
    ],
)
def test_a_click_on_an_enemy_closes_in_only_if_it_must(player, kind, actions):
    scenario = APART.replace("knight", kind, 1)
    fight = player.start(scenario=scenario, agents={"blue": Waiter()})
    for _ in actions:
        player.reach_turn(kind)
        player.click(player.pixel_of((5, 3)))
        player.wait()
    assert [action for action in chosen(fight) if isinstance(action, Use | Move)] == actions


def test_a_second_enter_acts_where_the_first_did_and_not_at_the_mouse(player, duel):
    player.point(player.pixel_of((3, 3)))
    before = len(chosen(duel))
    for keys in ("tab return", "return"):
        player.keys(keys)
        player.wait()
    assert chosen(duel)[before:] == [Use("longsword", (2, 2))] * 2


def test_an_item_of_the_scenarios_own_has_its_rule_even_after_a_save(player, written, tmp_path):
    own = '[define.items.cold-ring]\nslot = "ring"\ntext = "It bites the finger."\n'
    own += '[define.items.longsword]\nextends = "longsword"\ntext = "Notched."\n'
    text = DUEL.replace("[3, 2]", '[3, 2], items = ["cold-ring"]') + own
    (tmp_path / "own.toml").write_text(text)
    Encounter.load(tmp_path / "own.toml", 1, record=True).save(tmp_path / "f")
    fight = rerun(Encounter.resume(tmp_path / "f").replay, 0)
    player.window.push(Skirmish(player.window, Match(fight, {"blue": Waiter()})))
    player.wait()
    for _ in range(2):
        player.key("i")
        player.keys("tab " * 14)
    assert {"It bites the finger.", "Notched."} <= set(written)


def test_the_window_is_live_while_the_fight_loads(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    drawn, draw = threading.Event(), Loading.draw
    monkeypatch.setattr(Loading, "draw", lambda *given: (draw(*given), drawn.set()))

    def load():
        assert drawn.wait(60)
        raise GloamError("it came to nothing")

    with pytest.raises(GloamError, match="came to nothing"):
        client.play(load, {})


def test_the_lesson_on_light_is_given_however_soon_an_enemy_is_met(player, duel):
    tutorial, view = Tutorial(), player.screen.orders.view
    tutorial.note_view(view)
    assert tutorial.lesson.deed == "sighting"
    tutorial.note_action(view, Move((3, 3)))
    tutorial.note_view(view)
    assert tutorial.lesson.deed == "threats"


def test_the_log_tells_a_miss_once(player):
    fight = player.start(scenario=f"round_limit = 4\n{DUEL}", agents={"blue": Waiter()})
    while orders := player.screen.orders:
        blow, legal = Use("longsword", (2, 2)), orders.view.legal_actions
        player.perform(blow if blow in legal else legal[0])
    misses = sum(isinstance(getattr(x, "what", None), Missed) for x in fight.replay.lines)
    assert 0 < misses == sum("miss" in e.words for e in player.screen.log.entries())
