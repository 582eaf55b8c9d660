"""A short slice of `make soak`."""

import pytest

from gloam.engine.content import scenario_names
from support.helpers import RULESETS
from support.invariants import soak_one


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("scenario", scenario_names())
def test_a_random_fight_keeps_every_invariant(scenario, ruleset):
    fired = soak_one(scenario, ruleset, seed=20_000, check_every=25)
    assert any(key[0] == "ability" for key in fired)
