"""A user's own content, in files beside a scenario or inside it."""

import shutil
import tomllib
import unicodedata
from copy import deepcopy

import pytest
from msgspec import json
from msgspec.structs import replace

from gloam.agents import make_agents
from gloam.components.content.scenario import Scenario
from gloam.engine import ContentError, Encounter, Use
from gloam.engine.content import SECTIONS, load_ruleset, read_scenario
from gloam.engine.content.library import shipped_entries
from support.helpers import GUARD_ROOM, ROOT, python

EXAMPLES = ROOT / "examples/content"
GAS = Use("marsh-gas", (1, 2))


@pytest.fixture
def marsh(tmp_path):
    """A copy of the examples, in a folder with an awkward name."""
    return shutil.copytree(EXAMPLES, tmp_path / "marais é 沼") / "marsh.toml"


def rewrite(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def played(fight, decisions=1000):
    agents = make_agents(dict.fromkeys(fight.sides, "greedy"), 1)
    while not fight.is_over and fight.decisions < decisions:
        view = fight.view(fight.side_to_act)
        fight.apply(agents[view.side].choose(view))
    return fight


def test_the_example_creature_has_its_changes_its_item_and_what_it_inherits():
    witch = Encounter.load(EXAMPLES / "marsh.toml", 1).creatures[2]
    assert (witch.health.maximum, witch.identity.look) == (60, "druid")
    assert (witch.profile.speed.walk, witch.profile.speed.swim) == (6, 4)
    assert "stealthy" in witch.flags
    assert [(b.source, b.amount) for b in witch.profile.bonuses if b.stat == "evasion"] == [
        ("eelskin-cloak", 2)
    ]


def test_the_example_ability_status_and_ruleset_take_effect():
    scenario = read_scenario(EXAMPLES / "marsh.toml")
    knight, _, witch, _ = scenario.creatures
    close = replace(scenario, ambient="normal", creatures=(knight, replace(witch, at=(4, 2))))
    for seed in range(20):
        fight = Encounter.load(close, seed, "grim")
        while fight.round < 3:
            actions = fight.view(fight.side_to_act).legal_actions
            fight.apply(GAS if GAS in actions else actions[0])
            victim = fight.creatures[0]
            if "silenced" in victim.flags:
                assert victim.health.current < victim.health.maximum
                assert fight.view("marsh").rules.ruleset.at_zero == "out"
                return
    pytest.fail("the gas never choked anyone")


def test_a_record_holds_all_that_its_files_did(marsh):
    scenario, digest = read_scenario(marsh), Encounter.load(marsh, 1, "grim").digest()
    assert json.encode(scenario) == json.encode(read_scenario(EXAMPLES / "marsh.toml"))
    shutil.rmtree(marsh.parent)
    for copy in json.decode(json.encode(scenario), type=Scenario), deepcopy(scenario):
        assert Encounter.load(copy, 1, "grim").digest() == digest
    assert Encounter.load(scenario, 1, load_ruleset(EXAMPLES / "grim.toml")).digest() == digest


def test_a_replay_and_a_save_need_none_of_the_files(marsh, tmp_path):
    fight = played(Encounter.load(marsh, 3, "grim", record=True), decisions=15)
    fight.save(tmp_path / "half.gloam")
    played(fight).save(tmp_path / "whole.gloam")
    shutil.rmtree(marsh.parent)
    code = """
from gloam.engine import Encounter, Replay, first_difference
from gloam.apps.cli.telling import story
replay = Replay.read("whole.gloam")
print(first_difference(replay), any("Marsh witch" in line for line in story(replay, "marsh")))
fight = Encounter.resume("half.gloam")
print(fight.digest())
while not fight.is_over:
    fight.apply(fight.view(fight.side_to_act).legal_actions[0])
"""
    run = python("-c", code, cwd=tmp_path)
    half = played(Encounter.load(EXAMPLES / "marsh.toml", 3, "grim"), decisions=15)
    assert run.stdout.split() == ["None", "True", half.digest()], run.stderr


HABITS = {
    "a byte-order mark": lambda text: "\ufeff" + text,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "indented, with trailing spaces": lambda text: text.replace("\n", "  \n\t  "),
    "blank lines around the map": lambda text: text.replace('"""\n', '"""\n\n \n').replace(
        '.\n"""', '.\n\n"""'
    ),
    "capitals": lambda text: text.replace("marsh-witch", "Marsh_Witch").replace("druid", "DRUID"),
    "spaces for hyphens": lambda text: text.replace('"marsh-gas"', '"Marsh Gas"'),
    "spaced dice": lambda text: text.replace("2d6+3", " 2D6 + 3"),
    "accents typed apart": lambda text: unicodedata.normalize("NFD", text),
    "a Windows path": lambda text: text.replace('"items.toml"', "'.\\items.toml'"),
    "one include with no list": lambda text: text.replace('["statuses.toml"]', '"statuses.toml"'),
}


@pytest.mark.parametrize("habit", HABITS)
def test_files_as_people_save_them_play_the_same(habit, marsh, monkeypatch):
    rewrite(marsh.with_name("abilities.toml"), "2d6", "2d6+3")
    rewrite(marsh, 'side = "marsh"', 'side = "marécage 沼"')
    clean = played(Encounter.load(marsh, 1, "grim"), decisions=10).digest()
    before = {path: path.read_text("utf-8") for path in marsh.parent.iterdir()}
    assert any(HABITS[habit](text) != text for text in before.values())
    for path, text in before.items():
        path.write_bytes(HABITS[habit](text).encode())
    monkeypatch.chdir(marsh.parent.parent)
    elsewhere = marsh.relative_to(marsh.parent.parent)
    assert played(Encounter.load(elsewhere, 1, "grim"), decisions=10).digest() == clean


def test_an_edit_to_an_included_file_is_seen(marsh):
    assert Encounter.load(marsh).creatures[2].health.maximum == 60
    rewrite(marsh.with_name("creatures.toml"), "60", "61")
    assert Encounter.load(marsh).creatures[2].health.maximum == 61


def test_a_file_that_two_others_include_is_read_once(marsh):
    rewrite(marsh, '"grim.toml"', '"grim.toml", "statuses.toml"')
    assert list(read_scenario(marsh).define["statuses"]) == ["choking"]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("statuses", "silenced", "silent", r"statuses.toml:6: define.statuses.choking.flags\[#1\]"),
        ("abilities", '"choking"', '"chokin"', r"abilities.toml:15: .*did you mean 'choking'\?$"),
        ("grim", "at_zero", "atzero", r"grim.toml:5: atzero: .*did you mean 'at_zero'\?$"),
        ("marsh", "creatures.toml", "creature.toml", r"marsh.toml:5: .*'creatures.toml'\?$"),
        ("statuses", "# A", 'include = "creatures.toml" #', r"statuses.toml:1: .*in a circle"),
        ("items", "# An", 'include = "marsh.toml" #', r"items.toml:1: .*in a circle"),
        ("items", "items.eelskin-cloak", "statuses.choking]\n[define.items.eelskin-cloak", "twice"),
        ("items", "slot =", "slot", r"items.toml:5: not valid TOML[^;]*$"),
    ],
)
def test_a_mistake_is_blamed_on_the_file_that_has_it(marsh, file, old, new, message):
    rewrite(marsh.with_name(f"{file}.toml"), old, new)
    with pytest.raises(ContentError, match=message) as caught:
        Encounter.load(marsh, 1, "grim")
    assert str(deepcopy(caught.value)) == str(caught.value)  # as when a worker sends it back


def test_a_scenario_can_change_the_ruleset_that_is_used_by_default():
    text = GUARD_ROOM + '\n[define.rulesets.standard]\nextends = "standard"\nto_hit = "d10"'
    ruleset = Encounter.from_toml(text).view("red").rules.ruleset
    assert (ruleset.to_hit, ruleset.turn) == ("d10", "slots")
    assert load_ruleset("standard").to_hit == "d20"


def test_a_rulesets_file_may_name_an_ability_of_the_scenario(marsh, tmp_path):
    (rules := tmp_path / "gassy.toml").write_text('extends = "standard"\nabilities = ["marsh-gas"]')
    assert (
        Encounter.load(marsh, 1, rules).view("marsh").rules.book.abilities[-1].name == "marsh-gas"
    )
    with pytest.raises(ContentError, match=r"gassy.toml:2: abilities\[#1\]: unknown ability"):
        Encounter.load("duel", 1, rules)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"round_limit": 0}, "round_limit: expected a whole number of at least 1"),
        ({"format": 2}, "reads format 1, not 2"),
        ({"define": {"creatures": {"x": {"health": float("nan")}}}}, "x.health: nan"),
        ({"define": {"creatures": {"x": {"health": 10**30}}}}, "too large"),
        ({"define": {"creatures": {"x": {"health": object()}}}}, "what JSON cannot"),
    ],
)
def test_a_record_that_a_program_made_is_checked_too(changes, message):
    with pytest.raises(ContentError, match=f"^Mine: .*{message}"):
        Encounter.load(replace(read_scenario("duel"), name="Mine", **changes))


def test_shipped_entries_that_are_parsed_singly_are_what_their_files_say():
    for section, kind in SECTIONS.items():
        whole = {}
        for path in (ROOT / "assets" / section).glob("*.toml"):
            table = tomllib.loads(path.read_text("utf-8"))
            whole |= {path.stem: table} if section == "rulesets" else table
        assert {name: entry.raw for name, entry in shipped_entries(kind).items()} == whole
