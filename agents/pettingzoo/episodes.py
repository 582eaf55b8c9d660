"""What the two environments share: starting fights, reading indices, rewards and copying."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from math import isfinite
from os import PathLike
from random import Random
from typing import Any, Literal, Self, SupportsIndex, TypeVar, get_args

import numpy as np
from gymnasium.spaces import Box, Space

from ...components.content.rulebook import Ruleset
from ...components.content.scenario import Scenario
from ...engine import Encounter, GloamError, UnknownNameError
from ...engine.content.files import Source
from ...engine.errors import unknown
from ...engine.rules import SEED_BITS, derive_seed
from ..features import SIZE, SLOTS, Menu
from ..features.menu import whole_number
from ..lead import lead
from .observation import WholeMap, observation_box

T = TypeVar("T")
Drawn = T | Sequence[T] | Callable[[int], T]
"""One value for all episodes, a list to draw from, or a function of the episode's seed."""
Scenarios, Rulesets = Drawn[Source | Scenario], Drawn[Source | Ruleset]
Spaces = Literal["portable", "map"]
Potential = Callable[[Encounter, str], float]
"""How well a fight stands for a side. Each change in it is a reward."""

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 8}


class Episodes:
    """A series of fights.

    All its state is in plain attributes, so copies and pickles keep the position. The libraries'
    `EzPickle` would keep only the constructor's arguments.
    """

    def __init__(
        self,
        scenario: Scenarios,
        ruleset: Rulesets,
        spaces: Spaces,
        shaping: float | Potential,
        render_mode: str | None,
        record: bool,
    ) -> None:
        if render_mode not in (None, *METADATA["render_modes"]):
            raise UnknownNameError(unknown("render mode", render_mode, METADATA["render_modes"]))
        if spaces not in get_args(Spaces):
            raise UnknownNameError(unknown("kind of spaces", spaces, get_args(Spaces)))
        if not (callable(shaping) or (isinstance(shaping, int | float) and isfinite(shaping))):
            raise GloamError(f"shaping is a number or a function, not {shaping!r:.80}")
        self.scenario, self.ruleset, self.record = scenario, ruleset, record
        self.spaces, self.shaping, self.render_mode = spaces, shaping, render_mode
        self._fight: Encounter | None = None
        self._menu: Menu | WholeMap | None = None
        self._page = 0
        self._potentials: dict[str, float] = {}

        # Load every listed scenario and ruleset up front, so that a bad one fails early.
        scenarios, rulesets = _every(scenario, "scenario"), _every(ruleset, "ruleset")
        fights = [Encounter.load(one, 0, rulesets[0]) for one in scenarios]
        fights += [Encounter.load(scenarios[0], 0, one) for one in rulesets[1:]]
        self.sides = tuple(dict.fromkeys(side for fight in fights for side in fight.sides))
        view = fights[0].view(self.sides[0])
        self.map_shape = view.light.shape
        self._indices = SLOTS if spaces == "portable" else len(view.action_space)
        for fight in fights:
            self._require_fit(fight)

    @property
    def fight(self) -> Encounter:
        """The fight, with its hidden state: for saving replays or shaping rewards, not policies."""
        if self._fight is None:
            raise GloamError("there is no fight yet; call reset() first")
        return self._fight

    def _observations(self) -> Space[Any]:
        is_portable = self.spaces == "portable"
        return Box(-1, 1, (SIZE,), np.float32) if is_portable else observation_box(self.map_shape)

    def _require_fit(self, fight: Encounter) -> None:
        if self.spaces == "map" and fight.view(fight.sides[0]).light.shape != self.map_shape:
            raise GloamError('the maps differ in size, which only spaces="portable" allows')

    def _start(self, seed: int | None, random: np.random.Generator) -> int:
        """Load the next fight, and return its seed."""
        seed = int(random.integers(1 << SEED_BITS)) if seed is None else seed
        scenario, ruleset = (
            drawn(self.scenario, seed, "scenario"),
            drawn(self.ruleset, seed, "ruleset"),
        )
        fight = Encounter.load(scenario, seed, ruleset, record=self.record)
        self._require_fit(fight)
        self._fight, self._page = fight, 0
        self._potentials = {side: self._potential(side) for side in fight.sides}
        return seed

    def _menu_for(self, side: str) -> Menu | WholeMap:
        view, menu = self.fight.view(side), self._menu
        if self.spaces == "map":
            return WholeMap(view)
        if not view.decision:
            return Menu(view)
        if menu is None or menu.view is not view:
            menu = self._menu = Menu(view, self._page)
        return menu

    def _play(self, side: str, index: SupportsIndex | None) -> None:
        """An index that the mask forbids raises `IllegalActionError`, and changes nothing."""
        menu = self._menu_for(side)
        if (action := menu.action(whole_number(index))) is not None:
            self.fight.apply(action)
            self._menu, self._page = None, 0
        elif isinstance(menu, Menu):
            self._menu, self._page = menu.turned(), self._page + 1

    def _reward(self, side: str, *, forfeits: bool = False) -> float:
        """The result, if there is one, plus the change in the shaping since the last reward."""
        fight, before = self.fight, self._potentials[side]
        now = self._potentials[side] = self._potential(side)
        winner = "" if forfeits else fight.winner
        return now - before + (0.0 if winner is None else 1.0 if winner == side else -1.0)

    def _potential(self, side: str) -> float:
        if callable(shaping := self.shaping):
            return float(shaping(self.fight, side))
        return shaping * lead(self.fight, side) if shaping else 0.0

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_menu": None}

    def __copy__(self) -> Self:
        # A shallow copy would share the fight, so stepping either environment would move both.
        return deepcopy(self)


def drawn(choice: Any, seed: int, noun: str) -> Any:
    if isinstance(choice, list | tuple):
        choice = Random(derive_seed(noun, seed)).choice(choice)
    choice = choice(seed) if callable(choice) else choice
    if not isinstance(choice, str | PathLike | (Scenario if noun == "scenario" else Ruleset)):
        raise GloamError(f"a {noun} is a name, a path or a record, not {choice!r:.80}")
    return choice


def listed(choice: Any, noun: str) -> list[Any]:
    if isinstance(choice, list | tuple) and not choice:
        raise GloamError(f"the list of {noun}s is empty")
    return list(choice) if isinstance(choice, list | tuple) else [choice]


def _every(choice: Any, noun: str) -> list[Any]:
    return [drawn(one, 0, noun) for one in listed(choice, noun)]


def check_options(options: dict[str, Any] | None, *known: str) -> None:
    for name in options or ():
        if name not in known:
            raise UnknownNameError(unknown("reset option", name, known))
