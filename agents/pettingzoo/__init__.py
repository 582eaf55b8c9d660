"""Reinforcement learning: a PettingZoo environment for all sides, and a Gymnasium one for one."""

try:
    import gymnasium
    import pettingzoo as _  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"Gloam's learning environments need {error.name}, which comes with the `rl` extra: "
        "pip install 'gloam[rl]'",
        name=error.name,
    ) from None

from ..lead import lead
from .abilities import ABILITY_COLUMNS
from .all_sides import FightEnv, env
from .batch import BatchEnv
from .observation import Parts, observe, split
from .one_side import SoloEnv
from .picture import draw
from .planes import PLANES
from .vector import VECTOR

gymnasium.register("Gloam-v0", entry_point=f"{__name__}:SoloEnv")

__all__ = [
    "ABILITY_COLUMNS",
    "PLANES",
    "VECTOR",
    "BatchEnv",
    "FightEnv",
    "Parts",
    "SoloEnv",
    "draw",
    "env",
    "lead",
    "observe",
    "split",
]
