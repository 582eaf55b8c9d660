"""Any game of a tournament as a replay, which holds what happened and so outlives the rules."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Raw
from msgspec.structs import replace

from ...engine import Encounter, FormatError, GloamError, Replay
from ...engine.paths import typed_path, write_whole
from ...engine.replay.file import Chose, Ending
from .plan import Plan
from .replay_files import credits_of, parked_path, replay_path
from .result import Result
from .store import Store


def replay_of(folder: Path | str, number: int | None) -> Replay:
    """A game's replay, read from its file if it has one, or else rebuilt from its choices.

    If the current rules reproduce only the start of the game, the replay stops there, with a note.
    """
    with Store.reading(folder := typed_path(folder)) as store:
        if number is None:
            raise GloamError(f"{folder} holds a tournament, so name one of its games with --game N")
        plan = store.header.plan
        is_planned = 0 < number <= plan.total_games
        result = next(store.results(number, number), None) if is_planned else None
        if result is None:
            raise GloamError(f"{folder} has no game {number}; games.csv lists those that it has")
        return replay_from(store, folder, result)


def replay_from(store: Store, folder: Path, result: Result) -> Replay:
    if saved := _saved(store, folder, result):
        return saved
    fight, part = _played_again(store, result)
    return part or Replay.unpacked(replay_file(fight, result, store.header.plan))


def save_replays(store: Store, folder: Path, results: Iterable[Result]) -> list[str]:
    """Write each game's missing replay file, and return a reason for each that cannot be made.

    A partial replay is never saved, so that it cannot be taken for the whole game or block its
    file.
    """
    plan, reasons = store.header.plan, list[str]()
    for result in results:
        try:
            if _saved(store, folder, result):
                continue
            fight, part = _played_again(store, result)
            if part:
                raise FormatError("today's rules give only its start, which can still be watched")
            write_whole(replay_path(folder, result.game.number), replay_file(fight, result, plan))
        except FormatError as error:
            reasons.append(f"game {result.game.number}: {error}")
    return reasons


def shortfall(reasons: list[str]) -> str:
    """A message about the games that `save_replays` skipped."""
    return f"Games with a result but no replay file: {len(reasons):,}. The first is {reasons[0]}"


def replay_file(fight: Encounter, result: Result, plan: Plan) -> bytes:
    """The replay file of a recorded fight, with the agents' labels in its header."""
    fight.replay.credit(credits_of(result, plan.labels))
    return fight.replay_file()


def _saved(store: Store, folder: Path, result: Result) -> Replay | None:
    plan, game = store.header.plan, result.game
    parked = parked_path(folder, plan.identities, game)  # left by a run killed while renumbering
    path = parked if parked.exists() else replay_path(folder, game.number)
    if not (path.exists() and path.stat().st_size):
        return None
    try:
        replay = Replay.read(path)
    except FormatError as error:
        raise FormatError(f"{error}. Once it is moved away, the game is rebuilt") from None
    if path == parked:
        replay.credit(credits_of(result, plan.labels))
    header, ending, moves = replay.header, replay.ending, store.moves(result)
    if not (
        ending
        and (header.seed, header.agents) == (game.seed, credits_of(result, plan.labels))
        and [line.action for line in replay.lines if isinstance(line, Chose)] == moves.choices
        # A game that a later release has rebuilt ends in a state with another digest.
        and (ending.digest == result.digest or moves.may_end_in(bytes(ending.state)))
    ):
        raise FormatError(
            f"{path} is not the replay of {game}. Once it is moved away, the game is rebuilt"
        )
    return replay


def _played_again(store: Store, result: Result) -> tuple[Encounter, Replay | None]:
    """Replay a game's choices, and return the fight.

    If the fight diverges under the current rules, also return its replay up to the last checksum
    that matched.
    """
    fight = store.opening(result.game).start(result.game.seed, record=True)
    moves = store.moves(result)
    lines, decisions, state = 1, 0, fight.replay.header.start  # the first line is the opening scene
    for made in moves.follow(fight):
        if made == len(moves.choices):
            return fight, None
        lines, decisions, state = len(fight.replay.lines), made, Raw(fight.to_json().encode())
    plan = store.header.plan
    header = replace(
        fight.replay.header, agents=credits_of(result, plan.labels), note=_note(result, plan)
    )
    # The digest is that of the whole game, so a partial replay never verifies.
    return fight, Replay(
        header, fight.replay.lines[:lines], Ending(decisions, result.digest, state)
    )


def _note(result: Result, plan: Plan) -> str:
    ending = "it was a draw"
    if result.winner is not None:
        side = result.seats[result.game.players.index(result.winner)].side
        ending = f"{plan.labels[result.winner]} won as {side}{' by forfeit' * bool(result.forfeit)}"
    return f"Today's rules give no more of this game. As played, {ending} in round {result.rounds}."
