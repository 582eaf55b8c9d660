import pytest

from gloam.components.content.abilities import Ability
from gloam.components.events import Damaged
from gloam.components.steps import Boosted
from gloam.systems.rules.luck import boosts_on_reroll
from support.arena import (
    SLAY,
    Arena,
    ability,
    amy,
    ann,
    ben,
    bob,
    bolt,
    damage,
    define,
    effect,
    gives,
    item,
    kind,
    natural,
    stats,
    table,
    total,
    under,
    weapon,
)

HOLD = ability("hold", "concentration", duration=5)
DARTS = [bolt(f"dart{n}", damage(1)) for n in range(4)]
CHAOS = table(
    "test-chaos",
    {"up_to": 50, "effects": [damage(7)]},
    {"up_to": 100, "effects": [effect("heal", dice="7")]},
)
ROAD = table("test-road", {"up_to": 50, "creatures": [kind("ogre")]}, {"up_to": 100})
AMBLE = {"table": ROAD, "party": "red", "side": "blue", "at": (9, 5)}
HOARD = table("test-hoard", {"up_to": 50}, {"up_to": 100, "items": [item("gem", "slotless")]})


def points(fight, name="ann"):
    return fight[name].luck.points


@pytest.mark.rule("LCK-1")
@pytest.mark.parametrize(("luck", "pool"), [(0, 0), (3, 3), (-2, 2)])
def test_the_pool_is_the_modifier_without_its_sign(luck, pool):
    assert points(Arena(ann(luck=luck), bob(), ruleset="precision")) == pool


@pytest.mark.rule("LCK-1")
def test_a_temporary_change_moves_the_bonus_and_not_the_pool():
    charmed_life = define("statuses", "charmed-life", modifiers=stats(luck=3))
    fight = Arena(ann(gives(charmed_life, 3, name="bless"), luck=1), bob()).use("bless", "ann")
    assert points(fight) == 1
    assert (fight.use("sword", "bob", taking=["luck"]).bonus, points(fight)) == (4, 0)
    assert fight.use("sword", "bob").offered("ann") == set()


@pytest.mark.rule("LCK-2")
def test_a_point_adds_the_modifier_to_a_hit_roll_and_only_one_point():
    fight = Arena(ann(luck=3), bob(parry=8))
    assert (fight.use("sword", "bob", when=natural(10)).damage, points(fight)) == ([], 3)
    fight.use("sword", "bob", taking=["luck", "luck"], when=natural(10))
    assert (fight.bonus, fight.damage, points(fight)) == (3, [10], 2)


@pytest.mark.rule("LCK-2")
def test_the_choice_comes_before_the_roll_is_shown():
    fight = Arena(ann(luck=3), bob())
    fight.use("sword", "bob", taking=["luck"])
    assert [type(event).__name__ for event in fight.events()][:3] == ["Used", "Used", "Rolled"]


@pytest.mark.rule("LCK-2")
@under("standard", "two-action")
def test_luck_on_initiative(ruleset):
    fight = Arena(ann(luck=2), bob(), ruleset=ruleset, ordered=False, taking=["luck"])
    assert fight["ann"].initiative.value == fight.roll("initiative", "ann").kept + 2
    assert points(fight) == 1


@pytest.mark.rule("LCK-2")
@under()
def test_luck_on_a_save(ruleset):
    fight = Arena(ann(HOLD, luck=2), bob(), ruleset=ruleset).use("hold").end_turn()
    fight.use("sword", "ann").end_turn(taking=["luck"], when=natural(8, "concentration"))
    assert (fight["ann"].concentration.ability, points(fight)) == ("hold", 1)


@pytest.mark.rule("LCK-2")
def test_luck_on_a_check():
    fight = Arena(ann(luck=2), ben(), ambient="dim")
    assert fight.use("hide", taking=["luck"], when=natural(8, "stealth")).has("ann", "hidden")


@pytest.mark.rule("LCK-2")
@under("two-action", "precision")
def test_no_luck_on_an_attack_without_a_d20(ruleset):
    assert Arena(ann(luck=2), bob(), ruleset=ruleset).use("sword", "bob").offered("ann") == set()


@pytest.mark.rule("LCK-3")
def test_bad_luck_is_spent_on_the_first_d20_rolls():
    fight = Arena(bob(at=(9, 1)), ann(*DARTS, luck=-3))
    assert fight["ann"].initiative.value == fight.roll("initiative", "ann").kept - 3
    fight.end_turn()
    assert [fight.use(dart.name, "bob").bonus for dart in DARTS] == [-3, -3, 0, 0]
    assert (points(fight), fight.offered("ann")) == (0, set())


@pytest.mark.rule("LCK-3")
def test_bad_luck_leaves_a_d10_alone():
    fight = Arena(ann(luck=-3), bob(), ruleset="precision")
    assert (fight.use("sword", "bob").bonus, points(fight)) == (0, 3)


@pytest.mark.rule("LCK-4")
@pytest.mark.parametrize(
    ("keys", "luck", "rating"),
    [({}, 0, 2), ({}, 3, 3), ({}, 4, 4), ({}, -3, 1), ({"critical_rating": 5}, 2, 6)],
)
def test_a_critical_hit_adds_twice_its_rating_and_its_status(keys, luck, rating):
    axe = weapon("axe", 10, critical_status="bleeding", **keys)
    fight = Arena(ann(axe, luck=luck, potency=9), bob())
    assert (fight.use("axe", "bob").damage, fight.statuses("bob")) == ([10], {})
    assert fight.use("axe", "bob", when=natural(20)).damage == [10 + 2 * rating]
    assert fight.end_turn().damage == [5 + rating]


@pytest.mark.rule("LCK-5")
@pytest.mark.parametrize(("luck", "chance"), [(3, 23), (-3, 17)])
@pytest.mark.parametrize(("ambient", "own"), [("dim", 0), ("normal", 20)])
def test_the_targets_luck_shifts_a_miss_chance(luck, chance, ambient, own):
    target = bob(luck=luck, modifiers=stats(miss_chance=own))
    fight = Arena(ann(luck=9), target, ambient=ambient, ruleset="precision")
    assert (fight.use("sword", "bob").miss_chance, points(fight, "bob")) == (chance, 3)


@pytest.mark.rule("LCK-5")
def test_luck_makes_no_miss_chance_where_there_is_none():
    assert Arena(ann(), bob(luck=5)).use("sword", "bob").miss_chance == 0


@pytest.mark.rule("LCK-5")
@pytest.mark.parametrize(("luck", "chance"), [(0, 50), (4, 54), (-4, 46)])
@pytest.mark.parametrize("holds", [True, False])
def test_fortification_turns_a_critical_into_a_plain_hit(luck, chance, holds):
    def rolled(fight):
        return any((roll.kept > 100 - chance) == holds for roll in fight.rolls("fortification"))

    fight = Arena(ann(), bob(luck=luck, modifiers=stats(fortification=50)))
    [blow] = fight.use("sword", "bob", when=rolled).events(Damaged)
    assert total(fight.roll("fortification").needed) == 101 - chance
    assert (blow.lost, blow.critical) == ((10, False) if holds else (14, True))


@pytest.mark.rule("LCK-5")
@pytest.mark.parametrize(("luck", "roll", "health"), [(3, 48, 27), (3, 47, 13), (-3, 53, 13)])
def test_luck_shifts_wild_magic(luck, roll, health):
    surge = ability("surge", "magic", effect("table", table=CHAOS, on="self"))
    fight = Arena(ann(surge, luck=luck, wounded_to=20), bob())
    assert fight.use("surge", when=natural(roll, CHAOS.name)).health("ann") == health


@pytest.mark.rule("LCK-5")
@pytest.mark.parametrize(("luck", "health"), [(3, 27), (0, 13)])
def test_the_luck_of_the_confused_shifts_their_confusion(luck, health):
    muddled = define("statuses", "muddled", each_turn=[effect("table", table=CHAOS)])
    fight = Arena(ann(gives(muddled, 2, name="muddle"), luck=9), bob(luck=luck, wounded_to=20))
    fight.use("muddle", "bob").end_turn(when=natural(48, CHAOS.name))
    assert fight.health("bob") == health


@pytest.mark.rule("LCK-6")
@pytest.mark.parametrize(
    ("spenders", "roll", "ogres", "left"),
    [
        (0, 50, 1, (2, 3)),
        (0, 51, 0, (2, 3)),
        (1, 49, 0, (1, 3)),
        (3, 46, 0, (1, 2)),
        (3, 45, 1, (1, 2)),
    ],
)
def test_each_may_spend_one_point_on_a_random_encounter(spenders, roll, ogres, left):
    keys = {
        "encounter": AMBLE,
        "taking": ["sway-fate"] * spenders,
        "when": natural(roll, ROAD.name),
    }
    fight = Arena(ann(luck=2), amy(luck=3), bob(luck=4), **keys)
    assert (fight.roll(ROAD.name).sides, len(fight.all("ogre"))) == (100, ogres)
    assert (points(fight), points(fight, "amy"), points(fight, "bob")) == (*left, 4)


@pytest.mark.rule("LCK-7")
@pytest.mark.parametrize(
    ("luck", "roll", "loot"), [(-1, 49, ("gem",)), (-1, 48, ()), (-5, 53, ("gem",)), (-5, 52, ())]
)
def test_the_whole_partys_luck_shifts_loot_at_no_cost(luck, roll, loot):
    fight = Arena(ann(SLAY, luck=3), amy(luck=luck), bob(luck=9), loot=HOARD, ruleset="precision")
    fight.use("slay", "bob", when=natural(roll, HOARD.name))
    assert (fight.encounter.outcome.loot, points(fight), points(fight, "amy")) == (loot, 3, -luck)


@pytest.mark.rule("LCK-8")
@under("standard", "precision")
def test_a_talent_can_spend_luck_on_a_reroll(ruleset):
    again = ability("again", "quiet", effect("reroll"), trigger="failed-hit", luck=1)
    talent = define("skills", "gambler", abilities=[again])
    fight = Arena(ann(luck=2, skills={talent: 1}), bob(parry=6), ruleset=ruleset)
    fight.use(
        "sword",
        "bob",
        taking=["again"],
        when=lambda f: [r.result for r in f.rolls("hit")] == ["miss", "hit"],
    )
    assert (fight.damage, fight.misses, points(fight)) == ([10], [], 1)


@pytest.mark.rule("LCK-9")
def test_on_a_reroll_luck_is_dropped_and_any_other_boost_counts_once():
    first = [Boosted("luck", 2), Boosted("song", 3), Boosted("luck", 4, to_damage=True)]
    second = [Boosted("song", 5), Boosted("prayer", 1)]
    kept = boosts_on_reroll([Ability("luck", luck=1), Ability("song")], first, second)
    assert kept == (*first[1:], second[1])
