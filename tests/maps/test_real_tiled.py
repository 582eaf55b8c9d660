"""What Tiled writes or has written, where it shows things, and other games' use of our words."""

import json

import pytest
from PIL import Image

from gloam.engine import Encounter, GloamError
from gloam.engine.content import read_scenario
from gloam.engine.content.maps import read_map
from support.tiled import (
    WALLS,
    WALLS_AS_TEXT,
    json_layer,
    layer,
    objects,
    properties,
    thing,
    tileset,
    tmj,
    tmx,
)

NUMBERS = [number for row in WALLS for number in row]
OLD_SHEET = 'name="old" tilewidth="16" tileheight="16"'
KNIGHT = thing(90, 24, 24, 'type="creature" name="knight"', side="red")


@pytest.fixture
def read(tmp_path):
    def read(text, options="", reader=read_map):
        (path := tmp_path / "map.json").write_text(text, "utf-8")
        return reader(f"{path}:{options}" if options else path)

    return read


def listing(name, kind, *values):
    items = "".join(f'<item type="{kind}" value="{value}"/>' for value in values)
    return f'<properties><property name="{name}" type="list">{items}</property></properties>'


@pytest.mark.parametrize(
    "text",
    [
        tmx(layer("Walls"), tileset=tileset('<image source="lost.png"/>', sheet=OLD_SHEET)),
        tmx(layer("Walls"), tileset=tileset('<tile id="0"><image source="a"/></tile>', sheet="")),
        tmx(layer("Walls"), '<layer width="5" height="3"><data encoding="csv"/></layer>'),
        tmx(layer("Walls"), '<objectgroup><object/><object x="1e-05" height="2"/></objectgroup>'),
        tmx(layer("Walls"), listing("tags", "int", 1, 2), "<imagelayer><image/></imagelayer>"),
        tmx(layer("Walls").replace("\n</data>", ",</data>")).replace("<map", '<map xmlns:a="b"'),
        tmx(layer("Rocks"), tileset=tileset(f'<tile id="0">{properties(solid="true")}</tile>')),
        tmj(
            json_layer("Rocks", data=NUMBERS, properties={"name": "x", "data": 1}),
            {"type": "objectgroup", "objects": [{"x": 3, "properties": None}]},
            tilesets=[{"firstgid": 1, "tilewidth": 16, "tileproperties": {"0": {"solid": True}}}],
        ),
    ],
)
def test_what_tiled_may_leave_out_or_once_wrote_is_read(read, text):
    assert read(text).map == WALLS_AS_TEXT


def test_a_tileset_without_a_count_is_as_large_as_its_picture(read, tmp_path):
    Image.new("RGB", (52, 35)).save(tmp_path / "old.png")
    old = tileset('<image source="old.png"/>', more='margin="1" spacing="1"', sheet=OLD_SHEET)
    text = tmx(layer("Rocks", [[5 * n for n in row] for row in WALLS]), tileset=old)
    scenario = read(text, "wall-tiles=4")
    assert (scenario.map, scenario.backdrop.sprites[5].box) == (WALLS_AS_TEXT, (18, 18, 16, 16))
    with pytest.raises(GloamError, match="are 0-5"):
        read(text, "wall-tiles=6")


def test_a_lost_tileset_is_not_needed_once_the_walls_are_named(read):
    text = tmx(layer("Walls"), tileset='<tileset firstgid="1" source="lost.tsx"/>')
    with pytest.raises(GloamError, match=r"lost\.tsx.*:walls=LAYER"):
        read(text)
    assert read(text, "walls=Walls").map == WALLS_AS_TEXT


def test_a_template_may_be_in_the_other_syntax(read, tmp_path):
    (tmp_path / "a.tj").write_text(json.dumps({"object": {"type": "wall", "width": 32}}))
    text = tmx(objects("A", thing(1, 16, 16, 'template="a.tj" name="" width="0"')))
    assert read(text).map == ".....\n.##..\n....."


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("a.tsx", "<tileset", "unclosed token: line 1"),
        ("a.tsx", '<tileset tilewidth="wide"/>', "tilewidth"),
        ("a.tsx", f'<tileset><tile id="0">{properties(tile="wal")}</tile></tileset>', "'wall'"),
        ("a.tx", "<template/>", "object"),
        ("a.tx", '{"object": {"width": []}}', "width"),
    ],
)
def test_an_error_names_the_file_that_it_is_about(read, tmp_path, name, text, complaint):
    (tmp_path / "a.tsx").write_text("<tileset/>")
    (tmp_path / "a.tx").write_text("<template><object/></template>")
    (tmp_path / name).write_text(text)
    parts = layer("Walls"), objects("A", thing(1, 0, 0, 'template="a.tx"'))
    with pytest.raises(GloamError, match=f"{name}: .*{complaint}"):
        read(tmx(*parts, tileset='<tileset firstgid="1" source="a.tsx"/>'))


@pytest.mark.parametrize("name", ["inn.dd2vtt", "inn.UVTT", "inn.df2vtt:party=heroes"])
def test_a_universal_vtt_file_is_told_that_its_format_is_not_read(name):
    for load in (lambda: read_scenario(name), lambda: Encounter.from_toml(f'map = "{name}"')):
        with pytest.raises(GloamError, match="does not read the Universal VTT format"):
            load()


@pytest.mark.parametrize(
    ("more", "inside", "expected"),
    [
        ("", "", "..##.\n..##.\n....."),
        ('objectalignment="topleft"', "", ".....\n.....\n..##."),
        ('objectalignment="center"', "", ".....\n.##..\n.##.."),
        ('objectalignment="bottomright"', "", "##...\n##...\n....."),
        ("", '<tileoffset x="8" y="8"/>', ".....\n...##\n...##"),
    ],
)
def test_a_tile_object_has_its_tilesets_alignment_and_offset(read, more, inside, expected):
    wall = objects("Walls", thing(1, 32, 32, 'gid="1" width="32" height="32"'))
    assert read(tmx(wall, tileset=tileset(inside, more=more))).map == expected


@pytest.mark.parametrize(("side", "shift", "column"), [(16, 16, 2), (16, 4, 1), (48, -16, 1)])
def test_a_painted_tile_is_in_its_own_cell_unless_it_is_shown_off_it(read, side, shift, column):
    sheet = tileset(f'<tileoffset x="{shift}"/>', sheet=f'tilewidth="{side}" tileheight="{side}"')
    rows = read(tmx(layer("Walls", [[0, 1, 0]]), size=(3, 1), tileset=sheet)).map
    assert rows == "..."[:column] + "#" + "..."[column + 1 :]


def line(x, y, points):
    return thing(1, x, y, "", f'<polyline points="{points}"/>')


def test_a_room_of_separate_lines_along_the_grid_has_its_corners(read):
    sides = (line(*one) for n in (0, 32) for one in ((0, n, "0,0 32,0"), (n, 0, "0,0 0,32")))
    assert read(tmx(objects("Walls", *sides))).map == "###..\n#.#..\n###.."


@pytest.mark.parametrize(
    "wall",
    [
        line(0, 0, "0,0 128,128"),
        line(0, 128, "0,0 128,-128"),
        line(0, 0, "0,0 64,64") + line(128, 128, "0,0 -64,-64"),
        line(0, 32, "0,0 128,64"),
        thing(1, -1, 1, 'width="182" height="4" rotation="45"'),
        thing(1, 0, 10, 'width="150" height="5" rotation="30"'),
    ],
)
def test_a_thin_wall_across_the_map_has_no_slit(read, wall):
    rows = read(tmx(objects("Walls", wall), size=(8, 8))).map.split("\n")
    left = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "."}
    reached = {min(left)}
    while reached:
        left -= reached
        near = (-1, 0, 1)
        reached = left & {(x + a, y + b) for x, y in reached for a in near for b in near}
    assert left


def test_a_lever_inherits_from_its_tile_and_lists_are_read(read):
    lever = tileset(f'<tile id="1" type="lever">{listing("operates", "object", 2, 3)}</tile>')
    things = objects(
        "Things",
        thing(1, 48, 48, 'gid="2"'),
        thing(2, 40, 24, 'type="gate"'),
        thing(3, 56, 24, 'type="gate"'),
        KNIGHT.replace(
            "</object>", f"{listing('items', 'string', 'Dagger', 'chain mail')}</object>"
        ),
    )
    scenario = read(tmx(layer("Walls"), things, tileset=lever))
    assert [(one.at, one.operates) for one in scenario.levers] == [((3, 2), ((2, 1), (3, 1)))]
    assert scenario.creatures[0].items == ("dagger", "chain-mail")


@pytest.mark.parametrize("options", ["party=knight", "party=knight,walls=Walls"])
@pytest.mark.parametrize(
    "foreign",
    [
        objects("lights", thing(1, 24, 24, radius=60), thing(2, 900, 0, 'name="torch"')),
        objects(
            "A", thing(1, 24, 24, 'type="Light" name="Torch 2"'), thing(2, 8, 8, 'type="light2"')
        ),
        objects("Lights", thing(1, 24, 24, 'name="torch"', size=3)),
        objects("Lights", thing(1, 8, 8, 'name="torch"')),
        objects("Creatures", thing(1, 24, 24, 'name="wolf"', hp=5), thing(2, 8, 8, kind="zerg")),
        objects("Zones", thing(1, 0, 0)) + objects("Traps", thing(2, 24, 24, 'name="saw"')),
        properties(weather="acid drizzle", ambient="#203040", sun="high", name=7, texts="a"),
    ],
)
def test_another_games_use_of_our_words_does_not_stop_a_load(read, foreign, options):
    view = read(tmx(layer("Walls"), foreign), options, Encounter.load).view("red")
    assert {one.kind for one in view.creatures} == {"knight"}


@pytest.mark.parametrize(
    ("parts", "complaint"),
    [
        (objects("Lights", thing(1, 24, 24, 'name="torhc"')), "did you mean 'torch'"),
        (properties(ambient="darknes"), "did you mean 'darkness'"),
        (objects("Lights", KNIGHT, thing(1, 40, 24, 'name="torch"', radius=3)), "'radius'"),
    ],
)
def test_a_slip_in_a_map_for_gloam_is_still_an_error(read, parts, complaint):
    with pytest.raises(GloamError, match=complaint):
        read(tmx(layer("Walls"), parts), "party=knight", Encounter.load)


def test_collision_shapes_that_fill_a_tile_make_it_a_wall(read):
    half = 'width="16" height="8"'
    shapes = (
        thing(1, 0.2, 0.3, 'width="15.5" height="15.6"'),
        thing(1, 0, 0, half) + thing(2, 0, 8, half),
        thing(1, 0, 0, 'width="16" height="16"', "<ellipse/>"),
        thing(1, 0, 8, half) * 2,
        thing(1, 0, 0, "", '<polygon points="0,0 16,16 0,16"/>'),
    )
    tiles = (f'<tile id="{n}">{objects("", one)}</tile>' for n, one in enumerate(shapes))
    level = layer("Level", [[1, 2, 3, 4, 5], [5] * 5]), layer("Doors", [[0] * 5, [1, 0, 0, 0, 0]])
    text = tmx(*level, size=(5, 2), tileset=tileset(*tiles))
    assert read(text).map == "###..\n+...."
    assert read(text, "walls=none").map == ".....\n+...."


ROOM = layer("Walls", [[0, 0, 0, 0, 0, 0, 1, 0, 0]] * 2)
PAINT = [[0, 0, 0, 0, 0, 0, 0, 2, 2]] * 2
RUG = [[0, 2, 2, 0, 0, 0, 0, 0, 0]] * 2
PICTURE = '<imagelayer><image source="lost.png" width="64" height="32"/></imagelayer>'


@pytest.mark.parametrize(
    ("parts", "options", "row"),
    [
        (layer("Tile Layer 1", PAINT), "", "______#.."),
        (layer("Ground", RUG), "", "_..___#__"),
        (layer("Ground", RUG), "unpainted=Wall", "#..######"),
        (layer("Ground", RUG), "unpainted=floor", "......#.."),
        (layer("Ground", RUG) + PICTURE, "", "....__#__"),
        (layer("Rugs", RUG), "", "......#.."),
        (layer("Ground", PAINT) + objects("A", KNIGHT), "", "......#.."),
    ],
)
def test_where_a_map_paints_its_ground_the_rest_is_not_floor(read, parts, options, row):
    assert read(tmx(parts, ROOM, size=(9, 2)), options).map == f"{row}\n{row}"


def test_a_large_tile_paints_all_the_ground_that_it_covers(read):
    slab = tileset(sheet='tilewidth="48" tileheight="32"')
    text = tmx(layer("Ground", [[0] * 5, [0] * 5, [0, 1, 0, 0, 0]]), tileset=slab)
    assert read(text, "walls=none").map == "_____\n_..._\n_..._"
