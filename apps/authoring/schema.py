"""JSON Schemas of the files that users write, for completion and hints in an editor."""

import tomllib
from json import dumps
from typing import Any

from msgspec import json

from ...components.content.campaign import Campaign
from ...components.content.scenario import Scenario
from ...engine import UnknownNameError
from ...engine.content import SECTIONS, shipped_library
from ...engine.content.checks import shipped_art
from ...engine.content.files import ASSETS, read_text
from ...engine.content.reading import CONTENT_KEYS
from ...engine.errors import unknown

Schema = dict[str, Any]
FILES = ("scenario", "campaign", "content", "ruleset")

_MERGED = ("Area", "OverTime", "Save")
"""Tables that an entry may give only in part when it `extends` another."""


def schema_text(file: str) -> str:
    return dumps(schema_of(file), indent=2) + "\n"


def schema_of(file: str) -> Schema:
    """The schema is in draft 7, the newest that TOML editors read."""
    if file not in FILES:
        raise UnknownNameError(unknown("kind of file", file, FILES))
    kinds = (Campaign if file == "campaign" else Scenario, *SECTIONS.values())
    records = _plain(json.schema_components(kinds, ref_template="#/definitions/{name}")[1])
    for name in ("Backdrop", "Decal", "Picture", "Sprite"):
        del records[name]
    for name in _MERGED:
        del records[name]["required"]
    _as_written(records)
    _describe(records)
    top = records.pop("Scenario")
    if file == "campaign":
        top = records.pop("Campaign")
    elif file == "content":
        keys = {key: top["properties"][key] for key in CONTENT_KEYS}
        top = top | {"properties": keys, "required": []}
    elif file == "ruleset":
        own = {key: top["properties"][key] for key in ("format", "name")}
        top = records["Ruleset"] | {"properties": records["Ruleset"]["properties"] | own}
    draft = "http://json-schema.org/draft-07/schema#"
    return {"$schema": draft, **top, "title": f"Gloam {file}", "definitions": records}


def _plain(schema: Any) -> Any:
    """The schema without null, which TOML lacks, and with pairs in draft 7's form."""
    if isinstance(schema, list):
        return [_plain(item) for item in schema if item != {"type": "null"}]
    if not isinstance(schema, dict):
        return schema
    plain = {key: _plain(value) for key, value in schema.items() if value is not None}
    plain.pop("discriminator", None)
    if "prefixItems" in plain:
        plain["items"] = plain.pop("prefixItems")[0]
    return plain


def _as_written(records: dict[str, Schema]) -> None:
    """Adjust the schemas where a written file differs from the record that is read from it."""
    scenario = records["Scenario"]["properties"]
    del scenario["backdrop"], scenario["drawn_from"], scenario["pictures"]
    scenario["include"] = {"type": ["array", "string"], "items": {"type": "string"}}
    scenario["define"] = {"type": "object", "additionalProperties": False, "properties": {}}
    for section, kind in SECTIONS.items():
        entry = {"$ref": f"#/definitions/{kind.__name__}"}
        scenario["define"]["properties"][section] = {
            "type": "object",
            "additionalProperties": entry,
        }
        record = records[kind.__name__]
        del record["properties"]["name"]
        record["properties"]["extends"] = _suggesting({"type": "string"}, section)
        required = [key for key in record.pop("required") if key != "name"]
        record |= {"if": {"required": ["extends"]}, "else": {"required": required}}
    if campaign := records.get("Campaign", {}).get("properties"):
        campaign |= {key: scenario[key] for key in ("include", "define")}
        campaign["heroes"]["items"] = {"anyOf": [campaign["heroes"]["items"], {"type": "string"}]}
        del campaign["scenarios"], campaign["pictures"]
    for record in records.values():
        if "dice" in record["properties"]:
            record["properties"]["dice"]["type"] = ["string", "integer"]


def _describe(records: dict[str, Schema]) -> None:
    hints = tomllib.loads(read_text(ASSETS / "templates" / "keys.toml"))
    for name, record in records.items():
        own = hints["any"] | hints.get(name, {})
        if "about" in own:
            record["description"] = own["about"]
        for key, schema in record["properties"].items():
            hint = own[key]
            text, section = (hint, "") if isinstance(hint, str) else hint
            schema = _suggesting(schema, section) if section else schema
            record["properties"][key] = schema | {"description": text}


def _suggesting(schema: Schema, section: str) -> Schema:
    """A schema that suggests the shipped names and allows others, which may be the user's own."""
    folder = section.removeprefix("art/")
    names = shipped_art(folder) if folder != section else shipped_library().names(SECTIONS[section])
    offer = {"anyOf": [{"enum": sorted(names)}, {"type": "string"}]}
    if schema.get("type") == "array":
        return schema | {"items": offer}
    if schema.get("type") == "object":
        return schema | {"properties": dict.fromkeys(names, schema["additionalProperties"])}
    return offer
