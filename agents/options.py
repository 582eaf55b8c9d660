"""The options in an agent's name, as in `search:seconds=0.5,width=4`."""

import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from ..engine.errors import GloamError, UnknownNameError, unknown

# The first colon before `word=`, so that a path or a value may hold colons of its own.
_START = re.compile(r":(?=\s*[\w-]+\s*=)")


def split_options(name: str) -> tuple[str, str]:
    """The agent's name proper, and the text of its options."""
    head, *options = _START.split(name, maxsplit=1)
    return head, "".join(options)


def read_options(text: str, constructor: Callable[..., object]) -> dict[str, Any]:
    """Keyword arguments, each converted to the type that the constructor declares."""
    parameters = _parameters_of(constructor)
    named = {p.name: p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
    named.pop("seed", None)
    any_other = next((p for p in parameters if p.kind is p.VAR_KEYWORD), None)
    options: dict[str, Any] = {}
    for option in text.split(",") if text else ():
        key, equals, value = map(str.strip, option.partition("="))
        key = key.replace("-", "_")
        if not equals:
            raise GloamError(f"write an option as name=value, not as {option!r}")
        if key == "seed":
            raise GloamError("seed is not an option: an agent's seed derives from the fight's")
        if key in options:
            raise GloamError(f"option {key} is given twice")
        if (parameter := named.get(key, any_other)) is None:
            raise UnknownNameError(unknown("option", key, named))
        value = re.sub(r"^\.(?=\d+$)", "0.", value)  # msgspec reads numbers as JSON writes them
        try:
            options[key] = msgspec.convert(value, _type_of(parameter), strict=False, dec_hook=_path)
        except (msgspec.ValidationError, TypeError) as error:
            raise GloamError(f"option {key} cannot be {value!r}: {error}") from None
    return options


def _parameters_of(constructor: Callable[..., object]) -> list[inspect.Parameter]:
    try:
        signature = inspect.signature(constructor, eval_str=True)
    except Exception:  # an annotation names something that only a type checker imports
        signature = inspect.signature(constructor)
    return list(signature.parameters.values())


def _type_of(parameter: inspect.Parameter) -> Any:
    """Without an annotation that can be read, the default shows the type."""
    if parameter.annotation is not parameter.empty and not isinstance(parameter.annotation, str):
        return parameter.annotation
    return type(parameter.default) if isinstance(parameter.default, int | float) else str


def _path(kind: type, value: str) -> Path:
    if kind is not Path:
        raise TypeError(f"a {kind.__name__} cannot be written in a name")
    return Path(value).expanduser()
