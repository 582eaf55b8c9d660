"""What the player has done: finished runs, and the scenarios that were won."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from ..components.content.campaign import Campaign, Difficulty
from ..components.record import Record
from ..engine.content.files import canonical
from ..engine.formats import RECORDS
from ..engine.paths import data_folder
from .documents import change_document, read_document
from .gauntlet.run import Run
from .gauntlet.scoring import score_of

_LATEST = 500
"""This many of the latest runs are kept, and the best older one of each campaign and difficulty."""


class Result(Record, frozen=True):
    campaign: str
    day: date
    difficulty: str
    ruleset: str
    party: tuple[str, ...]
    seed: int
    daily: bool
    won: bool
    victories: int
    score: int


class Records(Record, frozen=True):
    format: str = RECORDS.name
    version: int = RECORDS.version
    runs: tuple[Result, ...] = ()
    """The oldest first."""
    won: tuple[str, ...] = ()
    """The titles of the scenarios that the player has won."""

    def runs_of(self, campaign: Campaign) -> list[Result]:
        return [run for run in self.runs if canonical(run.campaign) == canonical(campaign.name)]

    def has_opened(self, campaign: Campaign, level: Difficulty) -> bool:
        names = [canonical(one.name) for one in campaign.difficulties]
        enough = names[names.index(level.after) :] if level.after else ()
        won = (canonical(run.difficulty) for run in self.runs_of(campaign) if run.won)
        return not level.after or any(name in enough for name in won)


def records_path() -> Path:
    return data_folder() / "records.json"


def read_records() -> Records:
    return read_document(records_path(), Records, RECORDS) or Records()


def note_run(run: Run) -> None:
    """Record a finished run. Recording it twice in a row, as after a kill, adds nothing."""
    party, is_won = tuple(hero.title for hero in run.heroes), run.phase == "won"
    terms = run.difficulty, run.ruleset, party, run.seed, run.daily
    result = Result(run.campaign.name, date.today(), *terms, is_won, run.victories, score_of(run))
    _change(lambda old: replace(old, runs=_with(old.runs, result)))


def note_win(scenario: str) -> None:
    _change(lambda old: replace(old, won=tuple(dict.fromkeys((*old.won, scenario)))))


def _with(runs: tuple[Result, ...], new: Result) -> tuple[Result, ...]:
    runs = runs if runs[-1:] == (new,) else (*runs, new)
    ranked = sorted(runs[:-_LATEST], key=lambda run: (run.won, run.score))
    best = {(run.campaign, run.difficulty): run for run in ranked}
    return *sorted(best.values(), key=lambda run: run.day), *runs[-_LATEST:]


def _change(change: Callable[[Records], Records]) -> None:
    change_document(records_path(), read_records, change)
