"""Health and damage."""

import pytest

from gloam.components.events import Damaged
from support.arena import (
    MEND,
    SLAY,
    Arena,
    ann,
    ben,
    bob,
    bolt,
    damage,
    define,
    inflict,
    item,
    natural,
    spell,
    stats,
    total,
    under,
    weapon,
)

WARRIOR = define("classes", "warrior", tiers=[{}, {}, {}])
SCHOLAR = define("classes", "scholar", tiers=[{}, {}])
TOUGH = define("skills", "tough", modifiers=stats(health=7))
ARMORED = stats(physical_armor=3, magical_armor=4)


def fire(amount):
    return weapon("brand", amount, blow={"element": "fire"})


def saved(fight):
    return fight.state("bob") == "unconscious"


@pytest.mark.rule("DMG-1")
@pytest.mark.parametrize(
    ("keys", "health"),
    [
        ({}, 50),
        ({"classes": {WARRIOR: 1}}, 50),
        ({"classes": {WARRIOR: 2}}, 60),
        ({"classes": {WARRIOR: 1, SCHOLAR: 1}}, 60),
        ({"classes": {WARRIOR: 3, SCHOLAR: 2}}, 90),
        ({"classes": {WARRIOR: 2}, "skills": {TOUGH: 1}}, 67),
        ({"health": 12, "tier": 3}, 12),
    ],
)
def test_health(keys, health):
    assert Arena(ann(**keys), bob()).health("ann") == health


@pytest.mark.rule("DMG-2")
@under()
def test_attack_damage_takes_every_bonus_and_flat_damage_none(ruleset):
    rings = [item(name, "ring", modifiers=stats(damage=2)) for name in ("left", "right")]
    fight = Arena(ann(bolt("rock", damage(10)), items=rings), bob(), ruleset=ruleset)
    assert fight.use("sword", "bob").damage == [14]
    assert fight.use("rock", "bob").damage == [10]


@pytest.mark.rule("DMG-2")
@pytest.mark.parametrize(
    ("ruleset", "lost"), [("standard", 10), ("two-action", 10), ("precision", 13)]
)
def test_potency_adds_to_damage_in_precision_but_never_to_a_status(ruleset, lost):
    rock = bolt("rock", damage(10), inflict("poison"))
    fight = Arena(ann(rock, potency=3), bob(potency=5), ruleset=ruleset)
    assert fight.use("sword", "bob").damage == [lost]
    assert fight.use("rock", "bob").damage == [lost]
    assert fight.end_turn().damage == [3]


@pytest.mark.rule("DMG-3")
@under()
@pytest.mark.parametrize(
    ("armor", "penetration", "lost"),
    [(0, 0, 10), (0, 4, 10), (5, 0, 5), (5, 2, 7), (5, 9, 10), (15, 1, 0)],
)
def test_net_armor_comes_off_the_damage(ruleset, armor, penetration, lost):
    pick = weapon("pick", 10, blow={"penetration": penetration})
    fight = Arena(ann(pick), bob(modifiers=stats(physical_armor=armor)), ruleset=ruleset)
    assert fight.use("pick", "bob").health("bob") == 50 - lost


@pytest.mark.rule("DMG-4")
@under()
@pytest.mark.parametrize(
    ("kind_", "attack", "in_two_action", "elsewhere"),
    [
        ("physical", True, 7, 7),
        ("physical", False, 10, 7),
        ("magical", True, 10, 6),
        ("magical", False, 10, 6),
        ("armor-ignoring", True, 10, 10),
    ],
)
def test_which_armor_stops_what(ruleset, kind_, attack, in_two_action, elsewhere):
    hit = bolt("hit", damage(10, kind_, attack=attack))
    fight = Arena(ann(hit), bob(modifiers=ARMORED), ruleset=ruleset).use("hit", "bob")
    assert fight.damage == [in_two_action if ruleset == "two-action" else elsewhere]


@pytest.mark.rule("DMG-4")
@under()
def test_armor_ignoring_damage_passes_temporary_armor(ruleset):
    wards = [inflict(f"temporary-{which}-armor", 3, amount=9) for which in ("physical", "magical")]
    hero = ann(spell("wards", *wards), bolt("pierce", damage(10, "armor-ignoring")))
    fight = Arena(hero, bob(), ruleset=ruleset).use("wards", "bob").use("pierce", "bob")
    assert (fight.damage, [s.amount for s in fight.statuses("bob").values()]) == ([10], [9, 9])


@pytest.mark.rule("DMG-5")
@under()
@pytest.mark.parametrize(
    ("amount", "keys", "lost"),
    [
        (12, {}, 12),
        (12, {"weak_to": ["cold"], "resistant_to": ["acid"]}, 12),
        (12, {"weak_to": ["fire"]}, 22),
        (12, {"resistant_to": ["fire"]}, 2),
        (6, {"resistant_to": ["fire"]}, 0),
        (12, {"weak_to": ["fire"], "modifiers": stats(physical_armor=40)}, 10),
        (12, {"weak_to": ["fire"], "statuses": {"protected": 3}}, 16),
        (24, {"resistant_to": ["fire"], "statuses": {"protected": 3}}, 2),
    ],
)
def test_weakness_and_resistance(ruleset, amount, keys, lost):
    fight = Arena(ann(fire(amount)), bob(**keys), ruleset=ruleset)
    assert fight.use("brand", "bob").health("bob") == 50 - lost


@pytest.mark.rule("DMG-5")
@under()
def test_a_miss_or_a_defence_leaves_no_damage_from_a_weakness(ruleset):
    fight = Arena(ann(fire(5)), bob(weak_to=["fire"], parry=90), ruleset=ruleset)
    assert fight.use("brand", "bob", taking=["defend"]).health("bob") == 50


@pytest.mark.rule("DMG-6")
@under()
def test_the_order_of_damage(ruleset):
    layers = (
        inflict("temporary-physical-armor", 3, amount=6),
        inflict("temporary-health", 3, amount=3),
    )
    hero = ann(fire(20), spell("layers", *layers), modifiers=stats(damage=2))
    statuses = {"exposed": 3, "protected": 3}
    victim = bob(modifiers=stats(physical_armor=4), weak_to=["fire"], statuses=statuses)
    fight = Arena(hero, victim, ruleset=ruleset).use("layers", "bob").use("brand", "bob")
    [blow] = fight.events(Damaged)
    assert [amount for _, amount in blow.steps] == [20, 2, 3, -6, -4, -8, 10, -3]
    assert fight.health("bob") == 36


@pytest.mark.rule("DMG-7")
@under()
def test_at_zero_a_creature_is_out_of_the_fight(ruleset):
    blast = bolt("blast", damage(5), inflict("poison"), target="all-enemies")
    victim = bob(wounded_to=4, tier=18, statuses={"bleeding": 5, "quickened": 5})
    fight = Arena(ann(blast, walk=20), victim, ben(), ruleset=ruleset).use("sword", "bob")
    assert (fight.health("bob"), fight.state("bob"), fight.statuses("bob")) == (
        0,
        "unconscious",
        {},
    )
    assert (fight.use("blast").damage, fight.statuses("bob")) == ([5], {})
    assert fight.to_round(2).turns == ["ben", "ann"]


@pytest.mark.rule("DMG-7")
@pytest.mark.parametrize(
    ("ruleset", "health"), [("standard", 5), ("two-action", 0), ("precision", 5)]
)
def test_healing_wakes_except_in_two_action(ruleset, health):
    fight = Arena(ann(SLAY, MEND), bob(), ben(), ruleset=ruleset).use("slay", "bob")
    assert fight.use("mend", "bob").health("bob") == health
    assert fight.end_turn().actor == ("bob" if health else "ben")


@pytest.mark.rule("DMG-7")
def test_healing_stops_at_full_health():
    assert Arena(ann(MEND, wounded_to=48), bob()).use("mend", "ann").health("ann") == 50


@pytest.mark.rule("DMG-8")
@under("standard", "precision")
@pytest.mark.parametrize(
    ("tier", "roll", "state"),
    [(1, 3, "unconscious"), (1, 2, "dead"), (3, 2, "unconscious"), (3, 1, "dead")],
)
def test_the_first_death_save_is_a_d10_and_half_the_tier_against_three(ruleset, tier, roll, state):
    fight = Arena(ann(SLAY), bob(tier=tier), ben(), ruleset=ruleset).use("slay", "bob")
    fight.to_round(2, when=natural(roll, "death save"))
    assert (fight.roll("death save").sides, fight.state("bob")) == (10, state)


@pytest.mark.rule("DMG-8")
def test_four_ever_harder_saves_make_it_stable():
    fight = Arena(ann(SLAY), bob(tier=4), ben()).use("slay", "bob").to_round(9, when=saved)
    assert [total(roll.needed) for roll in fight.rolls("death save")] == [3, 5, 7, 9]


@pytest.mark.rule("DMG-8")
def test_the_count_of_saves_does_not_reset():
    fight = Arena(ann(SLAY, MEND), bob(), ben()).use("slay", "bob").to_round(2, when=saved)
    fight.use("mend", "bob").use("slay", "bob").to_round(3, when=natural(4, "death save"))
    assert fight.state("bob") == "dead"


@pytest.mark.rule("DMG-8")
def test_the_dead_cannot_be_healed():
    fight = Arena(ann(SLAY, MEND), bob(), ben()).use("slay", "bob")
    fight.to_round(2, when=natural(1, "death save"))
    assert (fight.use("mend", "bob").state("bob"), fight.health("bob")) == ("dead", 0)


@pytest.mark.rule("DMG-8")
def test_in_two_action_nobody_dies():
    fight = Arena(ann(SLAY), bob(), ben(), ruleset="two-action").use("slay", "bob").to_round(9)
    assert (fight.state("bob"), fight.rolls("death save")) == ("unconscious", [])


@pytest.mark.rule("DMG-8")
def test_the_dead_leave_their_cell_and_their_light():
    fight = Arena(ann(SLAY), bob(light="torch"), ben()).use("slay", "bob")
    fight.to_round(2, when=natural(1, "death save"))
    assert fight.move((2, 1)).use("take-light", (2, 1))["ann"].light.kind == "torch"


@pytest.mark.rule("DMG-9", "LCK-1")
def test_a_new_encounter_restores_health_energy_and_luck():
    cast = ann(bolt("zap", damage(9), energy=2), energy=5, luck=2), bob()
    for _ in range(2):
        fight = Arena(*cast)
        for pools in ((50, 5, 2), (41, 3, 1)):
            hero = fight["ann"]
            assert (fight.health("bob"), hero.energy.current, hero.luck.points) == pools
            if fight.can("zap", "bob"):
                fight.use("zap", "bob", taking=["luck"])


@pytest.mark.rule("DMG-9")
def test_a_scenario_can_start_a_creature_wounded():
    health = Arena(ann(wounded_to=20), bob())["ann"].health
    assert (health.current, health.maximum) == (20, 50)
