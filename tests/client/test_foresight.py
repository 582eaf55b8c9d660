"""What is foreseen from a view, against what the rules then do."""

from random import Random

import pytest

from gloam.agents import make_agent
from gloam.engine import Encounter, Move, Turn, Use
from gloam.engine.foresight import Foresight, damage_terms, known_threats
from support.helpers import RULESETS, decisions


def attacks(view, enemies):
    cells = {enemy.at for enemy in enemies}
    uses = [a for a in view.legal_actions if isinstance(a, Use) and a.at in cells]
    return {use: [odds.hit for odds in view.odds(use)] for use in uses}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_move_puts_in_reach_and_in_sight_what_was_foreseen(cellar, ruleset):
    compared, unseen, random = 0, 0, Random(0)
    for seed in range(4):
        fight = Encounter.from_toml(cellar, seed, ruleset)
        for view in decisions(fight, seed):
            moves = [action for action in view.legal_actions if isinstance(action, Move)]
            if not (moves and view.enemies) or view.provokes(move := random.choice(moves)):
                continue
            (real := fight.fork()).apply(move)
            then = real.view(view.side)
            went = isinstance(then.decision, Turn) and then.actor.at == move.to
            if not went or then.enemies != view.enemies or then.round != view.round:
                continue
            running = view.actor.actions.action > then.actor.actions.action
            foreseen, watchers = Foresight(view).after(move, running)
            assert attacks(foreseen, view.enemies) == attacks(then, view.enemies)
            if len(real.view(rival := view.enemies[0].serves).allies) == len(view.enemies):
                assert bool(watchers) == bool(real.view(rival).creature_at(move.to))
            compared, unseen = compared + 1, unseen + (len(watchers) < len(view.enemies))
    assert compared > 20
    assert unseen


def test_a_threat_is_a_move_and_then_a_reach():
    scenario = """
    map = "........................"
    creatures = [
        { kind = "mage", side = "red", at = [0, 0] },
        { kind = "knight", side = "blue", at = [15, 0] },
    ]
    """
    view = Encounter.from_toml(scenario, 1).view("red")
    (threat,) = known_threats(view)
    stride = view.enemies[0].profile.speed.walk + 1
    assert threat.melee == {(x, 0) for x in range(15 - stride, 15 + stride + 1)}
    assert not threat.ranged


@pytest.mark.parametrize("ruleset", ["standard", "two-action", "precision"])
def test_the_terms_of_a_blow_add_up_to_its_odds(ruleset):
    fight, mind, names = Encounter.load("arena", 1, ruleset), make_agent("greedy", 1), set()
    while not fight.is_over and fight.decisions < 120:
        view = fight.view(fight.side_to_act)
        action = mind.choose(view)
        for odds in view.odds(action):
            if odds.hit > odds.critical and (terms := damage_terms(view, action, odds.target)):
                least, most = sum(t.low for t in terms), sum(t.high for t in terms)
                assert least == odds.damage[0]
                assert most <= odds.damage[1] if odds.critical else most == odds.damage[1]
                names.update(term.name for term in terms)
        fight.apply(action)
    assert "armor" in names
    assert len(names) > 4
