import sys

import pytest

from gloam.apps.client import has_display
from gloam.apps.client.screens.menu import Menu
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.client.screens.viewer import Viewer
from gloam.apps.replays import replay_folder
from gloam.engine import Encounter


@pytest.fixture
def menu(player):
    player.window.push(Menu(player.window))
    player.frame()
    return player.screen


def test_a_fight_is_started_left_and_continued(player, menu, written):
    player.key("return")
    player.until(lambda: isinstance(player.screen, Skirmish))
    player.wait()
    before = player.screen.orders.view.to_json()
    player.key("escape")
    player.press("Save and leave")
    assert player.screen is menu
    player.press("Replays")
    player.until(lambda: "Continue" in player.labels)
    assert any(words.startswith("Saved to") for words in written)
    player.press("Continue")
    player.until(lambda: isinstance(player.screen, Skirmish))
    player.wait()
    assert player.screen.orders.view.to_json() == before
    player.window.close()
    assert len(list(replay_folder().iterdir())) == 1


def test_two_agents_can_be_watched(player, menu):
    menu.page.picked["Played by"] = "greedy"
    player.frame()
    player.press("Watch the agents")
    player.until(
        lambda: isinstance(player.screen, Viewer) and player.screen.board.scene.moment.outcome
    )
    player.key("escape")
    (path,) = replay_folder().iterdir()
    assert Encounter.resume(path).is_over


def test_a_damaged_replay_is_reported_and_kept(player, written):
    replay_folder().mkdir()
    (path := replay_folder() / "<b>broken.gloam").write_text("not a replay")
    player.window.push(Menu(player.window))
    player.frame()
    player.press("Replays")
    player.until(lambda: "not a Gloam replay" in " ".join(written))
    assert "Watch" not in player.labels
    assert path.exists()


def test_linux_has_no_display_unless_one_is_named(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    assert not has_display()
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert has_display()
