"""The mistakes that a user can make. Each message names the cause, and is fit to show as it is."""

from collections.abc import Iterable
from typing import Any

from .suggestions import nearest


class GloamError(Exception):
    """The base class of Gloam's errors."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickle without calling `__init__`, whose parameters in a subclass are not `args`."""
        return _rebuilt, (type(self), self.args), vars(self)


def _rebuilt(kind: type[GloamError], args: tuple[Any, ...]) -> GloamError:
    return kind.__new__(kind, *args)


class ContentError(GloamError, ValueError):
    """A scenario, ruleset or other content is missing, malformed, or breaks a rule."""


class FormatError(GloamError, ValueError):
    """A replay, save, view or action cannot be read."""


class UnknownNameError(GloamError, ValueError):
    """No agent, side or other such thing has this name."""


class IllegalActionError(GloamError, ValueError):
    """An action is not among the legal ones. The fight is unchanged."""


class BeliefError(GloamError, ValueError):
    """A belief that was given for a sample does not agree with the view."""


_MOST_LISTED = 40


def unknown(what: str, name: object, valid: Iterable[str], otherwise: str = "") -> str:
    """The message for an unknown name. It suggests the nearest valid name, or lists them all."""
    names = sorted(valid)
    if meant := nearest(name, names):
        otherwise = f"did you mean {meant!r}?"
    elif len(names) <= _MOST_LISTED:
        otherwise = f"choose from {', '.join(names)}" if names else "there are none"
    return f"unknown {what} {name!r}" + f"; {otherwise}" * bool(otherwise)
