"""The portable spaces: a decision as one array, with a row for each action on offer."""

import operator
from functools import cached_property
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...components.content.vocabulary import Mode
from ...engine import Action, IllegalActionError, Move, Use, View
from ...engine.rules import distance
from .actions import ACTION, Actions, is_idle
from .creatures import CELL, CREATURE, MOST_CREATURES, WINDOW, Field
from .fight import FIGHT, OBJECTIVE, fight_row, objective_rows
from .kernels import Floats

SLOTS = 40
MORE = SLOTS - 1
"""The index that turns to the next page of actions."""
_SHAPES = (
    (len(FIGHT),),
    (4, len(OBJECTIVE)),
    (MOST_CREATURES, len(CREATURE)),
    (11, 11, len(WINDOW)),
    (SLOTS, len(ACTION)),
)
_ENDS = np.cumsum([0, *map(prod, _SHAPES)]).tolist()
SIZE: int = _ENDS[-1]

# The first page has the best move for each of these purposes, as weights on the columns of CELL.
_PURPOSES = (
    {"best-damage": 4, "peril": -1, "parting-blows": -1},
    {"best-damage": 4, "steps": -1},
    {"best-damage": 2, "in-goal": 1, "peril": -0.5},
    {"peril": -1, "parting-blows": -0.5},
    {"watchers": -1, "dark": 0.3, "steps": -0.3},
    {"progress": 1},
    {"progress": 1, "lit": -1, "watchers": -1},
    {"foe-steps": -1},
    {"foe-distance": 1},
    {"friend-distance": -1, "peril": -0.3},
)
_ALWAYS = {"hazard": -1, "steps": -0.01}
_WEIGHTS = np.array(
    [[(_ALWAYS | purpose).get(name, 0) for purpose in _PURPOSES] for name in CELL], np.float32
)


class Parts(NamedTuple):
    fight: Floats
    objectives: Floats
    creatures: Floats
    window: Floats
    actions: Floats


def split(observation: Floats) -> Parts:
    """Split a portable observation or a batch, array or tensor, into its parts without copying."""
    if observation.shape[-1] != SIZE:
        raise ValueError(f"a portable observation has {SIZE} numbers, not {observation.shape[-1]}")
    batch, places = observation.shape[:-1], zip(_ENDS, _ENDS[1:], _SHAPES, strict=False)
    return Parts(*[observation[..., a:b].reshape(*batch, *shape) for a, b, shape in places])


def whole_number(chosen: Any) -> int:
    try:
        return operator.index(chosen)
    except TypeError:
        raise TypeError(f"an action is a whole number, not {chosen!r:.80}") from None


class Menu:
    """One page of a view's legal actions. The first page has the actions most likely to matter."""

    def __init__(self, view: View, page: int = 0) -> None:
        self.view, self.page, self._field = view, page, Field(view)
        self._describer = Actions(self._field) if view.actor else None

    @cached_property
    def actions(self) -> list[Action]:
        """The action that each index on this page stands for. `MORE` is not included."""
        return self._rest[(self.page - 1) * MORE :][:MORE] if self.page else self._first

    @property
    def has_more(self) -> bool:
        shown = len(self._first) + self.page * MORE
        return shown < len(self.view.legal_actions)

    def turned(self) -> "Menu":
        """The next page."""
        menu = object.__new__(Menu)
        vars(menu).update(vars(self), page=self.page + 1)
        vars(menu).pop("actions", None)
        return menu

    def observation(self) -> Floats:
        """A new array of `SIZE` values from -1 to 1."""
        out = np.zeros(SIZE, np.float32)
        fight, objectives, creatures, window, actions = split(out)
        fight[:], creatures[: len(self._field.rows)] = fight_row(self._field), self._field.rows
        objective_rows(self._field, objectives)
        self._field.draw(window)
        if self._describer:
            actions[: len(self.actions)] = self._describer.rows(self.actions)
        return out

    def mask(self) -> NDArray[np.int8]:
        mask = np.zeros(SLOTS, np.int8)
        mask[: len(self.actions)], mask[MORE] = 1, self.has_more
        return mask

    def action(self, index: int) -> Action | None:
        """The action at an index, or None for `MORE`, which only turns the page."""
        if 0 <= index < len(self.actions):
            return self.actions[index]
        if index == MORE and self.has_more:
            return None
        raise IllegalActionError(f"index {index} stands for no action on this page")

    def indices(self, action: Action) -> list[int]:
        """The indices that play an action from page one: a `MORE` for each page, then its own."""
        if action in self._first:
            return [self._first.index(action)]
        if action not in self._rest:
            reason = self.view.why_not(action) or "it is never listed"
            raise IllegalActionError(f"{action!r} has no index: {reason}")
        pages, index = divmod(self._rest.index(action), MORE)
        return [MORE] * (pages + 1) + [index]

    @cached_property
    def _first(self) -> list[Action]:
        view, describer = self.view, self._describer
        if describer is None:
            return list(view.legal_actions)
        abilities, (nothing, *listed) = view.abilities, view.legal_actions.listed
        uses = [
            use for use in listed if type(use) is not Use or not is_idle(abilities[use.ability])
        ]
        moves, uses = self._likely_moves(describer), uses + describer.likely_aims()
        if len(uses) > (room := MORE - 1 - len(moves)):
            at = view.actor.at if view.actor else (0, 0)
            uses.sort(key=lambda use: distance(at, getattr(use, "at", None) or at))
        return [nothing, *uses[:room], *moves]

    @cached_property
    def _rest(self) -> list[Action]:
        first = set(self._first)
        return [action for action in self.view.legal_actions if action not in first]

    def _likely_moves(self, describer: Actions) -> list[Move]:
        """The best move for each of _PURPOSES, and the farthest toward each corner of the map."""
        modes: dict[int, Mode] = {
            cell: mode for mode, run in self.view.legal_actions.moves() for cell in run
        }
        if not modes:
            return []
        flat, width = np.fromiter(modes, np.int64, len(modes)), self.view.terrain.width
        y, x = np.divmod(flat, width)
        places = (describer.cells(flat) @ _WEIGHTS).argmax(axis=0).tolist()
        places += (x + y).argmin(), (x + y).argmax(), (x - y).argmin(), (x - y).argmax()
        cells = dict.fromkeys(flat[places].tolist())
        return [Move((cell % width, cell // width), modes[cell]) for cell in cells]
