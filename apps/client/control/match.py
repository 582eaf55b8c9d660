"""A live fight. It is the only holder of the encounter, and hands out the players' views."""

import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

from ....agents import BUILT_IN, Agent, AgentError, ask
from ....agents.warm_up import warm_up
from ....engine import Action, Encounter, GloamError, Playback, Replay, View
from ...records import note_win
from ...replays import HUMAN, new_replay_path
from ...text import printable
from .answers import Answers
from .autosave import Autosave
from .job import Job
from .undo import Checkpoints


class Match:
    def __init__(
        self, fight: Encounter, agents: Mapping[str, Agent], path: Path | None = None
    ) -> None:
        """People play the sides with no agent. The fight is saved to `path` after each decision."""
        self.replay, self._fight, self._agents = fight.replay, fight, agents
        self.humans = tuple(side for side in fight.sides if side not in agents)
        self.is_new = not fight.decisions
        self.answers = {side: Answers() for side in self.humans}
        labels = {side: _label(agent) for side, agent in agents.items()}
        self.replay.credit(labels | self.replay.header.agents | dict.fromkeys(self.humans, HUMAN))
        self.autosave = Autosave(path or new_replay_path(self.replay.header.scenario))

        self.view: View | None = None
        """A player's decision, if that is what the fight waits for."""
        self.finished = False
        """Nothing more will happen: the fight is over, or an agent has failed."""
        self.failure = ""
        self.warm = False
        """Whether the first decision, for which kernels may have to compile, is over."""
        self.waited = 0.0
        self._checkpoints = Checkpoints()
        self._latest = fight.checkpoint()
        self._playbacks: list[Playback] = []
        self._job: Job[View | None] | None = None
        self._stopped = False
        self._lock = threading.Lock()

    @classmethod
    def resume(cls, path: Path, agents_for: Callable[[Encounter], Mapping[str, Agent]]) -> Self:
        """The file is read only once no other window can write it."""
        autosave = Autosave(path)
        autosave.lock.take()
        try:
            fight = Encounter.resume(path)
            match = cls(fight, agents_for(fight), path)
        except Exception:
            autosave.close()
            raise
        match.autosave, autosave.stored = autosave, match._latest
        return match

    @property
    def result(self) -> Encounter | None:
        """The whole encounter, but only once the fight is over and has no secrets left."""
        return self._fight if self.finished and self._fight.is_over else None

    def whole_replay(self) -> Replay:
        """The replay as its file has it, with an ending. The fight must be `finished`."""
        state, fight = self._fight.to_json().encode(), self._fight
        return Replay.unpacked(self.replay.packed(state, fight.decisions))

    def start(self, playbacks: Iterable[Playback]) -> None:
        """Run to a player's first decision, keeping these playbacks up to date."""
        self._playbacks = list(playbacks)
        self.autosave.keep(self._latest)
        self._job = Job(partial(self._advance, None))

    def submit(self, action: Action) -> None:
        if self.view and action in self.view.legal_actions:
            self.view, self._job = None, Job(partial(self._play, action))

    @property
    def why_no_undo(self) -> str:
        return self._checkpoints.refusal if self.view else "it is not your turn"

    def undo(self) -> None:
        """Take back the last action. Playbacks cannot go back, so call `start` with new ones."""
        self.view, self._latest = None, self._checkpoints.pop()
        self._fight.rewind(self._latest)

    def update(self, seconds: float) -> None:
        if self._job is None:
            return
        self.waited += seconds
        if self._job.done():
            job, self._job, self.warm, self.waited = self._job, None, True, 0
            try:
                self.view = job.result()
            except AgentError as error:
                self.failure = self._told(error)
            if self.view is None:
                self.finished = True
                self.save()
                self._note_a_win()

    def _note_a_win(self) -> None:
        """Record a win against agents. A failure to store it must not spoil the ending."""
        if self._agents and self._fight.is_over and self._fight.winner in self.humans:
            with suppress(GloamError):
                note_win(self.replay.header.scenario)

    def save(self) -> str:
        """Stop the fight and wait until it is saved. Returns a message saying where, or why not."""
        with self._lock:
            if not self._stopped:
                self._stopped, self.view = True, None
                self.autosave.keep(self._latest)
                for agent in self._agents.values():
                    with suppress(Exception):  # a bot that fails to close must not spoil the save
                        agent.close(self._fight.outcome)
        self.autosave.close()
        return self.autosave.trouble or f"Saved to {self.autosave.path}"

    def _told(self, error: AgentError) -> str:
        """The message for an agent's failure. Players get no details, which may reveal foes."""
        if not self.humans:
            return str(error)
        print(printable(str(error)), file=sys.stderr)
        return f"the agent playing {error.side} failed, and the terminal says why"

    def _play(self, action: Action) -> View | None:
        before, after = self._latest, self._advance(action)
        self._checkpoints.note(before, action, self._fight, after)
        return after

    def _advance(self, action: Action | None) -> View | None:
        """Play on until a player must decide.

        It is all one job, so that a player cannot count the other decisions by the frames they
        take.
        """
        fight = self._fight
        while action is None or self._apply(action):
            if fight.is_over:
                break
            view = fight.view(fight.side_to_act)
            if view.side in self._agents:
                action = ask(self._agents[view.side], view)
            elif (action := self.answers[view.side].to(view)) is None:
                warm_up()  # so that no kernel compiles in the middle of a frame
                return view
        return None

    def _apply(self, action: Action) -> bool:
        with self._lock:
            if self._stopped:
                return False
            self._fight.apply(action)
            self._latest, self.warm = self._fight.checkpoint(), True
            self.autosave.keep(self._latest)
            for playback in self._playbacks:
                playback.catch_up()
            return True


def _label(agent: Agent) -> str:
    kind = type(agent)
    return next((name for name, built_in in BUILT_IN.items() if built_in is kind), kind.__name__)
