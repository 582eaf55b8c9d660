"""A game's choices, with checksums that show whether they still give the same game."""

import zlib
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from ...engine import Action, Encounter, FormatError, IllegalActionError

_MAX_UNPACKED_BYTES = 256 << 20


class MoveList(msgspec.Struct):
    choices: list[Action] = []
    marks: dict[int, int] = {}
    """Checksums of the fight, keyed by the choices made so far: one a round, and one at the end."""

    def mark(self, fight: Encounter) -> None:
        self.marks[len(self.choices)] = _checksum(fight)

    def packed(self) -> bytes:
        return zlib.compress(msgspec.json.encode(self))

    @classmethod
    def unpacked(cls, data: bytes) -> "MoveList":
        return msgspec.json.decode(inflated(data), type=cls)

    def follow(self, fight: Encounter) -> Iterator[int]:
        """Replay the choices while the checksums match, yielding their count at each checksum."""
        with suppress(IllegalActionError):
            for made, choice in enumerate([*self.choices, None]):
                if made in self.marks:
                    if self.marks[made] != _checksum(fight):
                        return
                    yield made
                if choice:
                    fight.apply(choice)

    def may_end_in(self, state: bytes) -> bool:
        try:
            return self.marks.get(len(self.choices)) == _checksum(Encounter.from_json(state))
        except FormatError:  # the fight's plug-in is not loaded, and watching must not need it
            return True


def inflated(data: bytes) -> bytes:
    stream = zlib.decompressobj()
    text = stream.decompress(data, _MAX_UNPACKED_BYTES)
    if not stream.eof:
        raise FormatError(f"it is cut off, or unpacks to over {_MAX_UNPACKED_BYTES >> 20} MB")
    return text


def _checksum(fight: Encounter) -> int:
    """A checksum of basic facts only, as `digest` changes whenever a release adds a field."""
    facts = [(c.at.x, c.at.y, c.health.current) for c in fight.creatures]
    return zlib.crc32(msgspec.json.encode([fight.round, fight.is_over, fight.winner, facts]))
