"""Any game of a tournament as a replay."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from ...components.content.scenario import Scenario
from ...engine import Encounter, FormatError, GloamError, Replay
from ...engine.content.scenarios import Blueprint
from ...engine.state import decode_state
from ..replays import SUFFIX
from .result import Result
from .store import Store


def replay_of(folder: Path, number: int | None) -> Replay:
    """From the game's own file if it has one, or else from its choices."""
    with Store.reading(folder) as store:
        if number is None:
            raise GloamError(f"{folder} holds a tournament, so name one of its games with --game N")
        total = store.header().plan.total_games
        result = next(store.results(number, number), None) if 0 < number <= total else None
        if result is None:
            raise GloamError(f"{folder} has no game {number}; games.csv lists those that it has")
        if (path := replay_path(folder, number)).exists():
            return Replay.read(path)
        fight = _played_again(store, result)
    with TemporaryDirectory() as scratch:
        fight.save(path := replay_path(Path(scratch), number))
        return Replay.read(path)


def save_replays(store: Store, folder: Path, results: Iterable[Result]) -> None:
    """A replay holds what happened as well as what was chosen, so it outlives the rules."""
    for result in results:
        if not (path := replay_path(folder, result.game.number)).exists():
            _played_again(store, result).save(path)


def replay_path(folder: Path, number: int) -> Path:
    return folder / "replays" / f"game-{number:05}{SUFFIX}"


def _played_again(store: Store, result: Result) -> Encounter:
    header, game = store.header(), result.game
    opening = store.opening(game)
    title = Scenario("", (), name=opening.name, backdrop=opening.backdrop)
    fight = Encounter.start(Blueprint(title, decode_state(bytes(opening.state))), game.seed, True)
    if difference := store.course(result).follow(fight):
        raise FormatError(
            f"today's rules do not give game {game.number} as it was played: {difference}. Its "
            f"result stands, and `gloam results --replays` in Gloam {header.release} can save it"
        )
    labels = [header.plan.labels[place] for place in game.players]
    fight.replay.credit(dict(zip(fight.sides, labels, strict=True)))
    return fight
