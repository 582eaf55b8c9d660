"""Deciding, forking and sampling, beside one step of PettingZoo's Connect Four."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random

import numpy as np
from pettingzoo.classic import connect_four_v3
from timing import Pair, Work, side_by_side

from gloam.agents import make_agent
from gloam.agents.lookahead import playout
from gloam.engine import Encounter, View
from gloam.engine.content import ruleset_names


def compare(seconds: float) -> Iterator[tuple[str, Pair]]:
    peer, positions = _connect_four(), _positions()
    views = [fight.view(fight.side_to_act) for fight in positions]
    seeds = count()

    cases = {
        f"random play, {scenario}, {ruleset}": fights("random", ruleset, scenario=scenario)
        for scenario in ("crypt", "contest")
        for ruleset in ruleset_names()
    }
    cases |= {
        "random play, recording": fights("random", record=True),
        "greedy play": fights("greedy"),
        "tactician play": fights("tactician"),
        "playout": lambda: playout(Encounter.load("crypt", next(seeds))).decisions,
        "fork": _each(positions, Encounter.fork),
        "fork, and its first use": _each(positions, lambda fight: fight.fork().round),
        "view.sample, a view's first": _each(views, lambda v: _unsampled(v).sample(next(seeds))),
        "view.sample, its later ones": _each(views, lambda view: view.sample(next(seeds))),
        "view.action_mask": _each(views, View.action_mask),
        "view.to_json": _each(views, View.to_json),
        "View.from_json": _each([view.to_json() for view in views], View.from_json),
        "digest": _each(positions, Encounter.digest),
    }
    for name, work in cases.items():
        yield name, side_by_side(work, peer, seconds)
    # Fights differ much in length, so it takes many to tell.
    whole = _per(fights("tactician"), 700)
    yield "a 700th of a tactician fight", side_by_side(whole, peer, 4 * seconds)


def _connect_four() -> Work:
    env, random = connect_four_v3.env(), Random(0)

    def game() -> int:
        env.reset()
        for steps, _ in enumerate(env.agent_iter()):
            observation, _, over, cut_short, _ = env.last()
            if over or cut_short:
                return steps
            env.step(random.choice(np.flatnonzero(observation["action_mask"])))
        raise AssertionError("every game ends")

    return game


def fights(
    agent: str, ruleset: str = "standard", *, scenario: str = "crypt", record: bool = False
) -> Work:
    """Whole fights, each with a new seed, loading included."""
    seeds = count(1000)

    def fight_once() -> int:
        seed = next(seeds)
        fight = Encounter.load(scenario, seed, ruleset, record=record)
        agents = {side: make_agent(agent, seed + n) for n, side in enumerate(fight.sides)}
        while not fight.is_over:
            view = fight.view(fight.side_to_act)
            _ = view.creatures, view.light, view.legal_actions
            fight.apply(agents[view.side].choose(view))
        return fight.decisions

    return fight_once


def _per(fight: Work, steps: int) -> Work:
    """Count a whole fight as this many units, to set it beside that many of the peer's."""

    def work() -> int:
        fight()
        return steps

    return work


def _positions() -> list[Encounter]:
    """Every fifth decision of a greedy fight, each in a world that has been played."""
    fight, agent, positions = Encounter.load("crypt", 1), make_agent("greedy", 1), []
    while not fight.is_over:
        twin = fight.fork()
        action = agent.choose(fight.view(fight.side_to_act))
        fight.apply(action)
        if fight.decisions % 5 == 0 and not fight.is_over:
            twin.apply(action)
            positions.append(twin)
    return positions


def _unsampled(view: View) -> View:
    return View(view._choices, view.light)


def _each(items: list, call: Callable) -> Work:
    def work() -> int:
        for item in items:
            call(item)
        return len(items)

    return work
