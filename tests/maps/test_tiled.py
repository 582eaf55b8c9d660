import json
import shutil

import pytest

from gloam.engine import Encounter, GloamError
from gloam.engine.content import read_scenario
from gloam.engine.content.maps import read_map
from support import tiled
from support.helpers import ROOT, gloam, python
from support.tiled import (
    SHEET,
    WALLS,
    WALLS_AS_TEXT,
    chunks,
    json_layer,
    json_thing,
    layer,
    objects,
    properties,
    thing,
    tmj,
    tmx,
)

MILL = ROOT / "examples" / "maps" / "mill.tmx"
SIDES = objects(
    "Creatures",
    thing(1, 24, 24, 'name="Knight"', side="red"),
    thing(2, 56, 24, 'name="archer"', side="blue"),
)


@pytest.fixture
def read(tmp_path):
    def read(text, options="party=knight", reader=read_scenario):
        path = tmp_path / ("map.tmx" if text.startswith("<") else "map.tmj")
        path.write_text(text, "utf-8")
        return reader(f"{path}:{options}" if options else path)

    return read


@pytest.mark.parametrize("compression", tiled.PACKERS)
def test_every_packing_gives_the_same_walls_whatever_the_flips(read, compression):
    flipped = [[n and n | x % 8 << 29 for x, n in enumerate(row, 3)] for row in WALLS]
    data = tiled.packed(flipped, compression)
    xml = f'<data encoding="base64" compression="{compression}">\n {data}\n</data>'
    in_json = json_layer("walls", data=data, encoding="base64", compression=compression)
    assert read(tmx(layer("Walls", data=xml))).map == read(tmj(in_json)).map == WALLS_AS_TEXT


def test_plain_numbers_are_read_in_each_form(read):
    numbers = [n for row in WALLS for n in row]
    tags = "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in numbers)
    for text in (
        tmx(layer("Walls")),
        tmx(layer("Walls", data=f"<data>{tags}</data>")),
        tmj(json_layer("Walls", data=numbers, encoding="csv")),
    ):
        assert read(text).map == WALLS_AS_TEXT


def test_an_infinite_map_is_as_big_as_its_tiles_and_its_objects_move_with_it(read):
    west, east = [[0, 1, 1], [0, 1, 0], [0, 1, 0]], [[1, 1, 1], [0, 0, 1], [1, 0, 0]]
    sides = objects(
        "creatures",
        thing(1, -8, -40, 'name="knight"', side="red"),
        thing(2, 24, -24, 'name="mage"', side="blue"),
    )
    walls = chunks("walls", (-3, -4, west), (0, -4, east), (10**9, 0, [[0]]))
    scenario = read(tmx(walls, chunks("doors"), sides, infinite=1), "")
    assert scenario.map == WALLS_AS_TEXT
    assert [one.at for one in scenario.creatures] == [(1, 1), (3, 2)]
    parts = [
        {"x": x, "y": -4, "width": 3, "height": 3, "data": [n for row in rows for n in row]}
        for x, rows in ((-3, west), (0, east))
    ]
    assert read(tmj(json_layer("walls", chunks=parts), infinite=True)).map == WALLS_AS_TEXT


@pytest.mark.parametrize(
    "walls",
    [
        layer("Collision", more='visible="0"') + layer("Floor", [[2] * 5] * 3),
        layer("Rocks", more='class="Wall"'),
        layer("Rocks", inside=properties(tile="wall")),
        layer("Rocks", inside=properties(collides=True)),
        f'<group name="Walls"><group name="Inner">{layer("Rocks")}</group></group>',
        layer(
            "Walls", inside='<properties><property name="c" type="color" value=""/></properties>'
        ),
        layer("Walls") + '<imagelayer name="Empty"/>',
    ],
)
def test_a_layer_is_walls_by_its_name_class_property_or_group(read, walls):
    assert read(tmx(walls)).map == WALLS_AS_TEXT


def test_a_tile_of_an_external_tileset_outranks_its_layer(read, tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets" / "a.tsx").write_text(
        f'\ufeff<tileset {SHEET}><tile id="1" type="Door"/><tile id="3" class="floor"/>'
        f'<tile id="2">{properties(tile="low wall")}</tile></tileset>',
        "utf-8",
    )
    empty = [0] * 5
    text = tmx(
        layer("water", [empty, empty, [0, 0, 0, 1, 1]]),
        layer("walls", [[1, 10, 11, 9, 1], empty, empty]),
        layer("bridge", [empty, [0, 0, 12, 0, 0], empty], 'offsetx="16" offsety="16"'),
        tileset=tiled.TILESET + '<tileset firstgid="9" source="sets/a.tsx"/>',
    )
    assert read(text).map == "#+o##\n.....\n....~"


def test_a_foreign_map_lists_its_layers_until_its_walls_are_named(read):
    text = tmx(layer("Grass", [[2] * 5] * 3), layer("Höhle 1"))
    with pytest.raises(GloamError, match=r"no walls were found.*'Grass', 'Höhle 1'.*walls=LAYER"):
        read(text)
    with pytest.raises(GloamError, match="did you mean 'Höhle 1'"):
        read(text, "walls=Höhle")
    with pytest.raises(GloamError, match=r"no creatures.*walls=höhle 1,party=heroes"):
        read(text, "walls=höhle 1")
    with pytest.raises(GloamError, match="are 0-7"):
        read(text, "wall-tiles=8")
    for options in ("walls=höhle 1", "wall-tiles=0", "wall-tiles=sheet/0+3-5"):
        assert read(text, f"{options},party=knight").map == WALLS_AS_TEXT
    assert read(text, "walls=none,party=heroes").map == ".....\n.....\n....."


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        (thing(1, 16, 0, 'width="32" height="32"'), ".##..\n.##..\n....."),
        (thing(1, 16, 18, 'width="44" height="2"'), ".....\n.###.\n....."),
        (thing(1, 16, 0, 'width="48" height="16" rotation="90"'), "#....\n#....\n#...."),
        (thing(1, 0, 0, 'width="80" height="48"', "<ellipse/>"), ".###.\n#####\n.###."),
        (thing(1, 0, 0, "", '<polygon points="0,0 50,0 0,50"/>'), "###..\n##...\n#...."),
        (thing(1, 8, 8, "", '<polyline points="0,0 32,0 32,32"/>'), "###..\n..#..\n..#.."),
        (thing(1, 16, 0, "", '<polyline points="0,0 0,48"/>'), ".#...\n.#...\n.#..."),
        (thing(1, 32, 16, "", '<polyline points="0,-0.2 16.2,0"/>'), ".....\n..#..\n....."),
        (thing(1, 16, 0, "", '<polyline points="0,0 48,48"/>'), ".#...\n.##..\n..##."),
        (thing(1, 16, 16, 'width="32"'), ".....\n.##..\n....."),
        (thing(1, 0, 0, 'width="80" height="48"', "<capsule/>"), "#####\n#####\n#####"),
        (thing(1, 4, 0, 'width="72" height="48"', "<capsule/>"), ".###.\n#####\n.###."),
        (thing(1, 64, 32, 'gid="1"'), ".....\n....#\n....."),
        (thing(1, 64, 32, 'gid="1" width="16" height="16"'), ".....\n....#\n....."),
        (thing(1, 40, 40, "", "<point/>"), ".....\n.....\n..#.."),
        (thing(1, 32, 16, "", "<point/>"), ".....\n..#..\n....."),
    ],
)
def test_a_shape_covers_the_cells_that_it_is_drawn_on(read, shape, expected):
    assert read(tmx(objects("Walls", shape)), "", read_map).map == expected


def test_objects_give_creatures_lights_and_levers(read):
    scenario = read(
        tmx(
            properties(Ambient="Deeper Darkness", round_limit=9, music="dirge.ogg"),
            layer("walls"),
            objects(
                "Red",
                properties(side="Rot", parallax=2),
                thing(1, 16, 16, 'name="Åsa"', kind="Knight", items="dagger, Chain Mail", health=3),
                more='class="creature"',
            ),
            objects(
                "Others",
                thing(
                    2,
                    48,
                    32,
                    'type="creature" name="mage"',
                    side="b",
                    statuses="Hidden=2",
                    skills="Concealment=1",
                ),
                thing(3, 32, 16, 'type="light" name="lantern"', toward=2, lit=False),
                thing(4, 64, 32, 'type="lever"', operates=5),
                thing(5, 48, 16, 'type="gate" width="16" height="16"'),
                thing(6, 16, 32, 'type="spawn point"'),
            ),
        ),
        "",
    )
    knight, mage = scenario.creatures
    assert (scenario.ambient, scenario.round_limit) == ("deeper-darkness", 9)
    assert scenario.map == "#####\n#..=#\n#.#.!"
    assert (knight.name, knight.side, knight.at, knight.health) == ("Åsa", "Rot", (1, 1), 3)
    assert (knight.items, mage.statuses) == (("dagger", "chain-mail"), {"hidden": 2})
    assert mage.skills == {"concealment": 1}
    assert [(one.at, one.toward, one.lit) for one in scenario.lights] == [((2, 1), (3, 2), False)]
    assert [(one.at, one.operates) for one in scenario.levers] == [((4, 2), ((3, 1),))]


def test_an_instance_has_what_its_template_gives_unless_it_says_otherwise(read, tmp_path, capsys):
    (tmp_path / "folk.tsx").write_text(
        f'<tileset {SHEET}><tile id="2" type="creature">{properties(kind="wolf")}</tile></tileset>'
    )
    (tmp_path / "wolf.tx").write_text(
        '<template><tileset firstgid="1" source="folk.tsx"/>'
        f'<object gid="3" width="16" height="16">{properties(side="pack")}</object></template>'
    )
    wolves = objects(
        "Folk",
        thing(1, 16, 32, 'template="wolf.tx"'),
        thing(2, 48, 32, 'template="wolf.tx"', side="strays"),
    )
    from_xml = read(tmx(layer("walls"), f'<group name="G">{wolves}</group>'), "")

    side = {"name": "side", "type": "string", "value": "pack"}
    template = json_thing(0, 0, 0, name="wolf", type="light", properties=[side])
    (tmp_path / "wolf.tj").write_text(json.dumps({"object": template}))
    wolf = {"template": "wolf.tj", "type": "creature", "id": 1, "x": 16, "y": 16}
    stray = wolf | {"id": 2, "x": 48, "properties": [side | {"value": "strays"}]}
    folk = json_layer("Folk", type="objectgroup", objects=[wolf, stray])
    for scenario in (from_xml, read(tmj(folk), "walls=none")):
        placed = [(one.kind, one.side, one.at) for one in scenario.creatures]
        assert placed == [("wolf", "pack", (1, 1)), ("wolf", "strays", (3, 1))]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        *((tmx(orientation=way), way) for way in ("hexagonal", "isometric", "staggered")),
        (tmj(orientation="hexagonal"), "hexagonal"),
        ('{"name": "a package"}', "not a Tiled map"),
        (tmx(layer("walls"), SIDES.replace('"side"', '"sied"')), "object 1.*did you mean 'side'"),
        (tmx(layer("walls"), objects("creatures", thing(7, 24, 24, kind="bat"))), "7.*`side`"),
        (tmx(layer("walls"), SIDES.replace("56", "560")), "object 2.*off the map"),
        (tmx(layer("walls"), SIDES.replace("56", "8")), r"\[0, 1\] is wall"),
        (tmx(properties(ambiant="dim"), layer("walls"), SIDES), "did you mean 'ambient'"),
        (tmx(layer("x", inside=properties(tile="wal"))), "did you mean 'wall'"),
        (tmx(layer("walls").replace("1,0,0,0,", "")), "'walls'.*not the 15 tiles"),
        (tmx(tileset='<tileset firstgid="1" source="lost.tsx"/>'), "lost.tsx: there is no such"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, complaint):
    (path := tmp_path / "map.json").write_text(text)
    with pytest.raises(GloamError, match=complaint):
        Encounter.load(path)


def test_a_scenario_adds_to_the_map_beside_it_and_sees_it_change(tmp_path):
    map_file, path = tmp_path / "keep.tmx", tmp_path / "keep.toml"
    map_file.write_text(tmx(properties(ambient="dim", sun=True), layer("Rocks"), SIDES))
    path.write_text(
        'map = "keep.tmx:walls=Rocks"\nambient = "normal"\n'
        'creatures = [{ kind = "bat", side = "red", at = [2, 1] }]\n'
    )
    scenario = read_scenario(path)
    assert (scenario.map, scenario.ambient, scenario.sun) == (WALLS_AS_TEXT, "normal", True)
    assert [one.kind for one in scenario.creatures] == ["bat", "knight", "archer"]
    map_file.write_text(map_file.read_text().replace("archer", "rogue"))
    assert read_scenario(path).creatures[-1].kind == "rogue"


def test_how_and_where_a_map_is_saved_changes_nothing(tmp_path):
    (folder := tmp_path / "cartes d’été" / "地図, a=b").mkdir(parents=True)
    shutil.copy(MILL.with_suffix(".png"), folder / "мельница.png")
    text = MILL.read_text("utf-8").replace("mill.png", "мельница.png").replace("\n", " \r\n")
    (folder / "Mühle.TMX").write_bytes(f"\r\n{text}".encode("utf-8-sig"))
    (folder / "s.toml").write_text('map = "Mühle.TMX"', "utf-8")
    clean = Encounter.load(MILL, 1).digest()
    for name in ("Mühle.TMX", "s.toml"):
        assert Encounter.load(folder / name, 1).digest() == clean
        assert read_scenario(folder / name).backdrop.planes == read_scenario(MILL).backdrop.planes
    fight = ("--agents", "greedy", "greedy", "--seed", 1, "--json")
    here = gloam("fight", MILL, *fight)
    there = gloam("fight", f"{folder.name}/s.toml", *fight, cwd=folder.parent)
    assert json.loads(here.stdout)["digest"] == json.loads(there.stdout)["digest"]


def test_only_a_tiled_map_loads_the_parser():
    code = (
        "import sys; from gloam.engine.content import read_scenario\n"
        "for source in ('cave', sys.argv[1]):\n"
        "    read_scenario(source); print('gloam.engine.content.maps.tiled' in sys.modules)"
    )
    assert python("-c", code, MILL).stdout.split() == ["False", "True"]


def test_every_faulty_object_is_reported_and_none_passes_for_decoration(read):
    things = objects(
        "Things",
        thing(1, 24, 24, 'name="knight" type="creture"', side="red"),
        thing(2, 40, 24, 'name="wolf" type="Enemy"', side="blue"),
        thing(3, 56, 24, 'name="bat" type="creature"', sid="blue"),
        thing(4, 56, 24, 'type="Barrel"'),
    )
    with pytest.raises(GloamError) as refusal:
        read(tmx(layer("Walls"), things), "")
    remedies = ["did you mean 'creature'?", "the class `creature`", "did you mean 'side'?"]
    for number, (fault, remedy) in enumerate(zip(refusal.value.args, remedies, strict=True), 1):
        assert f"object {number} of layer 'Things'" in str(fault)
        assert str(fault).endswith(remedy)


def test_another_games_objects_are_decoration(read):
    text = tmx(layer("Rocks"), objects("Things", thing(1, 24, 24, 'type="level"', side="left")))
    assert read(text, "walls=Rocks,party=knight").map == WALLS_AS_TEXT


def test_zones_prizes_and_traps_are_there_for_a_scenario_to_name(tmp_path):
    marked = objects(
        "Marks",
        thing(3, 16, 16, 'name="Great Hall" class="zone" width="48" height="32"'),
        thing(4, 16, 16, 'name="Nook" class="zone" width="16" height="16"'),
        thing(5, 40, 24, 'name="Idol" class="prize"'),
        thing(6, 24, 40, 'name="Snare" class="trap"', side="blue"),
    )
    (tmp_path / "keep.tmx").write_text(tmx(layer("Walls"), SIDES, marked))
    (path := tmp_path / "raid.toml").write_text(
        'map = "keep.tmx"\n'
        "zones = { Nook = { from = [3, 2], to = [4, 2] } }\n"
        'objectives = [{ type = "reach", side = "red", zone = "Great Hall", carrying = "idol" }]\n'
    )
    scenario, view = read_scenario(path), Encounter.load(path, 1).view("red")
    assert scenario.map == WALLS_AS_TEXT
    assert sorted((z.first, z.last) for z in scenario.zones.values()) == [
        ((1, 1), (3, 2)),
        ((3, 2), (4, 2)),
    ]
    assert (view.objectives[0].zone.first, view.prizes) == ((1, 1), {"idol": (2, 1)})
    assert [(t.kind, t.at, t.side) for t in scenario.traps] == [("snare", (1, 2), "blue")]


@pytest.mark.parametrize(
    ("more", "inside", "reason"),
    [
        ('class="prize"', "", "each prize needs a name of its own"),
        ('class="zone" name="a"', '<polygon points="0,0 60,0 0,40"/>', "an upright rectangle"),
    ],
)
def test_a_nameless_prize_or_a_crooked_zone_is_refused(read, more, inside, reason):
    with pytest.raises(GloamError, match=f"object 3 of layer 'Marks': .*{reason}"):
        read(tmx(layer("Walls"), SIDES, objects("Marks", thing(3, 0, 0, more, inside))), "")
