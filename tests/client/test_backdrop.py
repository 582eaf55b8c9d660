"""A Tiled map's own tiles on the board."""

import gzip

import numpy as np
import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from gloam.apps.cli.authoring import check_files
from gloam.apps.client.board.ground import Ground
from gloam.apps.client.export import export_replay
from gloam.apps.client.glossary import Glossary
from gloam.apps.client.ui import own_art
from gloam.components.content.backdrop import Decal
from gloam.engine import TRUTH, ContentError, Encounter, Playback, Replay
from support.tiled import SHEET, layer, objects, thing, tileset, tmx

GRASS, BRICK, OAK, MARK = (0, 255, 0), (255, 0, 0), (255, 255, 0), (0, 0, 255)
ACROSS, DOWN, TRANSPOSED = 1 << 31, 1 << 30, 1 << 29
SIZE = 16


@pytest.fixture
def yard(tmp_path, player, monkeypatch):
    """Grass, under a row of bricks that have a mark on their top edge, at the left."""
    monkeypatch.setattr(own_art, "files", {})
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


def test_a_replay_needs_no_file_and_a_damaged_backdrop_leaves_our_own_art(yard, tmp_path):
    replay = saved(yard, tmp_path / "a.gloam")
    (tmp_path / "yard.png").unlink()
    backdrop, plain = replay.header.backdrop, painted(replay, None)
    assert not np.array_equal(painted(replay, backdrop), plain)
    for flaw in ({"planes": b"?"}, {"opacities": (255,) * 9}, {"pictures": ()}):
        assert np.array_equal(painted(replay, replace(backdrop, **flaw)), plain)


def test_a_version_1_replay_finds_its_picture_by_the_note_while_it_is_the_same(yard, tmp_path):
    replay = saved(yard, tmp_path / "a.gloam")
    (digest,) = replay.header.pictures
    replay.header = replace(replay.header, pictures={})
    backdrop, plain = replay.header.backdrop, painted(replay, None)
    assert np.array_equal(painted(replay, backdrop), plain)
    (tmp_path / "pictures").mkdir()
    (tmp_path / "pictures" / digest).write_text(str(tmp_path / "yard.png"))
    assert share(painted(replay, backdrop)[1, 1], GRASS) == 1
    Image.new("RGB", (64, 32), MARK).save(tmp_path / "yard.png")
    assert np.array_equal(painted(replay, backdrop), plain)
    (tmp_path / "yard.png").unlink()
    assert np.array_equal(painted(replay, backdrop), plain)


def test_a_map_with_pictures_joins_them_to_its_scenarios_and_takes_no_background(yard, tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "a.png")
    text = 'map = "yard.tmx:party=knight"\ndefine.statuses.odd.icon = "a.png"\n'
    (path := tmp_path / "a.toml").write_text(text)
    assert len(saved(path, tmp_path / "a.gloam").header.pictures) == 2
    path.write_text(text + 'background = "a.png"')
    with pytest.raises(ContentError, match=r"a\.toml:3: background: .* on an image layer"):
        Encounter.load(path)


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


@pytest.fixture
def draw(tmp_path, player):
    """`flag.png` is two cells square: brick and oak, over grass and the mark."""
    flag = Image.new("RGB", (2, 2))
    flag.putdata([BRICK, OAK, GRASS, MARK])
    flag.resize((32, 32), Image.Resampling.NEAREST).save(tmp_path / "flag.png")

    def draw(*parts, change=("", ""), **more):
        """A letter for each cell that is all of one colour."""
        (tmp_path / "a.tmx").write_text(tmx(*parts, **more))
        source = f"{tmp_path / 'a.tmx'}:walls=none,unpainted=floor,party=knight"
        replay = saved(source, tmp_path / "a.gloam")
        cells = painted(replay, replay.header.backdrop, change)
        colours = {"b": BRICK, "o": OAK, "g": GRASS, "m": MARK}
        return " ".join(
            "".join(next((k for k in colours if share(c, colours[k]) == 1), ".") for c in row)
            for row in cells.swapaxes(0, 1)
        )

    return draw


def image(more=""):
    return f'<imagelayer {more}><image source="flag.png"/></imagelayer>'


QUARTERS = tileset('<image source="flag.png"/>', sheet='tilewidth="16" tileheight="16"')
FLAG = '<tile id="0"><image source="flag.png"/></tile>'
ONE_TILE = [[0] * 5, [0, 1, 0, 0, 0], [0] * 5]


@pytest.mark.parametrize(
    ("layers", "expected"),
    [
        (image('offsetx="32" offsety="16"'), "..... ..bo. ..gm."),
        (f'<group offsetx="-16">{image()}</group>', "o.... m.... ....."),
        (image('x="16" y="16"'), "..... .bo.. .gm.."),
        (image('offsetx="16" repeatx="1"'), "obobo mgmgm ....."),
        (image('repeaty="1"'), "bo... gm... bo..."),
        (image() + layer("Over", ONE_TILE), "bo... gb... ....."),
        (layer("Under", ONE_TILE) + image(), "bo... gm... ....."),
        (layer("Under", ONE_TILE) + image('visible="0"'), "..... .b... ....."),
    ],
)
def test_an_image_layer_has_its_offset_its_repeats_and_its_order(draw, layers, expected):
    assert draw(layers, tileset=QUARTERS) == expected


def test_an_image_layer_lets_through_what_is_under_it(draw, tmp_path):
    draw(layer("Grass", [[3] * 5] * 3), image('opacity="0.5"'), tileset=QUARTERS)
    replay = Replay.read(tmp_path / "a.gloam")
    assert np.allclose(painted(replay, replay.header.backdrop)[0, 0], (100, 100, 0), atol=2)


@pytest.mark.parametrize(
    ("part", "inside", "expected"),
    [
        (objects("A", thing(1, 16, 32, 'gid="1"')), "", ".bo.. .gm.. ....."),
        (objects("A", thing(1, 0, 32, 'gid="1" width="64"')), "", "bboo. ggmm. ....."),
        (objects("A", thing(1, 16, 0, 'gid="1" rotation="90"')), "", ".gb.. .mo.. ....."),
        (objects("A", thing(1, 16, 32, f'gid="{1 | ACROSS}"')), "", ".ob.. .mg.. ....."),
        (layer("A", ONE_TILE), "", ".bo.. .gm.. ....."),
        (layer("A", ONE_TILE), '<tileoffset x="-16" y="16"/>', "..... bo... gm..."),
        (layer("A", np.multiply(ONE_TILE, 1 | TRANSPOSED | ACROSS)), "", ".gb.. .mo.. ....."),
    ],
)
def test_a_large_tile_is_drawn_once_where_tiled_shows_it(draw, part, inside, expected):
    assert draw(part, tileset=tileset(inside, FLAG)) == expected


def test_a_door_that_is_an_object_leaves_the_picture_under_it_when_it_opens(draw):
    parts = image(), objects("Doors", thing(1, 0, 16, 'gid="4"'), thing(2, 16, 32, 'gid="1"'))
    assert draw(*parts, tileset=QUARTERS) == "mo... gb... ....."
    assert draw(*parts, tileset=QUARTERS, change=("+", ".")) == "bo... gm... ....."


def test_a_decal_that_makes_no_sense_is_not_drawn(yard, tmp_path):
    replay = saved(yard, tmp_path / "a.gloam")
    backdrop, sound = replay.header.backdrop, Decal(3, 0, (0, 0), (5, 0), (0, 3))
    plain = painted(replay, backdrop)
    for flaw in ({}, {"sprite": 99}, {"layer": 200}, {"down": (5, 0)}, {"down": (0, 1e-8)}):
        cells = painted(replay, replace(backdrop, decals=(replace(sound, **flaw),)))
        assert np.array_equal(cells, plain) == bool(flaw)


def test_check_draws_what_a_replay_draws(yard, tmp_path):
    check_files([yard], tmp_path / "check.png", force=False)
    export_replay(Encounter.load(yard, 0, record=True).replay, tmp_path / "game.png")
    checked, played = (np.array(Image.open(tmp_path / f"{n}.png")) for n in ("check", "game"))
    assert np.array_equal(checked, played)
