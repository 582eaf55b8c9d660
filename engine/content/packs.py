"""A scenario or a campaign as one file: its records, as gzipped JSON.

The records name no other file, so opening a pack reads nothing else, writes nothing and runs no
code.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from ...components.content.campaign import Campaign
from ...components.content.scenario import Scenario
from ..errors import ContentError, FormatError
from ..formats import PACK
from ..formats.packing import packed_lines, read_packed, unpacked_lines
from .files import Source

SUFFIX = ".gloampack"
Packed = Scenario | Campaign


class Label(msgspec.Struct):
    """A pack's first line, which a menu can read without decoding the rest."""

    format: str
    version: int
    name: str
    is_campaign: bool


def names_a_pack(source: Source) -> bool:
    return str(source).lower().endswith(SUFFIX)


def packed(content: Packed) -> bytes:
    label = Label(**PACK.stamp, name=content.name, is_campaign=isinstance(content, Campaign))
    return packed_lines(b"".join(msgspec.json.encode(line) + b"\n" for line in (label, content)))


def read_label(path: Path) -> Label:
    with _reading(path) as lines:
        return _label(lines)


def unpacked(path: Path) -> Packed:
    """A pack's record, unchecked. The caller checks it, like any record that a program made."""
    with _reading(path) as lines:
        kind = Campaign if _label(lines).is_campaign else Scenario
        return msgspec.json.decode(next(lines, b""), type=kind)


def _label(lines: Iterator[bytes]) -> Label:
    return msgspec.json.decode(PACK.upgraded(next(lines, b"")), type=Label)


@contextmanager
def _reading(path: Path) -> Iterator[Iterator[bytes]]:
    try:
        yield unpacked_lines(read_packed(path), PACK.noun)
    except FormatError as error:
        raise ContentError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise ContentError(f"{path}: the pack is damaged or cut off: {error}") from None
