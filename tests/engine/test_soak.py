"""A short slice of `make soak`."""

from collections import Counter

import pytest

from gloam.engine.content import scenario_names
from support.firing import never_fired, rules_fired
from support.helpers import RULESETS
from support.invariants import DRAWN, soak_one


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("scenario", scenario_names())
def test_a_random_fight_keeps_every_invariant(scenario, ruleset):
    fired = soak_one(scenario, ruleset, seed=20_000, check_every=25)
    assert any(key[0] == "ability" for key in fired)


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("seed", range(4))
def test_so_does_a_drawn_scenario(seed, ruleset):
    fired = soak_one(DRAWN, ruleset, seed, check_every=25)
    assert fired["event", "when"]


def test_what_never_fired_is_named():
    silent = never_fired(rules_fired(Counter({("objective", "hold"): 1})))
    assert "reach (objectives)" in silent and "hold (objectives)" not in silent
