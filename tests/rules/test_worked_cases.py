import pytest

from support.arena import (
    Arena,
    ann,
    ben,
    bob,
    gives,
    inflict,
    spell,
    stats,
    under,
    weapon,
)


@pytest.mark.rule("DMG-3")
@under()
def test_penetration_against_armor(ruleset):
    pick = weapon("pick", 12, blow={"penetration": 2})
    fight = Arena(ann(pick), bob(modifiers=stats(physical_armor=5)), ruleset=ruleset)
    assert fight.use("pick", "bob").damage == [9]


@pytest.mark.rule("DMG-5")
@under()
def test_a_weakness_behind_thick_armor(ruleset):
    brand = weapon("brand", 4, blow={"element": "fire"})
    victim = bob(modifiers=stats(physical_armor=6), weak_to=["fire"])
    assert Arena(ann(brand), victim, ruleset=ruleset).use("brand", "bob").damage == [10]


@pytest.mark.rule("DMG-6")
@under()
def test_every_layer_of_defence(ruleset):
    layers = spell(
        "layers",
        inflict("temporary-physical-armor", 3, amount=6),
        inflict("protected", 3),
        inflict("temporary-health", 3, amount=3),
    )
    victim = bob(modifiers=stats(physical_armor=4))
    fight = Arena(ann(layers, weapon("maul", 20)), victim, ruleset=ruleset)
    fight.use("layers", "bob").use("maul", "bob")
    assert (fight.health("bob"), fight.statuses("bob")) == (48, {})


@pytest.mark.rule("SUP-5", "DEB-8")
@pytest.mark.parametrize("order", [("quickened", "slowed"), ("slowed", "quickened")])
def test_quickened_and_slowed(order):
    both = spell("both", *(inflict(status, 3) for status in order))
    assert Arena(ann(both, potency=4), ben(walk=6)).use("both", "ben").end_turn().stride() == 4


@pytest.mark.rule("DEB-9")
@under()
def test_soaked_frostbitten_and_electrified(ruleset):
    victim = bob(statuses={"soaked": 3, "frostbitten": 3, "electrified": 3})
    fight = Arena(ann(), victim, ruleset=ruleset).end_turn()
    assert (fight.health("bob"), set(fight.statuses("bob"))) == (30, {"frostbitten", "electrified"})


@pytest.mark.rule("DEB-7")
@under()
def test_the_sickened_start_to_bleed(ruleset):
    cast = ann(gives("bleeding", 3), potency=2), bob(statuses={"sickened": 9})
    fight = Arena(*cast, ruleset=ruleset)
    assert fight.use("bleeding", "bob").damage == [7]
    assert [fight.turn_of("bob").damage for _ in range(3)] == [[7], [7], []]


@pytest.mark.rule("CND-5", "STA-3")
@under()
def test_poison_left_alone(ruleset):
    fight = Arena(ann(gives("poison")), bob(), ruleset=ruleset).use("poison", "bob").to_round(6)
    assert (fight.damage, fight.health("bob")) == ([3] * 5, 35)
    assert not fight.use("poison", "bob").has("bob", "poison")
    assert fight.to_round(7).use("poison", "bob").has("bob", "poison")


@pytest.mark.rule("LIT-4", "LIT-7")
def test_a_torch_in_darkness():
    fight = Arena(ann(at=(0, 0), light="torch"), ben(), ambient="darkness")
    levels = [fight.light(*offset) for offset in ((4, 2), (4, 3), (8, 2), (8, 3))]
    assert levels == ["normal", "dim", "dim", "darkness"]


@pytest.mark.rule("LIT-5")
def test_a_candle_at_the_edge_of_torchlight():
    cast = ann(at=(0, 0), light="torch"), bob(at=(7, 0), light="candle")
    assert Arena(*cast, ambient="darkness").light(7, 0) == "normal"
