"""Two windows on one data folder never undo each other's work."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from types import SimpleNamespace

import pytest

from gloam.apps import documents, replays
from gloam.apps.client.campaign import CampaignScreen
from gloam.apps.client.control import saves
from gloam.apps.client.control.settings import Settings, change_settings, read_settings
from gloam.apps.client.screens.menu import Menu
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.client.window import Window
from gloam.apps.gauntlet import saving
from gloam.apps.gauntlet.setting import gauntlet
from gloam.engine import Encounter, FormatError
from gloam.engine.paths import data_folder
from support.gauntlet import new_run, on_the_road


@pytest.fixture
def other(player):
    window = Window((960, 600))
    yield type(player)(window)
    window.close()
    window.native.destroy()


def at_the_menu(player):
    player.window.push(Menu(player.window))
    player.until(lambda: player.screen.poster.sheet)
    player.frame()


def take_up(player, label="Continue"):
    """Whether the fight opens."""
    before = player.screen
    player.press(label)
    player.until(lambda: isinstance(player.screen, Skirmish) or player.screen is before)
    if player.screen is not before:
        player.wait()
    return player.screen is not before


def decide(player, times=1):
    for _ in range(times):
        player.screen.submit(player.screen.orders.view.legal_actions[0])
        player.wait()
    player.screen.match.autosave.wait()


def stamps():
    """Each write replaces a file, which gives it a new number and time."""
    files = [path for path in data_folder().rglob("*.*") if path.is_file()]
    return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in files}


@pytest.mark.parametrize("resumed", [False, True])
def test_a_fight_is_played_in_one_window_and_handed_on_as_it_stands(player, other, resumed):
    player.start()
    if resumed:
        player.window.back()
        at_the_menu(player)
        assert take_up(player)
    decide(player)
    at_the_menu(other)
    stale = other.screen.poster.resume
    assert not take_up(other)
    assert other.window.notice == "This fight is open in another window."
    decide(player, 2)
    seen = player.screen.orders.view.to_json()
    player.window.close()
    other.window.push(Skirmish(other.window, stale()))
    other.wait()
    assert other.screen.orders.view.to_json() == seen
    assert [path.suffix for path in replays.replay_folder().iterdir()] == [".gloam"]


def test_the_gauntlet_is_played_in_one_window_and_handed_on_as_it_stands(player, other):
    saving.save(new_run())
    for each in (player, other):
        at_the_menu(each)
        each.press("Gauntlet")
    assert isinstance(other.screen, Menu)
    assert other.window.notice == "The Gauntlet is open in another window."
    for label in ("Choose a road", "Take this road", "Roll"):
        player.press(label)
    assert take_up(player, "Fight")
    decide(player, 2)
    seen = player.screen.orders.view.to_json()
    player.window.close()
    other.press("Gauntlet")
    assert take_up(other, "Fight on")
    assert other.screen.orders.view.to_json() == seen


def test_a_window_that_changes_nothing_writes_nothing(player):
    saving.save(on_the_road(new_run()))
    player.window.configure(muted=True)
    player.window.push(CampaignScreen(player.window, gauntlet()))
    player.frame()
    assert take_up(player, "Fight on")  # the foes may move first
    player.window.close()
    player.start()
    player.window.close()
    before = stamps()
    at_the_menu(player)
    assert take_up(player)
    player.window.back()
    player.frame()
    player.press("Gauntlet")
    assert take_up(player, "Fight on")
    player.window.configure(muted=True)
    player.window.close()
    assert len(before) == 4
    assert stamps() == before


def test_a_fight_that_is_not_opened_after_all_is_not_kept_from_others(player):
    player.start()
    player.window.back()
    (path,) = saves.saved_replays()
    saves.resume(path)  # dropped, as when Esc is pressed while it loads
    whole = path.read_bytes()
    path.write_bytes(b"ruined")
    with pytest.raises(FormatError) as _kept:
        saves.resume(path)
    path.write_bytes(whole)
    assert saves.resume(path).humans == ("red",)


def test_fights_of_the_same_second_get_a_file_each(player, cellar, monkeypatch):
    monkeypatch.setattr(replays, "datetime", SimpleNamespace(now=lambda: datetime(2030, 1, 2)))
    fights = [Encounter.from_toml(cellar, seed, record=True) for seed in (1, 2)]
    for match in [saves.begin(fight, {"red": "human", "blue": "greedy"}) for fight in fights]:
        assert match.save().startswith("Saved to")
    assert {Encounter.resume(path).replay.header.seed for path in saves.saved_replays()} == {1, 2}


def test_a_finished_fight_leaves_no_lock(player):
    player.start()
    while player.screen.orders:
        decide(player)
    assert list((data_folder() / "locks").iterdir()) == []


def test_one_windows_setting_does_not_undo_anothers(player, other):
    player.window.configure(muted=True)
    other.window.configure(speed=4)
    assert read_settings() == Settings(muted=True, speed=4)


def test_settings_that_are_changed_at_the_same_moment_are_both_kept(player, monkeypatch):
    both_have_read, write = threading.Barrier(2), documents.write_document

    def slowly(*given):
        with pytest.raises(threading.BrokenBarrierError):
            both_have_read.wait(0.2)
        write(*given)

    monkeypatch.setattr(documents, "write_document", slowly)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda change: change_settings(**change), [{"muted": True}, {"speed": 4}]))
    assert read_settings() == Settings(muted=True, speed=4)
