"""A fight: ask whose decision it is, hand that side its view, apply its choice."""

from __future__ import annotations

import secrets
from collections.abc import Collection, Iterable, Sequence
from hashlib import sha256
from operator import index
from pathlib import Path
from typing import Any

from msgspec import json
from msgspec.structs import replace

from ..components.actions import Action, Reason
from ..components.content.rulebook import Ruleset
from ..components.content.scenario import Scenario
from ..components.creature import Creature
from ..components.fight import Outcome
from ..components.steps import Decision
from ..systems.mechanics.deciding import carry_out, choices_of, decider
from ..systems.mechanics.rolling import deal_dice
from ..systems.rules.dice import SEED_BITS
from ..systems.rules.legality import Choices, why_not
from ..systems.vision.kernels import Levels
from ..systems.world.store import FIGHT, EventSink, World
from .content.files import Source, canonical
from .content.scenarios import Blueprint, blueprint_of, load_blueprint
from .errors import FormatError, GloamError, IllegalActionError, UnknownNameError, unknown
from .replay.file import Body, Header, Replay
from .replay.recorder import Recorder
from .sampling import Belief, Sampler
from .sampling.nearby import nearby
from .schedule import run_to_decision
from .state import decode_state, encode_state
from .view import ViewBase
from .view_json import decode_view


def fresh_seed(seed: int | None) -> int:
    """`seed`, or if None a random seed: too big to guess, yet exact in any JSON reader."""
    return secrets.randbits(SEED_BITS) if seed is None else index(seed)


def side_named(name: str, sides: Collection[str]) -> str:
    """The side with this name, ignoring case."""
    for side in sides:
        if canonical(side) == canonical(str(name)):
            return side
    raise UnknownNameError(unknown("side", name, sides))


class View(ViewBase):
    """All that one side knows at one moment. It never changes, and holds no link to the fight."""

    __slots__ = ()

    def sample(self, seed: int, beliefs: Iterable[Belief] = ()) -> Encounter:
        """A fight that agrees with this view, with fresh dice and a guess at all that is unseen.

        The guess starts from the `beliefs`. A belief that contradicts the view raises
        `BeliefError`.
        """
        if self._sampler is None:
            self._sampler = Sampler(self.rules, self.terrain, self._observation, self._light)
        world = self._sampler.world(seed, tuple(beliefs))
        # The sampled world gives this same view, so the legal actions can be reused.
        return Encounter(world, self._choices if self.decision else None)

    def nearby(self, most: int = 12) -> View:
        """A view of only the creatures nearest to the actor, and the ground about them.

        Its samples stay cheap in a fight of any size. An action that is legal in it may not be so
        in the whole view.
        """
        if self.actor is None:
            raise GloamError(f"{self.side} has no creature to decide for in this view")
        if index(most) < 1:
            raise ValueError(f"`most` must be 1 or more, not {most}")
        return View(*nearby(self._choices, self._light, self.actor, most))

    @classmethod
    def from_json(cls, text: str | bytes) -> View:
        return cls(*decode_view(text))

    def __reduce__(self) -> tuple[Any, ...]:
        return View.from_json, (self.to_json(),)


class Encounter:
    """A fight. Between calls it is either over, or waiting at a decision with two or more options.

    >>> fight = Encounter.load("crypt", seed=1)
    >>> while not fight.is_over:
    ...     fight.apply(fight.view(fight.side_to_act).legal_actions[0])  # everyone waits
    >>> fight.winner, fight.round
    (None, 50)
    """

    __slots__ = ("_choices", "_recorder", "_view", "_world", "decisions")

    def __init__(self, world: World, choices: Choices | None = None) -> None:
        """Use `load`, `resume` or a view's `sample` instead."""
        self._world, self._choices = world, choices
        self._view: View | None = None
        self._recorder: Recorder | None = None
        self.decisions = 0
        """How many actions have been applied."""
        if choices is None:
            with world:
                if world.steps and isinstance(step := world.steps[-1], Decision):
                    self._choices = choices_of(world, decider(world, step), deciding=True)

    @classmethod
    def load(
        cls,
        scenario: Source | Scenario,
        seed: int | None = None,
        ruleset: Source | Ruleset = "standard",
        *,
        record: bool = False,
        sink: EventSink | None = None,
    ) -> Encounter:
        """Start a fight. The scenario and the ruleset are each a shipped name, a path or a record.

        Without a seed, one is drawn at random. With `record`, the fight keeps its replay.
        Otherwise a `sink` is told every event, which costs far less.
        """
        seed = fresh_seed(seed)
        return cls.start(load_blueprint(scenario, ruleset, seed), seed, record, sink)

    @classmethod
    def from_toml(
        cls,
        text: str,
        seed: int | None = None,
        ruleset: Source | Ruleset = "standard",
        *,
        record: bool = False,
    ) -> Encounter:
        """Like `load`, from the text of a scenario."""
        seed = fresh_seed(seed)
        return cls.start(blueprint_of(text, Path("scenario"), ruleset, seed), seed, record)

    @classmethod
    def start(
        cls, blueprint: Blueprint, seed: int | None, record: bool, sink: EventSink | None = None
    ) -> Encounter:
        """Start a fight from a blueprint: seed its dice, and run it to the first decision."""
        seed = fresh_seed(seed)
        with blueprint.world.fork() as world:
            deal_dice(world, seed)
            world.sink = sink
            recorder = Recorder.start(world, seed, blueprint.metadata) if record else None
        return cls.run_from(world, recorder)

    @classmethod
    def run_from(cls, world: World, recorder: Recorder | None) -> Encounter:
        """Run a world from wherever it stands to its first decision."""
        with world:
            world.sink = recorder or world.sink
            fight = cls(world, run_to_decision(world))
            if recorder:
                recorder.catch_up(world)
        fight._recorder = recorder
        return fight

    @property
    def sides(self) -> tuple[str, ...]:
        return self._world.side_names

    @property
    def is_over(self) -> bool:
        return self._choices is None

    @property
    def side_to_act(self) -> str:
        if self._choices is None:
            raise GloamError("the fight is over, so no side is to act")
        return self._choices.observation.side

    @property
    def outcome(self) -> Outcome | None:
        with self._world as world:
            return world.find(FIGHT, Outcome)

    @property
    def winner(self) -> str | None:
        """The winning side, or None for a draw and while the fight goes on."""
        outcome = self.outcome
        return outcome.winner if outcome else None

    @property
    def round(self) -> int:
        with self._world as world:
            return world.round

    @property
    def creatures(self) -> tuple[Creature, ...]:
        """Every creature, seen or not, dead or gone, in the scenario's order. Not for agents."""
        with self._world as world:
            return tuple(world.creatures())

    def light_levels(self) -> Levels:
        """The true level, 0 to 5, of every cell, indexed `[y, x]`."""
        with self._world as world:
            return world.optics.levels().copy()

    def side_named(self, name: str) -> str:
        return side_named(name, self._world.sides)

    def view(self, side: str) -> View:
        world, choices = self._world, self._choices
        if choices and choices.observation.side == side:
            if self._view is None:
                self._view = View(choices, world.optics.seen_by(world.side_index(side)))
            return self._view
        if side not in world.sides:
            return self.view(self.side_named(side))
        with world:
            light = world.optics.seen_by(world.side_index(side))
            return View(choices_of(world, side, deciding=False), light)

    def apply(self, action: Action, reasons: Sequence[Reason] = ()) -> None:
        """Carry out a legal action, and run on to the next decision. A replay keeps `reasons`."""
        with self._world as world:
            choices = self._choices
            legal = choices.options.find(action) if choices else None
            if choices is None or legal is None:
                reason = why_not(choices, action) if choices else "the fight is over"
                raise IllegalActionError(f"{action!r} is illegal: {reason}")
            if recorder := self._recorder:
                recorder.chose(choices.observation.side, legal, reasons)
            carry_out(world, choices, legal)
            self._choices, self._view = run_to_decision(world, choices), None
            self.decisions += 1
            if recorder:
                recorder.catch_up(world)

    def fork(self) -> Encounter:
        """An independent copy, dice and all. It does not record."""
        twin = Encounter.__new__(Encounter)
        twin._world, twin._choices, twin._view = self._world.fork(), self._choices, self._view
        twin._recorder, twin.decisions = None, self.decisions
        return twin

    def checkpoint(self) -> Encounter:
        """A fork that has its own copy of the replay: to save later, or to `rewind` to."""
        twin = self.fork()
        twin._record_into(Replay(self.replay.header, self.replay.lines.copy()))
        return twin

    def rewind(self, checkpoint: Encounter) -> None:
        """Go back to an earlier `checkpoint` of this fight. Its replay forgets what came after."""
        self._world, self.decisions = checkpoint._world.fork(), checkpoint.decisions
        self._choices, self._view = checkpoint._choices, checkpoint._view
        self.replay.lines[:] = checkpoint.replay.lines
        self._record_into(self.replay)

    def _record_into(self, replay: Replay) -> None:
        with self._world as world:
            world.sink = self._recorder = Recorder(replay, world)

    def digest(self) -> str:
        """A hash of the whole state, the same in every process and on every machine."""
        return sha256(encode_state(self._world)).hexdigest()

    def to_json(self) -> str:
        """The whole state, secrets included, without the record of how it came about."""
        return encode_state(self._world).decode()

    @classmethod
    def from_json(cls, text: str | bytes) -> Encounter:
        world = decode_state(text)
        try:
            fight = cls(world)
            # A state taken before the first decision, as a replay's is, has yet to be run.
            return cls.run_from(world, None) if fight.is_over else fight
        except (LookupError, ValueError) as error:
            raise FormatError(f"the saved state is damaged: {error!r}") from None

    def start_recording(self) -> None:
        """Start recording a replay from the current state, for example in a fork or a sample."""
        with self._world as world:
            world.sink = self._recorder = self._recorder or Recorder.start(world)

    @property
    def replay(self) -> Replay:
        """The replay recorded so far. It grows as the fight goes on."""
        if self._recorder is None:
            raise GloamError("this fight keeps no replay; load it with record=True")
        return self._recorder.replay

    def replay_file(self) -> bytes:
        """The bytes that `save` would write, for a fight that is recorded."""
        return self.replay.packed(encode_state(self._world), self.decisions)

    def save(self, path: Source) -> None:
        """Write the replay, ending in the full state. An unrecorded fight's replay starts here."""
        with self._world as world:
            recorder = self._recorder or Recorder.start(world)
            recorder.replay.write(path, encode_state(world), self.decisions)

    @classmethod
    def resume(cls, path: Source) -> Encounter:
        """Go on from where a saved fight stopped, still recording."""
        replay = Replay.read(path)
        if replay.ending is None:
            raise FormatError(f"{path}: the file is cut off before its saved state")
        try:
            return cls._restored(bytes(replay.ending.state), replay.ending.decisions, replay)
        except FormatError as error:
            raise FormatError(f"{path}: {error}") from None

    @classmethod
    def _restored(cls, state: str | bytes, decisions: int, replay: Replay | None) -> Encounter:
        fight = cls.from_json(state)
        fight.decisions = decisions
        if replay:
            fight._record_into(Replay(replace(replay.header, note=""), replay.lines))
        return fight

    def __deepcopy__(self, _: object = None) -> Encounter:
        return self.checkpoint() if self._recorder else self.fork()

    __copy__ = __deepcopy__

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickled as JSON: msgspec omits defaults by identity, which pickling would not preserve.
        record = self._recorder and json.encode((self.replay.header, self.replay.lines))
        return _unpickled, (self.to_json(), self.decisions, record)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"{self.side_to_act} to act"
        return f"<Encounter, round {self.round}, {state}>"


def _unpickled(state: str, decisions: int, record: bytes | None) -> Encounter:
    replay = Replay(*json.decode(record, type=tuple[Header, list[Body]])) if record else None
    return Encounter._restored(state, decisions, replay)
