"""Compiling or loading the built-in agents' kernels along with the engine's."""

from functools import cache

from ..engine import Encounter
from ..engine.warm_up import REHEARSAL, warm_up_engine
from .tactics import Tactician


@cache
def warm_up() -> None:
    warm_up_engine()
    fight = Encounter.from_toml(REHEARSAL, seed=0)
    Tactician(0).choose(fight.view(fight.side_to_act))
