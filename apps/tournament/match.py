"""Playing one game, in a local process or on a cluster's worker."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from ...agents import Agent
from ...agents.loading import engage, is_built_in
from ...agents.outside.failures import GaveUpError, ProgramError, ReportedError, last_words
from ...agents.running import agent_seed
from ...engine import Encounter, FormatError, GloamError
from ...engine.plugins import PluginError
from .bot_files import path_at
from .entrants import Entrant
from .move_list import MoveList
from .opening import packed_opening
from .player import Player
from .replays import replay_file
from .result import Result
from .schedule import Game
from .setup import Setup


def play_game(setup: Setup, game: Game) -> Result:
    """Play one game. A bot's failure is a forfeit, but a fault in the engine is raised."""
    arena = setup.arenas[game.scenario][game.ruleset]
    fight, moves = arena.load(game.seed, record=setup.record), MoveList()
    players = [Player(*seat) for seat in zip(fight.sides, game.players, strict=True)]
    culprit = _play(setup, game, fight, players, moves)
    moves.mark(fight)
    printed = {player: player.printed() for player in players}
    won = [p for p in players if (p is not culprit if culprit else p.side == fight.winner)]
    health = [c.health for c in fight.creatures if won and c.side == won[0].side]
    failure = culprit and culprit.failure
    result = Result(
        game,
        (players[0].seat(), players[1].seat()),
        won[0].place if won else None,
        fight.round,
        round(sum(h.current for h in health) / max(1, sum(h.maximum for h in health)), 4),
        fight.digest(),
        str(failure or ""),
        failure.traceback or last_words(printed.pop(culprit)) if culprit and failure else "",
        moves.packed(),
        tuple(printed.get(player, "") for player in players),
        tuple(tuple(sorted(player.opened())) for player in players),
    )
    for place in game.players:
        result = result.without(setup.entrants[place].root)
    if arena.scenario.drawn_from:
        result = replace(result, opening=packed_opening(arena.load(game.seed, record=True)))
    if setup.record:
        with suppress(FormatError):  # a game too long for a replay must still keep its result
            return replace(result, replay=replay_file(fight, result, setup.plan))
    return result


def _play(
    setup: Setup, game: Game, fight: Encounter, players: list[Player], moves: MoveList
) -> Player | None:
    """Play the fight out, and return the player that forfeited, if any."""
    by_side, marked = {player.side: player for player in players}, 0
    limits = setup.plan.limits
    try:
        for player in players:
            with player.answerable():
                entrant, seed = setup.entrants[player.place], agent_seed(game.seed, player.side)
                if not is_built_in(entrant.spec):
                    setup.require_same_code()  # any game may import a bot's files afresh
                player.agent = _engage(setup, entrant, seed)
        while not fight.is_over:
            view = fight.view(fight.side_to_act)
            if view.round != marked:
                marked = view.round
                moves.mark(fight)
            moves.choices.append(by_side[view.side].choose(view, limits))
            fight.apply(moves.choices[-1])
    except ProgramError:
        pass
    except PluginError:
        raise
    except Exception as error:
        if isinstance(error, GloamError) and not all(player.agent for player in players):
            raise  # a file has changed, or a program is missing
        raise RuntimeError(f"{game} met a fault in Gloam, so it has no result") from error
    finally:
        first = next((player for player in players if player.failure), None)
        for player in players:
            with suppress(ProgramError), player.answerable():
                if player.agent:
                    player.agent.close(fight.outcome)
    return first or next((player for player in players if player.failure), None)


def _engage(setup: Setup, entrant: Entrant, seed: int) -> Agent:
    return engage(entrant.spec, seed, setup.plan.limits, path_at(entrant.home, Path(setup.folder)))


def fault_of(setup: Setup, entrant: Entrant, *, strictly: bool = False) -> str:
    """Why an entrant cannot be loaded, or "" if it can.

    Unless `strictly`, a program that misbehaves without exiting or reporting an error passes, and
    is left to forfeit its games.
    """
    try:
        agent = _engage(setup, entrant, 0)
    except ProgramError as error:
        if not (strictly or isinstance(error, GaveUpError)):
            return ""
        printed = "" if isinstance(error, ReportedError) else error.traceback
        return f"{error}\n{printed}".strip().replace(entrant.root, "")
    except GloamError as error:
        return str(error).removeprefix(entrant.spec).lstrip(": ")
    with suppress(ProgramError):
        agent.close()
    return ""
