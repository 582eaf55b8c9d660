"""Playing a fight out between agents."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack, nullcontext

import msgspec

from ..engine import Action, Encounter, GloamError, Reason, View
from ..systems.dice import derive_seed
from .base import Agent
from .loading import make_agent
from .outside.classes import describe_failure
from .outside.process import ProgramError
from .outside.program import Limits

Timer = Callable[[str], AbstractContextManager[object]]
"""Given a side, it surrounds one call to its agent, and raises AgentError if that is too slow."""


class AgentError(GloamError):
    """An agent raised, broke the protocol, or chose an action that is not legal."""

    def __init__(self, side: str, reason: str) -> None:
        super().__init__(f"the agent playing {side} {reason}")
        self.side, self.reason = side, reason


def make_agents(
    names: Mapping[str, str], seed: int, *, limits: Limits | None = None
) -> dict[str, Agent]:
    """An agent for each side. Their seeds derive one-way from the fight's, which stays secret."""
    return {
        side: make_agent(name, derive_seed("agent", seed, side), limits=limits)
        for side, name in names.items()
    }


def ask(agent: Agent, view: View) -> Action:
    """The agent's choice, which is certain to be legal."""
    try:
        action = agent.choose(view)
    except ProgramError as error:
        raise AgentError(view.side, str(error)) from None
    except (Exception, SystemExit) as error:
        raise AgentError(view.side, f"raised {describe_failure(error)}") from error
    if (legal := view.legal_actions.find(action)) is None:
        raise AgentError(
            view.side, f"chose {action!r:.200}, which is illegal: {view.why_not(action)}"
        )
    return legal


def play_out(
    fight: Encounter,
    agents: Mapping[str, Agent],
    *,
    explain: bool = False,
    timer: Timer = nullcontext,
) -> None:
    """Play to the end and close the agents. With `explain`, the replay keeps their reasons."""
    if unplayed := [side for side in fight.sides if side not in agents]:
        raise GloamError(
            f"no agent is given for {', '.join(unplayed)}, only for {', '.join(agents)}"
        )
    with ExitStack() as closing:
        for side, agent in agents.items():
            closing.callback(_close, agent, side, fight, timer)
        while not fight.is_over:
            view = fight.view(fight.side_to_act)
            agent = agents[view.side]
            with timer(view.side):
                action = ask(agent, view)
            fight.apply(action, _reasons_of(agent, view.side) if explain else ())


def _close(agent: Agent, side: str, fight: Encounter, timer: Timer) -> None:
    try:
        with timer(side):
            try:
                agent.close(fight.outcome)
            except (Exception, SystemExit) as error:
                raise AgentError(side, f"raised {describe_failure(error)}") from error
    except AgentError:
        if fight.is_over:  # otherwise it would hide whatever broke the fight off
            raise


def _reasons_of(agent: Agent, side: str) -> tuple[Reason, ...]:
    """They go through JSON here, so that a bot's odd ones cannot spoil the replay later."""
    try:
        text = msgspec.json.encode(list(agent.explain()), enc_hook=lambda number: number.item())
        return msgspec.json.decode(text, type=tuple[Reason, ...])
    except Exception as error:
        raise AgentError(
            side, f"gave no list of Reason(action, score, note): {describe_failure(error)}"
        ) from error
