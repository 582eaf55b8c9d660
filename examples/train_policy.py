"""Trains a masked policy by REINFORCE, with numpy alone, and plays it as a bot.

python examples/train_policy.py  # writes policy.json in the current folder
gloam tournament examples/train_policy.py:Trained random --scenario duel --games 200
"""

import argparse
import json
from pathlib import Path

import numpy as np

from gloam.agents import Agent
from gloam.agents.pettingzoo import ABILITY_COLUMNS, PLANES, VECTOR, SoloEnv, observe, split

WEIGHTS = Path("policy.json")
FIRST_ABILITY, FIRST_PLANE, FIRST_AIMED = 2, 66, 4  # the action index, as in docs/bots.md
ACTOR, ALLY, ENEMY, MEMORY, SEEN = map(PLANES.index, ("actor", "ally", "enemy", "memory", "seen"))
AIMED, HEALING, HOSTILE = map(ABILITY_COLUMNS.index, ("aimed", "healing", "hostile"))
SITUATION = ("pass", "move", "release", "closer", "beside", "at-ally", "strike", "heal-wounds")
FEATURES = (*SITUATION, *ABILITY_COLUMNS)
DISCOUNT, LEARNING_RATE, BATCH = 0.95, 0.15, 4


def features(observation, legal, map_shape):
    """A row for each legal index: what kind of action it is, where it goes and what it does."""
    planes, vector, abilities = split(observation, map_shape)
    cells, width = planes.reshape(-1, len(PLANES)), map_shape[1]
    plane, cell = np.divmod(legal - FIRST_PLANE, len(cells))  # the plane is -1 or less for no cell
    moves, aimed = (plane >= 0) & (plane < 3), plane >= FIRST_AIMED
    unaimed = (plane < 0) & (legal >= FIRST_ABILITY)
    does = np.zeros((len(legal), len(ABILITY_COLUMNS)))
    does[unaimed] = abilities[legal[unaimed] - FIRST_ABILITY]
    does[aimed] = abilities[np.flatnonzero(abilities[:, AIMED])[plane[aimed] - FIRST_AIMED]]

    # Distances are to the nearest enemy; failing that to a memory, or to the middle of the map.
    traces = cells[:, ENEMY] if cells[:, ENEMY].any() else cells[:, MEMORY] * (1 - cells[:, SEEN])
    goals = np.flatnonzero(traces) if traces.any() else [map_shape[0] // 2 * width + width // 2]
    y, x = np.divmod(np.append(cell, cells[:, ACTOR].argmax())[:, None], width)
    goal_y, goal_x = np.divmod(goals, width)
    distance = np.maximum(abs(y - goal_y), abs(x - goal_x)).min(axis=1)
    situation = [
        legal < FIRST_ABILITY,
        moves,
        plane == 3,
        moves * (distance[-1] - distance[:-1]) / 3,
        moves & (distance[:-1] == 1) & (distance[-1] > 1),
        aimed * cells[cell, ALLY],
        aimed * cells[cell, ENEMY] * does[:, HOSTILE],
        (does[:, HEALING] > 0) * (1 - vector[VECTOR.index("health")]),
    ]
    return np.column_stack([*situation, does])


def chances(weights, rows):
    """A softmax over the legal actions alone. With weights of zero, it plays as `random` does."""
    scores = rows @ weights
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def lead(env):
    """Our share of health less theirs. It uses hidden state, so only the reward may see it."""
    shares = {True: [], False: []}
    for creature in env.fight.creatures:
        shares[creature.side == env.side].append(creature.health.current / creature.health.maximum)
    return sum(shares[True]) / len(shares[True]) - sum(shares[False]) / len(shares[False])


def play(env, weights, random):
    """Play an episode. Return each choice's log-probability gradient and return, and the result."""
    observation, info = env.reset()
    gradients, rewards, before, over = [], [], lead(env), False
    while not over:
        legal = np.flatnonzero(info["action_mask"])
        rows = features(observation, legal, env.map_shape)
        p = chances(weights, rows)
        choice = random.choice(len(legal), p=p)
        observation, result, over, _, info = env.step(legal[choice])
        gradients.append(rows[choice] - p @ rows)
        # A win comes too late to teach much, so each change in the lead counts as well.
        rewards.append(result + (after := lead(env)) - before)
        before = after
    for step in reversed(range(len(rewards) - 1)):
        rewards[step] += DISCOUNT * rewards[step + 1]
    return gradients, rewards, result


def train(scenario, updates, seed):
    env, random = SoloEnv(scenario, opponent="random"), np.random.default_rng(seed)
    env.reset(seed=seed)
    weights, spread, results = np.zeros(len(FEATURES)), np.zeros(len(FEATURES)), []
    for update in range(1, updates + 1):
        games = [play(env, weights, random) for _ in range(BATCH)]
        gradients, returns, ends = zip(*games, strict=True)
        returns = np.concatenate(returns)
        gradient = (returns - returns.mean()) @ np.concatenate(gradients) / len(returns)
        spread += (gradient**2 - spread) / min(update, 20)  # RMSProp, so rare features learn too
        weights += LEARNING_RATE * gradient / (np.sqrt(spread) + 1e-8)
        results += ends
        if update % 25 == 0:
            print(
                f"{len(results)} games: won {results[-100:].count(1)} of the last 100", flush=True
            )
    return weights


class Trained(Agent):
    """Plays by the weights in policy.json."""

    def __init__(self, seed=None):
        super().__init__(seed)
        if not WEIGHTS.exists():
            raise FileNotFoundError(f"no {WEIGHTS} in this folder; run train_policy.py first")
        saved = json.loads(WEIGHTS.read_text("utf-8"))
        self.weights = np.array([saved[name] for name in FEATURES])

    def choose(self, view):
        legal = np.flatnonzero(view.action_mask())
        p = chances(self.weights, features(observe(view), legal, view.light.shape))
        return view.action_space.action(self.random.choices(legal, p)[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a policy, and write it to policy.json.")
    parser.add_argument("--scenario", default="duel")
    parser.add_argument("--updates", type=int, default=100, help=f"each takes {BATCH} games")
    parser.add_argument("--seed", type=int, default=0)
    weights = train(**vars(parser.parse_args()))
    WEIGHTS.write_text(json.dumps(dict(zip(FEATURES, weights.round(3), strict=True)), indent=1))
