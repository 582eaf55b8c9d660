"""Bringing a set-up into its folder: a new league, the same one again, or one that has grown."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ...agents.outside.pool import dismiss
from ...engine import GloamError
from ...engine.encounter import fresh_seed
from .differences import differences
from .entrants import Entrant
from .inputs import Inputs
from .match import fault_of
from .plan import Identity, Plan
from .replay_files import park, unpark
from .roster import Roster, roster_of
from .setup import Setup
from .store import Store
from .vetting import housed


class Admission(NamedTuple):
    setup: Setup
    """The set-up as it is played: it includes old versions of bots, in their scratch folders."""
    inputs: Inputs
    current: dict[Identity, Entrant]
    """The entrants that are not old versions, with the hashes of their current files."""
    resumed: bool
    is_relabelled: bool
    notices: list[str]


def admit(
    setup: Setup, store: Store, folder: Path | None, scratch: Path, *, new_version: bool
) -> Admission:
    """Merge a set-up with the stored one, and store it. Any refusal precedes any change."""
    stored = store.setup()
    former = store.header.plan if stored else None
    setup = replace(setup, plan=_settled(setup.plan, former))
    inputs = Inputs(Path(setup.folder), store, folder)
    roster = roster_of(setup, store, inputs)
    if stored and former:
        setup = replace(setup, begun_by=stored.get("begun_by", ""))
        obstacles = [*differences(stored, former, setup), *roster.obstacles]
        _refuse(folder, obstacles + _lost_lead(former, roster), roster.changes * (not new_version))
    if len(roster.entrants) < 2:
        raise GloamError("\n".join([*roster.notices, "a tournament needs at least two agents"]))
    setup = setup.with_entrants(roster.entrants)
    plan, played = setup.plan, _as_played(setup, roster, inputs, store, scratch)
    entered = enumerate(zip(plan.identities, setup.entrants, strict=True))
    current = dict(row for place, row in entered if place not in roster.kept)
    cast = plan.identities, plan.labels
    is_relabelled = former is not None and (former.identities, former.labels) != cast
    if folder and is_relabelled:
        park(store, folder)
    with store.beginning(setup):
        for who, entrant in current.items():
            inputs.enter(who, entrant, plan.include)
    if folder:
        unpark(store, folder)
    if setup.begun_by:
        roster.notices.append(
            f"Gloam {setup.begun_by} began this tournament. New games start from its stored "
            "openings but have today's rules and built-in agents, so they may not compare"
        )
    return Admission(played, inputs, current, bool(stored), is_relabelled, roster.notices)


def _settled(plan: Plan, former: Plan | None) -> Plan:
    """Fill in an omitted seed or game limit, from the stored plan if there is one."""
    if plan.seed is None:
        plan = replace(plan, seed=former.seed if former else fresh_seed(None))
    if plan.game_limit is None:
        plan = replace(plan, game_limit=(former or plan).limits.game or 0)
    return plan


def _lost_lead(former: Plan, roster: Roster) -> list[str]:
    """An obstacle if a gauntlet or a sequential test would lose or change its first agent."""
    first, entrants = former.agents[0], roster.entrants
    leads = entrants and entrants[0].agent == first
    is_revised = any(one.agent == first and one.version > 1 for one in entrants)
    if former.mode == "round-robin" or (leads and not is_revised):
        return []
    return [f"with --mode {former.mode}, {first} must stay the first agent, and stay as it is"]


def _refuse(folder: Path | None, obstacles: list[str], changes: list[str]) -> None:
    if causes := "; ".join(dict.fromkeys(obstacles + changes)):
        offer = "add --new-version to enter each changed bot beside its old version, or "
        advice = f"{offer * (not obstacles)}name a new folder"
        raise GloamError(f"{folder} holds another tournament: {causes}. To go on, {advice}")


def _as_played(setup: Setup, roster: Roster, inputs: Inputs, store: Store, scratch: Path) -> Setup:
    entrants = tuple(
        inputs.restored(who, one, scratch / str(place))
        if place in roster.kept
        else housed(one, setup, scratch / str(place))
        for place, (who, one) in enumerate(zip(setup.plan.identities, setup.entrants, strict=True))
    )
    setup = replace(setup, entrants=entrants)
    try:
        for old in (entrants[place] for place in sorted(roster.kept)):
            if fault := fault_of(setup, old):
                raise GloamError(f"the kept copy of version {old.version} of {old.agent} {fault}")
    finally:
        dismiss()
    if not setup.begun_by:
        return setup
    arenas = {
        scenario: {r: replace(a, opening=store.fixed_opening(scenario, r)) for r, a in row.items()}
        for scenario, row in setup.arenas.items()
    }
    return replace(setup, arenas=arenas)
