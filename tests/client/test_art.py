import tomllib

import numpy as np
import pygame
import pytest

from gloam.apps.client import sound
from gloam.apps.client.board.picture import Board
from gloam.apps.client.ui import art
from gloam.engine import TRUTH, Decline, Encounter, Move, Offer, Playback, Replay
from gloam.engine.content.files import ASSETS
from support.helpers import GUARD_ROOM, ROOT


def shipped(folder):
    return [
        name
        for path in (ASSETS / folder).glob("*.toml")
        for name in tomllib.loads(path.read_text("utf-8"))
    ]


def look_of(kind):
    return Encounter.from_toml(GUARD_ROOM.replace("knight", kind), 1).creatures[0].identity.look


@pytest.mark.parametrize("folder", ["creatures", "statuses", "lights", "tiles"])
def test_all_shipped_content_has_a_picture_of_its_own(folder):
    names = shipped(folder)
    if folder == "creatures":
        pictures = {name: art.picture("figures", look_of(name), 32) for name in names}
    else:
        pictures = {name: art.picture(folder, name, 32) for name in names}
    assert [name for name, picture in pictures.items() if picture is None] == []
    assert len({pygame.image.tobytes(p, "RGBA") for p in pictures.values()}) == len(names) > 5


def test_every_sound_is_short_and_audible_and_does_not_clip_or_click():
    for name, voices in sound.recipes().items():
        samples = sound.synthesise(voices)
        assert len(samples) < 1.5 * sound.RATE, name
        assert 0.05 < np.abs(samples).max() <= 1, name
        assert np.abs(samples[[0, -1]]).max() < 0.01, name


def heard(replay, viewpoint):
    names = []
    board = Board(Playback(replay, viewpoint), names.append)
    while not board.animator.settled:
        board.update(0.02)
    return names


def test_a_fight_is_sounded():
    names = heard(Replay.read(ROOT / "tests" / "samples" / "version-1" / "replay.gloam"), TRUTH)
    assert {"hit", "swing", "ending"} <= set(names) <= sound.recipes().keys()


def test_a_side_does_not_hear_steps_that_it_does_not_witness():
    fight = Encounter.from_toml(GUARD_ROOM.replace('"torch"', '"candle"'), 1, record=True)
    while isinstance(fight.view(fight.side_to_act).decision, Offer):
        fight.apply(Decline())
    mover, view = fight.side_to_act, fight.view(fight.side_to_act)
    fight.apply(Move((view.actor.at.x, 3 - view.actor.at.y)))
    for viewpoint in (TRUTH, *fight.sides):
        assert ("step" in heard(fight.replay, viewpoint)) == (viewpoint in (TRUTH, mover))


@pytest.mark.parametrize(
    ("driver", "muted", "plays"),
    [("dummy", False, True), ("dummy", True, False), ("none", False, False)],
)
def test_a_speaker_plays_unless_it_is_muted_or_has_no_device(monkeypatch, driver, muted, plays):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    pygame.mixer.quit()
    speaker = sound.Speaker(muted)
    speaker.play("ending")
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) == plays
    speaker.close()


def test_a_figure_in_the_dark_loses_its_colour_and_keeps_its_shape():
    knight = art.icon("figures", "knight", 29)
    red, _, blue, alpha = np.frombuffer(pygame.image.tobytes(art.greyed(knight), "RGBA"), "4u1").T
    assert (red == blue).all()
    assert alpha.tobytes() == pygame.image.tobytes(knight, "RGBA")[3::4]
