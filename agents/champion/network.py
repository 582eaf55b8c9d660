"""The champion's network: a value for a position, and a score for each of its options.

The functions use only what numpy's arrays and PyTorch's tensors have in common, so that playing
and training share them.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...engine import GloamError
from ...engine.content.files import ASSETS
from ..features import ACTION, CREATURE, FIGHT
from ..features.creatures import CELL

SHIPPED = ASSETS / "agents" / "champion.npz"
USE_ADVICE = ("advised", "worth", "worth-beside-best")
MOVE_ADVICE = ("advised", "near-advice", "share")
INPUTS = {
    "fight": len(FIGHT),
    "creatures": len(CREATURE),
    "uses": len(ACTION) + len(USE_ADVICE),
    "moves": len(CELL) + len(MOVE_ADVICE),
}
_BODY, _TRUNK, _USE, _MOVE = 48, 96, 64, 32
LAYERS = {
    "creature": (INPUTS["creatures"], _BODY),
    "creature-2": (_BODY, _BODY),
    "fight": (INPUTS["fight"], _TRUNK),
    **dict.fromkeys(("actor", "allies", "enemies"), (_BODY, _TRUNK)),
    "judge": (_TRUNK, 48),
    "value": (48, 1),
    "value-direct": (INPUTS["fight"], 1),
    **{
        f"{kind}{part}": shape
        for kind, width in (("uses", _USE), ("moves", _MOVE))
        for part, shape in {
            "": (INPUTS[kind], width),
            "-context": (_TRUNK, width),
            "-2": (width, width // 2),
            "-score": (width // 2, 1),
            "-direct": (INPUTS[kind], 1),
        }.items()
    },
}
_UNBIASED = ("actor", "allies", "enemies", "-context", "-direct")
"""Name suffixes of the layers with no bias: each is added to a layer that has one."""
SHAPES = {
    **LAYERS,
    **{f"{name}.bias": size[1:] for name, size in LAYERS.items() if not name.endswith(_UNBIASED)},
    **{f"{name}.{part}": (size,) for name, size in INPUTS.items() for part in ("mean", "scale")},
}
Weights = Mapping[str, Any]
_ALLY, _ENEMY = CREATURE.index("ally"), CREATURE.index("enemy")


class Position(NamedTuple):
    """The features of one position or, with a leading axis, of a batch."""

    fight: Any
    creatures: Any


def context_of(weights: Weights, position: Position) -> Any:
    """The trunk's output: the hidden layer that the value and the scores share."""
    rows = position.creatures
    each = _layer(weights, "creature", _standard(weights, "creatures", rows)).clip(0)
    each = _layer(weights, "creature-2", each).clip(0)
    allies = (each * rows[..., _ALLY, None]).sum(-2) / 4
    enemies = (each * rows[..., _ENEMY, None]).sum(-2) / 4
    return (
        _layer(weights, "fight", _standard(weights, "fight", position.fight))
        + each[..., 0, :] @ weights["actor"]
        + allies @ weights["allies"]
        + enemies @ weights["enemies"]
    ).clip(0)


def value_of(weights: Weights, position: Position, context: Any = None) -> Any:
    """The raw value. Its tanh is the expected result, from -1 for a loss to 1 for a win."""
    context = context_of(weights, position) if context is None else context
    direct = _standard(weights, "fight", position.fight) @ weights["value-direct"]
    return (_layer(weights, "value", _layer(weights, "judge", context).clip(0)) + direct)[..., 0]


def scores_of(weights: Weights, kind: str, rows: Any, context: Any, owners: Any = ...) -> Any:
    """Score each row of `kind`, which is "uses" or "moves".

    In a batch, `owners` gives the index of the position that each row belongs to.
    """
    rows = _standard(weights, kind, rows)
    hidden = (_layer(weights, kind, rows) + (context @ weights[f"{kind}-context"])[owners]).clip(0)
    hidden = _layer(weights, f"{kind}-2", hidden).clip(0)
    return (_layer(weights, f"{kind}-score", hidden) + rows @ weights[f"{kind}-direct"])[..., 0]


def _standard(weights: Weights, name: str, inputs: Any) -> Any:
    return (inputs - weights[f"{name}.mean"]) * weights[f"{name}.scale"]


def _layer(weights: Weights, name: str, inputs: Any) -> Any:
    return inputs @ weights[name] + weights[f"{name}.bias"]


@cache
def shipped_weights() -> Weights:
    return read_weights(SHIPPED)


def read_weights(path: Path) -> Weights:
    try:
        with np.load(path) as file:
            weights = {name: file[name].astype(np.float32) for name in file}
    except Exception as error:  # numpy raises many types of error for a file of another format
        reason = getattr(error, "strerror", None) or "it is not an .npz file of numbers"
        raise GloamError(f"{path} cannot be read as the champion's weights: {reason}") from None
    if {name: array.shape for name, array in weights.items()} != SHAPES:
        raise GloamError(f"{path} holds the weights of another network; train them again")
    return weights
