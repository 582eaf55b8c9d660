"""A live fight. It is the only holder of the encounter, and hands out one side's view."""

import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from ....agents import BUILT_IN, Agent, AgentError, ask
from ....agents.warm_up import warm_up
from ....engine import Action, Encounter, GloamError, Playback, View
from ...replays import new_replay_path
from .job import Job

HUMAN = "human"
"""How a replay credits the player."""


class Match:
    def __init__(
        self,
        fight: Encounter,
        side: str | None,
        agents: Mapping[str, Agent],
        path: Path | None = None,
    ) -> None:
        """With no `side`, agents play them all. `path` is the file of a fight that is resumed."""
        if unplayed := [name for name in fight.sides if name != side and name not in agents]:
            raise GloamError(f"no agent is given for {', '.join(unplayed)}")
        self.replay, self.side = fight.replay, side
        self._fight, self._agents, self._path = fight, agents, path
        labels = {name: _label(agent) for name, agent in agents.items()}
        self.replay.credit(labels | self.replay.header.agents | ({side: HUMAN} if side else {}))

        self.view: View | None = None
        """The player's decision, if that is what the fight waits for."""
        self.finished = False
        """Nothing more will happen: the fight is over, or an agent has failed."""
        self.failure = ""
        self.warm = False
        """The first decision, for which kernels may have to compile, is behind it."""
        self.waited = 0.0
        self._saved = ""
        self._playbacks: list[Playback] = []
        self._job: Job[View | None] | None = None
        self._stopped = False
        self._lock = threading.Lock()

    def start(self, playbacks: Iterable[Playback]) -> None:
        """Run to the player's first decision, keeping these playbacks up to date."""
        self._playbacks = list(playbacks)
        self._job = Job(partial(self._advance, None))

    def submit(self, action: Action) -> None:
        if self.view and action in self.view.legal_actions:
            self.view, self._job = None, Job(partial(self._advance, action))

    def update(self, seconds: float) -> None:
        if self._job is None:
            return
        self.waited += seconds
        if self._job.done():
            job, self._job, self.warm, self.waited = self._job, None, True, 0
            try:
                self.view = job.result()
            except AgentError as error:
                self.failure = str(error)
            if self.view is None:
                self.finished = True
                self.save()

    def save(self) -> str:
        """Stop the fight and write its replay. Gives words that say where, or why not."""
        with self._lock:
            self._stopped, self.view = True, None
            if not self._saved:
                path = self._path or new_replay_path(self.replay.header.scenario)
                try:
                    self._fight.save(path)
                    self._saved = f"Saved to {path}"
                except GloamError as error:
                    self._saved = f"Not saved: {error}"
                for agent in self._agents.values():
                    with suppress(Exception):  # the fight is saved, and a bot cannot spoil that
                        agent.close(self._fight.outcome)
        return self._saved

    def _advance(self, action: Action | None) -> View | None:
        """All the agents' decisions are one job, so that frames do not count them out."""
        fight = self._fight
        while action is None or self._apply(action):
            if fight.is_over:
                break
            view = fight.view(fight.side_to_act)
            if view.side == self.side:
                warm_up()  # so that no kernel compiles in the middle of a frame
                return view
            action = ask(self._agents[view.side], view)
        return None

    def _apply(self, action: Action) -> bool:
        with self._lock:
            if self._stopped:
                return False
            self._fight.apply(action)
            self.warm = True
            for playback in self._playbacks:
                playback.catch_up()
            return True


def _label(agent: Agent) -> str:
    kind = type(agent)
    return next((name for name, built_in in BUILT_IN.items() if built_in is kind), kind.__name__)
