"""The replay file: gzipped JSON Lines. A saved game is the same file, written before the end."""

from __future__ import annotations

import gzip
import os
import zlib
from hashlib import sha256
from os import PathLike
from pathlib import Path

import msgspec

from ...components.actions import Action, Reason
from ...components.content.backdrop import Backdrop
from ...components.events import AnyEvent
from ...components.record import Record
from ...components.scene import AnyChange, Still
from ..errors import FormatError, GloamError
from ..state import check_version

FORMAT, VERSION = "gloam-replay", 1
MAX_UNPACKED_BYTES = 256 << 20


class Header(Record, frozen=True):
    format: str
    version: int
    scenario: str
    ruleset: str
    seed: int | None
    sides: tuple[str, ...]
    agents: dict[str, str]
    """Who played each side. These are labels: nothing is ever loaded by them."""
    tiles: dict[str, str]
    """The name of the tile that each symbol stands for."""
    start: msgspec.Raw
    """The state before anything happened, with all the content that it uses."""
    backdrop: Backdrop | None = None


class Line(Record, frozen=True, tag_field="line"):
    pass


class Keyframe(Line, frozen=True, tag="keyframe"):
    stills: dict[str, Still]
    """By viewpoint."""


class Chose(Line, frozen=True, omit_defaults=True, tag="choice"):
    side: str
    action: Action
    reasons: tuple[Reason, ...] = ()


class Fact(Line, frozen=True, tag="fact"):
    what: AnyEvent | AnyChange
    seen_by: tuple[str, ...]


class Ending(Line, frozen=True, tag="ending"):
    decisions: int
    digest: str
    state: msgspec.Raw


Body = Keyframe | Chose | Fact


class Replay:
    def __init__(self, header: Header, lines: list[Body], ending: Ending | None = None) -> None:
        self.header, self.lines = header, lines
        self.ending = ending
        """None in a fight that is being played, and in a file that was cut off."""

    def credit(self, agents: dict[str, str]) -> None:
        """Note who plays each side."""
        self.header = msgspec.structs.replace(self.header, agents=dict(agents))

    def write(self, path: str | PathLike[str], state: bytes, decisions: int) -> None:
        ending = Ending(decisions, sha256(state).hexdigest(), msgspec.Raw(state))
        text = msgspec.json.Encoder().encode_lines([self.header, *self.lines, ending])
        # A failed write must leave the old file whole. With no time stamp, a fight has one file.
        target = Path(path).expanduser()
        partial = target.parent / f".{target.name}.{os.getpid()}.part"
        try:
            if target.exists() and not _may_replace(target):
                raise GloamError(f"{path}: it exists and is not a replay, so it is left as it is")
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                partial.write_bytes(gzip.compress(text, compresslevel=6, mtime=0))
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)
        except OSError as error:
            raise GloamError(f"{path}: cannot be written: {error.strerror}") from None

    @classmethod
    def read(cls, path: str | PathLike[str]) -> Replay:
        """A file that is cut off gives what comes before the cut, and no `ending`."""
        try:
            return cls._parse(_read_lines(Path(path).expanduser()))
        except FormatError as error:
            raise FormatError(f"{path}: {error}") from None

    @classmethod
    def _parse(cls, texts: list[bytes]) -> Replay:
        if not texts:
            raise FormatError("the file is empty, or cut off within its header")
        check_version(texts[0], "replay", FORMAT, VERSION)
        decoder, number = msgspec.json.Decoder(Body | Ending), 1
        try:
            replay = cls(msgspec.json.decode(texts[0], type=Header), [])
            for text in texts[1:]:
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
    """A slip of the hand must not put a replay in the place of a scenario or a bot."""
    if not path.is_file():
        return False
    try:
        with gzip.open(path) as file:
            return f'"{FORMAT}"'.encode() in (start := file.read(200)) or not start
    except (gzip.BadGzipFile, zlib.error, EOFError):
        return False


def _read_lines(path: Path) -> list[bytes]:
    lines, room = [], MAX_UNPACKED_BYTES
    try:
        with gzip.open(path) as file:
            while (line := file.readline(room + 1)).endswith(b"\n"):
                lines.append(line)
                room -= len(line)
            if len(line) > room or room < 0:
                raise FormatError(f"it unpacks to over the limit of {MAX_UNPACKED_BYTES >> 20} MB")
    except EOFError:
        pass
    except (gzip.BadGzipFile, zlib.error) as error:
        raise FormatError(f"this is not a Gloam replay, or is damaged: {error}") from None
    except OSError as error:
        raise FormatError(f"cannot be read: {error.strerror}") from None
    return lines
