"""What the web pages share. Their templates are in `assets/reports` and `assets/viewer`."""

from .pages import render, replay_page
from .viewer import Album

__all__ = ["Album", "render", "replay_page"]
