"""Filling a template, so that a page needs no other file and a user's text stays text."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...engine import TRUTH, Replay
from ...engine.content.files import ASSETS
from ...engine.plain_words import counted
from ..client.ui import theme
from ..marks import EXPORT
from ..text import printable
from . import plots
from .viewer import VIEWER, Album, policy, script

_LONGEST_NAME = 48


def render(
    template: str,
    album: Album | None = None,
    *,
    beside: bool = False,
    scripts: Sequence[str] = (),
    root: str = "",
    **facts: Any,
) -> str:
    """The page has the viewer if it has an album's games, or if games lie `beside` it.

    `root` leads from a site's page to its top.
    """
    album = album or Album()
    has_viewer = bool(album.games or beside)
    code = script(*(VIEWER if has_viewer else scripts))
    facts |= {"games": album.games, "pictures": album.pictures, "has_viewer": has_viewer}
    facts |= {"script": code, "policy": policy(code, beside=beside), "root": root}
    return _environment().get_template(template).render(facts)


def replay_page(replay: Replay, side: str = TRUTH) -> str:
    """One file that needs no other. For a side, it holds only what that side knew."""
    (album := Album()).add("fight", replay, side)
    return render("watch.html", album, title=replay.header.scenario or "A fight", mark=EXPORT.words)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader([ASSETS / "reports", ASSETS / "viewer"]),
        autoescape=True,
        finalize=_spelt_out,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(theme=theme, plots=plots)
    environment.filters.update(
        clipped=_clipped,
        colour=lambda rgb: f"#{bytes(rgb).hex()}",
        counted=counted,
        duration=_duration,
        percent="{:.0%}".format,
        signed=_signed,
    )
    return environment


def _spelt_out(value: object) -> object:
    """Spell out control characters, which survive escaping and would vanish or reverse the text."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _clipped(name: str) -> str:
    """Cut the middle out of a long name, since long paths mostly differ at one end or the other."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[-half:]}"


def _signed(number: float, digits: int = 0) -> str:
    return f"{number:+.{digits}f}".replace("-", "−") if round(number, digits) else "0"


def _duration(seconds: float) -> str:
    if seconds >= 0.1:
        return f"{seconds:,.2f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 1}f} ms"
