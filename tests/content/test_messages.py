"""A message points to what was meant, and a note to what was not."""

import tomllib
import zipfile

import pytest
import tomli_w
from msgspec import inspect

from gloam.apps.authoring.checking import check_file
from gloam.apps.authoring.schema import schema_of
from gloam.components.content.scenario import Scenario
from gloam.engine import ContentError
from gloam.engine.content import SECTIONS, load_ruleset, read_scenario, scenario_names
from gloam.engine.content.faults import SCENARIO, Faults
from gloam.engine.content.library import shipped_entries
from gloam.engine.content.shapes import salvaged
from gloam.engine.suggestions import nearest
from support.helpers import ROOT

MAP = 'map = "....."\n'
KNIGHT = '{ kind = "knight", side = "a", at = [0, 0] }'
CAST = f'creatures = [{KNIGHT}, {{ kind = "goblin", side = "b", at = [4, 0] }}]\n'
LISTED = "".join(f"[[creatures]]\n{tomli_w.dumps(c)}" for c in tomllib.loads(CAST)["creatures"])
ORC = '[define.creatures.orc]\nextends = "goblin"\n'


@pytest.fixture
def check(tmp_path):
    def run(text):
        (path := tmp_path / "a.toml").write_text(text, "utf-8")
        return check_file(str(path))

    return run


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        (MAP + ORC + CAST, "it stands under a heading"),
        (MAP + f"changes = [{{ round = 2, {CAST.strip()} }}]", "it stands inside `changes`"),
        (MAP + CAST + "[[events]]\nwhen.round = 2\ncreatures = []", "did you mean 'spawn'"),
        ("[scenario]\n" + MAP + CAST, "has no table `scenario`"),
        (MAP + "[define]\n" + CAST, "listed in `creatures` at the top"),
        (MAP + f"[creatures]\nbob = {KNIGHT}", "listed in `creatures` at the top"),
        (MAP + '[creatures]\nkind = "knight"', "write [[creatures]]"),
        (MAP + CAST.replace("creatures", "monsters"), "did you mean 'creatures'"),
        (MAP + CAST + "[creatures.orc]", "under [define.creatures.orc]"),
        (MAP + LISTED + "[creatures.orc]", "under [define.creatures.orc]"),
        (MAP + "[creatures.orc]\n" + LISTED, "under [define.creatures.orc]"),
        (MAP + CAST + "[monsters.orc]", "under [define.creatures.orc]"),
        (MAP + CAST + 'weather = "rain"\n[weather.hail]', "under [define.weather.hail]"),
        ("[orc]\nhealth = 3", "as in [define.creatures.orc]"),
        ("[define.creatures]\nhealth = 3", "as in [define.creatures.NAME]"),
        (MAP + CAST.replace("[0, 0]", '"A1"'), "a cell as [x, y]"),
        (MAP + CAST.replace("[0, 0]", "(0, 0)"), "in square brackets"),
        (MAP + CAST.replace("[0, 0]", "[0, 0], count = 2"), "list each one"),
        (MAP + CAST.replace("[0, 0]", "[0, 0], speed.walk = 2"), "a key of a kind"),
        (MAP + CAST + "[terrain.lava]", "under [define.tiles.lava]"),
        (MAP + CAST.replace("[0, 0]", '[0, 0], lights = "torch"'), "did you mean 'light'"),
        (MAP + CAST.replace("goblin", "orc"), "see `gloam list creatures`"),
        (ORC + 'items = ["fireball"]', "it is one of the abilities"),
        (ORC + "ac = 13", "resistances = { parry = … }"),
        (ORC + "darkvision = 60 ft", "a number of cells"),
        (ORC + 'health = "2d8"', "just the number"),
        ('[define.abilities.a]\ndamage = "1d8"', 'effects = [{ type = "damage"'),
    ],
    ids=lambda value: value[-30:],
)
def test_a_slip_is_one_mistake_with_its_remedy(text, remedy, check):
    with pytest.raises(ContentError) as refusal:
        check(text)
    (fault,) = refusal.value.args
    assert remedy in fault.reason
    assert fault.line


def test_no_record_suggests_a_key_that_a_file_cannot_have():
    """The schema says what a file can have. Each field is tried misspelt, written or not."""
    schema = schema_of("scenario")
    allowed = schema["definitions"] | {"Scenario": schema}
    records, todo = set(), list(inspect.multi_type_info([Scenario, *SECTIONS.values()]))
    while todo:
        part = todo.pop()
        if isinstance(part, inspect.StructType) and part.cls.__name__ in allowed:
            records.add(part.cls)
            todo += [field.type for field in part.fields]
        todo += getattr(part, "types", ())
        todo += [getattr(part, name) for name in ("item_type", "value_type") if hasattr(part, name)]
    assert {record.__name__ for record in records} == allowed.keys()
    for record in records:
        keys, config = allowed[record.__name__]["properties"], record.__struct_config__
        tag = {config.tag_field: config.tag} if config.tag else {}
        for key in (*record.__struct_encode_fields__, "qqqq"):
            faults, stray = Faults(), key + key[-1]
            salvaged(tag | {stray: 1}, record, SCENARIO, faults)
            advice = next(iter(faults.found)).reason.partition("; ")[2]
            named = advice.removeprefix("did you mean ").removeprefix("choose from ").strip("'?")
            assert advice == "there are none" or set(named.split(", ")) <= keys.keys(), record
            assert (named == key) == (key in keys)


@pytest.mark.parametrize(
    ("section", "typed", "meant"),
    [
        ("items", "potion of healing", "red-draught"),
        ("items", "+1 dagger", "dagger"),
        ("items", "long bow", "longbow"),
        ("items", "short sword", None),
        ("items", "rope", None),
        ("items", "ring of protection", None),
        ("creatures", "wizard", "mage"),
        ("creatures", "troll", "cave-troll"),
        ("creatures", "orc", None),
        ("abilities", "magic missile", None),
        ("statuses", "paralyzed", "paralysis"),
        ("elements", "bludgeoning", None),
    ],
)
def test_a_suggestion_is_near_or_left_out(section, typed, meant):
    assert nearest(typed, shipped_entries(SECTIONS[section])) == meant


@pytest.mark.parametrize("read", [read_scenario, load_ruleset, check_file])
def test_what_is_no_text_is_called_what_it_is(read, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with zipfile.ZipFile("zip", "w") as archive:
        archive.writestr("a.toml", MAP)
    (tmp_path / "png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(5 << 20))
    (tmp_path / "exe").write_bytes(bytes(range(256)))
    (tmp_path / "wide").write_bytes(MAP.encode("utf-16"))
    (tmp_path / "latin").write_bytes('name = "Höhle"'.encode("latin-1"))
    (tmp_path / "keep").mkdir()
    (tmp_path / "keep/gate.toml").touch()
    causes = {"zip": "a zip", "png": "a picture", "exe": "binary", "keep": "a folder.*gate.toml"}
    for name, cause in (causes | dict.fromkeys(["wide", "latin"], "save it as UTF-8")).items():
        with pytest.raises(ContentError, match=cause):
            read(name)


def sides(first, second):
    return MAP + CAST.replace('"a"', f'"{first}"').replace('"b"', f'"{second}"')


BARE = "[define.creatures.orc]\n"
PLACED = MAP + CAST.replace("goblin", "orc")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (sides("goblin", "Goblins"), "are two sides"),
        (sides("wolves", "wolf"), "are two sides"),
        (sides("bandits", "bandtis"), "are two sides"),
        (sides("east", "west"), None),
        (sides("team 1", "team 2"), None),
        (sides("goblins", "hobgoblins"), None),
        (ORC + "speed.walk = 30", "for 30 feet, write 6"),
        (ORC + "darkvision = 60", "for 60 feet, write 12"),
        (ORC + "speed.fly = 10", None),
        ('[define.abilities.a]\nextends = "fireball"\nrange = 60', "for 60 feet, write 12"),
        (ORC + "attributes.strength = 18", "for a score of 18, write 4"),
        (ORC + "attributes.strength = 5", None),
        (BARE, "has no attack"),
        (PLACED + BARE, "has no attack"),
        (BARE + "abilities = []", None),
        (PLACED.replace("[4, 0]", '[4, 0], items = ["mace"]') + BARE, None),
        (PLACED + 'objectives = [{ type = "protect", side = "b", who = "Orc" }]\n' + BARE, None),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_habit_from_other_games_gets_one_note(text, note, check):
    assert [note in said for said in check(text).notes] == [True] * bool(note)


def test_nothing_that_ships_gets_a_note(check):
    copies = {"creatures": {}, "abilities": {}, "lights": {}}
    for section, named in copies.items():
        for name, entry in shipped_entries(SECTIONS[section]).items():
            named[name] = {"extends": name} | entry.raw
    assert check(tomli_w.dumps({"define": copies})).notes == []
    templates = [ROOT / f"assets/templates/{name}.toml" for name in ("scenario", "content")]
    for file in (*scenario_names(), *templates, *(ROOT / "examples/content").glob("*.toml")):
        assert check_file(str(file)).notes == [], file
