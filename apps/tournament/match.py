"""Playing one game, wherever that is."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import perf_counter, thread_time

from ...agents import Agent
from ...agents.outside.failures import GaveUpError, ProgramError, ReportedError, last_words
from ...agents.outside.program import ProgramAgent
from ...agents.outside.reserves import dismiss, engage
from ...agents.running import agent_seed, illegal
from ...engine import Action, Encounter, GloamError, View
from ...engine.plugins import PluginError
from .course import Course
from .result import Result, Seat
from .schedule import Game
from .setup import Setup


class _Player:
    """Only a ProgramError is its failure. All else that is raised is a fault in Gloam."""

    def __init__(self, side: str, place: int) -> None:
        self.side, self.place = side, place
        self.agent: Agent | None = None
        self.failure: ProgramError | None = None
        self._times: list[float] = []
        self._clocked = perf_counter(), thread_time()
        """Processor time, lately. By it a built-in agent is not charged for a pause or a crowd."""

    @contextmanager
    def answerable(self) -> Iterator[None]:
        try:
            yield
        except ProgramError as error:
            self.failure = self.failure or error
            raise

    def choose(self, view: View, limit: float) -> Action:
        assert self.agent
        start = perf_counter()
        if start - self._clocked[0] > limit / 10:  # reading it every time slows a busy machine
            self._clocked = start, thread_time()
        try:
            action = self.agent.choose(view)
            if not isinstance(self.agent, ProgramAgent):
                # A built-in agent has no process to stop, so it is judged once it has answered.
                if perf_counter() - start > limit and thread_time() - self._clocked[1] > limit:
                    raise ProgramError(f"took over {limit:g} s for a decision")
            elif action not in view.legal_actions:
                raise ProgramError(illegal(action, view))
        except ProgramError as error:
            View.from_json(view.to_json())  # if this raises, the bot was sent a broken view
            self.failure = error
            raise
        finally:
            self._times.append(perf_counter() - start)
        return action

    def seat(self) -> Seat:
        return Seat(self.side, len(self._times), sum(self._times), max(self._times, default=0.0))

    def printed(self) -> str:
        return self.agent.process.printed() if isinstance(self.agent, ProgramAgent) else ""


def play_game(setup: Setup, game: Game) -> Result:
    """A bot's failure is a forfeit. A fault in the engine is raised, and never booked as one."""
    fight, course = setup.arenas[game.scenario][game.ruleset].load(game.seed), Course()
    players = [_Player(*seat) for seat in zip(fight.sides, game.players, strict=True)]
    culprit = _play(setup, game, fight, players, course)
    course.mark(fight)
    printed = {player: player.printed() for player in players}
    won = [p for p in players if (p is not culprit if culprit else p.side == fight.winner)]
    health = [c.health for c in fight.creatures if won and c.side == won[0].side]
    failure = culprit and culprit.failure
    return Result(
        game,
        (players[0].seat(), players[1].seat()),
        won[0].place if won else None,
        fight.round,
        round(sum(h.current for h in health) / max(1, sum(h.maximum for h in health)), 4),
        fight.digest(),
        str(failure or ""),
        failure.traceback or last_words(printed.pop(culprit)) if culprit and failure else "",
        course.packed(),
        tuple(printed.get(player, "") for player in players),
    )


def _play(
    setup: Setup, game: Game, fight: Encounter, players: list[_Player], course: Course
) -> _Player | None:
    """It gives the player that forfeited, if one did."""
    by_side, marked = {player.side: player for player in players}, 0
    try:
        for player in players:
            with player.answerable():
                player.agent = _engage(setup, player.place, agent_seed(game.seed, player.side))
        while not fight.is_over:
            view = fight.view(fight.side_to_act)
            if view.round != marked:
                marked = view.round
                course.mark(fight)
            course.choices.append(by_side[view.side].choose(view, setup.plan.time_limit))
            fight.apply(course.choices[-1])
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


def _engage(setup: Setup, place: int, seed: int) -> Agent:
    plan = setup.plan
    return engage(
        plan.agents[place], seed, plan.limits, Path(setup.folder), setup.require_same_code
    )


def try_agents(setup: Setup) -> None:
    """Refuse an agent that cannot be loaded. One that only misbehaves will forfeit its games."""
    try:
        for name, place in {name: place for place, name in enumerate(setup.plan.agents)}.items():
            try:
                agent = _engage(setup, place, 0)
            except GaveUpError as error:
                printed = "" if isinstance(error, ReportedError) else error.traceback
                raise GloamError(f"{name} {error}\n{printed}".strip()) from None
            except ProgramError:
                continue
            with suppress(ProgramError):
                agent.close()
    finally:
        dismiss()
