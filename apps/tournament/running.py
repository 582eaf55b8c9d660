"""A run of a tournament: begin or resume it, play what is left, and write it up."""

from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from ...agents.outside.reserves import dismiss
from ...engine import GloamError
from ...engine.encounter import fresh_seed
from ...engine.paths import typed_path, write_whole
from ..executors import Executor
from . import exports
from .differences import differences
from .match import play_game, try_agents
from .parcel import Parcel
from .replays import games_to_record, replay_path, save_replays, saved_replays
from .result import Result
from .schedule import games_of
from .setup import Setup
from .store import FILE, Store
from .summarising import summary_of
from .summary import Summary
from .tally import Tally


class Run:
    def __init__(self, setup: Setup, store: Store, folder: Path | None) -> None:
        """Use `open_run`."""
        self.store, self._folder = store, folder
        stored = store.setup()
        self.resumed = stored is not None
        if setup.plan.seed is None:
            seed = store.header().plan.seed if stored else fresh_seed(None)
            setup = replace(setup, plan=replace(setup.plan, seed=seed))
        if stored is None:
            store.begin(setup)
        elif found := "; ".join(dict.fromkeys(differences(stored, setup))):
            raise GloamError(f"{folder} holds another tournament, so name a new folder: {found}")
        self.setup = replace(setup, recorded=games_to_record(setup.plan) if folder else 0)
        self.tally = Tally(setup.plan)
        self._played = bytearray(setup.plan.total_games + 1)
        for result in store.results():
            self.tally.add(result)
            self._played[result.game.number] = True

    def play(self, executor: Executor) -> Generator[Result]:
        """Each new result, once it is stored."""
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
        if self._folder and result.replay:  # first, or a kill could leave a stored game without it
            write_whole(replay_path(self._folder, result.game.number), result.replay)
        self.store.add(result)
        self.tally.add(result)

    def _drop_after(self, last: int) -> None:
        self.store.drop_after(last)
        if self._folder:
            for number in range(last + 1, self.setup.recorded + 1):
                replay_path(self._folder, number).unlink(missing_ok=True)

    def write_up(self) -> Summary:
        summary = summary_of(self.setup.plan, self.store.results())
        if folder := self._folder:
            exports.export(self.store, summary, folder)
            if summary.finished:
                for number in {row.game for row in (*summary.notable, *summary.forfeits)}:
                    save_replays(self.store, folder, self.store.results(number, number))
        return summary


@contextmanager
def open_run(setup: Setup, folder: Path | str | None = None) -> Iterator[Run]:
    """Nothing is written until every agent has been tried."""
    folder = None if folder is None else typed_path(folder)
    with ExitStack() as stack:
        try:
            try_agents(setup)
        finally:
            dismiss()  # the workers start their own
        if folder:
            stack.enter_context(_claimed(folder))
        run = Run(setup, stack.enter_context(Store.writing(folder)), folder)
        try:
            yield run
        except (GloamError, KeyboardInterrupt):
            with suppress(GloamError):  # or it would hide what stopped the run
                run.write_up()
            raise


def run_tournament(setup: Setup, executor: Executor, folder: Path | str | None = None) -> Summary:
    with open_run(setup, folder) as run:
        for _ in run.play(executor):
            pass
        return run.write_up()


def read_summary(folder: Path | str) -> Summary:
    with Store.reading(typed_path(folder)) as store:
        return summary_of(store.header().plan, store.results())


def _claimed(folder: Path) -> AbstractContextManager[object]:
    """The system frees the lock when its holder ends, however that happens."""
    from filelock import FileLock, Timeout  # it loads asyncio, which no worker needs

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
