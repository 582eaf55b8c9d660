"""The screens of a run of fights. Its rules are in apps/gauntlet."""

from .screen import Gauntlet

__all__ = ["Gauntlet"]
