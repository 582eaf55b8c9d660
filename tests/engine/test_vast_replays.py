"""On a vast map in daylight, each step turns the shadows over thousands of cells."""

import zlib
from random import Random

import pytest
from msgspec.structs import replace

from gloam.components.scene import LightChanged, LightPacked
from gloam.engine import Encounter, FormatError, Move, Playback, Replay, first_difference
from gloam.engine.replay import light_changes, recorder
from gloam.engine.replay.file import Fact
from support.arena import creature, scenario_text

SIZE = 300


def walked():
    random = Random(1)
    walls = {(random.randrange(SIZE), random.randrange(SIZE)): "#" for _ in range(300)}
    walls = {at: tile for at, tile in walls.items() if at[1] != 150}
    pair = creature("one", side="red", at=(100, 150)), creature("two", side="blue", at=(200, 150))
    text = scenario_text(*pair, size=(SIZE, SIZE), tiles=walls, ambient="daylight")
    fight = Encounter.from_toml(text, 1, record=True)
    view = fight.view(fight.side_to_act)
    fight.apply(Move((view.actor.at.x + 4, 150)))
    return fight, view.side


def packed_in(replay):
    return [
        n for n, line in enumerate(replay.lines) if type(getattr(line, "what", 0)) is LightPacked
    ]


def test_a_walk_has_one_packed_change_which_plays_back_and_verifies():
    fight, side = walked()
    replay = Replay.unpacked(fight.replay_file())
    assert len(packed_in(replay)) == 1
    playback = Playback(replay, side)
    playback.seek(len(playback.beats))
    assert (playback.scene.light == fight.view(side).light).all()
    assert first_difference(replay) is None


def test_a_replay_that_lists_every_cell_of_every_step_still_verifies(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(light_changes, "_MOST_LISTED", SIZE * SIZE)
        patch.setattr(recorder, "differs_vastly", lambda *_: False)
        replay = Replay.unpacked(walked()[0].replay_file())
    facts = [line.what for line in replay.lines if isinstance(line, Fact)]
    assert sum(type(fact) is LightChanged and len(fact.cells) > 4096 for fact in facts) > 1
    assert first_difference(replay) is None


@pytest.mark.parametrize(
    "data",
    [
        b"not zlib",
        zlib.compress(b"\0\0\0\0"),
        zlib.compress(b"\xff\xff\xff\x7f\1"),
        zlib.compress(b"\xff\xff\xff\xff\1"),
        zlib.compress(b"\0\0\0\0\x09"),
        zlib.compress(bytes(10 << 20)),
    ],
    ids=["no stream", "no level", "past the map", "before it", "too bright", "too long"],
)
def test_damaged_packed_light_is_refused_before_it_is_watched(data):
    fight, side = walked()
    lines, (place,) = fight.replay.lines, packed_in(fight.replay)
    lines[place] = replace(lines[place], what=LightPacked(data))
    with pytest.raises(FormatError, match="does not fit its map"):
        Playback(fight.replay, side)
