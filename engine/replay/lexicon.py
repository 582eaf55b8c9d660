"""What the names in a replay mean, from the rulebook that it carries."""

import json
from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec

from .file import Header


class Effect(msgspec.Struct, frozen=True):
    type: str
    how: str = ""


class Entry(msgspec.Struct, frozen=True):
    """The rulebook fields that text and art need. Others are ignored, so old replays still load."""

    name: str
    text: str = ""
    look: str = ""
    icon: str = ""
    # Fields of a tile.
    walk: int = 1
    opaque: bool = False
    becomes: str = ""
    operated_by: str | None = None
    # Fields of a light.
    level: str = "normal"
    radius: int = 4
    dim_radius: int = 0
    tier: int = 0
    portable: bool = False
    tended: bool = False
    # Fields of an ability.
    effects: tuple[Effect, ...] = ()
    tags: tuple[str, ...] = ()

    @property
    def darkens(self) -> bool:
        return "darkness" in self.level


class _Rulebook(msgspec.Struct):
    abilities: tuple[Entry, ...] = ()
    statuses: tuple[Entry, ...] = ()
    tiles: tuple[Entry, ...] = ()
    lights: tuple[Entry, ...] = ()
    traps: tuple[Entry, ...] = ()
    situational: tuple[Entry, ...] = ()


class _Clock(msgspec.Struct):
    round_limit: int = 0


class _Entity(msgspec.Struct, rename="pascal"):
    clock: _Clock | None = None


class _Start(msgspec.Struct):
    rulebook: _Rulebook
    entities: tuple[_Entity, ...] = ()


class Lexicon:
    """Looks up names in a replay's rulebook. A name that the rulebook lacks gets a blank entry."""

    def __init__(self, header: Header) -> None:
        try:
            start = msgspec.json.decode(header.start, type=_Start)
        except (ValueError, RecursionError):
            start = _Start(_Rulebook())
        book, self._start = start.rulebook, header.start
        self.round_limit = next((one.clock.round_limit for one in start.entities if one.clock), 0)
        self._abilities = {ability.name: ability for ability in book.abilities + book.situational}
        self._statuses = {status.name: status for status in book.statuses}
        self._lights = {light.name: light for light in book.lights}
        self._traps = {trap.name: trap for trap in book.traps}
        self._tiles = {tile.name: tile for tile in book.tiles}
        self.tiles = {symbol: self.tile(name) for symbol, name in header.tiles.items()}

    def common_ability(self, name: str) -> Entry:
        return self._abilities.get(name) or Entry(name)

    def attack(self, name: str) -> Entry | None:
        """The attack with this name, whichever creature has it, or None if there is none."""
        return self._attacks.get(name)

    @cached_property
    def _attacks(self) -> dict[str, Entry]:
        """Every attack in the starting state, also those of summons, stowed items and newcomers."""
        found: dict[str, Entry] = {}

        def note(record: dict[str, Any]) -> None:
            if record.get("against") or record.get("with_weapon"):
                kept = {key: record[key] for key in ("name", "tags") if key in record}
                attack = msgspec.convert(kept, Entry)
                found[attack.name] = attack

        with suppress(ValueError, RecursionError):
            json.loads(bytes(self._start), object_hook=note)
        return found

    def status(self, name: str) -> Entry:
        return self._statuses.get(name) or Entry(name)

    def light(self, name: str) -> Entry:
        return self._lights.get(name) or Entry(name)

    def trap(self, name: str) -> Entry:
        return self._traps.get(name) or Entry(name)

    def tile(self, name: str) -> Entry:
        return self._tiles.get(name) or Entry(name)
