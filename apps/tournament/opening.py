"""What a game is rebuilt from, whatever has become of its scenario and content since."""

import zlib

import msgspec

from ...components.content.backdrop import Backdrop
from ...components.scene import ItemNote, ReplayMetadata
from ...engine import Encounter
from ...engine.content.scenarios import Blueprint
from ...engine.state import decode_state
from .move_list import inflated


class Opening(msgspec.Struct):
    name: str
    state: msgspec.Raw
    backdrop: Backdrop | None
    items: tuple[ItemNote, ...] = ()
    text: str = ""
    digests: tuple[str, ...] = ()
    pictures: dict[str, bytes] = {}
    """They are not packed with it, since a folder holds each once for all its openings."""

    def start(self, seed: int, *, record: bool) -> Encounter:
        metadata = ReplayMetadata(self.name, self.backdrop, self.items, self.text, self.pictures)
        blueprint = Blueprint(decode_state(bytes(self.state)), metadata)
        return Encounter.start(blueprint, seed, record=record)


def packed_opening(fight: Encounter) -> bytes:
    """Of a fight that is recorded."""
    header = fight.replay.header
    digests = tuple(header.pictures)
    opening = Opening(
        header.scenario, header.start, header.backdrop, header.items, header.text, digests
    )
    return zlib.compress(msgspec.json.encode(opening))


def unpacked_opening(packed: bytes) -> Opening:
    return msgspec.json.decode(inflated(packed), type=Opening)
