"""Each way to write a sweep, and the fights that it comes to."""

import pytest

from gloam.apps.balance import plan_study
from gloam.apps.balance.sweeps.values import read_values
from gloam.engine import Encounter, GloamError
from gloam.engine.content import read_scenario
from support.arena import ann, bob, scenario_text


def fights(scenario, sweep):
    variants = plan_study(scenario, sweep=sweep).variants
    return [variant.load(1) for variant in variants]


def called(fight, name):
    return [creature for creature in fight.creatures if creature.name.startswith(name)]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        *((text, [2, 3, 4]) for text in ("2..4", "2-4", "2 to 4", "2 ... 4", "2–4", "2, 3,4,")),
        *((text, [10, 30, 50]) for text in ("10..60:20", "10-60 step 20", "10 to 50 by 20")),
        ("1..-1", [1, 0, -1]),
        ("-2,1..2,2", [-2, 1, 2]),
        ("True,false", [True, False]),
        ("2d6-1,goblin-archer", ["2d6-1", "goblin-archer"]),
    ],
)
def test_values_are_read_as_people_write_them(text, values):
    assert read_values(text) == values


@pytest.mark.parametrize("name", ["ghoul", "Ghouls", "household.ghouls", "ghoul.count"])
def test_more_of_a_kind_stand_beside_their_kin_and_move_nobody(name):
    variants = plan_study("sunrise", sweep=f"{name}=0,2,3,8").variants
    none, usual, more, most = (variant.scenario.creatures for variant in variants)
    assert usual == read_scenario("sunrise").creatures
    assert none == tuple(placed for placed in usual if placed.kind != "ghoul")
    assert (most[: len(more)], more[:-1]) == (more, usual)
    kin = [placed.at for placed in usual if placed.kind == "ghoul"]
    added = most[len(usual) :]
    assert [(placed.kind, placed.side) for placed in added] == [("ghoul", "household")] * 6
    assert all(any(abs(p.at[0] - x) <= 1 >= abs(p.at[1] - y) for x, y in kin) for p in added)


def test_newcomers_keep_off_hazards_and_behind_walls(tmp_path):
    cell = {(x, y): "#" for x in range(5) for y in range(3)} | {(1, 1): ".", (2, 1): "^"}
    (path := tmp_path / "cell.toml").write_text(
        scenario_text(ann(), bob(at=(9, 1)), tiles=cell | {(3, 1): "."})
    )
    assert [c.at for c in called(fights(path, "ann=2")[0], "ann")] == [(1, 1), (3, 1)]
    with pytest.raises(GloamError, match="room near ann for only 1 more"):
        fights(path, "ann=3")


def test_a_kind_can_join_a_side_and_a_master_can_be_doubled():
    assert [len(called(f, "Wolf")) for f in fights("crypt", "blue.wolves=0..2")] == [0, 1, 2]
    assert len(called(fights("old-road", "ranger=2")[0], "Ranger")) == 2


def test_health_is_exact_whatever_items_add_and_spares_the_other_side():
    for health, fight in zip((30, 200), fights("duel", "red.duelist.health=30,200"), strict=True):
        red, blue = fight.creatures
        assert (red.health.current, red.health.maximum) == (health, health)
        assert blue.health == Encounter.load("duel").creatures[1].health
        assert (red.name, red.identity.look) == (blue.name, blue.identity.look)


def test_the_health_of_the_wounded_is_what_they_start_with():
    health = called(fights("last-bridge", "minstrel.health=9")[0], "Minstrel")[0].health
    assert (health.starting, health.maximum) == (9, 60)


def knight(fight):
    return fight.creatures[0].profile


@pytest.mark.parametrize(
    ("sweep", "measure", "expected"),
    [
        ("ambient", lambda fight: fight.light_levels()[1, 25], [0, 1, 2, 3, 4, 5]),
        ("Light = dim..Daylight", lambda fight: fight.light_levels()[1, 25], [2, 3, 4]),
        ("ambient=0,5", lambda fight: fight.light_levels()[1, 25], [0, 5]),
        ("red.knight.parry=1,9", lambda fight: knight(fight).resistances.parry, [1, 9]),
        ("red.knight.speed=2,8", lambda fight: knight(fight).speed.walk, [2, 8]),
        ("red.knight.classes.knight=1,3", lambda fight: knight(fight).tier, [1, 3]),
        ("red.knight.kind=bard,ghoul", lambda fight: fight.creatures[0].kind, ["bard", "ghoul"]),
        ("creatures.1.at.2=1,3", lambda fight: fight.creatures[0].at, [(5, 1), (5, 3)]),
        ("creatures.knight.health=7", lambda fight: fight.creatures[4].health.maximum, [7]),
        (
            "abilities.longsword.effects.1.dice=1d4,9",
            lambda fight: knight(fight).abilities[0].effects[0].dice,
            ["1d4", "9"],
        ),
        ("ruleset=precision", lambda fight: fight.view("red").rules.ruleset.name, ["precision"]),
    ],
)
def test_any_value_of_a_scenario_can_be_swept(sweep, measure, expected):
    assert list(map(measure, fights("crypt", sweep))) == expected


def test_a_scenarios_own_content_is_swept_and_otherwise_kept(tmp_path):
    (path := tmp_path / "own.toml").write_text(scenario_text(ann(walk=3), bob()))
    swept = fights(path, "define.creatures.ann.energy=5")[0].creatures[0]
    assert (swept.energy.maximum, swept.profile.speed.walk) == (5, 3)


@pytest.mark.parametrize(
    ("sweep", "words"),
    [
        ("", "needs values"),
        ("=1..2", "say what to sweep"),
        ("red.knight", "needs values"),
        ("knight=1..2", "red.knight or blue.knight"),
        ("red=1..2", "red is a side"),
        ("red.knigth=1..2", "did you mean 'knight'"),
        ("ghouls=1..2", "as in blue.ghouls"),
        ("red.ghoul.health=1..2", "red has no ghoul"),
        ("red.knight=-1", "0 to"),
        ("red.knight=many", "not 'many'"),
        ("red.knight=1..999999999", "limit is 50"),
        ("red.knight=1..5:0", "a step is 1 or more"),
        ("red.knight=1.5..3", "no whole number"),
        ("red.knight.helth=1..2", "did you mean 'health'"),
        ("red.knight.health=0", "health"),
        ("red.knight.side=green", "cannot add a side"),
        ("ambient=dusk", "unknown level 'dusk'"),
        ("ambient=9", "unknown level '9'"),
        ("lights.9.lit=true", "no place in a list of 4"),
        ("name.x=1", "no 'x' inside"),
        ("round_limit=0..3", "round_limit"),
        ("abilities.quake.energy=1..3", "changes nothing"),
        ("ruleset=chess", "chess"),
    ],
)
def test_a_mistake_is_named_before_anything_is_played(sweep, words):
    with pytest.raises(GloamError, match=words):
        plan_study("crypt", sweep=sweep)
