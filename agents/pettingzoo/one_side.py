"""The Gymnasium environment, in which the caller plays one side and an agent each of the others."""

from collections.abc import Sequence
from operator import index as as_index
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Env
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from ...engine import GloamError, IllegalActionError, View
from ...engine.encounter import side_named
from ..base import Agent
from ..features import Menu
from ..running import ask
from .episodes import METADATA, Episodes, Potential, Rulesets, Scenarios, Spaces, check_options
from .opponents import Opponent, Pool
from .picture import draw
from .planes import Floats


class SoloEnv(Episodes, Env[Floats, Any]):
    """A step is one decision by the caller, then all the opponents' until the caller's next.

    Without a `side`, one is drawn for each episode. `reset(options={"side": name})` picks it.
    """

    metadata = METADATA

    def __init__(
        self,
        scenario: Scenarios = "crypt",
        ruleset: Rulesets = "standard",
        *,
        spaces: Spaces = "map",
        shaping: float | Potential = 0,
        opponent: Opponent | Sequence[Opponent] = "greedy",
        side: str | None = None,
        render_mode: str | None = None,
        record: bool = False,
    ) -> None:
        super().__init__(scenario, ruleset, spaces, shaping, render_mode, record)
        self.opponent, self._pool = opponent, Pool(opponent)
        self._usual_side = side and side_named(side, self.sides)
        self.side = self._usual_side or self.sides[0]
        """The side that the caller plays in this episode."""
        self.action_space = Discrete(self._indices)
        self.observation_space = self._observations()
        self._opponents: dict[str, Agent] = {}
        self._ended = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        check_options(options, "side")
        super().reset(seed=seed)
        self.close()
        seed = self._start(seed, self.np_random)
        side = (options or {}).get("side") or self._usual_side
        sides = self.fight.sides
        drawn = sides[self.np_random.integers(len(sides))]
        self.side = self.fight.side_named(side or drawn)
        self._opponents = self._pool.engage([side for side in sides if side != self.side], seed)
        self._let_opponents_play()
        self._ended = False
        return self._menu_for(self.side).observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        """A masked index loses at once and does not raise, as Gymnasium's tools ignore the mask."""
        fight, extra = self.fight, {}
        if self._ended:
            raise GloamError("the episode is over; call reset()")
        # A fight can end before the caller's first decision. Only a step can report that.
        if not fight.is_over:
            try:
                self._play(self.side, action)
            except IllegalActionError as error:
                if not self.action_space.contains(as_index(action)):
                    raise
                extra = {"illegal": str(error)}
            self._let_opponents_play()
        reward = self._reward(self.side, forfeits=bool(extra))
        if extra or fight.is_over:
            self.close()
        observation = self._menu_for(self.side).observation()
        return observation, reward, self._ended, False, self._info() | extra

    def _let_opponents_play(self) -> None:
        fight = self.fight
        while not fight.is_over and (side := fight.side_to_act) != self.side:
            fight.apply(ask(self._opponents[side], fight.view(side)))

    def _info(self) -> dict[str, Any]:
        info = {"side": self.side, "action_mask": self._mask()}
        return info | {"outcome": self.fight.outcome} if self.fight.is_over else info

    def _mask(self) -> NDArray[np.int8]:
        mask = self._menu_for(self.side).mask()
        if self.fight.is_over:
            mask[0] = 1  # a softmax over no actions would give NaN
        return mask

    def action_masks(self) -> NDArray[np.bool_]:
        """The action mask as booleans. sb3-contrib looks for a method of this name."""
        return self._mask().view(np.bool_)

    def view(self) -> View:
        """What the caller's side knows."""
        return self.fight.view(self.side)

    def menu(self) -> Menu:
        """In the portable spaces, the page that the last observation showed."""
        return Menu(self.view(), self._page)

    def render(self) -> NDArray[np.uint8] | None:  # type: ignore[override]
        return draw(self.view()) if self.render_mode else None

    def close(self) -> None:
        """End the episode and close the opponents, so that no opponent's program outlives it."""
        self._ended = True
        while self._opponents:
            self._opponents.popitem()[1].close(self.fight.outcome)
