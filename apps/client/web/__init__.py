"""Replays for a browser. Python makes the words and pictures, and `assets/viewer` draws them."""

from .. import edition as edition
from .gallery import Gallery
from .storyboard import storyboard

__all__ = ["Gallery", "storyboard"]
