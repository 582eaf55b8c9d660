"""`gloam new`, `gloam schema`, and shipped content to copy from."""

import json
import re
import tomllib

import pytest
from jsonschema import Draft7Validator

from gloam.agents import make_agents, play_out
from gloam.apps.authoring.checking import check_file
from gloam.apps.authoring.excerpts import excerpt
from gloam.apps.authoring.schema import FILES, schema_of
from gloam.apps.authoring.starters import write_starter
from gloam.engine import Encounter, GloamError
from gloam.engine.content import SECTIONS
from gloam.engine.content.library import shipped_entries
from gloam.engine.content.reading import kind_of_file
from support.damage import slots
from support.helpers import ROOT, gloam

SCHEMAS = {file: schema_of(file) for file in FILES}


def read(path):
    return tomllib.loads(path.read_text("utf-8"))


def complaints(raw, file):
    return [error.message for error in Draft7Validator(SCHEMAS[file]).iter_errors(raw)]


def test_what_is_written_plays_as_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scenario = write_starter("scenario", 'l\'été_"x"')
    content, bot = write_starter("content", "beasts.toml"), write_starter("bot", "hunter")
    assert (scenario.name, content.name, bot.name) == (
        'l\'été_"x".toml',
        "beasts.toml",
        "hunter.py",
    )
    assert read(scenario)["name"] == 'L\'été "x"'
    assert [check_file(str(path)).notes for path in (scenario, content)] == [[], []]

    text = scenario.read_text("utf-8").replace("# include", "include")
    scenario.write_text(text.replace('"knight"', '"frost-knight"'), "utf-8")
    fight = Encounter.load(scenario, 1, "sudden-death")
    play_out(fight, make_agents({"watch": "hunter.py:MyBot", "dead": "random"}, 1))
    assert fight.winner == "watch"


@pytest.mark.parametrize("kind", FILES)
def test_a_new_file_names_a_schema_that_is_beside_it(kind, tmp_path):
    path = write_starter(kind, str(tmp_path / "mine"))
    named = re.match(r"#:schema (.*)", path.read_text("utf-8"))[1]
    assert json.loads((tmp_path / named).read_text("utf-8")) == json.loads(
        json.dumps(SCHEMAS[kind])
    )


def test_a_new_ruleset_plays_with_its_comments_in_force(tmp_path):
    path = write_starter("ruleset", str(tmp_path / "grim"))
    path.write_text(re.sub(r"(?m)^# (?=\w+ =)", "", path.read_text("utf-8")), "utf-8")
    ruleset = Encounter.load("duel", 1, path).view("red").rules.ruleset
    assert (ruleset.name, ruleset.at_zero, ruleset.to_hit) == ("grim", "out", "d10")


def test_every_shipped_entry_is_printed_as_a_user_would_define_it():
    for section in SECTIONS.keys() - {"rulesets"}:
        for name, entry in shipped_entries(SECTIONS[section]).items():
            assert tomllib.loads(excerpt(section, name)) == {"define": {section: {name: entry.raw}}}
    printed = gloam("list", "scenarios", "Duel").stdout
    assert tomllib.loads(printed) == read(ROOT / "assets/scenarios/duel.toml")
    with pytest.raises(GloamError, match="did you mean 'wolf'"):
        excerpt("creatures", "wlof")


def test_nothing_is_overwritten(tmp_path):
    for name in ("mine.toml", "scenario.schema.json"):
        (tmp_path / name).write_text("mine")
    with pytest.raises(GloamError, match="exists already"):
        write_starter("scenario", str(tmp_path / "mine"))
    write_starter("scenario", str(tmp_path / "other"))
    assert {(tmp_path / name).read_text() for name in ("mine.toml", "scenario.schema.json")} == {
        "mine"
    }


@pytest.mark.parametrize(
    ("kind", "name", "message"),
    [
        ("senario", "x", "did you mean"),
        ("bot", "", "no name"),
        ("bot", f"{__file__}/x", "be written"),
    ],
)
def test_what_cannot_be_written(kind, name, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(GloamError, match=message):
        write_starter(kind, name)


def test_the_command_prints_a_valid_schema():
    Draft7Validator.check_schema(json.loads(gloam("schema", "ruleset").stdout))


def test_every_shipped_and_example_file_fits_its_schema():
    for section in SECTIONS.keys() - {"rulesets"}:
        for path in (ROOT / "assets" / section).glob("*.toml"):
            assert complaints({"define": {section: read(path)}}, "content") == [], path
    patterns = [
        "assets/scenarios/*",
        "assets/rulesets/*",
        "assets/templates/[crs]*",
        "examples/**/*",
    ]
    for path in (path for pattern in patterns for path in ROOT.glob(f"{pattern}.toml")):
        assert complaints(read(path), kind_of_file(read(path))) == [], path


@pytest.mark.parametrize("file", ["scenario", "content"])
def test_a_misspelt_key_at_any_depth_does_not_fit(file):
    raw = read(ROOT / f"assets/templates/{file}.toml")
    entries = list(map(id, raw["define"].values()))
    for holder, key in list(slots(raw)):
        if isinstance(key, str) and id(holder) not in entries:
            holder[key + "x"] = holder.pop(key)
            assert complaints(raw, file), key
            holder[key] = holder.pop(key + "x")


def test_shipped_names_are_offered():
    kind = SCHEMAS["scenario"]["definitions"]["PlacedCreature"]["properties"]["kind"]
    assert "knight" in kind["anyOf"][0]["enum"]


def test_the_manual_gives_every_key():
    pages = [ROOT / "docs" / name for name in ("content-keys.md", "objectives.md")]
    page, schema = "".join(path.read_text("utf-8") for path in pages), SCHEMAS["scenario"]
    keys = {
        key for record in (schema, *schema["definitions"].values()) for key in record["properties"]
    }
    assert {key for key in keys if not re.search(f"`{key}[` ]|[{{,] {key} = ", page)} == set()


def test_the_manual_gives_every_key_of_a_campaign():
    page, schema = (ROOT / "docs/campaigns.md").read_text("utf-8"), schema_of("campaign")
    own = schema["definitions"].keys() - SCHEMAS["scenario"]["definitions"].keys()
    records = schema, *(schema["definitions"][name] for name in own)
    keys = {key for record in records for key in record["properties"]} - {"format"}
    assert len(own) == 6 and {key for key in keys if f"`{key}`" not in page} == set()
