"""The odds shown before a choice agree with what the dice then do."""

from collections import Counter
from math import sqrt

import pytest

from gloam.components import events
from gloam.engine import Encounter, Offer, Use
from gloam.engine.replay.file import Fact
from support.helpers import RULESETS, decisions

ROLLS = 3000
DUEL = """
ambient = "{ambient}"
map = "......"
creatures = [
    {{ kind = "striker", side = "red", at = [0, 0] }},
    {{ kind = "victim", side = "blue", at = [1, 0], health = 16, statuses = {{ {borne} }} }},
]
[define.creatures.striker]
abilities = ["blow"]
modifiers = [{{ stat = "initiative", amount = 99 }}, {{ stat = "damage", amount = 1 }}]
attributes = {{ strength = 2, potency = 2, luck = {luck} }}
[define.creatures.victim]
weak_to = ["fire"]
attributes = {{ luck = 3 }}
modifiers = [{{ stat = "physical-armor", amount = 2 }}, {{ stat = "fortification", amount = 40 }}]
[define.abilities.blow]
tags = ["basic", "weapon", "melee"]
target = "enemy"
against = "parry"
attribute = "strength"
critical_status = "bleeding"
effects = [{effects}]
[define.tables.whim]
rows = [
    {{ up_to = 30, effects = [{{ type = "damage", dice = "2d8" }}] }},
    {{ up_to = 100, effects = [{{ type = "heal", dice = "1d4" }}] }},
]
"""
SWORD = '{ type = "damage", dice = "2d6+5", attack = true }'
CASES = {
    "plain": {},
    "dim light": {"ambient": "dim"},
    "darkness, with disadvantage": {"ambient": "darkness"},
    "bad luck": {"luck": -2},
    "exposed and protected": {"borne": "exposed = 5, protected = 5"},
    "two damages": {
        "effects": SWORD.replace("2d6+5", "1d6")
        + ', { type = "damage", dice = "1d4", element = "fire" }'
    },
    "sickened, then bleeding": {
        "borne": "sickened = 5",
        "effects": SWORD + ', { type = "inflict", status = "bleeding", turns = 2 }',
    },
    "a table": {"effects": SWORD + ', { type = "table", table = "whim" }'},
}


def resolve(fight, action):
    """Apply an action with every offer declined, until it is somebody's turn again."""
    fight.apply(action)
    while not fight.is_over:
        view = fight.view(fight.side_to_act)
        if not isinstance(view.decision, Offer):
            return
        fight.apply(view.legal_actions[0])


def assert_near(count, chance, trials):
    assert abs(count - chance * trials) <= 4 * sqrt(trials * chance * (1 - chance)) + 1e-6


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("case", CASES)
def test_shown_odds_agree_with_frequencies(case, ruleset):
    text = DUEL.format(
        **{"ambient": "normal", "borne": "", "luck": 0, "effects": SWORD} | CASES[case]
    )
    # Initiative uses up one point of bad luck, and the blow the other.
    fight, blow = Encounter.from_toml(text, 0, ruleset), Use("blow", (1, 0))
    while blow not in (view := fight.view(fight.side_to_act)).legal_actions:
        fight.apply(view.legal_actions[0])
    (odds,) = view.odds(blow)

    losses = Counter()
    for seed in range(ROLLS):
        sample = view.sample(seed)
        resolve(sample, blow)
        losses[16 - sample.creatures[1].health.current] += 1
    mean = sum(loss * count for loss, count in losses.items()) / ROLLS
    spread = sqrt(sum((loss - mean) ** 2 * count for loss, count in losses.items()) / ROLLS)
    assert abs(mean - odds.expected_damage) <= 4 * spread / sqrt(ROLLS) + 1e-6
    assert_near(losses[16], odds.drop, ROLLS)
    if case != "a table":  # where a hit can come to nothing
        assert_near(ROLLS - losses[0], odds.hit, ROLLS)
    hits = [loss for loss in losses if loss]
    assert odds.damage[0] <= min(hits) <= odds.damage[0] + 2
    assert odds.damage[1] - 2 <= max(hits) <= odds.damage[1]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_odds_hold_across_the_shipped_content(ruleset):
    """Over many different actions, the hits that came add up to the hits that were promised."""
    promised = variance = came = compared = 0
    for seed, scenario in enumerate(["crypt", "lich", "storm", "barrows", "arena", "grove"] * 2):
        fight = Encounter.load(scenario, seed, ruleset)
        for view in decisions(fight, seed, limit=250):
            uses = [a for a in view.legal_actions.listed if isinstance(a, Use) and a.at]
            for use in uses[:: 2 + fight.decisions % 3] if not view.pending else ():
                shown = view.odds(use)
                if len(shown) == 1 and shown[0].aim and view.creature_at(use.at) is shown[0].target:
                    landed = lands(view.sample(compared), use, shown[0])
                    compared, came = compared + 1, came + landed
                    promised += shown[0].hit
                    variance += shown[0].hit * (1 - shown[0].hit)
    assert compared > 300
    assert abs(came - promised) <= 4 * sqrt(variance) + 1e-6


def lands(sample, use, odds):
    sample.start_recording()
    resolve(sample, use)
    told = [line.what for line in sample.replay.lines if isinstance(line, Fact)]
    for roll in [e for e in told if isinstance(e, events.Rolled) and e.purpose == "hit"][:1]:
        assert (roll.modifiers, roll.needed) == (odds.aim.modifiers, odds.aim.needed)
    return not any(isinstance(event, events.Missed) for event in told)
