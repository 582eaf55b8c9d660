"""The options in an agent's name, as in `search:seconds=0.5,width=4`."""

import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from ..engine.errors import GloamError, UnknownNameError, unknown
from ..engine.options import options_in


def read_options(text: str, constructor: Callable[..., object]) -> dict[str, Any]:
    """Keyword arguments, each converted to the type that the constructor declares."""
    parameters = _parameters_of(constructor)
    named = {p.name: p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)}
    named.pop("seed", None)
    any_other = next((p for p in parameters if p.kind is p.VAR_KEYWORD), None)
    options: dict[str, Any] = {}
    for key, value in options_in(text).items():
        if key == "seed":
            raise GloamError("seed is not an option: an agent's seed derives from the fight's")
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
