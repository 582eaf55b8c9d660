import gzip

import pytest

from gloam.agents import make_agents, play_out
from gloam.apps.client.control import saves
from gloam.apps.client.control.reel import Reel
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.client.screens.viewer import Viewer
from gloam.apps.client.ui.sheet import typeset
from gloam.components.creature import ON_MAP
from gloam.engine import TRUTH, Encounter, Playback, Replay, first_difference
from gloam.engine.replay.file import Chose
from gloam.engine.replay.history import History
from support.helpers import played


@pytest.fixture
def path(tmp_path, cellar):
    fight = Encounter.from_toml(cellar, 1, record=True)
    play_out(fight, make_agents(dict.fromkeys(fight.sides, "greedy"), 1), explain=True)
    fight.save(tmp_path / "cellar.gloam")
    return tmp_path / "cellar.gloam"


def watch(player, path):
    reel = Reel(Replay.read(path), TRUTH)
    player.window.push(Viewer(player.window, reel, Skirmish))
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


def test_health_over_time_is_what_the_viewpoint_knew_at_each_moment():
    fight = played("crypt", limit=200, record=True)
    for viewpoint in (TRUTH, *fight.sides):
        playback = Playback(fight.replay, viewpoint)
        history = History(playback)
        while playback.step():
            figures = [figure for figure in playback.scene.figures.values() if figure.kind]
            charted = {
                entity: so_far[-1].health
                for entity, readings in history.health.items()
                if (so_far := [r for r in readings if r.position <= playback.position])
            }
            assert charted == {f.id: max(0, f.health) * (f.state in ON_MAP) for f in figures}
        for side, totals in history.totals.items():
            assert totals[-1].health == sum(charted[f.id] for f in figures if f.side == side)


def test_reasons_are_shown_but_never_another_sides(player, path, written):
    reel = watch(player, path)
    player.key("space")
    for viewpoint, key, sides in ((TRUTH, "1", ["blue", "red"]), ("red", "2", ["red"])):
        player.key(key)
        assert reel.playback.viewpoint == viewpoint
        written.clear()
        typeset.cache_clear()
        for position in range(0, len(reel.playback.beats), 9):
            player.screen.seek(position)
            player.frame()
        assert [
            side for side in ("blue", "red") if f"Reasons of {side.title()}" in written
        ] == sides


def test_taking_over_plays_on_from_there_in_a_new_file(player, path):
    before, reel = path.read_bytes(), watch(player, path)
    for key in ("space", "home", "down", "down", "3"):
        player.key(key)
    watched = [line for line in reel.replay.lines if isinstance(line, Chose)]
    watched = watched[: reel.playback.decisions]
    player.press("Take over")
    player.until(lambda: isinstance(player.screen, Skirmish))
    player.wait()
    assert (player.screen.orders.view.side, player.screen.board.scene.moment.round) == ("blue", 2)
    player.perform(player.screen.orders.view.legal_actions[0])
    player.window.back()
    [saved] = map(Replay.read, saves.saved_replays())
    choices = [line for line in saved.lines if isinstance(line, Chose)]
    assert choices[: len(watched)] == watched != choices
    assert first_difference(saved) is None
    assert path.read_bytes() == before


def test_taking_over_under_other_rules_says_why_not(player, path, written, monkeypatch):
    watch(player, path)
    monkeypatch.setattr("gloam.systems.mechanics.rolling.split_mix", lambda key, index: index)
    for key in ("space", "down", "down", "t"):
        player.key(key)
    player.until(lambda: any(words.startswith("Today's rules do not") for words in written))
    assert isinstance(player.screen, Viewer)
