"""Playing a fight out between agents."""

from collections.abc import Mapping
from contextlib import ExitStack

import msgspec

from ..engine import Action, Encounter, GloamError, Reason, View
from ..engine.plugins import PluginError
from ..engine.rules import derive_seed
from .base import Agent
from .loading import current_folder, make_from
from .outside import tenancy
from .outside.failures import ProgramError, describe_failure
from .outside.program import Limits
from .outside.protocol import MAX_NOTE, MAX_REASONS


class AgentError(GloamError):
    """An agent raised, broke the protocol, or chose an action that is not legal."""

    def __init__(self, side: str, reason: str) -> None:
        super().__init__(f"the agent playing {side} {reason}")
        self.side, self.reason = side, reason


def make_agents(
    names: Mapping[str, str], seed: int, *, limits: Limits | None = None
) -> dict[str, Agent]:
    """An agent for each side, with a seed of its own."""
    folder = current_folder()  # read first, as a bot may change the working directory
    return {s: make_from(folder, name, agent_seed(seed, s), limits) for s, name in names.items()}


def agent_seed(seed: int, side: str) -> int:
    """The seed of a side's agent. It is derived one-way, so the fight's seed stays secret."""
    return derive_seed("agent", seed, side)


def ask(agent: Agent, view: View) -> Action:
    """The agent's choice, which is certain to be legal."""
    try:
        action = agent.choose(view)
        legal = view.legal_actions.find(action)  # comparing a bot's odd object may raise too
    except PluginError:
        raise
    except ProgramError as error:
        raise AgentError(view.side, str(error)) from None
    except (Exception, SystemExit) as error:
        raise AgentError(view.side, f"raised {describe_failure(error)}") from error
    if legal is None:
        raise AgentError(view.side, illegal(action, view))
    return legal


def illegal(action: Action, view: View) -> str:
    return f"chose {action!r:.200}, which is illegal: {view.why_not(action):.300}"


def play_out(fight: Encounter, agents: Mapping[str, Agent], *, explain: bool = False) -> None:
    """Play to the end and close the agents. With `explain`, the replay keeps their reasons."""
    if unplayed := [side for side in fight.sides if side not in agents]:
        raise GloamError(
            f"no agent is given for {', '.join(unplayed)}, only for {', '.join(agents)}"
        )
    with ExitStack() as closing:
        for side, agent in agents.items():
            closing.callback(_close, agent, side, fight)
        while not fight.is_over:
            view = fight.view(fight.side_to_act)
            agent = agents[view.side]
            action = ask(agent, view)
            fight.apply(action, reasons_of(agent, view.side) if explain else ())


def _close(agent: Agent, side: str, fight: Encounter) -> None:
    tenancy.release(agent)
    try:
        agent.close(fight.outcome)
    except (Exception, SystemExit) as error:
        if fight.is_over:  # otherwise this error would hide the one that broke the fight off
            told = isinstance(error, ProgramError)
            reason = str(error) if told else f"raised {describe_failure(error)}"
            raise AgentError(side, reason) from error


def reasons_of(agent: Agent, side: str) -> tuple[Reason, ...]:
    """The agent's reasons, passed through JSON so that malformed ones cannot spoil the replay."""
    try:
        text = msgspec.json.encode(list(agent.explain()), enc_hook=lambda number: number.item())
        reasons = msgspec.json.decode(text, type=tuple[Reason, ...])
    except ProgramError as error:
        raise AgentError(side, str(error)) from None
    except Exception as error:
        raise AgentError(
            side, f"gave no list of Reason(action, score, note): {describe_failure(error)}"
        ) from error
    if len(reasons) > MAX_REASONS or any(len(reason.note) > MAX_NOTE for reason in reasons):
        limit = f"{MAX_REASONS}, with notes of {MAX_NOTE:,} characters"
        raise AgentError(side, f"gave reasons beyond the limit of {limit}")
    return reasons
