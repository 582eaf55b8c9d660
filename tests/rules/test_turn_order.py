import pytest

from support.arena import (
    Arena,
    amy,
    ann,
    ben,
    bob,
    cat,
    define,
    gives,
    item,
    stats,
    under,
)


def order(fight):
    view = fight.view("red")
    kinds = {creature.id: creature.kind for creature in view.creatures}
    return [kinds[id_] for id_ in view.turns.order]


def tied(fight):
    return fight["ann"].initiative.value == fight["bob"].initiative.value


def winners_of_ties(*creatures, ruleset="standard", fights=6):
    keys = {"ruleset": ruleset, "ordered": False, "when": tied}
    return {Arena(*creatures, seed=seed, **keys).actor for seed in range(fights)}


@pytest.mark.rule("ORD-1")
@under("standard", "two-action")
def test_initiative_is_a_d20_with_dexterity_and_bonuses(ruleset):
    alert = define("skills", "alert", modifiers=stats(initiative=4))
    boots = item("boots", "feet", modifiers=stats(initiative=1))
    cast = ann(dexterity=2, skills={alert: 1}, items=[boots]), bob(dexterity=-1), ben()
    for seed in range(10):
        fight = Arena(*cast, ruleset=ruleset, ordered=False, seed=seed)
        for name, modifier in (("ann", 7), ("bob", -1), ("ben", 0)):
            roll = fight.roll("initiative", name)
            assert (roll.sides, fight[name].initiative.value) == (20, roll.kept + modifier)
        values = [fight[name].initiative.value for name in order(fight)]
        assert values == sorted(values, reverse=True)


@pytest.mark.rule("ORD-2")
@under("standard", "two-action")
def test_a_player_character_wins_a_tie_even_against_a_higher_modifier(ruleset):
    assert winners_of_ties(ann(dexterity=2), bob(player=True), ruleset=ruleset) == {"bob"}


@pytest.mark.rule("ORD-2")
def test_being_a_player_character_only_breaks_ties():
    def ann_by_one(fight):
        return fight["ann"].initiative.value == fight["bob"].initiative.value + 1

    assert Arena(ann(), bob(player=True), ordered=False, when=ann_by_one).actor == "ann"


@pytest.mark.rule("ORD-3")
@pytest.mark.parametrize(
    ("loser", "winner"),
    [
        ({"dexterity": 2, "perception": 5}, {"modifiers": stats(initiative=3)}),
        ({"modifiers": stats(initiative=2), "perception": 5}, {"dexterity": 2}),
        ({}, {"perception": 1}),
    ],
    ids=["modifier", "dexterity", "perception"],
)
def test_remaining_ties(loser, winner):
    assert winners_of_ties(ann(**loser), bob(**winner)) == {"bob"}


@pytest.mark.rule("ORD-2", "ORD-3")
def test_a_full_tie_is_rolled_again():
    assert winners_of_ties(ann(), bob(), fights=10) == {"ann", "bob"}


@pytest.mark.rule("ORD-3")
def test_a_tie_that_is_rolled_again_keeps_the_first_values_and_stays_settled():
    fight = Arena(ann(), bob(), ordered=False, when=tied)
    first, settled = fight.rolls("initiative", "ann")[0].kept, order(fight)
    assert fight["ann"].initiative.value == fight["bob"].initiative.value == first
    assert fight.to_round(4).turns == settled[::-1] * 3


@pytest.mark.rule("ORD-4")
def test_the_fastest_in_any_mode_goes_first():
    cast = ann(walk=5), amy(walk=1, swim=8), bob(walk=6), ben(walk=2, fly=9)
    assert order(Arena(*cast, ruleset="precision")) == ["ben", "amy", "bob", "ann"]


@pytest.mark.rule("ORD-4")
def test_speed_order_is_sorted_again_each_start_phase():
    fight = Arena(ann(gives("quickened", 3), walk=7), bob(), ben(walk=5), ruleset="precision")
    assert fight.use("quickened", "ben").to_round(2).turns == ["bob", "ben", "ann"]
    assert order(fight) == ["ann", "ben", "bob"]


@pytest.mark.rule("ORD-4")
def test_each_side_rolls_2d10_for_ties_and_allies_keep_the_scenarios_order():
    members, orders = {"red": ["amy", "ann"], "blue": ["bob", "ben"], "green": ["cat"]}, set()
    for seed in range(40):
        cast = amy(), bob(), cat(), ann(), ben()
        fight = Arena(*cast, ruleset="precision", ordered=False, seed=seed)
        rolls = sorted(fight.rolls("side order"), key=lambda roll: -sum(roll.dice))
        assert [(roll.sides, len(roll.dice)) for roll in rolls] == [(10, 2)] * 3
        assert len({sum(roll.dice) for roll in rolls}) == 3
        assert order(fight) == [name for roll in rolls for name in members[roll.result]]
        orders.add(tuple(order(fight)))
    assert len(orders) == 6
