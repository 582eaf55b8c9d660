"""Writing small Tiled maps, in XML and in JSON."""

import base64
import gzip
import json
import struct
import zlib

import zstandard as zstd

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
WALLS = [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 0, 1, 0, 0]]
WALLS_AS_TEXT = "#####\n#...#\n#.#.."
SHEET = 'name="sheet" tilewidth="16" tileheight="16" tilecount="8" columns="4"'
TILESET = f'<tileset firstgid="1" {SHEET}/>'


def tileset(*inside, more="", sheet=SHEET):
    return f'<tileset firstgid="1" {sheet} {more}>{"".join(inside)}</tileset>'


def packed(rows, compression):
    numbers = [number for row in rows for number in row]
    return base64.b64encode(
        PACKERS[compression](struct.pack(f"<{len(numbers)}I", *numbers))
    ).decode()


def csv(rows):
    return "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"


def layer(name, rows=WALLS, more="", data=None, inside=""):
    data = data or f'<data encoding="csv">{csv(rows)}</data>'
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="{name}" {size} {more}>{inside}{data}</layer>'


def chunks(name, *parts):
    data = "".join(
        f'<chunk x="{x}" y="{y}" width="{len(rows[0])}" height="{len(rows)}">{csv(rows)}</chunk>'
        for x, y, rows in parts
    )
    return layer(name, data=f'<data encoding="csv">\n{data}\n</data>')


def properties(**values):
    kinds = {bool: "bool", int: "int", str: "string"}
    each = (
        f'<property name="{name}" type="{kinds[type(value)]}" '
        f'value="{str(value).lower() if type(value) is bool else value}"/>'
        for name, value in values.items()
    )
    return f"<properties>{''.join(each)}</properties>"


def thing(number, x, y, more="", inside="", **values):
    return f'<object id="{number}" x="{x}" y="{y}" {more}>{properties(**values)}{inside}</object>'


def objects(name, *things, more=""):
    return f'<objectgroup name="{name}" {more}>{"".join(things)}</objectgroup>'


def tmx(*parts, size=(5, 3), infinite=0, orientation="orthogonal", tileset=TILESET):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="{orientation}" '
        f'width="{size[0]}" height="{size[1]}" tilewidth="16" tileheight="16" '
        f'infinite="{infinite}">\n{tileset}{"".join(parts)}</map>\n'
    )


def json_layer(name, **more):
    shape = {"type": "tilelayer", "width": 5, "height": 3, "x": 0, "y": 0}
    return {"name": name, "opacity": 1, "visible": True, **shape, **more}


def json_thing(number, x, y, **more):
    shape = {"width": 0, "height": 0, "rotation": 0, "visible": True, "name": ""}
    return {"id": number, "x": x, "y": y, **shape, **more}


def tmj(*layers, **more):
    size = {"tilewidth": 16, "tileheight": 16}
    sheet = {"firstgid": 1, "name": "sheet", "tilecount": 8, "spacing": 0, "margin": 0, **size}
    shape = {"orientation": "orthogonal", "width": 5, "height": 3, "infinite": False, **size}
    return json.dumps({**shape, "tilesets": [sheet], "layers": layers, **more}, indent=1)
