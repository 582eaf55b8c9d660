"""Playing the games that the champion learns from. It needs only numpy."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gloam.agents import make_agent
from gloam.agents.champion.network import Weights, value_of
from gloam.agents.champion.policy import Options, Policy, Verdict, expected_result, position_of
from gloam.agents.features.creatures import CREATURE, MOST_CREATURES, Field
from gloam.agents.practice import practice
from gloam.engine import Action, Encounter, View

RULESETS = ("standard",) * 4 + ("two-action", "precision")
RIVALS = ("self", "tactician")
LAST_ROUND = 14
"""Longer games are mostly waiting, so they are cut off and scored by the network's value."""
DISCOUNT = 0.998
CREDIT, HINDSIGHT = 0.8, 0.95
"""GAE's λ for the advantages (low, or later dice would drown them) and for the value targets."""
ONLOOKING = 0.08
"""The chance, at each decision, that the waiting side also records the position for the value."""


class Lesson(NamedTuple):
    """Training data, with a row for each decision.

    `uses` and `moves` have a row for each option instead, and `counts` says how many of those rows
    belong to each decision.
    """

    fight: NDArray
    creatures: NDArray
    uses: NDArray
    moves: NDArray
    counts: NDArray
    chosen: NDArray
    chance: NDArray
    advantage: NDArray
    target: NDArray


class Pupil(Policy):
    """Samples each action from the network's policy or, while imitating, plays the tactician's."""

    def __init__(self, seed: int, network: Weights, imitates: bool) -> None:
        super().__init__(seed, network)
        self.imitates, self.rng = imitates, np.random.default_rng(seed)
        self.steps: list[tuple[Options, int, float, float]] = []

    def choose(self, view: View) -> Action:
        verdict = self.weigh(view)
        if not isinstance(verdict, Verdict):
            return verdict
        options, chances, value = verdict
        sums = chances.cumsum()
        drawn = min(len(sums) - 1, int(sums.searchsorted(self.rng.random() * sums[-1], "right")))
        number = options.advice if self.imitates else drawn
        self.steps.append((options, number, chances[number], value))
        return self.commit(view, options.action(number))

    def look_on(self, view: View) -> None:
        if self.steps:
            position, last = position_of(Field(view)), self.steps[-1][0]
            value = np.tanh(value_of(self.network, position))
            rows = {"use_rows": last.use_rows[:1], "move_rows": last.move_rows[:0]}
            self.steps.append((last._replace(position=position, **rows), 0, 1.0, value))

    def lesson(self, view: View) -> Lesson:
        options, chosen, chances, values = zip(*self.steps, strict=True)
        result = expected_result(self.network, view)
        surprises = DISCOUNT * np.append(values[1:], result) - values
        creatures = np.zeros((len(options), MOST_CREATURES, len(CREATURE)), np.float16)
        for rows, one in zip(creatures, options, strict=True):
            rows[: len(one.position.creatures)] = one.position.creatures
        return Lesson(
            np.array([one.position.fight for one in options]),
            creatures,
            np.concatenate([one.use_rows for one in options]),
            np.concatenate([one.move_rows for one in options]),
            np.array([(len(one.use_rows), len(one.move_rows)) for one in options]),
            np.array(chosen),
            np.array(chances, np.float32),
            _traced(surprises, CREDIT),
            _traced(surprises, 1 if self.imitates else HINDSIGHT) + np.float32(values),
        )


def _traced(surprises: NDArray, decay: float) -> NDArray:
    traced, total = np.empty(len(surprises), np.float32), 0.0
    for step in reversed(range(len(surprises))):
        traced[step] = total = surprises[step] + DISCOUNT * decay * total
    return traced


def play(network: Weights, seeds: range, imitates: bool) -> tuple[Lesson, list[float]]:
    """Play a game for each seed. Return the training data, and the scores against the tactician."""
    lessons, scores = [], []
    for seed in seeds:
        random = Random(f"rival {seed}")
        fight = Encounter.load(practice(seed), seed, random.choice(RULESETS))
        sides, rival = random.sample(fight.sides, 2), random.choice(RIVALS)
        own = sides if imitates or rival == "self" else sides[:1]
        pupils = {side: Pupil(random.getrandbits(63), network, imitates) for side in own}
        agents = {sides[1]: make_agent("tactician", seed)} | pupils
        while not fight.is_over and fight.round <= LAST_ROUND:
            side = fight.side_to_act
            if random.random() < ONLOOKING and (other := sides[side == sides[0]]) in pupils:
                pupils[other].look_on(fight.view(other))
            fight.apply(agents[side].choose(fight.view(side)))
        lessons += [pupil.lesson(fight.view(side)) for side, pupil in pupils.items() if pupil.steps]
        if len(pupils) == 1 and fight.is_over:
            scores.append((expected_result(network, fight.view(sides[0])) + 1) / 2)
    return joined(lessons), scores


def joined(lessons: list[Lesson]) -> Lesson:
    return Lesson(*map(np.concatenate, zip(*lessons, strict=True)))
