"""Playing one game, in a worker process."""

import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from time import perf_counter

from ...agents import Agent, AgentError, make_agents, play_out
from ...agents.outside.program import PREFIX
from ...engine import Encounter, GloamError
from .schedule import Game, Result, Setup


class _OutOfTime(BaseException):
    """Not an Exception, so that a bot's own `except Exception` cannot swallow it."""


def play_game(setup: Setup, game: Game, replay: Path | None) -> Result:
    """A bot's failure is a forfeit. A fault in the engine is raised, never booked as one."""
    fight = Encounter.load(game.scenario, game.seed, setup.ruleset, record=replay is not None)
    places = dict(zip(fight.sides, game.players, strict=True))
    names = {side: setup.agents[place] for side, place in places.items()}

    def timer(side: str, seconds: float, purpose: str) -> AbstractContextManager[None]:
        """A program keeps its own deadlines, and can tell better why it missed one."""
        is_program = names[side].startswith(PREFIX)
        return nullcontext() if is_program else _in_time(side, seconds, purpose)

    def make(side: str) -> Agent:
        with timer(side, setup.start_limit, "to get ready"):
            try:
                return make_agents({side: names[side]}, game.seed, limits=setup.limits)[side]
            except GloamError as error:
                raise AgentError(side, f"did not start: {error}") from error

    try:
        agents = {side: make(side) for side in names}
        play_out(fight, agents, timer=lambda side: timer(side, setup.time_limit, "for a decision"))
        winner = None if fight.winner is None else places[fight.winner]
        result = Result(game, winner, fight.round)
    except AgentError as error:
        winner = next(place for side, place in places.items() if side != error.side)
        result = Result(game, winner, fight.round, error.reason)
    if replay:
        fight.replay.credit(names)
        fight.save(replay)
    return result


def install_alarm() -> None:
    def interrupt(*_: object) -> None:
        raise _OutOfTime

    if hasattr(signal, "SIGALRM"):
        signal.signal(signal.SIGALRM, interrupt)


@contextmanager
def _in_time(side: str, seconds: float, purpose: str) -> Iterator[None]:
    """Windows has no alarm. There a slow bot forfeits only once it answers."""
    set_timer = getattr(signal, "setitimer", lambda *_: None)
    start = perf_counter()
    try:
        try:
            set_timer(0, seconds)
            yield
        finally:
            set_timer(0, 0)
        if perf_counter() - start <= seconds:
            return
    except _OutOfTime:
        pass
    raise AgentError(side, f"took over {seconds:g} s {purpose}")
