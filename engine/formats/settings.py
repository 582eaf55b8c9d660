"""The migrations of the window's settings."""

from .format import Json


def free_the_scale(settings: Json) -> Json:
    """Version 1 stored a scale of 1 for a player who had chosen none."""
    return settings | {"scale": None} if settings.get("scale") == 1 else settings
