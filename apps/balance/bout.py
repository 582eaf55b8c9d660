"""Playing one fight of a study, in a worker process."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import Literal, NamedTuple

from msgspec.structs import asdict, replace

from ...agents import Agent, AgentError, play_out
from ...agents.loading import engage
from ...agents.outside.failures import ProgramError
from ...agents.running import agent_seed
from ...components.content.scenario import Scenario
from ...components.fight import Outcome
from ...engine import Creature, Encounter, GloamError
from ...engine.content.files import canonical
from .study import Study
from .tally import Tally

Origin = Literal["placed", "met", "arrived", "summoned"]
Ticket = tuple[int, int]
"""The numbers of a variant and of one of its games."""


class Part(NamedTuple):
    """Identifies a creature across fights. Late arrivals are told apart only by name."""

    place: int
    """Its index among the scenario's creatures. Late arrivals share the index past the end."""
    side: str
    name: str
    origin: Origin


class Bout(NamedTuple):
    variant: int
    game: int
    outcome: Outcome
    rounds: int
    parts: list[tuple[Part, dict[str, int]]]


def play_bout(study: Study, ticket: Ticket) -> Bout:
    variant = study.variants[ticket[0]]
    tally = Tally({canonical(event.name) or "the scene" for event in variant.scenario.events})
    fight = variant.load(study.seed_of(ticket[1]), tally)
    outcome = _play(study, ticket, fight)
    return Bout(
        *ticket, outcome, fight.round, list(_parts(fight.creatures, variant.scenario, tally))
    )


def record_bout(study: Study, ticket: Ticket) -> tuple[Ticket, bytes]:
    """Play a fight again, and return its ticket and the bytes of its replay."""
    variant, seed = study.variants[ticket[0]], study.seed_of(ticket[1])
    scenario = replace(variant.scenario, backdrop=study.backdrop, pictures=study.pictures)
    fight = Encounter.load(scenario, seed, variant.ruleset, record=True)
    _play(study, ticket, fight)
    fight.replay.credit({side: study.agents[side] for side in fight.sides})
    return ticket, fight.replay_file()


def _play(study: Study, ticket: Ticket, fight: Encounter) -> Outcome:
    """A bot's failure ends the study, since counting it as a loss would distort the result."""
    variant, seed = study.variants[ticket[0]], study.seed_of(ticket[1])
    try:
        play_out(fight, _engage_all(study, fight.sides, seed))
    except AgentError as error:
        where = f" with {study.swept} = {variant.value}" if study.swept else ""
        who = f"{study.agents[error.side]}, playing {error.side} on seed {seed}{where},"
        raise GloamError(f"{who} {error.reason}") from None
    assert fight.outcome
    return fight.outcome


def _engage_all(study: Study, sides: tuple[str, ...], seed: int) -> dict[str, Agent]:
    agents: dict[str, Agent] = {}
    with ExitStack() as on_failure:
        for side in sides:
            name = study.agents[side]
            try:
                agents[side] = engage(name, agent_seed(seed, side), study.limits, study.folder)
            except ProgramError as error:
                raise GloamError(f"{name} {error}") from None
            on_failure.callback(agents[side].close)
        on_failure.pop_all()
    return agents


def _parts(
    creatures: tuple[Creature, ...], scenario: Scenario, tally: Tally
) -> Iterator[tuple[Part, dict[str, int]]]:
    placed = len(scenario.creatures)
    for place, creature in enumerate(creatures):
        health, deeds = creature.health, tally.deeds[creature.id]
        late: Origin = "arrived" if creature.id in tally.arrived else "met"
        origin = "placed" if place < placed else "summoned" if creature.summoned else late
        at_first = tally.health.get(creature.id, health.starting)
        left = 0 if health.state == "vanished" else health.current
        counts = asdict(deeds) | {"appearances": 1, "health": at_first, "health_left": left}
        # A generated party's order differs between fights, so its members are told apart by name.
        row = placed if place >= placed else 0 if scenario.drawn_from else place
        yield Part(row, creature.side, creature.name, origin), counts
