"""Filling a template, so that a page needs no other file and a user's text stays text."""

from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...engine.content.files import ASSETS
from ...engine.plain_words import counted
from ..client.ui import theme
from ..text import printable
from . import plots

_LONGEST_NAME = 48


def render(template: str, **facts: Any) -> str:
    return _environment().get_template(template).render(facts)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(ASSETS / "reports"),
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
    """Escaping leaves control characters, which would vanish or turn the text around them."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _clipped(name: str) -> str:
    """Names that are long paths mostly differ at one end or the other."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[-half:]}"


def _signed(number: float, digits: int = 0) -> str:
    return f"{number:+.{digits}f}".replace("-", "−") if round(number, digits) else "0"


def _duration(seconds: float) -> str:
    if seconds >= 0.1:
        return f"{seconds:,.2f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 1}f} ms"
