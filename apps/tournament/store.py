"""A tournament's results in SQLite. Each game is one row, written in a transaction of its own."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

import msgspec
from msgspec.structs import astuple, replace

from ...engine import FormatError, GloamError
from ...engine.formats import TOURNAMENT
from .entrants import Entrant
from .move_list import MoveList
from .opening import Opening, packed_opening, unpacked_opening
from .plan import Identity, Plan
from .result import Result, Seat
from .schedule import Game, rescheduling
from .setup import Setup

FILE = "results.sqlite"
_APPLICATION_ID = int.from_bytes(b"Glom")

_TABLES = {
    "setup": "json TEXT",
    "openings": "scenario TEXT, ruleset TEXT, opening BLOB",
    "draws": """scenario TEXT, ruleset TEXT, seed INTEGER, opening BLOB,
        PRIMARY KEY (scenario, ruleset, seed)""",
    "pictures": "digest TEXT PRIMARY KEY, file BLOB",
    "inputs": """agent TEXT, copy INTEGER, version INTEGER, path BLOB, use TEXT, hash TEXT,
        PRIMARY KEY (agent, copy, version, path)""",
    "games": """number INTEGER PRIMARY KEY, seed INTEGER, scenario TEXT, ruleset TEXT,
        agent_1 INTEGER, side_1 TEXT, decisions_1 INTEGER, seconds_1 REAL, longest_1 REAL,
        agent_2 INTEGER, side_2 TEXT, decisions_2 INTEGER, seconds_2 REAL, longest_2 REAL,
        winner INTEGER, rounds INTEGER, health_left REAL, digest TEXT, forfeit TEXT,
        traceback TEXT, course BLOB""",
}


class Header(msgspec.Struct):
    """The part of a stored set-up that any later release can read."""

    plan: Plan


class Store:
    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        """Use `writing` or `reading`."""
        self._database, self._name = database, name

    @classmethod
    @contextmanager
    def writing(cls, folder: Path | None) -> Iterator["Store"]:
        """Open a store to write. The caller must hold the folder's lock.

        Without a folder, the store is a scratch file that SQLite deletes.
        """
        path = str(folder / FILE) if folder else ""
        with _opened(path, path or "the scratch file of results") as store:
            store._check_version()
            # With a write-ahead log a commit survives a kill without waiting for the disk.
            store._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            try:
                yield store
            finally:
                with suppress(sqlite3.Error):  # back to one file, which a read-only folder can hold
                    store._database.execute("PRAGMA busy_timeout = 0")
                    store._database.execute("PRAGMA journal_mode = DELETE")

    @classmethod
    @contextmanager
    def reading(cls, folder: Path) -> Iterator["Store"]:
        """Open a store to read. It shows the games stored so far, even while a run adds more."""
        missing = GloamError(f"{folder} holds no tournament: that is a folder named by --out")
        if not (path := folder / FILE).is_file():
            raise missing
        with _opened(read_only_uri(path.resolve()), str(path), uri=True) as store:
            store._database.execute("BEGIN")
            store._check_version()
            if store.setup() is None:
                raise missing
            yield store

    @contextmanager
    def beginning(self, setup: Setup) -> Iterator[None]:
        """Store a new or grown set-up, in one transaction with the body of the `with` block."""
        stored = replace(setup, folder="", arenas=setup.stored_arenas)  # results get passed around
        text = msgspec.json.encode(stored).decode()
        is_new = self.setup() is None
        with self._database as database:
            database.execute("BEGIN")
            for table, columns in _TABLES.items():
                database.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
            database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            if is_new:
                self._add_openings(setup)
            else:
                self._renumber(setup.plan)
            database.execute(f"PRAGMA user_version = {TOURNAMENT.version}")
            database.execute("DELETE FROM setup")
            database.execute("INSERT INTO setup VALUES (?)", [text])
            vars(self).pop("header", None)
            yield

    def _add_openings(self, setup: Setup) -> None:
        for scenario, arenas in setup.arenas.items():
            for ruleset, arena in arenas.items():
                pictures = arena.scenario.pictures.items()
                self._database.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?)", pictures)
                if not arena.scenario.drawn_from:  # `add` stores a drawn scenario's openings
                    row = scenario, ruleset, packed_opening(arena.load(0, record=True))
                    self._database.execute("INSERT INTO openings VALUES (?, ?, ?)", row)

    def _renumber(self, plan: Plan) -> None:
        """Renumber the games for a grown plan, via negative numbers so that no two ever clash."""
        if plan.identities == self.header.plan.identities:
            return
        rescheduled, rows = rescheduling(self.header.plan, plan), []
        for result in self.results():
            old, new = result.game, rescheduled(result.game)
            winner = (
                None if result.winner is None else new.players[old.players.index(result.winner)]
            )
            rows.append((-new.number, *new.players, winner, old.number))
        change = (
            "UPDATE games SET number = ?, agent_1 = ?, agent_2 = ?, winner = ? WHERE number = ?"
        )
        self._database.executemany(change, rows)
        self._database.execute("UPDATE games SET number = -number WHERE number < 0")

    def entrants(self) -> list[tuple[Identity, Entrant, bool]]:
        """Each stored entrant, with whether it has played. Format version 1 has only names."""
        if (setup := self.setup()) is None:
            return []
        plan, query = self.header.plan, "SELECT agent_1 FROM games UNION SELECT agent_2 FROM games"
        played = {place for (place,) in self._database.execute(query)}
        with self._decoding("the set-up"):
            stored = setup.get("entrants") or [{"agent": agent} for agent in plan.agents]
            rows = zip(plan.identities, msgspec.convert(stored, list[Entrant]), strict=True)
            return [(*row, place in played) for place, row in enumerate(rows)]

    def setup(self) -> dict[str, Any] | None:
        """The stored set-up as plain JSON in the newest format, or None if no run has begun."""
        if not self._value("SELECT count(*) FROM sqlite_master"):
            return None
        with self._decoding("the set-up"):
            document = msgspec.json.decode(self._value("SELECT json FROM setup"), type=dict)
            return TOURNAMENT.migrated(document, self._value("PRAGMA user_version"))

    @cached_property
    def header(self) -> Header:
        setup = self.setup()
        with self._decoding("the set-up"):
            header = msgspec.convert(setup, Header)
            header.plan.check()
        return header

    def add(self, result: Result) -> None:
        game = result.game
        if result.opening:  # stored first, so that no game is stored without its opening
            draw = game.scenario, game.ruleset, game.seed, result.opening
            self._database.execute("INSERT OR IGNORE INTO draws VALUES (?, ?, ?, ?)", draw)
        row: list[object] = [game.number, game.seed, game.scenario, game.ruleset]
        for place, seat in zip(game.players, result.seats, strict=True):
            row += [place, *astuple(seat)]
        row += result.winner, result.rounds, result.health_left, result.digest
        row += result.forfeit, result.traceback, result.moves
        self._database.execute(f"INSERT INTO games VALUES ({', '.join('?' * len(row))})", row)

    def files(self) -> list[tuple[Identity, str, str, str]]:
        """Every file noted for a bot, as (bot, path, use, hash): see `inputs.py`."""
        if not self._value("SELECT count(*) FROM sqlite_master WHERE name = 'inputs'"):
            return []
        with self._decoding("the list of the bots' files"):
            rows = self._database.execute("SELECT * FROM inputs ORDER BY path")
            return [(Identity(*who), os.fsdecode(path), use, sha) for *who, path, use, sha in rows]

    def note_file(self, who: Identity, path: str, use: str, digest: str) -> None:
        row = *who, os.fsencode(path), use, digest
        self._database.execute("INSERT OR REPLACE INTO inputs VALUES (?, ?, ?, ?, ?, ?)", row)

    def drop_after(self, number: int) -> None:
        self._database.execute("DELETE FROM games WHERE number > ?", [number])

    def results(self, first: int = 1, last: int | None = None) -> Iterator[Result]:
        """The results of the games from `first` to `last`, in order of game number."""
        plan = self.header.plan
        places, total = range(len(plan.agents)), plan.total_games
        query = "SELECT * FROM games WHERE number BETWEEN ? AND ? ORDER BY number"
        rows = self._database.execute(query, [first, total if last is None else last])
        with self._decoding("a game"):
            for number, seed, scenario, ruleset, *rest in rows:
                (one, *seat_1), (two, *seat_2), ending = rest[:5], rest[5:10], rest[10:]
                if one not in places or two not in places or ending[0] not in (one, two, None):
                    raise ValueError(f"game {number} names an agent that is not there")
                game = Game(number, (one, two), seed, scenario, ruleset)
                result = Result(game, (Seat(*seat_1), Seat(*seat_2)), *ending)
                yield msgspec.convert(msgspec.to_builtins(result), Result)  # which checks types

    def opening(self, game: Game) -> Opening:
        """A game's opening: its scenario's only one or, for a drawn scenario, its seed's."""
        drawn = "SELECT opening FROM draws WHERE scenario = ? AND ruleset = ? AND seed = ?"
        arena = game.scenario, game.ruleset
        with self._decoding(f"the opening of {game}"):
            opening = unpacked_opening(
                self.fixed_opening(*arena) or self._value(drawn, *arena, game.seed)
            )
            query = "SELECT CAST(file AS BLOB) FROM pictures WHERE digest = ?"
            files = {digest: self._value(query, digest) or b"" for digest in opening.digests}
            return replace(opening, pictures=files)

    def fixed_opening(self, scenario: str, ruleset: str) -> bytes:
        query = "SELECT opening FROM openings WHERE scenario = ? AND ruleset = ?"
        return self._value(query, scenario, ruleset) or b""

    def moves(self, result: Result) -> MoveList:
        with self._decoding(f"the record of {result.game}"):
            return MoveList.unpacked(result.moves)

    def _check_version(self) -> None:
        if not self._value("SELECT count(*) FROM sqlite_master"):
            return
        if self._value("PRAGMA application_id") != _APPLICATION_ID:
            raise FormatError(f"{self._name}: this is not a Gloam tournament")
        try:
            TOURNAMENT.require(self._value("PRAGMA user_version"))
        except FormatError as error:
            raise FormatError(f"{self._name}: {error}") from None

    def _value(self, query: str, *values: object) -> Any:
        return next(self._database.execute(query, values), [None])[0]

    @contextmanager
    def _decoding(self, what: str) -> Iterator[None]:
        try:
            yield
        except (GloamError, ValueError, TypeError, RecursionError, zlib.error) as error:
            raise FormatError(f"{self._name}: {what} is damaged: {error}") from None


def read_only_uri(path: PurePath) -> str:
    """`as_uri` would make a network path's server the URI's host, which SQLite refuses."""
    whole = path.as_posix()
    return f"file://{'/' * (whole[0] != '/')}{quote(os.fsencode(whole), safe='/:')}?mode=ro"


@contextmanager
def _opened(address: str, name: str, *, uri: bool = False) -> Iterator[Store]:
    try:
        with closing(sqlite3.connect(address, isolation_level=None, uri=uri)) as database:
            yield Store(database, name)
    except (sqlite3.Error, UnicodeDecodeError) as error:  # SQLite's message may not be UTF-8
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            advice = "If the disk is full, make room: the games that were stored are kept"
            raise GloamError(f"{name}: cannot be written or read: {error}. {advice}") from None
        raise FormatError(f"{name}: {error}") from None
