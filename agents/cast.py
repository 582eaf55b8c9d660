"""An agent that plays each creature as its scenario says."""

from collections.abc import Mapping, Sequence

from ..components.knowledge import Role
from ..engine import Action, Reason, Turn, View
from ..engine.errors import UnknownNameError, unknown
from ..engine.rules import derive_seed
from .base import Agent, RandomAgent
from .champion import Champion
from .greedy import GreedyAgent
from .search import SearchAgent
from .sentries import Watch
from .tactics import Tactician
from .tactics.manoeuvres import Nature

PLAYERS: Mapping[str, type[Agent]] = {
    "random": RandomAgent,
    "greedy": GreedyAgent,
    "tactician": Tactician,
    "search": SearchAgent,
    "champion": Champion,
}


class Cast(Agent):
    """Plays each creature by the temperament that its scenario gives it, or as the tactician."""

    def __init__(self, seed: int | None = None, usual: str = "tactician") -> None:
        """`usual` names the agent that plays the creatures that the tactician otherwise would."""
        super().__init__(seed)
        if usual not in PLAYERS:
            raise UnknownNameError(unknown("agent", usual, PLAYERS))
        self._kinds, self._watch = {**PLAYERS, "tactician": PLAYERS[usual]}, Watch()
        self._players: dict[Role | None, Agent] = {}
        self._last: Agent | Watch | None = None

    def choose(self, view: View) -> Action:
        role, actor = view.role, view.actor
        self._watch.observe(view)
        is_unaware = role and role.temperament.beat is not None and not self._watch.is_alarmed
        if role and actor and is_unaware and isinstance(view.decision, Turn):
            self._last = self._watch
            return self._watch.choose(view, actor, role)
        if role not in self._players:
            self._players[role] = self._engage(role)
        self._last = player = self._players[role]
        return player.choose(view)

    def explain(self) -> Sequence[Reason]:
        return self._last.explain() if self._last else ()

    def _engage(self, role: Role | None) -> Agent:
        if role is None:
            return self._kinds["tactician"](self.seed)
        seed = None if self.seed is None else derive_seed(self.seed, role.id)
        player = self._kinds[role.temperament.agent](seed)
        if isinstance(player, Tactician):
            player.nature = Nature(role.temperament, role.post)
        return player
