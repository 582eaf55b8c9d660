"""Tiled's XML and its JSON of any age, brought to one shape: nearly that of today's JSON."""

import json
import re
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

Node = dict[str, Any]

_MULTIPLIES_TEXT = re.compile(r"<!ENTITY|<!ATTLIST")
_LAYERS = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
_IMAGE = {
    "source": "image",
    "width": "imagewidth",
    "height": "imageheight",
    "trans": "transparentcolor",
}
_VALUES = {"int": int, "object": int, "float": float, "bool": lambda text: text in ("true", "1")}


def parse(text: str) -> Node:
    if not text.startswith("<"):
        return _from_json(json.loads(text))
    if _MULTIPLIES_TEXT.search(text):
        raise ValueError("it declares XML entities, which Tiled never writes")
    # ElementTree's own parser would copy a namespace, however long, into every tag.
    parser, tree = expat.ParserCreate(), TreeBuilder()
    parser.StartElementHandler, parser.EndElementHandler = tree.start, tree.end
    parser.CharacterDataHandler, parser.buffer_text = tree.data, True
    parser.Parse(text, True)
    return _from_xml(tree.close())


def _from_json(node: Node) -> Node:
    if isinstance(properties := node.get("properties"), list):
        node["properties"] = {one["name"]: _json_value(one) for one in properties}
    if isinstance(tiles := node.get("tiles", {}), dict) and "tilewidth" in node:
        # Before version 1.2, tiles and their properties were both keyed by id.
        described = node.get("tileproperties", {})
        node["tiles"] = [
            tiles.get(key, {}) | {"id": key, "properties": described.get(key)}
            for key in tiles | described
        ]
    for key in node.keys() & {"layers", "tilesets", "tiles", "objects"}:
        node[key] = list(map(_from_json, node[key] or ()))
    for key in node.keys() & {"object", "objectgroup"}:
        node[key] = node[key] and _from_json(node[key])
    return _tidied(node)


def _json_value(holder: Node) -> Any:
    value = holder.get("value", "")
    return list(map(_json_value, value)) if holder.get("type") == "list" else value


def _from_xml(element: Element) -> Node:
    node: Node = dict(element.attrib)
    if element.tag == "imagelayer" and "offsetx" not in node:  # before 0.15, x and y held it
        node |= {"offsetx": node.get("x"), "offsety": node.get("y")}
    for child in element:
        match element.tag, child.tag:
            case _, "properties":
                values = {one.get("name", ""): _xml_value(one) for one in child}
                node["properties"] = node.get("properties", {}) | values
            case ("template", _) | ("tile", "objectgroup") | ("tileset", "tileoffset"):
                node[child.tag] = _from_xml(child)
            case ("map", "tileset") | ("tileset", "tile") | ("objectgroup", "object"):
                node.setdefault(f"{child.tag}s", []).append(_from_xml(child))
            case "map" | "group", tag if tag in _LAYERS:
                node.setdefault("layers", []).append(_from_xml(child) | {"type": _LAYERS[tag]})
            case _, "image":
                node |= {key: child.get(name) for name, key in _IMAGE.items()}
            case "layer", "data":
                chunks = [one.attrib | {"data": _xml_data(one)} for one in child.findall("chunk")]
                node |= child.attrib | {"chunks": chunks, "data": _xml_data(child)}
            case "object", "polygon" | "polyline":
                pairs = (pair.split(",") for pair in child.get("points", "").split())
                node[child.tag] = [{"x": float(x), "y": float(y)} for x, y in pairs]
            case "object", "ellipse" | "capsule" | "text":
                node[child.tag] = True
    return _tidied(node)


def _xml_data(element: Element) -> str | list[str]:
    gids = [tile.get("gid", "0") for tile in element.findall("tile")]
    return gids or (element.text or "").strip()


def _xml_value(element: Element) -> Any:
    if (kind := element.get("type")) == "list":
        return list(map(_xml_value, element))
    text = element.get("value") or (element.text or "").strip()
    with suppress(KeyError, ValueError):
        return _VALUES[kind or ""](text)
    return text


def _tidied(node: Node) -> Node:
    """Drop empty values, and turn a finite layer's tiles into a single chunk."""
    node = {key: value for key, value in node.items() if value is not None and value != ""}
    if node.get("data"):
        node["chunks"] = [dict(node)]
    if "type" in node and node["type"] not in _LAYERS.values():
        node.setdefault("class", node["type"])  # only Tiled 1.9 wrote `class` for `type`
    return node
