"""A tournament as a static web site: standings, a page for each agent, and every game to watch."""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from ...engine import GloamError
from ...engine.paths import typed_path, writing
from ..executors import Executor
from ..marks import SITE
from ..reports import render
from .exports import counted_results
from .page import facts_of
from .replay_files import lasting_name
from .replays import replay_from
from .result import Result
from .store import Store
from .summarising import summary_of
from .summary import Summary

MAX_GAMES = 20_000
_BATCH = 20
_PARTS = "games", "art", "agents", "watch.html", "games.html", "index.html"
"""The top-level entries of a site. Anything else in its folder is left alone."""


class _Job(NamedTuple):
    folder: Path
    draft: Path


def write_site(
    folder: Path | str,
    out: Path | str,
    executor: Executor,
    progress: Callable[[float], None] = lambda _: None,
    title: str = "",
) -> list[str]:
    """Write the site, and return a reason for each game that cannot be watched.

    An earlier site in `out` is replaced only once the new one is complete.
    """
    folder, out = typed_path(folder).absolute(), typed_path(out).absolute()
    with Store.reading(folder) as store:
        summary = summary_of(store.header.plan, store.results())
        if summary.games > MAX_GAMES:
            raise GloamError(f"that is {summary.games:,} games, and a site holds {MAX_GAMES:,}")
        results = list(counted_results(store, summary))
    with writing(out):
        _claim(out)
        with TemporaryDirectory(prefix=".", dir=out) as scratch:
            for part in _PARTS[:3]:
                Path(scratch, part).mkdir()
            job, reasons = _Job(folder, Path(scratch)), dict[int, str]()
            batches = [results[first : first + _BATCH] for first in range(0, len(results), _BATCH)]
            with closing(executor.map(_write_games, job, batches)) as done:
                for count, failures in enumerate(done, start=1):
                    reasons |= failures
                    progress(count / len(batches))
            for name, html in _pages(summary, results, reasons, title):
                (job.draft / name).write_text(html, "utf-8", newline="")
            for part in _PARTS:
                if (out / part).is_dir():
                    shutil.move(out / part, job.draft / f"old-{part}")
                (job.draft / part).replace(out / part)
    return [f"game {number}: {reason}" for number, reason in sorted(reasons.items())]


def _claim(out: Path) -> None:
    """Claim `out` by writing a marked page first, so that an unfinished site is recognised."""
    if (page := out / "watch.html").is_file() and not SITE.objection(page):
        return
    for path in (out / part for part in _PARTS):
        if path.exists():
            raise GloamError(f"{path} is in the way of the site; name another folder")
    out.mkdir(parents=True, exist_ok=True)
    page.write_text(_watch_page(), "utf-8", newline="")


def _write_games(job: _Job, results: list[Result]) -> dict[int, str]:
    from ..client.web import Gallery, storyboard  # imports pygame

    gallery, failures = Gallery(path.stem for path in (job.draft / "art").iterdir()), {}
    with Store.reading(job.folder) as store, writing(job.draft.parent):
        for result in results:
            name = lasting_name(store.header.plan.identities, result.game)
            try:
                steps = storyboard(replay_from(store, job.folder, result), gallery)
            except GloamError as error:
                failures[result.game.number] = str(error)
                continue
            script = f'document.currentScript.dataset.storyboard = "{steps}";\n'
            (job.draft / "games" / f"{name}.js").write_bytes(script.encode())
        for name, picture in gallery.take_new().items():
            (job.draft / "art" / f"{name}.webp").write_bytes(picture)
    return failures


def _pages(
    summary: Summary, results: list[Result], failures: dict[int, str], title: str
) -> Iterator[tuple[str, str]]:
    forfeits = [replace(one, reason=_public(one.reason), traceback="") for one in summary.forfeits]
    summary = replace(summary, forfeits=tuple(forfeits))
    plan = summary.plan
    identities, labels = plan.identities, plan.labels
    links = {
        game.number: f"watch.html#game={lasting_name(identities, game)}"
        for game in (result.game for result in results)
        if game.number not in failures
    }
    keys = [sha256(msgspec.json.encode(who)).hexdigest()[:12] for who in identities]
    pages = {label: f"agents/{key}.html" for label, key in zip(labels, keys, strict=True)}
    facts = facts_of(summary, links, pages) | {"labels": labels, "results": results, "title": title}
    yield "index.html", render("tournament.html", **facts)
    yield "games.html", render("games.html", scripts=["filter"], **facts)
    yield "watch.html", _watch_page()
    for place, label in enumerate(labels):
        own = [result for result in results if place in result.game.players]
        yield pages[label], render("agent.html", place=place, own=own, root="../", **facts)


def _public(reason: str) -> str:
    """A forfeit's reason, fit to publish: the full text may quote the organiser's file paths."""
    if found := re.match(r"raised \w+(?=[: ]|\Z)|took over [\d.e+]+ s (for|to) [a-z ]+\Z", reason):
        return found[0]
    return "chose an illegal action" if reason.startswith("chose ") else "failed to answer"


def _watch_page() -> str:
    return render("watch.html", beside=True, title="Watching", mark=SITE.words)
