"""How long a player waits: `python benchmarks/pace.py [GAMES [SCENARIO ...]]`.

`cast` plays every side. The wait for contact is the whole rounds that pass before the one in which
an attack is first made. A fight is decided in the round from which, to the end, the winner's
conscious creatures have three times the health of all the others. The wait for the end is the
rounds after that one. A fight that is never so decided has no such wait, and is left out of it.
"""

import sys
from statistics import median, quantiles

from gloam.agents import make_agents
from gloam.engine import Encounter, Use
from gloam.engine.content import scenario_names

FIRST_SEED, DECISIVE = 3000, 3


def leader(fight: Encounter) -> str | None:
    standing = [creature for creature in fight.creatures if creature.conscious]
    for side in fight.sides:
        own = sum(c.health.current for c in standing if c.side == side)
        if own >= DECISIVE * (sum(c.health.current for c in standing) - own):
            return side
    return None


def waits(scenario: str, seed: int) -> tuple[int, int | None]:
    fight = Encounter.load(scenario, seed)
    agents = make_agents(dict.fromkeys(fight.sides, "cast"), seed)
    contact, ahead, since = None, None, 1
    while not fight.is_over:
        view = fight.view(fight.side_to_act)
        action = agents[view.side].choose(view)
        ability = view.abilities[action.ability] if isinstance(action, Use) else None
        if contact is None and ability and ability.against and not ability.trigger:
            contact = fight.round - 1
        if (now := leader(fight)) != ahead:
            ahead, since = now, max(1, fight.round)
        fight.apply(action)
    is_decided = ahead is not None and ahead == fight.winner
    return fight.round if contact is None else contact, fight.round - since if is_decided else None


def report(name: str, played: list[tuple[int, int | None]]) -> None:
    contacts, ends = [wait for wait, _ in played], [wait for _, wait in played if wait is not None]
    cells = [
        f"{median(some):g} ({quantiles(some, n=10, method='inclusive')[-1]:.0f})"
        if len(some) > 1
        else "-"
        for some in (contacts, ends)
    ]
    print("|", " | ".join([name, *cells, f"{len(ends)} of {len(played)}"]), "|", flush=True)


if __name__ == "__main__":
    games, everything = int(sys.argv[1]) if len(sys.argv) > 1 else 10, []
    print("| scenario | contact: median (90th percentile) | end | decided |\n|---|---|---|---|")
    for name in sys.argv[2:] or scenario_names():
        everything += (played := [waits(name, FIRST_SEED + game) for game in range(games)])
        report(f"`{name}`", played)
    report("all", everything)
