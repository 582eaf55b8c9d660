"""The options in an agent's name, as in `search:seconds=0.5,width=4`."""

import inspect
from collections.abc import Callable
from typing import Any

from ..engine.errors import GloamError, UnknownNameError, unknown
from ..engine.options import converted, options_in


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
        options[key] = converted(f"option {key}", value, _type_of(parameter))
    return options


def _parameters_of(constructor: Callable[..., object]) -> list[inspect.Parameter]:
    try:
        signature = inspect.signature(constructor, eval_str=True)
    except Exception:  # an annotation names something that only a type checker imports
        signature = inspect.signature(constructor)
    return list(signature.parameters.values())


def _type_of(parameter: inspect.Parameter) -> Any:
    """A parameter's annotated type or, without a usable annotation, the type of its default."""
    if parameter.annotation is not parameter.empty and not isinstance(parameter.annotation, str):
        return parameter.annotation
    return type(parameter.default) if isinstance(parameter.default, int | float) else str
