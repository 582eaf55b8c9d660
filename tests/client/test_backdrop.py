"""A Tiled map's own tiles on the board."""

import gzip

import numpy as np
import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from gloam.apps.client.board.ground import Ground
from gloam.apps.client.glossary import Glossary
from gloam.engine import TRUTH, Encounter, Playback, Replay
from support.tiled import SHEET, layer, objects, thing, tmx

GRASS, BRICK, OAK, MARK = (0, 255, 0), (255, 0, 0), (255, 255, 0), (0, 0, 255)
ACROSS, DOWN, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29
SIZE = 16


@pytest.fixture
def yard(tmp_path, player):
    """Grass, under a row of bricks that have a mark on their top edge, at the left."""
    sheet = Image.new("RGB", (64, 32), GRASS)
    sheet.paste(BRICK, (16, 0, 32, 16))
    sheet.paste(OAK, (32, 0, 48, 16))
    sheet.putpixel((16 + 2, 0), MARK)
    sheet.save(tmp_path / "yard.png")
    bricks = [2, 2 | ACROSS, 2 | DOWN, 2 | TRANSPOSED, 2 | TRANSPOSED | ACROSS]
    (tmp_path / "yard.tmx").write_text(
        tmx(
            layer("Ground", [[1] * 5] * 3),
            layer("Walls", [bricks, [0] * 5, [0] * 5]),
            layer("Doors", [[0] * 5, [0, 0, 3, 0, 0], [0] * 5]),
            layer("Notes", [[3] * 5] * 3, 'visible="0"'),
            objects("Crates", thing(1, 8, 40)),
            tileset=f'<tileset firstgid="1" {SHEET}>'
            '<image source="yard.png" width="64" height="32"/></tileset>',
        )
    )
    return f"{tmp_path / 'yard.tmx'}:party=knight"


def saved(source, path):
    Encounter.load(source, 1, record=True).save(path)
    return Replay.read(path)


def painted(replay, backdrop, change=("", "")):
    """Indexed by a cell's x and y, and then a pixel's."""
    scene = Playback(replay, TRUTH).scene
    scene.rows = tuple(row.replace(*change) for row in scene.rows)
    surface = Ground(Glossary(replay), backdrop).paint(scene, pygame.Rect(0, 0, 5, 3), SIZE)
    return pygame.surfarray.array3d(surface).reshape(5, SIZE, 3, SIZE, 3).swapaxes(1, 2)


def showing(cell, colour):
    """The board tones colours down."""
    return (cell == np.sign(colour) * 200).all(axis=2)


def share(cell, colour):
    return showing(cell, colour).mean()


def test_tiles_are_drawn_from_a_replay_flipped_as_tiled_shows_them(yard, tmp_path):
    replay = saved(yard, tmp_path / "a.gloam")
    cells = painted(replay, replay.header.backdrop)
    marks = [np.argwhere(showing(cells[x, 0], MARK)).tolist() for x in range(5)]
    assert marks == [[[2, 0]], [[13, 0]], [[2, 15]], [[0, 2]], [[15, 2]]]
    assert share(cells[1, 1], GRASS) == share(cells[2, 1], OAK) == 1


def test_what_the_tiles_do_not_show_is_drawn_over_their_ground(yard, tmp_path):
    replay = saved(yard, tmp_path / "a.gloam")
    cells = painted(replay, replay.header.backdrop, ("+", "/"))
    opened_door, crate = cells[2, 1], cells[0, 2]
    assert share(opened_door, OAK) == 0
    assert 0 < share(opened_door, GRASS) < 1
    assert 0 < share(crate, GRASS) < 0.6
    assert share(painted(replay, replay.header.backdrop, ("x", "."))[0, 2], GRASS) == 1


def test_a_picture_that_is_gone_or_other_or_a_damaged_backdrop_leaves_our_own_art(yard, tmp_path):
    replay = saved(yard, tmp_path / "a.gloam")
    backdrop, plain = replay.header.backdrop, painted(replay, None)
    assert not np.array_equal(painted(replay, backdrop), plain)
    for flaw in ({"planes": b"?"}, {"opacities": (255,) * 9}, {"pictures": ()}):
        assert np.array_equal(painted(replay, replace(backdrop, **flaw)), plain)
    Image.new("RGB", (64, 32), MARK).save(tmp_path / "yard.png")
    assert np.array_equal(painted(replay, backdrop), plain)
    (tmp_path / "yard.png").unlink()
    assert np.array_equal(painted(replay, backdrop), plain)


def test_a_replay_names_none_of_its_makers_folders(yard, tmp_path):
    saved(yard, tmp_path / "a.gloam")
    assert tmp_path.name.encode() not in gzip.decompress((tmp_path / "a.gloam").read_bytes())


def test_pictures_change_neither_the_digest_nor_a_view(yard, tmp_path):
    pictured = Encounter.load(yard, 1, record=True)
    (tmp_path / "yard.png").unlink()
    bare = Encounter.load(yard, 1, record=True)
    assert pictured.replay.header.backdrop and not bare.replay.header.backdrop
    assert pictured.digest() == bare.digest()
    assert pictured.view("red").to_json() == bare.view("red").to_json()
