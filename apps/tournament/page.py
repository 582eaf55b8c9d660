"""A tournament's summary as an HTML page."""

import sys
from collections.abc import Mapping
from contextlib import redirect_stdout, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from ...engine import GloamError
from ..reports import Album, render
from .replays import replay_from
from .store import Store
from .summary import Summary

_MOST_FORFEITS = 8


def html_of(summary: Summary, album: Album | None = None) -> str:
    """The report as HTML, with the album's games embedded and linked by their numbers."""
    links = {int(number): f"#game={number}" for number in album.games} if album else {}
    return render("tournament.html", album, title="", **facts_of(summary, links, {}))


def facts_of(
    summary: Summary, links: Mapping[int, str], pages: Mapping[str, str]
) -> dict[str, Any]:
    """The template's variables. `links` maps game numbers to URLs, and `pages` agents' labels."""
    ranks = {standing.label: rank for rank, standing in enumerate(summary.standings, start=1)}
    arenas = groupby(summary.sides, key=lambda side: (side.scenario, side.ruleset))
    arenas = [list(sides) for _, sides in arenas]
    return {"summary": summary, "ranks": ranks, "arenas": arenas, "links": links, "pages": pages}


def album_of(store: Store, summary: Summary, folder: Path) -> Album:
    """The replays of the games that the page names.

    For a game that cannot be embedded, the page shows the command that plays it back.
    """
    album, named = Album(), (*summary.notable, *summary.forfeits[:_MOST_FORFEITS])
    for number in dict.fromkeys(one.game for one in named):
        # A plug-in may print while its game is rebuilt.
        with suppress(GloamError), redirect_stdout(sys.stderr):
            album.add(str(number), replay_from(store, folder, next(store.results(number, number))))
    return album
