"""`gloam check` finds each mistake once, on its line."""

import copy
import datetime
import tomllib

import pytest
import tomli_w

from gloam.apps.authoring.checking import check_file
from gloam.engine import ContentError, Encounter
from gloam.engine.content import scenario_names
from gloam.engine.content.lines import key_lines
from support.damage import slots
from support.helpers import ROOT, gloam

FAULTY = '''\
ambiant = "darkness"
include = ["mine.toml"]
map = """

  #########
  #...#...#
  #...#..#
  #.Q.#...#
  #########
"""
[[lights]]
kind = "troch"
at = [4, 1]

[[creatures]]
kind = "knigt"
side = "red"
at = [1, 1]
items = ["longswrod", "mace", 3]

[[creatures]]
kind = "crone"
side = "red"
at = [0, 0]

[[creatures]]
kind = "mage"
side = "blue"
at = [6, 1]
round_limit = 9
'''
MINE = """\
[define.creatures.witch]
extend = "druid"
look = "licht"
helth = 3
abilities = ["zap", "zop"]

[define.creatures.crone]
extends = "witch"

[define.creatures.pauper]
energy = 1
abilities = ["fireball"]

[define.abilites.zap]
tags = ["reactoin", "magic"]
trigger = "hit"
effects = [
  { type = "heal", dice = "2x6" },
  { type = "inflct", status = "sleep" },
]
"""
REPORT = [
    ("bad.toml:1: ambiant", "did you mean 'ambient'?"),
    ("bad.toml:3: map", "'red' and 'blue' cannot reach each other"),
    ("bad.toml:7: map", "row 3 is 8 cells long"),
    ("bad.toml:8: map", "row 4 has 'Q'"),
    ("bad.toml:12: lights[#1].kind", "did you mean 'torch'?"),
    ("bad.toml:13: lights[#1].at", "is wall"),
    ("bad.toml:16: creatures[#1].kind", "did you mean 'knight'?"),
    ("bad.toml:19: creatures[#1].items[#3]", "expected text"),
    ("bad.toml:19: creatures[#1].items[#1]", "did you mean 'longsword'?"),
    ("bad.toml:24: creatures[#2].at", "is wall"),
    ("bad.toml:30: creatures[#3].round_limit", "move it above"),
    ("mine.toml:2: define.creatures.witch.extend", "did you mean 'extends'?"),
    ("mine.toml:3: define.creatures.witch.look", "did you mean 'lich'?"),
    ("mine.toml:4: define.creatures.witch.helth", "did you mean 'health'?"),
    ("mine.toml:5: define.creatures.witch.abilities[#2]", "did you mean 'zap'?"),
    ("mine.toml:10: define.creatures.pauper", "can never use fireball"),
    ("mine.toml:14: define.abilites", "did you mean 'abilities'?"),
    ("mine.toml:15: define.abilites.zap.tags[#1]", "did you mean 'reaction'?"),
    ("mine.toml:18: define.abilites.zap.effects[#1].dice", "is not dice"),
    ("mine.toml:19: define.abilites.zap.effects[#2].type", "did you mean 'inflict'?"),
]


def test_every_mistake_is_reported_at_once_and_nothing_else(tmp_path):
    (tmp_path / "bad.toml").write_text(FAULTY)
    (tmp_path / "mine.toml").write_text(MINE)
    run = gloam("check", "bad.toml", "duel", cwd=tmp_path)
    lines = [line for line in run.stderr.splitlines() if not line.startswith("Compiling")]
    assert (run.returncode, run.stdout) == (2, "duel: a sound scenario\n")
    assert [": ".join(line.split(": ")[:2]) for line in lines] == [place for place, _ in REPORT]
    assert all(words in line for line, (_, words) in zip(lines, REPORT, strict=True))


RICH = tomllib.loads((ROOT / "assets/templates/content.toml").read_text("utf-8"))
RICH |= tomllib.loads("""
map = "!.=..*"
weather = "hail"
loot = "purse"
ambushed = ["b"]
changes = [{ round = 2, weather = "none", ambient = "dim" }]
lights = [{ kind = "lantern", at = [1, 0], toward = [3, 0] }]
levers = [{ at = [0, 0], operates = [[2, 0]] }]
encounter = { table = "purse", party = "a", side = "b", at = [5, 0] }
creatures = [
    { kind = "frost-knight", side = "a", at = [1, 0], classes = { mage = 1 }, agent = "calm" },
    { kind = "druid", side = "b", at = [3, 0], statuses = { numb = 1 }, health = 5 },
    { kind = "wolf", side = "b", at = [4, 0], master = "Druid", light = "ember" },
]
""")
RICH["define"] |= tomllib.loads("""
tiles.ice = { symbol = "*", hazard = [{ type = "inflict", status = "prone" }] }
weather.hail = { effects = [{ type = "damage", dice = "1d4" }] }
tables.purse.rows = [{ up_to = 50, creatures = ["bat"] }, { up_to = 100, items = ["mace"] }]
lights.ember = { radius = 1 }
temperaments.calm = { caution = 50 }
""")


def faults_in(raw, path):
    path.write_text(tomli_w.dumps(raw), "utf-8")
    try:
        check_file(str(path))
    except ContentError as error:
        return list(error.args)
    return []


def test_one_wrong_value_at_any_depth_is_one_mistake(tmp_path):
    raw = copy.deepcopy(RICH)
    assert faults_in(raw, tmp_path / "rich.toml") == []
    for holder, key in list(slots(raw)):
        holder[key], kept = datetime.date(1979, 5, 27), holder[key]
        faults = faults_in(raw, tmp_path / "rich.toml")
        assert [fault.place.keys[-1] for fault in faults] == [key], list(map(str, faults))
        assert "1979" in (tmp_path / "rich.toml").read_text().splitlines()[faults[0].line - 1]
        holder[key] = kept


def test_one_misspelt_key_at_any_depth_is_one_mistake(tmp_path):
    raw = copy.deepcopy(RICH)
    entries = list(map(id, raw["define"].values()))  # their keys are the user's to choose
    for holder, key in list(slots(raw)):
        if isinstance(key, str) and id(holder) not in entries:
            holder[key + key[-1]] = holder.pop(key)
            faults = list(map(str, faults_in(raw, tmp_path / "rich.toml")))
            assert len(faults) == 1, faults
            assert f"did you mean {key!r}?" in faults[0]
            holder[key] = holder.pop(key + key[-1])


def duel(rows, left="knight", right="knight", **keys):
    creatures = [
        {"kind": left, "side": "west", "at": [0, 0]},
        {"kind": right, "side": "east", "at": [len(rows[0]) - 1, len(rows) - 1]},
    ]
    swimmer = {"extends": "knight", "speed": {"swim": 2}}
    define = {"creatures": {"swimmer": swimmer}}
    return {"map": "\n".join(rows), "creatures": creatures, "define": define, **keys}


def lever(at, *operates):
    return {"at": at, "operates": operates}


@pytest.mark.parametrize(
    ("scenario", "meet"),
    [
        (duel(["..#.."]), False),
        (duel(["..+.."]), True),
        (duel(["..?.."]), True),
        (duel(["..x...."]), True),
        (duel(["..###", "###.."]), False),
        (duel(["..~.."]), False),
        (duel(["..~.."], "swimmer"), True),
        (duel([".._.."], "swimmer"), False),
        (duel([".._.."], right="bat"), True),
        (duel(["..=.."], right="bat"), False),
        (duel(["..=..", "!.#.."], levers=[lever([0, 1], [2, 0])]), True),
        (duel([".=...=.", "###!##."], levers=[lever([3, 1], [1, 0], [5, 0])]), False),
        (duel([".=...=.", "!##!##."], levers=[lever([3, 1], [5, 0]), lever([0, 1], [1, 0])]), True),
    ],
    ids=lambda value: value["map"].replace("\n", "|") if isinstance(value, dict) else value,
)
def test_whether_the_sides_can_reach_each_other(scenario, meet, tmp_path):
    reasons = [fault.reason.partition(";")[0] for fault in faults_in(scenario, tmp_path / "a.toml")]
    assert reasons == ([] if meet else ["the sides 'west' and 'east' cannot reach each other"])


def test_sides_that_can_only_shoot_get_a_note(tmp_path):
    assert faults_in(duel(["..__.."], "archer"), tmp_path / "a.toml") == []
    assert "cannot reach each other on foot" in check_file(str(tmp_path / "a.toml")).notes[0]


@pytest.mark.parametrize(
    ("keys", "note"),
    [
        ({"define": {"creatures": {"knight": {"items": ["mace"]}}}}, 'add extends = "knight"'),
        (
            {"define": {"statuses": {"fat": {"modifiers": [{"stat": "health", "amount": 5}]}}}},
            "a status cannot do",
        ),
        ({"changes": [{"round": 51, "ambient": "dim"}]}, "after the round limit"),
        ({"sun": True}, "`sun` does nothing"),
    ],
)
def test_what_is_allowed_but_seldom_meant_gets_a_note(keys, note, tmp_path):
    assert faults_in(duel(["...."], **keys), tmp_path / "a.toml") == []
    (said,) = check_file(str(tmp_path / "a.toml")).notes
    assert note in said


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("text = “Grr”", "plain quotes"),
        ("darkvision = True", "true or false"),
        ("light = torch", "text goes in quotes"),
        ("dice = 2d6", "dice go in quotes"),
        ("speed = { walk = 1,\nfly = 2 }", "stay on one line"),
        ("speed = { walk = 1, }", "end with a comma"),
        ('items = ["mace" "maul"]', "a comma or a closing bracket"),
        ("health: 3", "key = value"),
        ("[define.creatures.bog witch]", "hyphens"),
        (r'text = "maps\keep"', "backslash"),
        ('extends = "bat"', "given twice"),
        ("strength = 4", "attributes = { strength = … }"),
        ("fly = 4", "speed = { fly = … }"),
        ("speed = 4", "{ walk = … }"),
        ('items = "mace"', "[square brackets]"),
        ("hp = 4", "did you mean 'health'"),
        ("alignment = 4", "half_from, health, immune_to"),
    ],
)
def test_a_common_slip_is_told_its_remedy(line, remedy, tmp_path):
    (path := tmp_path / "a.toml").write_text(
        f'[define.creatures.a]\nextends = "wolf"\n{line}\n', "utf-8"
    )
    with pytest.raises(ContentError) as refusal:
        check_file(str(path))
    (fault,) = refusal.value.args
    assert fault.line == 3
    assert remedy in fault.reason


def test_all_that_ships_is_sound():
    examples = sorted((ROOT / "examples/content").glob("*.toml"))
    files = [
        *scenario_names(),
        *examples,
        *(ROOT / "assets/rulesets").glob("*.toml"),
        "cave:seed=7",
    ]
    kinds = {check_file(str(file)).kind for file in files}
    assert kinds == {"scenario", "content file", "ruleset", "map"}


@pytest.mark.parametrize(
    ("raw", "meant"),
    [({"extend": "standard"}, "extends"), ({"defin": {"skills": {"x": {}}}}, "define")],
)
def test_a_file_is_known_for_what_it_is_even_if_its_only_key_is_misspelt(raw, meant, tmp_path):
    (fault,) = faults_in(raw, tmp_path / "a.toml")
    assert f"did you mean {meant!r}?" in fault.reason


def test_a_mistake_is_not_repeated_for_the_shipped_entries_that_extend_it(tmp_path):
    scenario = duel(["...."], right="cleric")  # its mace extends the longsword
    scenario["define"]["abilities"] = {"longsword": {"extends": "longsword", "rnage": 2}}
    (fault,) = faults_in(scenario, tmp_path / "a.toml")
    assert fault.place.keys == ("define", "abilities", "longsword", "rnage")


def test_a_map_file_needs_no_creatures_to_be_sound_or_drawn(tmp_path):
    (path := tmp_path / "yard.map").write_text("type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n")
    assert check_file(str(path)) == ("map", ["it has no creatures yet"])
    assert gloam("check", path, "--png", "a.png", cwd=tmp_path).returncode == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_the_map_is_drawn_even_if_its_sides_cannot_meet(tmp_path):
    faults_in(duel(["..#.."]), tmp_path / "a.toml")
    assert gloam("check", "a.toml", "--png", "a.png", cwd=tmp_path).returncode == 2
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_lines_are_found_in_all_the_forms_of_toml():
    text = '''\
a = """ [not] = 'a key' \\""" # nor a comment
""""
"b.c" . 'd' = [ # ]
  1979-05-27 07:32:00, [1.5, 2],
  { e.f = '{', g = [] }, ]
[[h]]
[[h.i]]
[[h]]
[[ h . i ]]
[h.i.j]
k = true
'''
    lines = key_lines(text)
    wanted = {("a",): 1, ("b.c", "d"): 3, ("b.c", "d", 1, 1): 4, ("b.c", "d", 2, "g"): 5}
    wanted |= {("h", 0, "i", 0): 7, ("h", 1): 8, ("h", 1, "i", 0, "j", "k"): 11}
    assert {keys: lines[keys] for keys in wanted} == wanted
    assert len(lines) == len(list(slots(tomllib.loads(text))))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name = "a"\rmap = "."\r', "carriage return"),
        ('name =\xa0"a"\n', "non-breaking space"),
        ('```toml\nname = "a"\n```\n', "take out the ```"),
    ],
)
def test_a_character_that_came_with_pasting_is_named(text, cause):
    with pytest.raises(ContentError, match=cause):
        Encounter.from_toml(text, 0)
