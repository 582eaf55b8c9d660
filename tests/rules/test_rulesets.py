"""The table of the three rulesets, and a user's own mix of their policies."""

import pytest

from gloam.engine import ContentError, Encounter
from support.arena import (
    SLAY,
    Arena,
    amy,
    ann,
    ben,
    bob,
    bolt,
    damage,
    natural,
    scenario_text,
    stats,
    weapon,
)


@pytest.mark.parametrize(
    ("ruleset", "first"), [("standard", "ann"), ("two-action", "ann"), ("precision", "bob")]
)
def test_turn_order(ruleset, first):
    assert Arena(ann(walk=5), bob(walk=6), ruleset=ruleset).actor == first


@pytest.mark.parametrize(
    ("ruleset", "count"), [("standard", 3), ("two-action", 2), ("precision", 1)]
)
def test_what_a_turn_holds(ruleset, count):
    fight = Arena(ann(weapon("cleave", 10, tags="advanced weapon")), bob(), ruleset=ruleset)
    for name in ("cleave", "sword", "sword", "sword"):
        if fight.can(name, "bob"):
            fight.use(name, "bob")
    assert fight.health("bob") == 50 - 10 * count


@pytest.mark.parametrize(
    ("ruleset", "dice"), [("standard", [20]), ("two-action", []), ("precision", [10])]
)
def test_the_die_to_hit(ruleset, dice):
    fight = Arena(ann(), bob(), ruleset=ruleset).use("sword", "bob")
    assert [roll.sides for roll in fight.rolls("hit")] == dice


@pytest.mark.parametrize(
    ("ruleset", "lost"), [("standard", 6), ("two-action", 10), ("precision", 6)]
)
def test_what_armor_stops(ruleset, lost):
    rock = bolt("rock", damage(10))
    fight = Arena(ann(rock), bob(modifiers=stats(physical_armor=4)), ruleset=ruleset)
    assert fight.use("rock", "bob").damage == [lost]
    assert fight.use("sword", "bob").damage == [6]


@pytest.mark.parametrize(
    ("ruleset", "saves"), [("standard", 1), ("two-action", 0), ("precision", 1)]
)
def test_at_zero_health(ruleset, saves):
    fight = Arena(ann(SLAY), bob(), ben(), ruleset=ruleset).use("slay", "bob").to_round(2)
    assert len(fight.rolls("death save")) == saves


def test_standard_is_the_default():
    fight = Encounter.from_toml(scenario_text(ann(), bob()), seed=1, record=True)
    assert fight.replay.header.ruleset == "standard"


@pytest.mark.parametrize(
    ("ruleset", "cell"),
    [("standard", "5 feet"), ("two-action", "5 feet"), ("precision", "1 metre")],
)
def test_how_a_cell_is_shown(ruleset, cell):
    assert Arena(ann(), bob(), ruleset=ruleset).view().rules.ruleset.cell == cell


@pytest.fixture
def house_rules(tmp_path):
    def write(text):
        (path := tmp_path / "house.toml").write_text(text)
        return path

    return write


@pytest.mark.rule("ACT-6", "HIT-3")
def test_two_actions_with_d20_rolls(house_rules):
    mix = house_rules('extends = "two-action"\nto_hit = "d20"')
    fight = Arena(ann(), bob(parry=6), ruleset=mix)
    assert fight.use("sword", "bob", when=natural(10)).misses == ["roll"]
    assert "defend" in fight.offered("bob")
    assert fight.use("sword", "bob", when=natural(11)).damage == [10]
    assert not fight.can("sword", "bob")


def test_a_ruleset_written_from_nothing(house_rules):
    mix = house_rules("""
        order = "speed"
        turn = "slots"
        to_hit = "no-roll"
        armor_stops = "own-kind"
        at_zero = "out"
        hiding = "skill"
        diagonals = "equal"
        potency_adds_damage = true
        cell = "2 yards"
        abilities = []
    """)
    fight = Arena(ann(walk=5, wounded_to=24), amy(walk=5), bob(potency=2), ruleset=mix)
    assert fight.use("sword", "ann").use("sword", "ann").damage == [12]
    assert not fight.rolls("hit")
    assert not fight.to_round(3).rolls("death save")
    assert fight.state("ann") == "unconscious"


@pytest.mark.rule("MOV-1")
@pytest.mark.parametrize(("speed", "diagonals"), [(1, 1), (2, 1), (3, 2), (4, 3), (5, 3), (6, 4)])
def test_alternating_diagonals_count_one_and_two(house_rules, speed, diagonals):
    mix = house_rules('extends = "standard"\ndiagonals = "alternating"')
    fight = Arena(ann(walk=speed), ben(), ruleset=mix)
    assert fight.can_move((1 + diagonals, 1 + diagonals))
    assert not fight.can_move((2 + diagonals, 2 + diagonals))
    assert fight.stride() == speed


@pytest.mark.rule("MOV-1")
def test_alternating_diagonals_carry_over_between_steps(house_rules):
    mix = house_rules('extends = "standard"\ndiagonals = "alternating"')
    fight = Arena(ann(), ben(), ruleset=mix)
    assert fight.move((2, 2)).stride() == 5
    assert fight.move((3, 3)).stride() == 3


@pytest.mark.rule("MOV-1")
def test_alternating_diagonals_count_for_range(house_rules):
    mix = house_rules('extends = "standard"\ndiagonals = "alternating"')
    dart = bolt("dart", damage(1), range=4)
    fight = Arena(ann(dart, at=(5, 1)), bob(at=(8, 4)), ben(at=(1, 5)), ruleset=mix)
    assert fight.can("dart", "bob")
    assert not fight.can("dart", "ben")


def test_an_unknown_policy_is_refused(house_rules):
    with pytest.raises(ContentError, match=r"house\.toml:2: to_hit: .*'d12'"):
        Arena(ann(), bob(), ruleset=house_rules('extends = "standard"\nto_hit = "d12"'))
