"""Content that breaks a rule is refused at load, with the file, the key and the reason."""

import pytest

from gloam.engine import ContentError, Encounter
from support.arena import (
    SLOTS,
    ability,
    ann,
    bob,
    damage,
    item,
    scenario_text,
    spell,
    stats,
)

ITEMS = "define.creatures.ann.items"


@pytest.fixture
def refusal(tmp_path):
    """The key and the reason that a scenario with this creature is refused with."""

    def load(hero):
        (path := tmp_path / "faulty.toml").write_text(scenario_text(hero, bob()))
        with pytest.raises(ContentError) as caught:
            Encounter.load(path, seed=1)
        file, key, reason = str(caught.value).split(": ", 2)
        assert file.startswith(f"{path}:")
        return key, reason

    return load


def several(count, slot, **keys):
    return [item(f"thing{n}", slot, **keys) for n in range(count)]


@pytest.mark.parametrize(
    ("faulty", "key", "words"),
    [
        pytest.param(ability("x", "full-turn"), "tags", "combat", marks=pytest.mark.rule("ACT-3")),
        pytest.param(
            ability("x", "reaction"), "trigger", "trigger", marks=pytest.mark.rule("ACT-2")
        ),
        pytest.param(
            ability("x", "prepared"), "trigger", "trigger", marks=pytest.mark.rule("ACT-11")
        ),
        pytest.param(
            ability("x", "concentration"), "duration", "duration", marks=pytest.mark.rule("CON-1")
        ),
        pytest.param(
            spell("x", damage(5)), "against", "resistance", marks=pytest.mark.rule("HIT-1")
        ),
    ],
)
def test_an_ability_that_breaks_a_rule(refusal, faulty, key, words):
    where, reason = refusal(ann(faulty))
    assert where == f"define.abilities.x.{key}"
    assert words in reason


@pytest.mark.rule("ITM-1")
@pytest.mark.parametrize(("slot", "count"), [*((slot, 2) for slot in SLOTS), ("ring", 3)])
def test_one_item_too_many_for_a_slot(refusal, slot, count):
    key, reason = refusal(ann(items=several(count, slot)))
    assert key == ITEMS
    assert f"thing{count - 1}" in reason
    assert f"{count - 1} {slot} slot" in reason


@pytest.mark.rule("ITM-1")
@pytest.mark.parametrize(
    "weapons", [several(3, "weapon"), [item("maul", "weapon", hands=2), item("targe", "weapon")]]
)
def test_more_than_two_hands_can_hold(refusal, weapons):
    key, reason = refusal(ann(items=weapons))
    assert (key, "two hands" in reason) == (ITEMS, True)


@pytest.mark.rule("ITM-1")
def test_a_third_ring_from_the_scenario_is_blamed_on_the_scenario(refusal):
    key, reason = refusal(ann(items=several(2, "ring")) | {"items": [item("third", "ring")]})
    assert (key, "third" in reason) == ("creatures[#1].items", True)


@pytest.mark.rule("ITM-2")
@pytest.mark.parametrize(
    ("spirit", "count", "each", "slots"), [(0, 2, 1, 1), (2, 2, 2, 3), (-1, 1, 1, 0), (-4, 1, 1, 0)]
)
def test_too_much_attunement(refusal, spirit, count, each, slots):
    key, reason = refusal(ann(spirit=spirit, items=several(count, "slotless", attunement=each)))
    assert key == ITEMS
    need = f"need {count * each} attunement slots," if count > 1 else "needs 1 attunement slot,"
    assert need in reason
    assert f"gives {slots}" in reason


@pytest.mark.rule("ITM-2")
def test_an_item_cannot_pay_for_its_own_attunement(refusal):
    crown = item("crown", "head", attunement=2, modifiers=stats(spirit=5))
    assert "gives 1" in refusal(ann(items=[crown]))[1]


@pytest.mark.rule("ITM-3")
@pytest.mark.parametrize(("rank", "most"), [(0, 1), (1, 1), (3, 2)])
def test_too_many_books(refusal, rank, most):
    key, reason = refusal(ann(skills={"linguistics": rank}, items=several(most + 1, "book")))
    assert key == ITEMS
    assert f"Linguistics rank allows {most}" in reason


@pytest.mark.rule("ITM-7")
def test_two_tattoos_in_one_slot(refusal):
    key, reason = refusal(ann(items=several(2, "neck", tattoo=True)))
    assert (key, "neck tattoo slot" in reason) == (ITEMS, True)


@pytest.mark.rule("ITM-7")
def test_a_tattoo_off_the_body(refusal):
    key, reason = refusal(ann(items=several(1, "book", tattoo=True)))
    assert (key, "tattoo" in reason) == ("define.items.thing0.slot", True)
