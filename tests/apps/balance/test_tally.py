"""Who is credited with what."""

from collections import Counter

import pytest

from gloam.apps.balance.tally import Deeds, Tally
from gloam.components.events import Damaged
from gloam.engine import Decline, Encounter, EndTurn, Offer, Use
from gloam.engine.replay.file import Fact
from support.arena import (
    MEND,
    SLAY,
    ability,
    amy,
    ann,
    bob,
    bolt,
    damage,
    effect,
    gives,
    inflict,
    scenario_text,
    spell,
)
from support.helpers import RULESETS, decisions, played

ANN, BOB, AMY = (1, 1), (2, 1), (1, 6)


@pytest.fixture
def deeds_after(tmp_path):
    """Each creature's deeds, after some actions. Offers that they do not take up are declined."""

    def play(creatures, *actions, **keys):
        (path := tmp_path / "fight.toml").write_text(scenario_text(*creatures, **keys))
        fight = Encounter.load(path, 1, "two-action", sink=(tally := Tally()))
        waiting = list(actions)
        while not fight.is_over:
            view = fight.view(fight.side_to_act)
            if isinstance(view.decision, Offer) and not set(waiting[:1]) & set(view.legal_actions):
                fight.apply(Decline())
            elif waiting:
                fight.apply(waiting.pop(0))
            else:
                break
        assert not waiting
        return {creature.name: tally.deeds[creature.id] for creature in fight.creatures}

    return play


def test_a_blow_counts_only_the_health_that_it_took(deeds_after):
    deeds = deeds_after([ann(SLAY), bob()], Use("sword", BOB), Use("slay", BOB))
    assert deeds == {"ann": Deeds(dealt=50, knock_outs=1), "bob": Deeds(taken=50, fell=1)}


def test_harm_to_an_ally_is_taken_but_not_dealt(deeds_after):
    cast = [ann(spell("zap", damage(7), against="warding"), MEND), amy(), bob()]
    deeds = deeds_after(cast, Use("zap", AMY), Use("mend", AMY))
    assert (deeds["ann"], deeds["amy"]) == (Deeds(healed=5), Deeds(taken=7))


def test_a_status_is_credited_to_whoever_inflicted_it(deeds_after):
    cast = [ann(gives("bleeding", 2, label="Cut")), amy(), bob(wounded_to=15)]
    deeds = deeds_after(cast, Use("bleeding", BOB), EndTurn(), Use("bow", BOB), EndTurn())
    assert (deeds["ann"], deeds["amy"]) == (Deeds(dealt=5, knock_outs=1), Deeds(dealt=10))


def test_a_reaction_in_between_does_not_take_the_credit(deeds_after):
    lash = ability(
        "lash", "reaction", damage(3), trigger="targeted", target="enemy", against="parry"
    )
    cast = [ann(bolt("brand", damage(4), inflict("burning", 1))), bob(lash)]
    deeds = deeds_after(cast, Use("brand", BOB), Use("lash", ANN), EndTurn())
    assert deeds == {"ann": Deeds(dealt=14, taken=3), "bob": Deeds(dealt=3, taken=14)}


def test_what_an_aura_does_is_credited_to_its_owner_whoever_is_acting(deeds_after):
    around = {"passive": "aura", "area": {"shape": "burst", "size": 1, "affects": "enemies"}}
    fumes = ability("fumes", "", inflict("bleeding"), **around)
    shove = bolt("gust", effect("push", cells=1))
    cast = [ann(shove), amy(fumes, at=(4, 1)), bob()]
    deeds = deeds_after(cast, Use("gust", BOB), EndTurn(), EndTurn())
    assert (deeds["ann"].dealt, deeds["amy"].dealt, deeds["bob"].taken) == (0, 5, 5)


def test_so_is_the_healing_of_an_aura(deeds_after):
    around = {"passive": "aura", "area": {"shape": "burst", "size": 9, "affects": "allies"}}
    balm = ability("balm", "", effect("heal", dice="3"), **around)
    assert deeds_after([ann(wounded_to=9), amy(balm), bob()])["amy"] == Deeds(healed=3)


def test_so_is_a_status_that_a_passive_gives_to_an_attacker(deeds_after):
    barbs = ability("barbs", "", inflict("bleeding", 2), passive="hit", target="enemy")
    deeds = deeds_after([ann(), bob(barbs)], Use("sword", BOB), EndTurn(), EndTurn())
    assert deeds["bob"].dealt == deeds["ann"].taken == 5


def test_the_ground_is_nobodys_doing_and_counts_from_the_first_round(deeds_after):
    deeds = deeds_after([ann(), bob()], tiles={BOB: "%"})
    assert deeds == {"ann": Deeds(), "bob": Deeds(taken=4)}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_tally_changes_no_fight_and_agrees_with_its_replay(ruleset):
    fight = Encounter.load("plague", 1, ruleset, sink=(tally := Tally()))
    list(decisions(fight, 1, 300))
    recorded, lost = played("plague", 1, ruleset, 300, record=True), Counter()
    for line in recorded.replay.lines:
        if isinstance(line, Fact) and isinstance(line.what, Damaged):
            lost[line.what.creature] += line.what.lost
    assert fight.digest() == recorded.digest()
    assert lost.total() > 0
    assert Counter({entity: deeds.taken for entity, deeds in tally.deeds.items()}) == lost
