"""Who plays the other sides of an environment."""

from collections.abc import Callable, Sequence
from random import Random

from ...engine import Action, GloamError, View
from ...engine.rules import derive_seed
from ..base import Agent
from ..loading import make_agent, make_here
from ..running import agent_seed, make_agents
from .episodes import listed

Opponent = str | type[Agent] | Agent | Callable[[View], Action]


class _Lent(Agent):
    """Chooses as the caller's own agent or function does, and leaves closing it to the caller."""

    def __init__(self, choose: Callable[[View], Action]) -> None:
        super().__init__()
        self._choose = choose

    def choose(self, view: View) -> Action:
        return self._choose(view)


class Pool:
    """The opponents to draw from. A list is not copied, so it can be extended between episodes."""

    def __init__(self, opponents: Opponent | Sequence[Opponent]) -> None:
        self._opponents = opponents
        for opponent in listed(opponents, "opponent"):  # try each, so that a bad one fails early
            (make_agent(opponent) if isinstance(opponent, str) else _made(opponent, 0)).close(None)

    def engage(self, sides: Sequence[str], seed: int) -> dict[str, Agent]:
        """Draw one opponent from the pool, and make an agent of it for each of these sides."""
        opponent = Random(derive_seed("opponent", seed)).choice(listed(self._opponents, "opponent"))
        if isinstance(opponent, str):
            return make_agents(dict.fromkeys(sides, opponent), seed)
        return {side: _made(opponent, agent_seed(seed, side)) for side in sides}


def _made(opponent: object, seed: int) -> Agent:
    if isinstance(opponent, Agent):
        return _Lent(opponent.choose)
    if isinstance(opponent, type) and issubclass(opponent, Agent):
        return make_here(opponent.__name__, seed, opponent)
    if callable(opponent) and not isinstance(opponent, type):
        return _Lent(opponent)  # type: ignore[arg-type]
    raise GloamError(
        "an opponent is an agent's name, an Agent, its class, or a function from a view to an "
        f"action, not {opponent!r:.80}"
    )
