"""Playing one game, in a worker process."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from ...agents import Agent, AgentError, ask, make_agents
from ...engine import Action, Encounter, GloamError, View
from .schedule import Game, Result, Setup


class _OutOfTime(BaseException):
    """Not an Exception, so that a bot's own `except Exception` cannot swallow it."""


def play_game(setup: Setup, game: Game, replay: Path | None) -> Result:
    """A bot's failure is a forfeit. A fault in the engine is raised, never booked as one."""
    fight = Encounter.load(setup.scenario, game.seed, setup.ruleset, record=replay is not None)
    places = dict(zip(fight.sides, game.players, strict=True))
    names = {side: setup.agents[place] for side, place in places.items()}
    try:
        agents = {side: _make(side, name, game.seed) for side, name in names.items()}
        while not fight.is_over:
            view = fight.view(fight.side_to_act)
            fight.apply(_ask_in_time(agents[view.side], view, setup.time_limit))
        winner = None if fight.winner is None else places[fight.winner]
        result = Result(game, winner, fight.round)
    except AgentError as error:
        winner = next(place for side, place in places.items() if side != error.side)
        result = Result(game, winner, fight.round, error.reason)
    if replay:
        fight.replay.credit(names)
        fight.save(replay)
    return result


def _make(side: str, name: str, seed: int) -> Agent:
    try:
        return make_agents({side: name}, seed)[side]
    except GloamError as error:
        raise AgentError(side, f"did not start: {error}") from error


def _ask_in_time(agent: Agent, view: View, seconds: float) -> Action:
    start = perf_counter()
    try:
        with _alarm(seconds):
            action = ask(agent, view)
        if perf_counter() - start <= seconds:
            return action
    except _OutOfTime:
        pass
    raise AgentError(view.side, f"took over {seconds:g} s for a decision")


def install_alarm() -> None:
    def interrupt(*_: object) -> None:
        raise _OutOfTime

    if hasattr(signal, "SIGALRM"):
        signal.signal(signal.SIGALRM, interrupt)


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Windows has no alarm. There a slow bot forfeits only once it answers."""
    set_timer = getattr(signal, "setitimer", lambda *_: None)
    set_timer(0, seconds)
    try:
        yield
    finally:
        set_timer(0, 0)
