"""Sharing out items and tiers. The engine's rules decide, and give the reasons."""

import pytest
from msgspec.structs import replace

from gloam.apps.gauntlet import camp, figures, options
from gloam.apps.gauntlet.heroes import built, health_of
from gloam.apps.gauntlet.run import RefusedError
from gloam.components.content.kinds import Item
from gloam.engine.content import shipped_library
from support.gauntlet import BARD, CLERIC, KNIGHT, ROGUE, new_run, on_the_road

STANDARD = new_run().setting


def given(who, *names):
    run = new_run(pack=names)
    for name in names:
        run = camp.give(run, who, name)
    return run


def changed(before, after, who):
    found = figures.changes(before.heroes[who], after.heroes[who], STANDARD)
    return {change.label: (change.before, change.after, change.better) for change in found}


def test_a_full_slot_is_refused_with_the_engines_reason_and_a_swap_is_offered():
    run = new_run(pack=("plate-armor",))
    refused, swap = options.for_pack_item(run, KNIGHT, "plate-armor")
    assert refused.refusal == "chain-mail, plate-armor do not fit in 1 armor slot (ITM-1)"
    assert (swap.words, swap.after.pack) == ("Swap for chain mail", ("chain-mail",))
    assert changed(run, swap.after, KNIGHT) == {
        "Armor class": ("14", "15", True),
        "Armor": ("3", "4", True),
        "Speed": ("5", "4", False),
    }


def test_two_hands_are_freed_for_a_maul():
    *_, swap = options.for_pack_item(new_run(pack=("maul",)), KNIGHT, "maul")
    assert swap.after.pack == ("longsword", "kite-shield")


def test_what_cannot_be_attuned_is_worn_idle_until_a_slot_is_free():
    run = replace(given(KNIGHT, "hearthstone-amulet"), pack=("ox-hide-girdle",))
    refused, swap, idle = options.for_pack_item(run, KNIGHT, "ox-hide-girdle")
    assert refused.refusal.endswith("need 2 attunement slots, and Spirit 0 gives 1")
    assert swap.after.pack == ("hearthstone-amulet",)
    assert changed(run, idle.after, KNIGHT) == {}
    with pytest.raises(RefusedError, match="attunement"):
        camp.attune(idle.after, KNIGHT, "ox-hide-girdle", True)
    freed = camp.attune(idle.after, KNIGHT, "hearthstone-amulet", False)
    attuned = camp.attune(freed, KNIGHT, "ox-hide-girdle", True)
    assert changed(run, attuned, KNIGHT)["Strength"] == ("+3", "+4", True)
    slots = [figures.attunement_of(r.heroes[KNIGHT], STANDARD) for r in (freed, attuned)]
    assert slots == [(0, 1), (1, 1)]
    assert figures.idle(attuned.heroes[KNIGHT], STANDARD) == ["hearthstone-amulet"]


def test_a_second_elixir_replaces_the_first_unless_attunement_hangs_on_it():
    run = given(ROGUE, "elixir-of-oak", "elixir-of-quicksilver")
    assert "elixir-of-oak" not in (*run.heroes[ROGUE].items, *run.pack)
    run = replace(
        given(KNIGHT, "elixir-of-still-water", "moth-wing-cloak"), pack=("elixir-of-oak",)
    )
    with pytest.raises(RefusedError, match="attunement"):
        camp.give(run, KNIGHT, "elixir-of-oak")


@pytest.mark.parametrize("name", ["tiger-tattoo", "elixir-of-oak", "treatise-on-endurance"])
def test_ink_drink_and_reading_cannot_be_taken_back(name):
    with pytest.raises(RefusedError, match="cannot be taken back"):
        camp.take_off(given(ROGUE, name), ROGUE, name)


def test_a_second_book_is_refused_and_a_covered_tattoo_is_idle():
    with pytest.raises(RefusedError, match="Linguistics"):
        given(BARD, "notes-on-the-dark", "sergeants-drill-book")
    inked, gloved = given(ROGUE, "tiger-tattoo"), given(ROGUE, "tiger-tattoo", "spiked-gauntlets")
    assert changed(inked, gloved, ROGUE)["Damage"] == ("+2", "0", False)


def test_every_item_can_be_taken_and_shows_what_it_does():
    for name in shipped_library().names(Item):
        run = new_run(pack=(name,))
        after = next(way.after for way in options.for_pack_item(run, BARD, name) if way.after)
        before, after = run.heroes[BARD], after.heroes[BARD]
        shown = (
            figures.changes(before, after, STANDARD),
            *figures.gained(before, after, STANDARD),
        )
        assert any(shown) or name in before.items, name


def test_a_tier_goes_to_any_class_that_has_one_left():
    run = camp.train(camp.train(new_run(tiers=4), KNIGHT, "knight"), KNIGHT, "knight")
    assert options.for_tier(run, KNIGHT)["knight"].refusal == "this class has only 3 tiers"
    run = camp.train(camp.train(run, KNIGHT, "mage"), ROGUE, "rogue")
    knight = built(run.heroes[KNIGHT], STANDARD)
    assert (knight.profile.tier, knight.health.maximum) == (4, 80)
    assert "fireball" in [ability.name for ability in knight.profile.abilities]
    with pytest.raises(RefusedError, match="no tier"):
        camp.train(run, BARD, "bard")


def test_handing_an_amulet_around_heals_nobody():
    run = new_run(pack=("hearthstone-amulet",))
    run = run.with_hero(CLERIC, replace(run.heroes[CLERIC], wounds=20))
    worn = camp.give(run, CLERIC, "hearthstone-amulet")
    assert health_of(worn.heroes[CLERIC], STANDARD) == 36
    assert camp.take_off(worn, CLERIC, "hearthstone-amulet") == run


def test_a_rest_restores_health_luck_and_the_dead_and_is_never_wasted():
    fresh = new_run(rests=1, pack=("maul",))
    worn = fresh.with_hero(BARD, replace(fresh.heroes[BARD], wounds=9, luck_spent=2, dead=True))
    with pytest.raises(RefusedError, match="dead"):
        camp.give(worn, BARD, "maul")
    assert camp.rest(worn) == replace(fresh, rests=0)
    with pytest.raises(RefusedError, match="nobody needs"):
        camp.rest(fresh)
    with pytest.raises(RefusedError, match="no rests"):
        camp.rest(replace(worn, rests=0))


def test_nothing_is_taken_that_the_party_lacks_nor_changed_on_the_road():
    with pytest.raises(RefusedError, match="not in the pack"):
        camp.give(new_run(), KNIGHT, "maul")
    with pytest.raises(RefusedError, match="no glowstone"):
        camp.carry(new_run(), KNIGHT, "glowstone")
    with pytest.raises(RefusedError, match="camp"):
        camp.take_off(on_the_road(new_run()), KNIGHT, "longsword")
