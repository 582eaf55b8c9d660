"""The shipped puzzles: each is won at par by its idea."""

import pytest
from msgspec.structs import replace

from gloam.agents import make_agent, play_out
from gloam.apps.gauntlet import fights, journey
from gloam.engine.content.campaigns import read_campaign
from gloam.engine.content.files import canonical
from support.puzzles import END, LUCK, NO, SOLUTIONS, go, use


@pytest.fixture(scope="module")
def campaign():
    return read_campaign("puzzles")


def at_puzzle(campaign, name):
    run = replace(journey.begin(None, 1, campaign=campaign), stage=canonical(name))
    (road,) = journey.roads_ahead(run)
    return journey.set_out(run, road.name)


def played(run, actions, *, strict=True):
    """Unless it is strict, it passes over what is not legal, and then does nothing to the end."""
    fight = fights.fight_of(run)
    foes, left = fights.foes_of(run, fight), list(actions)
    while not fight.is_over:
        view = fight.view(fight.side_to_act)
        if view.side in foes:
            fight.apply(foes[view.side].choose(view))
            continue
        action = left.pop(0) if left or strict else view.legal_actions[0]
        if strict or action in view.legal_actions:
            fight.apply(action)
    assert not (strict and left)
    return journey.settle(run, fight)


def test_every_puzzle_has_a_solution(campaign):
    assert [stage.name for stage in campaign.stages] == list(SOLUTIONS)


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_solution_wins_at_par(campaign, name):
    leg = played(at_puzzle(campaign, name), SOLUTIONS[name]).legs[-1]
    assert (leg.won, leg.rounds) == (True, leg.road.par)


@pytest.mark.parametrize(
    ("name", "left_out"),
    [
        ("Thrown light", use("throw-light", 8, 4)),
        ("Dousing", use("douse")),
        ("Dousing", use("tend-light", 5, 6)),
        ("Dousing", go(6, 5)),
        ("Doors", use("hold-door", 5, 4)),
        ("Pushing", use("barge", 6, 4)),
        ("Readiness", use("ready-dart")),
        ("Luck", LUCK),
        ("Hiding", use("hide")),
        ("Gloom", use("cast-gloom", 8, 4)),
        ("Areas", use("barge", 7, 4)),
    ],
)
def test_without_its_idea_a_solution_loses_and_earns_a_hint(campaign, name, left_out):
    actions = [action for action in SOLUTIONS[name] if action != left_out]
    run = played(at_puzzle(campaign, name), actions, strict=False)
    assert not run.legs[-1].won and run.legs[-1].text
    assert journey.make_camp(run).stage == canonical(name)


def test_a_troll_whose_reaction_was_not_drawn_stops_the_runner(campaign):
    leg = played(at_puzzle(campaign, "Reactions"), [go(7, 4), END, go(11, 3)]).legs[-1]
    assert (leg.won, leg.rounds) == (False, 1)


def test_luck_wins_in_either_order_but_not_if_it_is_spent_on_an_easy_shot(campaign):
    run, actions = at_puzzle(campaign, "Luck"), SOLUTIONS["Luck"].copy()
    actions[1], actions[3] = actions[3], actions[1]
    assert played(run, actions).legs[-1].won
    actions[actions.index(NO)] = LUCK
    actions.append(use("long-shot", 9, 3))
    assert not played(run, actions, strict=False).legs[-1].won


def test_greedy_fails_at_least_eight(campaign):
    failed = 0
    for name in SOLUTIONS:
        fight = fights.fight_of(run := at_puzzle(campaign, name))
        play_out(fight, {fight.sides[0]: make_agent("greedy", 1), **fights.foes_of(run, fight)})
        failed += fight.winner != fight.sides[0]
    assert failed >= 8
