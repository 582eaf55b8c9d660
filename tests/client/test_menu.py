import json
import signal
import sys

import pytest

from gloam.apps.client import has_display
from gloam.apps.client.control.settings import Settings, read_settings, settings_path
from gloam.apps.client.control.setup import Setup
from gloam.apps.client.screens.menu import Menu
from gloam.apps.client.screens.muster import Muster
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.client.screens.viewer import Viewer
from gloam.apps.client.window import Window
from gloam.apps.replays import replay_folder
from gloam.engine import Encounter, FormatError
from gloam.engine.content import scenario_names
from support.helpers import ROOT, python

KILLED = """
import os, signal, sys
from pathlib import Path
from gloam.agents import make_agents
from gloam.apps.client.control.match import Match
from gloam.engine import Encounter

fight = Encounter.load("crypt", 1, record=True)
match = Match(fight, make_agents({"blue": "greedy"}, 1), Path(sys.argv[1]))
match.start([])
for _ in range(6):
    while not match.view:
        match.update(0)
    match.autosave.wait()
    print(match.view.to_json(), flush=True)
    if _ == 5:
        os.kill(os.getpid(), signal.SIGKILL)
    match.submit(match.view.legal_actions[-1])
"""


def open_menu(player):
    player.window.push(Menu(player.window))
    player.frame()


def fight_begins(player):
    player.until(lambda: isinstance(player.screen, Skirmish))
    player.wait()


def test_a_fight_is_set_up_left_and_continued_by_keyboard(player, written):
    open_menu(player)
    player.keys("down down down return")  # with nothing to continue, Tutorial comes first
    player.keys("tab tab right down right down down left")
    player.keys("tab tab tab right")
    player.key("return")
    fight_begins(player)
    view, header = player.screen.orders.view, player.screen.match.replay.header
    assert (header.ruleset, header.agents) == ("two-action", {"red": "greedy", "blue": "human"})
    assert [ally.kind for ally in view.allies] == ["archer", "archer", "mage", "cleric"]
    player.keys("escape q escape")
    player.until(lambda: "Continue" in player.labels)
    assert any(words.startswith("Saved to") for words in written)
    player.key("c")
    fight_begins(player)
    assert player.screen.orders.view.to_json() == view.to_json()
    player.window.close()
    assert len(list(replay_folder().iterdir())) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="no SIGKILL")
def test_continue_survives_a_kill(player):
    killed = python("-c", KILLED, replay_folder() / "killed.gloam")
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    open_menu(player)
    player.until(lambda: "Continue" in player.labels)
    player.press("Continue")
    fight_begins(player)
    assert player.screen.orders.view.to_json() == killed.stdout.splitlines()[-1]


@pytest.mark.parametrize("scenario", scenario_names())
def test_any_member_of_any_party_can_be_replaced(scenario):
    for side in range(len(Setup(scenario).sides)):
        members = list(Setup(scenario, side=side).members())
        party = tuple((place, kinds[-1 - place % len(kinds)]) for place, _, kinds in members)
        creatures = Setup(scenario, side=side, party=party).load(0).creatures
        assert all(creatures[place].kind == kind for place, kind in party)


def test_two_agents_can_be_watched(player):
    open_menu(player)
    player.press("Skirmish")
    player.press("The Duel")
    player.press("Played by onward")
    player.press("Watch")
    player.until(
        lambda: isinstance(player.screen, Viewer) and player.screen.board.scene.moment.outcome
    )
    player.key("escape")
    (path,) = replay_folder().iterdir()
    assert Encounter.resume(path).is_over


@pytest.mark.parametrize("harm", [lambda data: data[: len(data) // 2], lambda _: b"not a replay"])
def test_a_damaged_save_is_reported_and_kept(player, written, harm):
    player.start()
    player.window.back()
    (path,) = replay_folder().iterdir()
    path.write_bytes(damaged := harm(path.read_bytes()))
    open_menu(player)
    player.until(lambda: "cannot be continued, and is kept" in " ".join(written))
    assert "Continue" not in player.labels
    player.press("Replays")
    player.until(lambda: player.screen.poster.sheet)
    assert "Continue" not in player.labels
    assert path.read_bytes() == damaged


def test_settings_are_set_by_keyboard_and_kept(player):
    player.window.native.size = 1280, 800
    open_menu(player)
    small = player.spot("Tutorial").rect
    player.keys("o down right right right right down right down right escape")
    assert read_settings() == Settings(scale=1.5, speed=2, muted=True)
    assert player.window.speaker.muted
    assert player.window.scale == 1.3  # all that fits
    assert player.spot("Tutorial").rect.height == round(1.3 * small.height)


def test_the_settings_of_version_1_open_whole(player):
    settings_path().write_bytes((ROOT / "tests/samples/version-1/settings.json").read_bytes())
    window = Window()
    assert (window.settings, window.notice) == (Settings(scale=1.25, speed=4, muted=True), "")
    window.native.destroy()


def test_a_scale_that_version_1_left_alone_follows_the_window(player):
    settings_path().write_text('{"format": "gloam-settings", "version": 1, "scale": 1.0}')
    assert read_settings() == Settings(scale=None)


def test_the_settings_of_version_2_open_whole(player):
    settings_path().write_bytes((ROOT / "tests/samples/version-2/settings.json").read_bytes())
    assert read_settings() == Settings(fullscreen=True, answers={"luck initiative": False})


@pytest.mark.parametrize(
    ("stored", "cause"),
    [({"version": 3}, "format version 3"), ({"scale": 90}, "scale"), ({"format": "x"}, "not a")],
)
def test_settings_that_cannot_be_read_are_reported_and_kept(player, stored, cause):
    settings_path().write_text(
        words := json.dumps({"format": "gloam-settings", "version": 1} | stored)
    )
    with pytest.raises(FormatError, match=cause):
        read_settings()
    window = Window()
    assert cause in window.notice
    assert cause in window.configure(muted=True)
    assert window.settings == Settings(muted=True)
    assert settings_path().read_text() == words
    window.native.destroy()


def test_linux_has_no_display_unless_one_is_named(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    assert not has_display()
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert has_display()


def test_a_generated_map_is_fought_on(player):
    player.window.push(Muster(player.window))
    player.frame()
    player.key("tab")
    player.keys("down " * 40)  # the generators come last
    player.press("Fight")
    fight_begins(player)
    assert player.screen.match.replay.header.scenario.startswith("Field ")
