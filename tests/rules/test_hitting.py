import pytest

from gloam.components.events import Damaged
from support.arena import (
    Arena,
    amy,
    ann,
    any_dice,
    ben,
    bob,
    bolt,
    cat,
    damage,
    define,
    item,
    natural,
    stats,
    under,
    weapon,
)

SABRE = weapon("sabre", 10, precision=2, attribute="strength")
MAIL = item("mail", "armor", modifiers=stats(armor_bonus=3, physical_armor=2))
RAGS = item("rags", "armor", modifiers=stats(armor_bonus=1))
BUCKLER = item("buckler", "weapon", modifiers=stats(shield_bonus=1))
PAVISE = item("pavise", "weapon", modifiers=stats(shield_bonus=2))
UNARMORED = [{"stat": "unarmored-bonus", "amount": 1, "attribute": "wisdom"}]
WARD = define("statuses", "test-ward", modifiers=stats(armor_bonus=4))


@pytest.mark.rule("HIT-1", "HIT-2", "HIT-3")
@pytest.mark.parametrize(("ruleset", "margin"), [("standard", 5), ("precision", 0)])
@pytest.mark.parametrize(
    ("against", "value"), [("parry", 4), ("warding", 5), ("constitution", 6), ("evasion", 7)]
)
def test_meeting_the_named_resistance_hits(ruleset, margin, against, value):
    cast = ann(bolt("zap", damage(3), against=against))
    target = bob(parry=4, warding=5, constitution=6, evasion=7)
    for roll, lost in ((value + margin, [3]), (value + margin - 1, [])):
        fight = Arena(cast, target, ruleset=ruleset)
        assert fight.use("zap", "bob", when=natural(roll)).damage == lost


@pytest.mark.rule("HIT-2")
@pytest.mark.parametrize(("tier", "bonus"), [(1, 3), (2, 4), (3, 4), (4, 5)])
def test_precision_adds_half_the_tier_the_weapon_and_modifiers_but_no_attribute(tier, bonus):
    hero = ann(SABRE, tier=tier, strength=4, modifiers=stats(precision=1))
    for roll, lost in ((9 - bonus, [10]), (8 - bonus, [])):
        fight = Arena(hero, bob(parry=9), ruleset="precision")
        assert fight.use("sabre", "bob", when=natural(roll)).damage == lost


@pytest.mark.rule("HIT-2")
def test_a_d10_has_no_sure_hit_or_miss():
    fight = Arena(ann(), bob(parry=11), ruleset="precision")
    assert fight.use("sword", "bob", when=natural(10)).misses == ["roll"]
    fight = Arena(ann(), bob(parry=1), ruleset="precision")
    assert fight.use("sword", "bob", when=natural(1)).damage == [10]


@pytest.mark.rule("HIT-3")
@pytest.mark.parametrize(("roll", "lost"), [(6, [10]), (5, [])])
def test_standard_adds_the_key_attribute_and_rolls_against_armor_class(roll, lost):
    hero = ann(SABRE, tier=3, strength=4, dexterity=9, modifiers=stats(precision=1))
    fight = Arena(hero, bob(parry=7, items=[RAGS, BUCKLER])).use("sabre", "bob", when=natural(roll))
    assert (fight.bonus, fight.needed, fight.damage) == (8, 14, lost)


@pytest.mark.rule("HIT-3")
def test_a_natural_twenty_hits_and_is_critical():
    fight = Arena(ann(), bob(parry=90)).use("sword", "bob", when=natural(20))
    assert [blow.critical for blow in fight.events(Damaged)] == [True]
    fight = Arena(ann(), bob()).use("sword", "bob", when=natural(19))
    assert [blow.critical for blow in fight.events(Damaged)] == [False]


@pytest.mark.rule("HIT-3")
def test_a_natural_one_misses():
    assert Arena(ann(), bob()).use("sword", "bob", when=natural(1)).misses == ["roll"]


@pytest.mark.rule("HIT-3")
def test_an_ability_makes_one_roll_for_all_its_targets():
    storm = bolt("storm", damage(5), target="all-enemies")
    fight = Arena(ann(storm), bob(warding=5), ben(warding=6))
    fight.use("storm", when=natural(10))
    assert (fight.health("bob"), fight.health("ben")) == (45, 50)


@pytest.mark.rule("HIT-4")
def test_two_action_has_no_hit_roll():
    fight = Arena(ann(), bob(parry=90), ruleset="two-action").use("sword", "bob", when=any_dice)
    assert (fight.rolls("hit"), fight.damage) == ([], [10])


@pytest.mark.rule("HIT-4")
@under()
def test_a_miss_chance_applies_in_every_ruleset(ruleset):
    fight = Arena(ann(), bob(modifiers=stats(miss_chance=100)), ruleset=ruleset)
    fight.use("sword", "bob", when=natural(20) if ruleset == "standard" else any_dice)
    assert (fight.misses, fight.damage) == (["concealment"], [])


@pytest.mark.rule("HIT-4", "CND-1")
@under()
def test_the_blind_miss_in_every_ruleset_whatever_the_dice(ruleset):
    cast = ann(statuses={"blind": 3}), amy(), bob()
    for seed in range(40 if ruleset == "standard" else 3):
        fight = Arena(*cast, ruleset=ruleset, seed=seed).use("sword", "bob", when=any_dice)
        assert (fight.misses, fight.damage) == (["blind"], [])


@pytest.mark.rule("HIT-4")
def test_only_the_largest_miss_chance_is_rolled():
    fight = Arena(ann(), bob(modifiers=stats(miss_chance=30)), ambient="dim").use("sword", "bob")
    assert (len(fight.rolls("miss chance")), fight.miss_chance) == (1, 30)


@pytest.mark.rule("HIT-5")
@pytest.mark.parametrize(
    ("keys", "armor_class"),
    [
        ({}, 11),
        ({"items": [MAIL]}, 14),
        ({"items": [MAIL, BUCKLER]}, 15),
        ({"items": [BUCKLER, PAVISE]}, 13),
        ({"items": [MAIL], "statuses": {WARD: 3}}, 15),
        ({"items": [MAIL], "modifiers": stats(armor_bonus=2)}, 14),
        ({"modifiers": [{"stat": "armor-bonus", "attribute": "spirit"}], "spirit": 2}, 13),
        ({"modifiers": UNARMORED, "wisdom": 4}, 16),
        ({"modifiers": UNARMORED, "wisdom": 4, "items": [PAVISE]}, 18),
        ({"modifiers": UNARMORED, "wisdom": 4, "items": [RAGS]}, 12),
        ({"modifiers": UNARMORED, "wisdom": 4, "statuses": {WARD: 3}}, 16),
    ],
)
def test_armor_class(keys, armor_class):
    assert Arena(ann(), bob(parry=6, **keys)).use("sword", "bob").needed == armor_class


@pytest.mark.rule("HIT-5")
def test_armor_class_and_armor_are_separate_numbers():
    fight = Arena(ann(bolt("zap", damage(1))), bob(parry=6, warding=6, items=[MAIL, BUCKLER]))
    assert fight.use("sword", "bob", when=natural(15)).damage == [8]
    assert fight.use("zap", "bob").needed == 11


@pytest.mark.rule("HIT-5")
def test_in_precision_only_a_shield_adds_to_parry():
    fight = Arena(ann(), bob(parry=6, items=[MAIL, BUCKLER, PAVISE]), ruleset="precision")
    assert fight.use("sword", "bob").needed == 8


@pytest.mark.rule("HIT-6")
@under("standard", "precision")
@pytest.mark.parametrize(
    ("name", "ally", "bonus"),
    [
        ("sword", {"at": (3, 2)}, 1),
        ("sword", {"at": (4, 1)}, 0),
        ("sword", {"at": (3, 2), "armed": False}, 0),
        ("bow", {"at": (3, 2)}, 0),
    ],
)
def test_two_adjacent_melee_foes_give_one_to_melee(ruleset, name, ally, bonus):
    assert Arena(ann(), amy(**ally), bob(), ruleset=ruleset).use(name, "bob").bonus == bonus


@pytest.mark.rule("HIT-6")
def test_three_foes_give_no_more_than_two():
    fight = Arena(ann(), amy(at=(3, 1)), cat(at=(2, 2)), bob())
    assert fight.use("sword", "bob").bonus == 1


@pytest.mark.rule("HIT-6")
@under("standard", "precision")
@pytest.mark.parametrize(
    ("tiles", "ally", "bonus"),
    [
        ({}, (1, 6), 0),
        ({(6, 1): "o"}, (1, 6), -2),
        ({(6, 2): "o"}, (4, 2), 0),
        ({}, (4, 1), -2),
        ({(6, 1): "o", (5, 1): "x"}, (4, 1), -2),
    ],
)
def test_cover_gives_minus_two_to_projectiles_and_does_not_stack(ruleset, tiles, ally, bonus):
    zap = bolt("zap", damage(1))
    fight = Arena(ann(zap), amy(at=ally), bob(at=(7, 1)), ruleset=ruleset, tiles=tiles)
    assert fight.use("bow", "bob").bonus == bonus
    assert fight.use("zap", "bob").bonus == 0


@pytest.mark.rule("HIT-6")
@under()
def test_total_cover_forbids_targeting(ruleset):
    fight = Arena(ann(), amy(at=(7, 6)), bob(at=(7, 1)), ruleset=ruleset, tiles={(5, 1): "#"})
    assert (fight.sees("red", "bob"), fight.can("bow", "bob")) == (True, False)
    assert fight.end_turn().can("bow", "bob")


@pytest.mark.rule("HIT-6")
def test_a_shooter_leans_over_its_own_cover():
    fight = Arena(ann(), bob(at=(7, 1)), tiles={(2, 1): "o"})
    assert fight.use("bow", "bob").bonus == 0
    assert fight.end_turn().use("bow", "ann").bonus == -2


@pytest.mark.rule("HIT-6")
def test_a_creature_that_the_attackers_side_does_not_see_gives_no_cover():
    cast = ann(), bob(at=(20, 1), light="lamp"), ben(at=(6, 1))
    assert Arena(*cast, ambient="darkness").use("bow", "bob").bonus == 0
    assert Arena(*cast).use("bow", "bob").bonus == -2


@pytest.mark.rule("HIT-7")
@under("standard", "precision")
@pytest.mark.parametrize(("flag", "keep"), [("advantage", max), ("disadvantage", min)])
def test_advantage_and_disadvantage_roll_twice(ruleset, flag, keep):
    pairs = set()
    for seed in range(12):
        fight = Arena(ann(flags=[flag]), bob(parry=6), ruleset=ruleset, seed=seed)
        first, second = fight.use("sword", "bob").roll().dice
        assert bool(fight.damage) == (keep(first, second) >= fight.needed)
        assert fight.roll().kept == keep(first, second)
        pairs.add((first > second) - (first < second))
    assert pairs >= {-1, 1}


@pytest.mark.rule("HIT-7")
def test_advantage_and_disadvantage_cancel():
    fight = Arena(ann(flags=["advantage", "disadvantage"]), bob()).use("sword", "bob")
    assert fight.roll().dice == (fight.roll().kept,)
