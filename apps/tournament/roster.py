"""A league's entrants: all that its results folder holds, and any new ones."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from .entrants import Entrant
from .inputs import Inputs
from .plan import Identity
from .setup import Setup
from .store import Store
from .vetting import describe_fault


class Roster(NamedTuple):
    entrants: list[Entrant]
    kept: set[int]
    """The indices of the entrants that run from the kept copies of their files."""
    changes: list[str]
    """The changes to files that would make new versions of bots."""
    obstacles: list[str]
    notices: list[str]


def roster_of(setup: Setup, store: Store, inputs: Inputs) -> Roster:
    """Match each bot to the latest stored version with the same files, or make it a new version."""
    stored = defaultdict[tuple[str, int], list[tuple[Identity, Entrant, bool]]](list)
    for row in store.entrants():
        stored[row[0].agent, row[0].copy].append(row)
    roster = Roster([], set(), [], [], [])
    for identity, new in zip(setup.plan.identities, setup.entrants, strict=True):
        versions = stored.pop((identity.agent, identity.copy), [])
        if versions and not new.is_named:
            new = replace(new, name=versions[-1][1].name or new.name)
        changes = [list(inputs.changes(who, new, has_played=played)) for who, _, played in versions]
        same = [place for place, found in enumerate(changes) if not (found or new.fault)][-1:]
        for place, (who, old, _) in enumerate(versions):
            if place not in same:
                roster.kept.add(len(roster.entrants))
            entrant = new if place in same else old
            roster.entrants.append(replace(entrant, name=new.name, version=who.version))
        if new.fault:
            fate = "Playing on from its kept copy" if versions else "Skipped"
            roster.notices.append(f"{fate}: {describe_fault(new)}")
        elif not same:
            roster.entrants.append(replace(new, version=len(versions) + 1))
            if versions:
                roster.changes.extend(changes[-1])
                roster.notices.append(f"{new.name} enters as version {len(versions) + 1}")
    for agent, _ in stored:
        roster.obstacles.append(f"{agent} is left out, and an agent cannot leave a league")
    return roster
