"""The replay file: gzipped JSON Lines. A saved game is the same file, written before the end."""

from __future__ import annotations

import gzip
import zlib
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from ...components.actions import Action, Reason
from ...components.content.backdrop import Backdrop
from ...components.content.scenario import MAX_SIDES
from ...components.events import AnyEvent, FightEnded
from ...components.fight import Outcome
from ...components.record import Record
from ...components.scene import AnyChange, ItemNote, ReplayMetadata, SceneSnapshot
from ..errors import FormatError, GloamError
from ..formats import REPLAY
from ..formats.packing import packed_lines, read_packed, unpacked_lines
from ..paths import file_to_replace, typed_path, write_whole, writing

Symbol = Annotated[str, Meta(pattern=r"\A[!-~]\Z")]


class Header(Record, frozen=True):
    format: str
    version: int
    scenario: str
    ruleset: str
    seed: int | None
    sides: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MAX_SIDES)]
    agents: dict[str, str]
    """Who played each side. These are labels: nothing is ever loaded by them."""
    tiles: dict[Symbol, str]
    """The name of the tile that each symbol stands for."""
    start: msgspec.Raw
    """The state before anything happened, with all the content that it uses."""
    backdrop: Backdrop | None = None
    items: tuple[ItemNote, ...] = ()
    """The items that the scenario defines."""
    note: str = ""
    """What to tell a viewer at the end, where the replay stops short of the fight's result."""
    text: str = ""
    """The scenario's description."""
    pictures: dict[str, bytes] = msgspec.field(default_factory=dict)
    """The pictures that the fight uses, by digest. They are not checked until they are drawn."""

    @property
    def metadata(self) -> ReplayMetadata:
        return ReplayMetadata(self.scenario, self.backdrop, self.items, self.text, self.pictures)


class Line(Record, frozen=True, tag_field="line"):
    pass


class Keyframe(Line, frozen=True, tag="keyframe"):
    stills: dict[str, SceneSnapshot]
    """A snapshot of the scene for each viewpoint."""


class Chose(Line, frozen=True, omit_defaults=True, tag="choice"):
    side: str
    action: Action
    reasons: tuple[Reason, ...] = ()


class Fact(Line, frozen=True, tag="fact"):
    what: AnyEvent | AnyChange
    seen_by: tuple[str, ...]


class Ending(Line, frozen=True, tag="ending"):
    decisions: Annotated[int, Meta(ge=0)]
    digest: str
    state: msgspec.Raw


Body = Keyframe | Chose | Fact


class Replay:
    def __init__(self, header: Header, lines: list[Body], ending: Ending | None = None) -> None:
        self.header, self.lines = header, lines
        self.ending = ending
        """None in a fight that is being played, and in a file that was cut off."""

    @property
    def outcome(self) -> Outcome | None:
        """The fight's outcome, or None if its end is not recorded."""
        facts = (line.what for line in reversed(self.lines) if isinstance(line, Fact))
        return next((fact.outcome for fact in facts if isinstance(fact, FightEnded)), None)

    def credit(self, agents: dict[str, str]) -> None:
        """Note who plays each side."""
        self.header = msgspec.structs.replace(self.header, agents=dict(agents))

    def packed(self, state: bytes, decisions: int) -> bytes:
        """The bytes of the replay's file, ending in this state."""
        ending = Ending(decisions, sha256(state).hexdigest(), msgspec.Raw(state))
        # A line at a time, so that a save in the background lets the window's thread run.
        lines = [self.header, *self.lines, ending]
        return packed_lines(b"".join(msgspec.json.encode(line) + b"\n" for line in lines))

    def write(self, path: str | PathLike[str], state: bytes, decisions: int) -> None:
        target = typed_path(path)
        with writing(path):
            if file_to_replace(target) and not _may_replace(target):
                raise GloamError(f"{path}: it exists and is not a replay, so it is left as it is")
            write_whole(target, self.packed(state, decisions))

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Replay:
        """Read a replay. A truncated file gives the lines before the cut, and no `ending`."""
        try:
            return cls.unpacked(read_packed(typed_path(path)))
        except FormatError as error:
            raise FormatError(f"{path}: {error}") from None

    @classmethod
    def unpacked(cls, file: bytes) -> Replay:
        texts = unpacked_lines(file)
        if not (first := next(texts, None)):
            raise FormatError("the file is empty, or cut off within its header")
        first = REPLAY.upgraded(first)
        decoder, number = msgspec.json.Decoder(Body | Ending), 1
        try:
            replay = cls(msgspec.json.decode(first, type=Header), [])
            for text in texts:
                number += 1
                if replay.ending:
                    raise ValueError("nothing may follow the ending")
                if isinstance(line := decoder.decode(text), Ending):
                    replay.ending = line
                else:
                    replay.lines.append(line)
        except (ValueError, RecursionError) as error:
            raise FormatError(f"line {number} is damaged: {error}") from None
        if not replay.lines or not isinstance(replay.lines[0], Keyframe):
            raise FormatError("the file is cut off before its first scene")
        if replay.ending and sha256(replay.ending.state).hexdigest() != replay.ending.digest:
            raise FormatError("the saved state is damaged: it does not match its digest")
        return replay


def _may_replace(path: Path) -> bool:
    """Whether a file is a replay or empty, so a mistyped path overwrites no scenario or bot."""
    try:
        with gzip.open(path) as file:
            return f'"{REPLAY.name}"'.encode() in (start := file.read(200)) or not start
    except (gzip.BadGzipFile, zlib.error, EOFError):
        return False
