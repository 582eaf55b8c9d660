"""A game's starting state, from which it is rebuilt even if its scenario or content changes."""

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
    """Left out of the packed opening, since the store holds each picture once for all openings."""

    def start(self, seed: int, *, record: bool) -> Encounter:
        metadata = ReplayMetadata(self.name, self.backdrop, self.items, self.text, self.pictures)
        blueprint = Blueprint(decode_state(bytes(self.state)), metadata)
        return Encounter.start(blueprint, seed, record=record)


def packed_opening(fight: Encounter) -> bytes:
    """The compressed opening of a fight, which must have been loaded with `record=True`."""
    header = fight.replay.header
    digests = tuple(header.pictures)
    opening = Opening(
        header.scenario, header.start, header.backdrop, header.items, header.text, digests
    )
    return zlib.compress(msgspec.json.encode(opening))


def unpacked_opening(packed: bytes) -> Opening:
    return msgspec.json.decode(inflated(packed), type=Opening)
