"""What the HTML reports share. Their templates and stylesheet are in `assets/reports`."""

from .pages import render

__all__ = ["render"]
