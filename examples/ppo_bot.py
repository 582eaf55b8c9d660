"""Plays the policy that train_ppo.py wrote to ppo.zip in the current folder."""

from sb3_contrib import MaskablePPO
from train_ppo import Policy

from gloam.agents import as_agent

# On Linux a tournament imports a bot once for all its games, so a model is best loaded here.
model = MaskablePPO.load("ppo.zip", custom_objects={"policy_class": Policy})

Trained = as_agent(lambda seen, mask: model.predict(seen, deterministic=True, action_masks=mask)[0])
