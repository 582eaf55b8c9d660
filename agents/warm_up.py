"""Compiling or loading the built-in agents' kernels along with the engine's."""

from functools import cache

from ..engine.warm_up import rehearsal, warm_up_engine
from .features import Menu
from .tactics import Tactician


@cache
def warm_up() -> None:
    warm_up_engine()
    fight = rehearsal()
    Tactician(0).choose(view := fight.view(fight.side_to_act))
    Menu(view).observation()
