"""An action's two portable forms: JSON, and a fixed integer index for masks."""

from functools import lru_cache
from operator import index as as_index
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from ..components.actions import Action, Decline, EndTurn, Move, Release, Use
from ..components.content.abilities import Ability
from ..components.content.vocabulary import MODES, UNAIMED
from ..systems.read_only import ReadOnly
from ..systems.rules.legal_actions import LegalActions
from ..systems.rules.rulebook import MAX_ABILITIES, MAX_AIMED, Repertoire
from .errors import FormatError, IllegalActionError

_FIRST_ABILITY = 2
_FIRST_PLANE = _FIRST_ABILITY + MAX_ABILITIES
_RELEASE_PLANE = len(MODES)
_FIRST_AIMED_PLANE = _RELEASE_PLANE + 1


def action_to_json(action: Action) -> str:
    """
    >>> action_to_json(Use("longsword", (3, 4)))
    '{"type":"use","ability":"longsword","at":[3,4]}'
    """
    return msgspec.json.encode(action, enc_hook=as_index).decode()


def action_from_json(source: str | bytes | dict[str, Any]) -> Action:
    """Read an action from JSON text, or from the dictionary that a JSON parser made of it."""
    try:
        if isinstance(source, dict):
            return msgspec.convert(source, Action)
        return msgspec.json.decode(source, type=Action)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"not an action: {error}") from None


class ActionSpace(ReadOnly):
    """Numbers every action that a creature could name. The size depends only on the map's size.

    0 ends the turn and 1 declines. Then comes one index for each ability, used without a cell. The
    rest are planes of `width * height`: walk, fly, swim, release, and one for each aimed ability.
    The common abilities come first, so their indices are the same for every creature.
    """

    def __init__(self, width: int, height: int, abilities: tuple[Ability, ...]) -> None:
        self._width, self._height, self._area = width, height, width * height
        self._names = [ability.name for ability in abilities]
        self._aimed = [ability.name for ability in abilities if ability.target not in UNAIMED]
        self.size = _FIRST_PLANE + (_FIRST_AIMED_PLANE + MAX_AIMED) * self._area

    def __len__(self) -> int:
        return self.size

    def index(self, action: Action) -> int:
        try:
            match action:
                case EndTurn():
                    return 0
                case Decline():
                    return 1
                case Use(ability, None):
                    return _FIRST_ABILITY + self._names.index(ability)
                case Use(name, (x, y)) | Move((x, y), name) if self._holds(x, y):
                    return self._plane(type(action), name) + y * self._width + x
                case Release((x, y)) if self._holds(x, y):
                    return _FIRST_PLANE + _RELEASE_PLANE * self._area + y * self._width + x
        except ValueError:
            pass
        raise IllegalActionError(f"{action!r} has no index: the deciding creature cannot name it")

    def action(self, index: int) -> Action:
        index = as_index(index)
        if index in (0, 1):
            return Decline() if index else EndTurn()
        if 0 <= index - _FIRST_ABILITY < len(self._names):
            return Use(self._names[index - _FIRST_ABILITY])
        plane, cell = divmod(index - _FIRST_PLANE, self._area)
        at = (cell % self._width, cell // self._width)
        if 0 <= plane < _RELEASE_PLANE:
            return Move(at, MODES[plane])
        if plane == _RELEASE_PLANE:
            return Release(at)
        if 0 <= plane - _FIRST_AIMED_PLANE < len(self._aimed):
            return Use(self._aimed[plane - _FIRST_AIMED_PLANE], at)
        raise IllegalActionError(f"index {index} stands for no action of the deciding creature")

    def mask(self, options: LegalActions) -> NDArray[np.int8]:
        mask = np.zeros(self.size, np.int8)
        marks = mask.data  # for so few writes, a memoryview is quicker than numpy's indexing
        for action in options.listed:
            marks[_remembered_index(self, action)] = 1
        for kind, name, cells in options.runs:
            plane = marks[self._plane(kind, name) :]
            for cell in cells:
                plane[cell] = 1
        return mask

    def _holds(self, x: int, y: int) -> bool:
        return 0 <= x < self._width and 0 <= y < self._height

    def _plane(self, kind: type, name: str) -> int:
        plane = MODES.index(name) if kind is Move else _FIRST_AIMED_PLANE + self._aimed.index(name)
        return _FIRST_PLANE + plane * self._area


# Most of a mask's cost would be in numbering the same few actions again and again.
_remembered_index = lru_cache(maxsize=1 << 14)(ActionSpace.index)


@lru_cache(maxsize=256)
def action_space_of(repertoire: Repertoire | None, width: int, height: int) -> ActionSpace:
    return ActionSpace(width, height, tuple(repertoire.by_name.values()) if repertoire else ())
