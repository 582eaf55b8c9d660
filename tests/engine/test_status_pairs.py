import pytest

from gloam.components.content.statuses import StatusKind
from gloam.engine import Encounter, Use
from gloam.engine.content import shipped_library

STATUSES = [
    s.name
    for s in shipped_library().every(StatusKind)
    if s.rule[:3] in ("CND", "DEB", "HRM", "SUP")
]
DUEL = """
map = "...."
creatures = [
    { kind = "caster", side = "red", at = [0, 0] },
    { kind = "dummy", side = "blue", at = [3, 0] },
]
[define.creatures.dummy]
health = 5000
[define.creatures.caster]
modifiers = [{ stat = "initiative", amount = 99 }]
"""


@pytest.mark.parametrize("first", STATUSES)
def test_every_pair_of_statuses_survives_a_save_and_its_expiry(first):
    assert len(STATUSES) == 34
    for part in (STATUSES[:17], STATUSES[17:]):
        text = DUEL + f"abilities = {part}\n"
        for second in part:
            effects = [
                f'{{ type = "inflict", status = "{name}", turns = {turns}, amount = 2 }}'
                for name, turns in ((first, 2), (second, 3))
            ]
            text += f'[define.abilities.{second}]\ntags = ["basic", "undefendable"]\n'
            text += 'target = "enemy"\nrange = 3\nagainst = "warding"\n'
            text += f"effects = [{', '.join(effects)}]\n"
        for second in part:
            check_pair(Encounter.from_toml(text, 0, "two-action"), first, second)


def check_pair(fight, first, second):
    fresh = fight.creatures[1].statuses
    fight.apply(Use(second, (3, 0)))
    kinds, borne = fight.view("red").rules.statuses, fight.creatures[1].statuses.active
    cancelled = first in kinds[second].cancels
    assert {status.kind for status in borne} == (set() if cancelled else {first, second})
    loaded = Encounter.from_json(fight.to_json())
    while fight.round < 7:
        for each in (fight, loaded):
            each.apply(each.view(each.side_to_act).legal_actions[0])
    assert loaded.digest() == fight.digest()
    assert fight.creatures[1].statuses == fresh
    assert fight.creatures[1].serves == "blue"
