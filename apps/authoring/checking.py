"""Every mistake in a file: those that loading refuses, and those that would only spoil a fight."""

from pathlib import Path
from typing import NamedTuple

from ...components.content.kinds import Kind
from ...components.content.rulebook import Ruleset
from ...components.content.scenario import Scenario
from ...components.creature import Creature
from ...engine.content import load_ruleset, read_scenario
from ...engine.content.assembly import assemble, own_content, sample_of
from ...engine.content.campaigns import locate_campaign, names_a_campaign, read_campaign
from ...engine.content.faults import SCENARIO, Faults, Mistakes, Place, gathering
from ...engine.content.files import parse, read_text
from ...engine.content.library import Library
from ...engine.content.maps import names_a_map, read_map, redrawn
from ...engine.content.packs import names_a_pack
from ...engine.content.reading import Reading, kind_of_file
from ...engine.content.scenarios import draft, locate_scenario
from ...engine.rules import Rules
from .campaigns import check_course, fights_of
from .ground import Ground
from .notes import (
    needing_no_attack,
    notes_on_attacks,
    notes_on_content,
    notes_on_scenario,
    notes_on_zones,
)
from .objectives import check_objectives
from .reach import check_reach

NO_CREATURES = "it has no creatures yet"
DRAWS = 8
"""How many seeds are checked when a map is generated from the fight's seed."""


class Verdict(NamedTuple):
    kind: str
    notes: list[str]
    """Warnings about things that are allowed but may be slips."""


def check_file(source: str) -> Verdict:
    """Raises `Mistakes`, unless the scenario, content file, ruleset or map is sound."""
    if names_a_map(source):
        with Reading(source) as reading:
            scenario, notes = read_map(source), [NO_CREATURES]
            if scenario.creatures:
                notes = _check_draws(scenario, reading.faults)
        return Verdict("map", notes)
    if names_a_campaign(source):
        return Verdict("campaign", _check_campaign(source))
    if names_a_pack(source):
        with Reading(source) as reading:
            notes = _check_draws(read_scenario(source), reading.faults)
        return Verdict("scenario", notes)
    path = locate_scenario(source)
    text = read_text(path)
    kind = kind_of_file(parse(text, Place(str(path))))
    with Reading(str(path)) as reading:
        if kind == "scenario":
            notes = _check_draws(scenario := draft(reading, text, path), reading.faults)
            # A bare map gets no notes on unused zones, since a scenario may use them later.
            notes += [] if reading.faults.found else notes_on_zones(scenario)
        else:
            notes = _check_content(reading, path)
    return Verdict("content file" if kind == "content" else kind, notes)


def _check_campaign(source: str) -> list[str]:
    campaign, path, notes = read_campaign(source), locate_campaign(source), list[str]()
    with Reading(str(path)) as reading:
        if not names_a_pack(path):
            reading.table(read_text(path), SCENARIO)  # so that faults get line numbers
        check_course(campaign, reading.faults)
        for place, scenario in fights_of(campaign, reading.faults):
            try:
                with gathering() as found:
                    notes += [
                        f"{scenario.name}: {note}" for note in _check_scenario(scenario, found)
                    ]
            except Mistakes as error:
                for fault in error.args:
                    reading.faults.add(place, f"with the party in it, {fault}")
    return notes


def _check_content(reading: Reading, path: Path) -> list[str]:
    library, rules = own_content(reading.content(path), load_ruleset("standard"), reading.faults)
    _check_own_kinds(library, rules)
    if reading.faults.found:
        return []
    return [*notes_on_content(library), *notes_on_attacks(library, rules)]


def _check_draws(scenario: Scenario, faults: Faults) -> list[str]:
    notes = _check_scenario(scenario, faults)
    for seed in range(1, DRAWS) if not faults.found and scenario.drawn_from else ():
        try:
            with gathering() as found:
                _check_scenario(redrawn(scenario, seed, SCENARIO), found)
        except Mistakes as error:
            for place, reason, line in error.args:
                faults.add(place, f"with seed {seed}, {reason}", line)
            break
    return notes


def _check_scenario(scenario: Scenario, faults: Faults) -> list[str]:
    assembly = assemble(scenario, load_ruleset("standard"), faults)
    loads = not faults.found
    reported = _check_own_kinds(assembly.library, assembly.rules)
    with faults:
        for index, creature in enumerate(assembly.creatures):
            with faults:
                _check_means(
                    creature, assembly.rules, SCENARIO / "creatures" / index, faults, reported
                )
    ground = faults.attempt(Ground, scenario, assembly)
    notes = faults.attempt(check_reach, scenario, assembly.terrain, ground, faults)
    if loads:
        check_objectives(scenario, assembly, ground, faults)
    # Each ruleset gives everyone abilities of its own, which count toward a creature's limit.
    for name in assembly.library.names(Ruleset):
        if not faults.found and name != "standard":
            assemble(scenario, assembly.library.get(Ruleset, name), faults)
    if faults.found:
        return []
    unarmed = notes_on_attacks(
        assembly.library, assembly.rules, needing_no_attack(scenario, assembly)
    )
    return [*notes, *notes_on_content(assembly.library), *unarmed, *notes_on_scenario(scenario)]


def _check_own_kinds(library: Library, rules: Rules) -> set[tuple[str, str]]:
    reported: set[tuple[str, str]] = set()
    for name, entry in library.own.get(Kind, {}).items():
        with library.faults:
            _check_means(
                sample_of(library, rules, name), rules, entry.place, library.faults, reported
            )
    return reported


def _check_means(
    creature: Creature, rules: Rules, place: Place, faults: Faults, reported: set[tuple[str, str]]
) -> None:
    """Report each ability that the creature can never use, once for each kind of creature."""
    energy, luck = creature.energy.maximum, abs(creature.profile.attributes.luck)
    armed = rules.repertoire(creature.profile).melee_reach > 0
    for ability in creature.profile.abilities:
        if ability.energy > energy:
            lack = f"takes {ability.energy} energy, and it has {energy}"
        elif ability.luck > luck:
            lack = f"takes {ability.luck} luck, and it has {luck}"
        elif ability.with_weapon and not armed:
            lack = "needs a melee weapon"
        else:
            continue
        if (creature.kind, ability.name) not in reported:
            reported.add((creature.kind, ability.name))
            faults.add(place, f"it can never use {ability.name}, which {lack}")
