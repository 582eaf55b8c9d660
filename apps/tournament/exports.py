"""The results as JSON, CSV and HTML. Games are streamed, as there may be a million."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

import msgspec

from ...engine.formats import TOURNAMENT
from ...engine.paths import replacing
from .result import Result
from .store import Store
from .summary import Summary

_NOT_TEXT = re.compile(r"\s*[=+@-]|(?=.*\d)[\d\WeE]+\Z")
"""A spreadsheet would run `=cmd|...` as a formula, and read `007` or `12e34` as a number."""


def write_json(store: Store, summary: Summary, file: TextIO) -> None:
    head = TOURNAMENT.stamp | msgspec.to_builtins(summary)
    file.write(f'{json.dumps(head)[:-1]}, "results": [')
    labels = summary.plan.labels
    for place, result in enumerate(counted_results(store, summary)):
        file.write(", " * bool(place) + json.dumps(_row_of(result, labels)))
    file.write("]}\n")


def _write_games(store: Store, summary: Summary, file: TextIO) -> None:
    def rows() -> Iterator[dict[str, Any]]:
        labels = summary.plan.labels
        for result in counted_results(store, summary):
            row = _row_of(result, labels)
            del row["traceback"]
            # A spreadsheet keeps only 15 digits. Underscores make the seed text that `int` reads.
            row["seed"] = f"{result.game.seed:_}"
            yield row | {"seconds": [round(seat.seconds, 4) for seat in result.seats]}

    _write_csv(rows(), ("1", "2"), file)


def _write_standings(_: Store, summary: Summary, file: TextIO) -> None:
    _write_csv(msgspec.to_builtins(summary.standings), ("low", "high"), file)


FILES = ("results.json", "games.csv", "standings.csv", "report.html")


def export(store: Store, summary: Summary, folder: Path) -> None:
    def write_report(store: Store, summary: Summary, file: TextIO) -> None:
        from .page import album_of, html_of  # imports Jinja, which no worker needs

        file.write(html_of(summary, album_of(store, summary, folder)))

    writers = write_json, _write_games, _write_standings, write_report
    for name, write in zip(FILES, writers, strict=True):
        encoding = "utf-8-sig" if name.endswith(".csv") else "utf-8"  # Excel needs the BOM
        with replacing(folder / name) as new, new.open("w", encoding=encoding, newline="") as file:
            write(store, summary, file)


def counted_results(store: Store, summary: Summary) -> Iterator[Result]:
    return store.results(last=summary.games if summary.finished else None)


def _row_of(result: Result, labels: list[str]) -> dict[str, Any]:
    game = result.game
    return {
        "number": game.number,
        "seed": game.seed,
        "scenario": game.scenario,
        "ruleset": game.ruleset,
        "sides": [seat.side for seat in result.seats],
        "players": [labels[place] for place in game.players],
        "winner": None if result.winner is None else labels[result.winner],
        "rounds": result.rounds,
        "decisions": [seat.decisions for seat in result.seats],
        "digest": result.digest,
        "forfeit": result.forfeit or None,
        "traceback": result.traceback or None,
    }


def _write_csv(rows: Iterable[dict[str, Any]], halves: tuple[str, str], file: TextIO) -> None:
    """Write rows as CSV. A pair of values takes two columns, with `halves` as their suffixes."""
    writer = csv.writer(file)
    for place, row in enumerate(rows):
        cells: dict[str, Any] = {}
        for key, value in row.items():
            if isinstance(value, list | tuple):
                cells |= {f"{key}_{half}": part for half, part in zip(halves, value, strict=True)}
            else:
                cells[key] = value
        if not place:
            writer.writerow(cells)
        writer.writerow(map(_as_text, cells.values()))


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _NOT_TEXT.match(value) else value
