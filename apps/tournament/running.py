"""A run of a tournament: begin or resume it, play what is left, and write it up."""

import warnings
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from ...engine import GloamError
from ...engine.paths import typed_path, write_whole
from ..executors import Executor
from . import exports
from .admission import Admission, admit
from .match import play_game
from .parcel import Parcel
from .replay_files import replay_path, saved_replays
from .replays import save_replays, shortfall
from .result import Result
from .schedule import games_of
from .setup import Setup
from .store import FILE, Store
from .summarising import summary_of
from .summary import Summary
from .tally import Tally
from .vetting import vetted


class Run:
    def __init__(self, entry: Admission, store: Store, folder: Path | None) -> None:
        """Use `open_run`."""
        self.store, self._folder, self._inputs = store, folder, entry.inputs
        self.resumed, self.notices, self._current = entry.resumed, entry.notices, entry.current
        plan = entry.setup.plan
        self.setup = replace(entry.setup, record=bool(folder) and not plan.no_replays)
        self.tally, self._identities = Tally(plan), plan.identities
        self._played = bytearray(plan.total_games + 1)
        for result in store.results():
            self.tally.add(result)
            self._played[result.game.number] = True
        if entry.is_relabelled:  # or the old report would link to the wrong games during the run
            self.write_up()

    def play(self, executor: Executor) -> Generator[Result]:
        """Play the remaining games, and yield each result once it is stored."""
        setup, tally = self.setup, self.tally
        games = (game for game in games_of(setup.plan) if not self._played[game.number])
        if tally.games < tally.last_game:
            if executor.remote:
                results = executor.map(Parcel.play, Parcel(setup), games)
            else:
                results = executor.map(play_game, setup, games)
            with closing(results):
                for result in results:
                    self._keep(result)
                    yield result
                    if tally.decided:
                        break
        self._drop_after(tally.last_game)  # games that were under way when a test ended

    def _keep(self, result: Result) -> None:
        if self._folder:  # save the replay first, or a kill could leave a result without one
            path = replay_path(self._folder, result.game.number)
            with suppress(GloamError, OSError):  # the result matters more, and `finish` tries again
                path.unlink(missing_ok=True)  # a killed run may have left a different game here
                if result.replay:
                    write_whole(path, result.replay)
        for place, opened in zip(result.game.players, result.opened, strict=True):
            self._inputs.note(self._identities[place], self.setup.entrants[place], opened)
        self.store.add(result)
        self.tally.add(result)

    def _drop_after(self, last: int) -> None:
        self.store.drop_after(last)
        if self._folder:
            for number in range(last + 1, self.setup.plan.total_games + 1):
                with suppress(OSError):
                    replay_path(self._folder, number).unlink()

    def write_up(self) -> Summary:
        summary = summary_of(self.setup.plan, self.store.results())
        if self._folder:
            exports.export(self.store, summary, self._folder)
        return summary

    def finish(self) -> list[str]:
        """Save the replays that are missing, and return any warnings for the user."""
        doubt = "A bot's file changed during the run, so its games may not compare"
        changes = (c for who, one in self._current.items() for c in self._inputs.changes(who, one))
        return [*(f"{doubt}: {change}" for change in dict.fromkeys(changes)), *self._save_replays()]

    def _save_replays(self) -> list[str]:
        if not (self.setup.record and (folder := self._folder)):
            return []
        lacking = (
            r for r in self.store.results() if not replay_path(folder, r.game.number).exists()
        )
        try:
            reasons = save_replays(self.store, folder, lacking)
        except GloamError as error:
            return [f"{error}. The results are kept, and the same command saves the other replays"]
        return [shortfall(reasons)] if reasons else []


@contextmanager
def open_run(
    setup: Setup,
    folder: Path | str | None = None,
    *,
    new_version: bool = False,
    skip_broken: bool = False,
) -> Iterator[Run]:
    """Begin or resume a tournament. Nothing is written until every agent has been test-loaded."""
    folder = None if folder is None else typed_path(folder)
    with ExitStack() as stack:
        lent = TemporaryDirectory(prefix="gloam-", ignore_cleanup_errors=True)
        scratch = Path(stack.enter_context(lent)).resolve()
        setup = vetted(setup, scratch / "tried", skip_broken=skip_broken)
        if folder:
            stack.enter_context(_claimed(folder))
        store = stack.enter_context(Store.writing(folder))
        run = Run(admit(setup, store, folder, scratch, new_version=new_version), store, folder)
        try:
            yield run
        except (GloamError, KeyboardInterrupt):
            with suppress(GloamError):  # a second error would hide what stopped the run
                run.write_up()
            raise


def run_tournament(
    setup: Setup,
    executor: Executor,
    folder: Path | str | None = None,
    *,
    new_version: bool = False,
    skip_broken: bool = False,
) -> Summary:
    with open_run(setup, folder, new_version=new_version, skip_broken=skip_broken) as run:
        for notice in run.notices:
            warnings.warn(notice, stacklevel=2)
        for _ in run.play(executor):
            pass
        summary = run.write_up()
        for caveat in run.finish():
            warnings.warn(caveat, stacklevel=2)
        return summary


def read_summary(folder: Path | str) -> Summary:
    with Store.reading(typed_path(folder)) as store:
        return summary_of(store.header.plan, store.results())


def _claimed(folder: Path) -> AbstractContextManager[object]:
    """Lock the results folder. The system frees the lock however its holder ends."""
    from filelock import FileLock, Timeout  # imports asyncio, which no worker needs

    lock = FileLock(folder / ".lock", blocking=False)
    try:
        if not (folder / FILE).exists():
            for path in (*(folder / name for name in exports.FILES), *saved_replays(folder)):
                if path.exists():
                    raise GloamError(f"{path} is in the way of the results; name another folder")
        folder.mkdir(parents=True, exist_ok=True)
        return lock.acquire()
    except Timeout:
        raise GloamError(f"another run is using {folder}") from None
    except OSError as error:
        raise GloamError(f"{folder}: cannot be written: {error.strerror}") from None
