"""Replays for a browser. Python words and paints them, and the page in `assets/viewer` draws."""

from .. import edition as edition
from .gallery import Gallery
from .storyboard import storyboard

__all__ = ["Gallery", "storyboard"]
