"""Trains sb3-contrib's MaskablePPO in the portable spaces. ppo_bot.py plays it as a bot.

pip install ".[sb3]"
python examples/train_ppo.py  # writes ppo.zip in the current folder
gloam tournament examples/ppo_bot.py:Trained greedy --games 200 --include ppo.zip
"""

import argparse
from functools import partial
from time import monotonic

import torch
from gymnasium.wrappers import TransformReward
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv
from torch import nn

from gloam.agents import practice
from gloam.agents.features import ACTION, CREATURE, FIGHT, SLOTS, split
from gloam.agents.pettingzoo import SoloEnv

torch.set_num_threads(1)
ALLY, ENEMY, WIDTH = CREATURE.index("ally"), CREATURE.index("enemy"), 64


class Scorer(nn.Module):
    """Scores every action's row with the same weights, since an index has no fixed meaning."""

    latent_dim_pi, latent_dim_vf = SLOTS, WIDTH

    def __init__(self):
        super().__init__()
        self.creature = nn.Sequential(nn.Linear(len(CREATURE), 32), nn.ReLU())
        self.context = nn.Sequential(nn.Linear(len(FIGHT) + 3 * 32, WIDTH), nn.ReLU())
        self.action, self.bearing = nn.Linear(len(ACTION), WIDTH), nn.Linear(WIDTH, WIDTH)
        self.score, self.direct = nn.Linear(WIDTH, 1), nn.Linear(len(ACTION), 1)
        self.critic = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.ReLU())

    def forward(self, observations):
        parts = split(observations)
        each = self.creature(parts.creatures)
        sides = [(each * parts.creatures[..., [side]]).sum(1) / 4 for side in (ALLY, ENEMY)]
        context = self.context(torch.cat([parts.fight, each[:, 0], *sides], 1))
        # Empty rows score too low to be chosen. So does MORE: the first page is enough here.
        batch, slot = parts.actions.any(-1).nonzero(as_tuple=True)
        rows = 2 * parts.actions[batch, slot]
        hidden = (self.action(rows) + self.bearing(context)[batch]).relu()
        scores = (self.score(hidden) + 3 * self.direct(rows))[:, 0]
        return torch.full((len(each), SLOTS), -30.0).index_put((batch, slot), scores), self.critic(
            context
        )

    def forward_actor(self, observations):
        return self(observations)[0]

    def forward_critic(self, observations):
        return self(observations)[1]


class Policy(MaskableActorCriticPolicy):
    def _build_mlp_extractor(self):
        self.mlp_extractor = Scorer()

    def _build(self, lr_schedule):
        self.ortho_init = False
        super()._build(lr_schedule)
        self.action_net = nn.Identity()  # the scores are the logits


def environment():
    # These fights are like `contest`, but never use one of its parties.
    env = SoloEnv(partial(practice, varied=False), spaces="portable", opponent="greedy", shaping=2)
    # Without a cost for each step, a policy that is losing learns to put the end off.
    return TransformReward(env, lambda reward: reward - 0.003)


def train(minutes, seed):
    envs, start = make_vec_env(environment, 8, seed, vec_env_cls=SubprocVecEnv), monotonic()

    def left():
        return max(0, 1 - (monotonic() - start) / (60 * minutes))

    settings = {"n_steps": 256, "batch_size": 256, "n_epochs": 3, "gamma": 0.99, "gae_lambda": 0.85}
    model = MaskablePPO(Policy, envs, 2e-3, ent_coef=0.005, seed=seed, verbose=1, **settings)
    model.lr_schedule = lambda _: 2e-3 * (0.1 + 0.9 * left())
    model.learn(10**9, callback=lambda *_: left() > 0, log_interval=20)
    model.save("ppo.zip", exclude=["lr_schedule"])
    envs.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a policy, and write it to ppo.zip.")
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=0)
    train(**vars(parser.parse_args()))
