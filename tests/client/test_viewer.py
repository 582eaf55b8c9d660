import gzip

import pytest

from gloam.agents import make_agents, play_out
from gloam.apps.client.control.reel import Reel
from gloam.apps.client.screens.viewer import Viewer
from gloam.engine import TRUTH, Encounter, Playback, Replay


@pytest.fixture
def path(tmp_path, cellar):
    fight = Encounter.from_toml(cellar, 1, record=True)
    play_out(fight, make_agents(dict.fromkeys(fight.sides, "greedy"), 1))
    fight.save(tmp_path / "cellar.gloam")
    return tmp_path / "cellar.gloam"


def watch(player, path):
    reel = Reel(Replay.read(path), TRUTH)
    player.window.push(Viewer(player.window, reel))
    player.frame()
    return reel


def test_it_plays_pauses_and_steps_both_ways(player, path):
    playback = watch(player, path).playback
    player.frame(seconds=3)
    player.press("Pause")
    paused, still, log = playback.position, playback.scene.still(), player.screen.log.entries()
    player.frame(seconds=3)
    assert playback.position == paused > 0
    player.key("right")
    assert playback.position > paused
    player.press("Back")
    assert (playback.position, playback.scene.still()) == (paused, still)
    assert player.screen.log.entries() == log
    player.key("space")
    player.until(lambda: "Play" in player.labels)
    assert playback.at_end


def test_a_higher_speed_gets_further(player, path):
    playback, reached = watch(player, path).playback, []
    for _ in range(3):
        player.key("home")
        player.frame(seconds=1)
        reached.append(playback.position)
        player.key("f")
    assert reached == sorted(set(reached))


def test_the_timeline_seeks_and_keys_skip_rounds(player, path):
    playback = watch(player, path).playback
    player.key("space")
    track = next(spot.rect for spot in player.screen.ui.spots if spot.label == "Timeline")
    player.click((track.right - 1, track.centery))
    assert playback.at_end
    player.click(track.center)
    assert playback.position == pytest.approx(len(playback.beats) / 2, abs=1)
    for key in ("home", "down", "down", "down", "up"):
        player.key(key)
    assert playback.scene.moment.round == 2


def test_switching_viewpoint_keeps_the_moment(player, path):
    reel = watch(player, path)
    for key in ("space", "home", "down", "down", "right", "right"):
        player.key(key)
    position = reel.playback.position
    player.press("Blue")
    alone = Playback(reel.replay, "blue")
    alone.seek(reel.playback.position)
    assert player.screen.board.scene.still() == alone.scene.still()
    assert alone.scene.moment.round == 2
    player.key("tab")
    assert (reel.playback.viewpoint, reel.playback.position) == (TRUTH, position)


def test_a_cut_off_file_says_so(player, path, written):
    path.write_bytes(
        gzip.compress(b"".join(gzip.decompress(path.read_bytes()).splitlines(True)[:40]))
    )
    watch(player, path)
    player.until(lambda: "Play" in player.labels)
    assert any("cut off" in words for words in written)
