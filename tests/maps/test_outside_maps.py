"""Other people's maps, against a decoding that shares nothing with Gloam's."""

import base64
import json
import struct
import zlib
from xml.etree import ElementTree

import pytest

from gloam.agents import make_agents, play_out
from gloam.engine import Encounter
from gloam.engine.content import read_scenario
from gloam.engine.content.maps import read_map
from support.helpers import OUTSIDE_DATA, needs_outside_data

pytestmark = needs_outside_data
TILED = sorted([*OUTSIDE_DATA.glob("tiled/*.tmx"), *OUTSIDE_DATA.glob("tiled/*/map.json")])
MOVING_AI = sorted(OUTSIDE_DATA.glob("movingai/*.map"))


def layers_of(path):
    """Each layer's tile numbers by cell, and the map's left, top, width and height."""
    if path.suffix == ".json":
        root = json.loads(path.read_text())
        width, layers = root["width"], [one for one in root["layers"] if "data" in one]
        cells = {
            one["name"]: {(i % width, i // width): n for i, n in enumerate(one["data"])}
            for one in layers
        }
        return cells, (0, 0, width, root["height"])
    root, cells = ElementTree.parse(path).getroot(), {}
    for layer in root.iter("layer"):
        data, tiles = layer.find("data"), cells.setdefault(layer.get("name"), {})
        for part in data.findall("chunk") or [data]:
            if data.get("encoding") == "csv":
                numbers = map(int, part.text.split(","))
            else:
                raw = base64.b64decode(part.text)
                raw = zlib.decompress(raw) if data.get("compression") else raw
                numbers = (n for (n,) in struct.iter_unpack("<I", raw))
            x, y = int(part.get("x", 0)), int(part.get("y", 0))
            width = int(part.get("width") or layer.get("width"))
            tiles |= {
                (x + i % width, y + i // width): n % 2**28 for i, n in enumerate(numbers) if n
            }
    if root.get("infinite") == "0":
        return cells, (0, 0, int(root.get("width")), int(root.get("height")))
    xs, ys = zip(*(cell for tiles in cells.values() for cell in tiles), strict=True)
    return cells, (min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def rows_from(source):
    return read_map(source).map.split("\n")


def is_fought_to_a_win(source):
    fight = Encounter.load(source, 1)
    play_out(fight, make_agents(dict.fromkeys(fight.sides, "tactician"), 1))
    return fight.winner is not None


@pytest.mark.parametrize("path", TILED, ids=lambda path: path.name)
def test_a_tiled_map_has_its_walls_where_its_tiles_are(path):
    layers, (left, top, width, height) = layers_of(path)

    def expected(walls):
        across, down = range(left, left + width), range(top, top + height)
        return ["".join(".#"[(x, y) in walls] for x in across) for y in down]

    for name, tiles in layers.items():
        assert rows_from(f"{path}:walls={name}") == expected(tiles)
    for number in sorted({n for tiles in layers.values() for n in tiles.values() if n < 85})[:8]:
        walls = {cell for tiles in layers.values() for cell, n in tiles.items() if n == number}
        assert rows_from(f"{path}:wall-tiles={number - 1}") == expected(walls)


@pytest.mark.parametrize("path", TILED, ids=lambda path: path.name)
def test_a_tiled_map_can_be_fought_on(path):
    options = {
        "map.json": "wall-tiles=0-7+19+20,party=heroes",
        "tiled_flipped.tmx": "walls=none,party=knight",
        "tiled_base64_zlib_infinite.tmx": "walls=Ground,party=heroes",
    }.get(path.name, "walls=Tile Layer 1,party=heroes")
    assert is_fought_to_a_win(f"{path}:{options}")


@pytest.mark.parametrize("path", MOVING_AI, ids=lambda path: path.name)
def test_a_moving_ai_map_has_its_walls_and_can_be_fought_on(path):
    rows = read_scenario(f"{path}:party=heroes").map.split("\n")
    lines = path.read_text().splitlines()[4:]
    assert rows == ["".join(".#"[letter in "@T"] for letter in line) for line in lines]
    assert is_fought_to_a_win(f"{path}:party=heroes")
