"""Any game of a tournament as a replay, which holds what happened and so outlives the rules."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from ...agents.loading import is_built_in
from ...components.scene import Billing
from ...engine import Encounter, FormatError, GloamError, Replay
from ...engine.content.scenarios import Blueprint
from ...engine.paths import typed_path, write_whole
from ...engine.state import decode_state
from ..replays import SUFFIX
from .plan import Plan
from .result import Result
from .store import Store

MOST_RECORDED = 5000
"""They come to 100 to 300 MB."""
FEW_GAMES = 200


def games_to_record(plan: Plan) -> int:
    """Recording adds up to 70% to a game of built-in agents, and far less to one with a bot."""
    if plan.total_games > FEW_GAMES and all(map(is_built_in, plan.agents)):
        return 0
    return min(plan.total_games, MOST_RECORDED)


def replay_of(folder: Path | str, number: int | None) -> Replay:
    """From the game's own file if it has one, or else from its choices."""
    with Store.reading(folder := typed_path(folder)) as store:
        if number is None:
            raise GloamError(f"{folder} holds a tournament, so name one of its games with --game N")
        total = store.header().plan.total_games
        result = next(store.results(number, number), None) if 0 < number <= total else None
        if result is None:
            raise GloamError(f"{folder} has no game {number}; games.csv lists those that it has")
        if (path := replay_path(folder, number)).exists():
            return Replay.read(path)
        with TemporaryDirectory() as scratch:
            save_replays(store, Path(scratch), [result])
            return Replay.read(replay_path(Path(scratch), number))


def save_replays(store: Store, folder: Path, results: Iterable[Result]) -> None:
    for result in results:
        if not (path := replay_path(folder, result.game.number)).exists():
            write_whole(path, _played_again(store, result))


def replay_path(folder: Path, number: int) -> Path:
    return folder / "replays" / f"game-{number:05}{SUFFIX}"


def saved_replays(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"replays/game-*{SUFFIX}"))


def replay_file(fight: Encounter, result: Result, plan: Plan) -> bytes:
    """Of a fight that was recorded. A forfeit is no event in it, so the credits tell of that."""
    labels = plan.labels
    if result.forfeit and result.loser is not None:
        labels[result.loser] += ", who forfeits"
    places = zip(fight.sides, result.game.players, strict=True)
    fight.replay.credit({side: labels[place] for side, place in places})
    return fight.replay.packed(fight.to_json().encode(), fight.decisions)


def _played_again(store: Store, result: Result) -> bytes:
    header, game = store.header(), result.game
    opening = store.opening(game)
    billing = Billing(opening.name, opening.backdrop, opening.items)
    blueprint = Blueprint(decode_state(bytes(opening.state)), billing)
    fight = Encounter.start(blueprint, game.seed, record=True)
    if difference := store.course(result).follow(fight):
        raise FormatError(
            f"today's rules do not give game {game.number} as it was played: {difference}. Its "
            f"result stands, and `gloam results --replays` in Gloam {header.release} can save it"
        )
    return replay_file(fight, result, header.plan)
