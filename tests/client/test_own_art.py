"""Users' own pictures on the screen, from a replay alone."""

import shutil

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from gloam.apps.client.board.ground import Ground
from gloam.apps.client.board.picture import Board
from gloam.apps.client.glossary import Glossary
from gloam.apps.client.ui import art, own_art
from gloam.engine import TRUTH, Encounter, Playback, Replay
from support.pictures import COLOURS, LAIR, digest, lair, picture, svg


@pytest.fixture(autouse=True)
def _no_pictures(monkeypatch, player):
    monkeypatch.setattr(own_art, "files", {})


@pytest.fixture
def replay(tmp_path):
    Encounter.load(lair(tmp_path / "mine"), 1, record=True).save(tmp_path / "a.gloam")
    shutil.rmtree(tmp_path / "mine")
    return Replay.read(tmp_path / "a.gloam")


def shown(surface):
    pixels = pygame.surfarray.array3d(surface)
    return {name for name, colour in COLOURS.items() if (pixels == colour).all(axis=2).sum() > 20}


def fitted(data, folder="glyphs"):
    own_art.admit({digest(data): data})
    return art.icon(folder, digest(data), 32)


def test_the_board_draws_a_replays_figures_lamps_and_badges(replay):
    board, surface = Board(Playback(replay, TRUTH)), pygame.Surface((400, 300))
    board.camera.viewport = surface.get_rect()
    board.draw(surface)
    assert shown(surface) >= {"dragon", "orb", "mark"}


def test_the_panels_draw_them_and_the_icons_of_abilities_and_items(player, tmp_path, monkeypatch):
    monkeypatch.chdir(lair(tmp_path).parent)
    player.start(scenario=LAIR.replace("marked = 9 }", 'marked = 9 }, light = "orb"'))
    player.frame()
    player.window.surface.fill("black", player.screen.board.camera.viewport)
    assert shown(player.window.surface) == {"dragon", "orb", "mark", "zap", "ring"}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (("", ""), "pp+op p+ppp ppppp"),
        ((".x.", "..x"), "pp+op pp+pp ppppp"),
        (("#.", ".#"), "oo+op p+ppp ppppp"),
    ],
)
def test_only_what_changes_or_has_a_look_is_drawn_over_a_background(replay, change, expected):
    """A cell is the picture alone, or something over it, or other art."""
    scene, ground = Playback(replay, TRUTH).scene, Ground(Glossary(replay), replay.header.backdrop)
    rows = tuple(row.replace(*change) for row in scene.rows)

    def letter(x, y):
        green = (pygame.surfarray.array3d(ground.picture(rows, x, y, 32)) == (0, 200, 0)).all(2)
        return "p" if green.all() else "+" if green.any() else "o"

    assert " ".join("".join(letter(x, y) for x in range(5)) for y in range(3)) == expected
    assert ground.picture(rows, 3, 0, 32).get_at((16, 16))[:3] == (204, 0, 206)


@pytest.mark.parametrize(
    "data",
    [
        *(picture("pink", (200, 100), kind) for kind in ("PNG", "JPEG", "WEBP")),
        svg('<path id="a" d="M0 0H8V4H0z" fill="Pink"/><use href="#a"/>', "0 0 8 4"),
    ],
    ids=["png", "jpeg", "webp", "svg"],
)
def test_a_picture_keeps_its_colours_and_proportions_and_a_figure_stands(data):
    assert np.allclose(fitted(data).get_at((16, 16)), (255, 192, 203, 255), atol=4)
    assert fitted(data).get_bounding_rect() == (0, 8, 32, 16)
    assert fitted(data, "figures").get_bounding_rect() == (0, 16, 32, 16)


@pytest.mark.parametrize(
    "data",
    [
        picture("red", (64, 64))[:-40],
        picture(1, (8000, 4200), mode="1"),
        svg('<path d="M0 0H8V8z"/><image href="other.png"/>'),
        b"<svg/>",
    ],
    ids=["cut off", "too many pixels", "refers to a file", "empty"],
)
def test_a_strangers_bad_picture_gives_the_usual_stand_in(replay, data):
    assert fitted(data, "figures") is art.icon("figures", "unknown", 32)
    assert art.chosen("lights", digest(data), "torch") == "torch"
    backdrop, rows = replay.header.backdrop, Playback(replay, TRUTH).scene.rows
    bad = replace(backdrop, pictures=(replace(backdrop.pictures[0], digest=digest(data)),))
    one, plain = (Ground(Glossary(replay), b).picture(rows, 2, 2, 32) for b in (bad, None))
    assert one is plain
