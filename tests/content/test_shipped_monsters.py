"""Shipped scenarios use every effect that was made for monsters, and each comes into play."""

from functools import cache

import pytest

from gloam.agents import make_agent
from gloam.components.content.abilities import Ability
from gloam.components.content.effects import Damage, Inflict, LayTrap, Summon
from gloam.components.content.kinds import Kind
from gloam.components.content.statuses import StatusKind
from gloam.components.events import Damaged, Healed, StatusChanged, TrapChanged, Used
from gloam.engine import TRUTH, Encounter, EndTurn, Playback, Use
from gloam.engine.content import read_scenario, scenario_names, shipped_library
from support.helpers import RULESETS, decisions

LIBRARY = shipped_library()
SCENARIOS = [read_scenario(name) for name in scenario_names()]
BASE_ELEMENTS = {"", "fire", "cold", "lightning", "acid", "radiant", "shadow"}


def entries(section, names):
    names = set(names)
    return [entry for entry in LIBRARY.every(section) if entry.name in names]


def effects(kind, *abilities):
    return [e for ability in abilities for e in ability.effects if isinstance(e, kind)]


KINDS = entries(Kind, (placed.kind for s in SCENARIOS for placed in s.creatures))
ABILITIES = entries(Ability, (name for kind in KINDS for name in kind.abilities))
STATUSES = entries(StatusKind, (e.status for e in effects(Inflict, *ABILITIES)))
ELEMENTS = {e.element for e in effects(Damage, *ABILITIES) if e.element} - BASE_ELEMENTS


def passives(when, effect):
    return [a for a in ABILITIES if a.passive == when and effects(effect, a)]


USERS = {
    "thorns": passives("hit", Damage),
    "on a kill": passives("kills", object),
    "a dying blast": passives("falls", Damage),
    "summons on falling": passives("falls", Summon),
    "an aura that holds a status": passives("aura", Inflict),
    "an aura that damages": passives("aura", Damage),
    "half on a miss": [a for a in ABILITIES if a.half_on_miss],
    "a roll for each target": [a for a in ABILITIES if a.roll_each and a.area],
    "an automatic hit": [a for a in ABILITIES if a.against == "nothing"],
    "recharge": [a for a in ABILITIES if a.recharge],
    "a status that a save ends": [s for s in STATUSES if s.save],
    "a status with abilities and a look": [s for s in STATUSES if s.abilities and s.look],
    "a placed trap": [trap for s in SCENARIOS for trap in s.traps],
    "a laid trap": effects(LayTrap, *ABILITIES),
    "immunity to a further element": [k for k in KINDS if ELEMENTS & set(k.unharmed_by)],
    "half from a further element": [k for k in KINDS if ELEMENTS & set(k.half_from)],
    "no death saves": [k for k in KINDS if not k.death_saves],
}


@pytest.mark.parametrize("effect", USERS)
def test_a_shipped_scenario_uses_the_effect(effect):
    assert USERS[effect]


@cache
def happenings(scenario, seed):
    fight = Encounter.load(scenario, seed, record=True)
    agents = {side: make_agent("tactician", seed=seed) for side in fight.sides}
    while not fight.is_over:
        view = fight.view(fight.side_to_act)
        fight.apply(agents[view.side].choose(view))
    found = set()
    for beat in Playback(fight.replay, TRUTH).beats:
        match beat.event:
            case Used(ability=name):
                found.add(("used", name))
            case Damaged(source=name, lost=lost) if lost:
                found.add(("hurt", name))
            case Healed(source=name):
                found.add(("healed", name))
            case StatusChanged(status=name, change=change) | TrapChanged(trap=name, change=change):
                found.add((change, name))
    return found


@pytest.mark.parametrize(
    ("scenario", "what", "name"),
    [
        ("warren", "gained", "emboldened"),
        ("warren", "used", "split-in-two"),
        ("warren", "hurt", "sour-lick"),
        ("warren", "hurt", "furnace-breath"),
        ("warren", "used", "set-snare"),
        ("warren", "sprung", "snare"),
        ("warren", "sprung", "fire-pot"),
        ("warren", "sprung", "spiked-pit"),
        ("blightwood", "hurt", "spore-haze"),
        ("blightwood", "hurt", "last-puff"),
        ("blightwood", "hurt", "coat-of-briars"),
        ("blightwood", "healed", "feed-on-the-fallen"),
        ("blightwood", "used", "rending-jaws"),
        ("blightwood", "hurt", "stray-thought"),
        ("blightwood", "gained", "dazed"),
        ("blightwood", "sprung", "dreamcap"),
    ],
)
def test_it_happens_in_one_of_a_few_fights(scenario, what, name):
    assert any((what, name) in happenings(scenario, seed) for seed in range(12))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("scenario", ["warren", "blightwood"])
def test_the_party_can_look_for_traps_under_every_ruleset(scenario, ruleset):
    views = decisions(Encounter.load(scenario, 1, ruleset), limit=400)
    assert any(Use("probe-ahead") in view.legal_actions for view in views)


@pytest.mark.parametrize("archer", ["goblin-archer", "skeleton-archer"])
def test_an_archer_draws_its_blade_on_an_enemy_beside_it(archer):
    placed = f'{{ kind = "{archer}", side = "red", at = [0, 0] }}'
    text = f'map = ".."\ncreatures = [{placed}, {{ kind = "zombie", side = "blue", at = [1, 0] }}]'
    fight = Encounter.from_toml(text, 1)
    while fight.side_to_act != "red":
        fight.apply(EndTurn())
    assert make_agent("greedy").choose(fight.view("red")) == Use("draw-notched-blade")
