"""Migrations of a tournament's set-up."""

from .format import Json


def without_clock(setup: Json) -> Json:
    """Version 1 had no game time limit. Version 2 also adds drawn openings, names and versions."""
    return setup | {"plan": setup["plan"] | {"game_limit": 0}, "begun_by": setup["release"]}
