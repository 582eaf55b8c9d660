"""Runs to start from, and fights that end as a test wants."""

from msgspec.structs import replace

from gloam.agents import Agent, make_agent, play_out
from gloam.apps.gauntlet import fights, journey
from gloam.apps.gauntlet.heroes import PARTY

KNIGHT, ROGUE, CLERIC, BARD = range(4)


class Idle(Agent):
    def choose(self, view):
        return view.legal_actions[0]


def new_run(seed=1, ruleset="standard", **changes):
    run = journey.begin(["knight", "rogue", "cleric", "bard"], seed, "steady", ruleset)
    return replace(run, **changes)


def on_the_road(run, swaying=()):
    return journey.set_out(run, journey.roads_ahead(run)[0].name, swaying)


def fought(run, party="tactician", foes="idle", record=False):
    fight = fights.fight_of(run, record=record)
    names = {PARTY: party, fights.FOES: foes}
    play_out(fight, {s: Idle() if n == "idle" else make_agent(n, 1) for s, n in names.items()})
    return fight
