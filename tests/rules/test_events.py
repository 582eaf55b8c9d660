"""Events explain themselves."""

from random import Random

import pytest

from gloam.components.events import Damaged, Healed, Rolled
from gloam.engine import Move
from support.arena import (
    Arena,
    ability,
    amy,
    ann,
    bob,
    bolt,
    damage,
    inflict,
    item,
    stats,
    total,
    under,
    weapon,
)


@pytest.mark.rule("HIT-3", "HIT-5")
def test_a_hit_roll_names_its_dice_its_modifiers_and_what_it_must_meet():
    sabre = weapon("sabre", 10, precision=2, attribute="strength")
    hero = ann(sabre, tier=2, strength=3, luck=4, statuses={"disoriented": 2}, flags=["advantage"])
    mail = item("mail", "armor", modifiers=stats(armor_bonus=3))
    victim = bob(parry=6, items=[mail], statuses={"prone": 0, "weakened-defenses": 2})
    fight = Arena(hero, amy(at=(3, 1)), victim)
    roll = fight.use("sabre", "bob", taking=["luck"]).roll()
    assert (roll.creature, roll.target) == (fight["ann"].id, fight["bob"].id)
    assert (roll.sides, len(roll.dice), roll.kept) == (20, 2, max(roll.dice))
    assert dict(roll.modifiers) == {
        "tier": 1,
        "sabre": 2,
        "strength": 3,
        "disoriented": -1,
        "prone": 1,
        "flanking": 1,
        "luck": 4,
    }
    assert dict(roll.needed) == {"parry": 6, "weakened-defenses": -1, "base": 5, "mail": 3}


@pytest.mark.rule("DMG-6")
def test_damage_names_its_dice_and_its_steps():
    brand = weapon("brand", "2d6+5", blow={"element": "fire"})
    hero = ann(brand, items=[item("band", "ring", modifiers=stats(damage=2))])
    fight = Arena(hero, bob(modifiers=stats(physical_armor=3), weak_to=["fire"]))
    [blow] = fight.use("brand", "bob").events(Damaged)
    assert (blow.source, len(blow.dice)) == ("brand", 2)
    rolled = sum(blow.dice) + 5
    assert blow.steps == (("2d6+5", rolled), ("band", 2), ("armor", -3), ("weak to fire", 10))
    assert 50 - fight.health("bob") == blow.lost == rolled + 9


@pytest.mark.rule("DMG-6")
@under()
@pytest.mark.parametrize("seed", range(4))
def test_in_a_random_fight_every_number_adds_up(ruleset, seed):
    kit = (
        weapon("brand", "3d6", blow={"element": "fire"}, critical_status="bleeding"),
        bolt(
            "hex",
            damage("1d8", "magical"),
            inflict("exposed", 2),
            inflict("burning", 1),
            tags="advanced",
        ),
        ability(
            "brace", "basic", inflict("protected", 2), inflict("temporary-health", 2, amount=4)
        ),
    )
    keys = {"parry": 5, "warding": 5, "luck": 2, "potency": 1, "modifiers": stats(physical_armor=2)}
    cast = (
        ann(*kit, weak_to=["fire"], **keys),
        amy(*kit, **keys),
        bob(*kit, resistant_to=["fire"], **keys),
    )
    fight, dice = Arena(*cast, ruleset=ruleset, seed=seed, ambient="dim"), Random(seed)
    while not fight.encounter.is_over:
        choices = [a for a in fight.view().legal_actions if not isinstance(a, Move)]
        fight.encounter.apply(dice.choice(choices))

    for roll in fight.events(Rolled):
        assert all(1 <= die <= roll.sides for die in roll.dice)
        assert all(name for name, _ in roll.modifiers + roll.needed)
        if roll.needed and not (
            roll.purpose == "hit" and roll.sides == 20 and roll.kept in (1, 20)
        ):
            met = roll.kept + total(roll.modifiers) >= total(roll.needed)
            assert met == (roll.result in ("hit", "success")), roll
    assert len(fight.events(Damaged)) >= 3
    assert all(total(blow.steps) == blow.lost for blow in fight.events(Damaged))
    for one in fight.encounter.creatures:
        lost = sum(blow.lost for blow in fight.events(Damaged) if blow.creature == one.id)
        gained = sum(cure.gained for cure in fight.events(Healed) if cure.creature == one.id)
        assert one.health.current == 50 - lost + gained
