"""A view as numbers that mean the same on every map, for every party and under every ruleset."""

from .actions import ACTION
from .creatures import CREATURE, WINDOW
from .fight import FIGHT, OBJECTIVE
from .menu import MORE, SIZE, SLOTS, Menu, Parts, split

__all__ = [
    "ACTION",
    "CREATURE",
    "FIGHT",
    "MORE",
    "OBJECTIVE",
    "SIZE",
    "SLOTS",
    "WINDOW",
    "Menu",
    "Parts",
    "split",
]
