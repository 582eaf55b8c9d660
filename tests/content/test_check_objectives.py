"""`gloam check` finds the objectives that cannot be met."""

import re

import pytest

from gloam.apps.authoring.checking import check_file
from gloam.engine import ContentError
from gloam.engine.content.faults import reasons_of

SEALED = '''\
map = """
#########
#...#.#.#
#########
"""
zones = {{ cell = {{ from = [5, 1], to = [5, 1] }} }}
objectives = [{objective}]
prizes = [{{ name = "idol", at = [5, 1] }}]
creatures = [
    {{ kind = "knight", side = "red", at = [1, 1] }},
    {{ kind = "skeleton", side = "blue", at = [{blue}, 1] }},
]
{more}
'''
HOLD = '{ type = "hold", side = "red", zone = "cell", rounds = 2 }'
REACH = '{ type = "reach", who = "Knight", zone = "cell" }'
FETCH = '{ type = "reach", side = "red", zone = "cell", carrying = "idol" }'
LIGHT = '{ type = "light", side = "red", zone = "cell" }'
DARKEN = LIGHT.replace(" }", ", lit = false }")
BREACH = 'events = [{ when = { round = 2 }, tiles = [{ tile = "floor", at = [4, 1] }] }]\n'
HELP = (
    'events = [{ when = { round = 2 }, spawn = [{ kind = "goblin", side = "red", at = [5, 1] }] }]'
)


def lamp(kind, lit):
    return f'lights = [{{ kind = "{kind}", at = [5, 1], lit = {str(lit).lower()} }}]\n'


@pytest.fixture
def check(tmp_path):
    def check(objective, more="", blue=3, edit=("", "")):
        text = SEALED.format(objective=objective, more=more, blue=blue).replace(*edit)
        (path := tmp_path / "a.toml").write_text(text)
        try:
            return check_file(str(path)).notes
        except ContentError as error:
            return [reason.removeprefix(f"{path}:") for reason in reasons_of(error)]

    return check


@pytest.mark.parametrize(
    ("objective", "more", "reason"),
    [
        (HOLD, "", "the side 'red' cannot get to the zone 'cell'"),
        (REACH, HELP, "Knight cannot get to the zone 'cell'"),
        (LIGHT, lamp("beacon", False), "the side 'red' cannot get to the beacon at [5, 1]"),
        (DARKEN, lamp("blaze", True) + BREACH, "the blaze at [5, 1] is lit, and cannot be tended"),
    ],
)
def test_an_objective_that_cannot_be_met_is_a_mistake_on_its_line(check, objective, more, reason):
    assert check(objective, more) == [f"7: objectives[#1].zone: {reason}"]


def test_so_is_a_prize_out_of_reach(check):
    assert check(FETCH, BREACH, edit=('"idol", at = [5', '"idol", at = [7')) == [
        "7: objectives[#1].carrying: the side 'red' cannot get to the prize 'idol' at [7, 1]"
    ]


@pytest.mark.parametrize(
    ("objective", "more"),
    [
        (HOLD, HELP),
        (FETCH, BREACH),
        (LIGHT, lamp("beacon", False) + BREACH),
        (LIGHT, lamp("blaze", True)),
        (DARKEN, lamp("torch", True) + 'weather = "rain"'),
    ],
)
def test_events_and_the_weather_are_allowed_for(check, objective, more):
    assert check(objective, more) == []


def test_sides_may_be_apart_if_an_objective_decides_and_an_idle_zone_gets_a_note(check):
    assert check('{ type = "survive", side = "red", rounds = 3 }', blue=7) == [
        "the sides 'red' and 'blue' cannot reach each other, so it is left to the objectives",
        "no objective or event uses the zone 'cell'",
    ]
    (mistake,) = check('{ type = "protect", who = "Skeleton" }', blue=7)
    assert mistake.endswith("no way leads from [1, 1] to [7, 1]")


KEEP = """\
map = "{row}"
objectives = [{{ type = "defeat", who = "Boss" }}]
creatures = [
    {{ kind = "hero", side = "red", at = [1, 0] }},
    {{ kind = "wolf", side = "blue", at = [2, 0] }},
    {{ kind = "{boss}", side = "blue", at = [6, 0], name = "Boss" }},
]
{more}
[define.creatures.hero]
{hero}
"""
WALLED, BARRED = "....#...", "....=..."
SWORD = 'items = ["longsword"]'
SMITE = 'effects = [{ type = "damage", dice = "99" }]'


def at_round_2(keys):
    return f"events = [{{ when = {{ round = 2 }}, {keys} }}]"


def own(ability):
    return f'abilities = ["own"]\n[define.abilities.own]\ntags = ["basic"]\n{ability}'


def aimed(effect, far=5, target="cell"):
    rolled = 'against = "parry"' * (target == "enemy")
    return own(f'target = "{target}"\nrange = {far}\n{rolled}\neffects = [{{ {effect} }}]')


@pytest.fixture
def mistakes(tmp_path):
    def mistakes(text):
        (path := tmp_path / "a.toml").write_text(text)
        try:
            check_file(str(path))
        except ContentError as error:
            return [reason.removeprefix(f"{path}:") for reason in reasons_of(error)]
        return []

    return mistakes


def keep(row, more="", hero=SWORD, boss="zombie"):
    return KEEP.format(row=row, more=more, hero=hero, boss=boss)


OUT_OF_REACH = {
    "a wall": keep(WALLED),
    "a wall, to a bow": keep(WALLED, hero='items = ["longbow"]'),
    "a wall, to a teleport": keep(WALLED, hero=aimed('type = "teleport"')),
    "bars": keep(BARRED),
    "bars, with the lever walled in": keep(
        "....=..#!", "levers = [{ at = [8, 0], operates = [[4, 0]] }]"
    ),
    "a gap wider than the range": keep(
        "...===..", hero=aimed('type = "damage", dice = "1"', 3, "enemy")
    ),
    "harm that is for another": keep(WALLED, at_round_2(f'who = "Hero", {SMITE}')),
    "rain, sun, and embers outside": keep("^...#...", 'weather = "rain"\nsun = true'),
}
WITHIN_REACH = {
    "a door": keep("....+..."),
    "a lever": keep("!...=...", "levers = [{ at = [0, 0], operates = [[4, 0]] }]"),
    "a breach": keep(WALLED, at_round_2('tiles = [{ tile = "floor", at = [4, 0] }]')),
    "a bow": keep(BARRED, hero='items = ["longbow"]'),
    "a stowed bow": keep(BARRED, hero='stowed = ["longbow"]'),
    "a teleport": keep(BARRED, hero=aimed('type = "teleport"', 2)),
    "a summons": keep(BARRED, hero=aimed('type = "summon", kind = "wolf"')),
    "a blast": keep(
        "...===..", hero=own(f'against = "parry"\narea = {{ shape = "burst", size = 4 }}\n{SMITE}')
    ),
    "wings": keep("...___..", hero=f"{SWORD}\nspeed = {{ fly = 6 }}"),
    "a third side": keep(
        WALLED, at_round_2('spawn = [{ kind = "wolf", side = "pack", at = [7, 0] }]')
    ),
    "its own archer, charmed": keep(BARRED).replace('"wolf"', '"skeleton-archer"'),
    "an event": keep(WALLED, at_round_2(f'who = "Boss", {SMITE}')),
    "embers": keep("....#..^"),
    "embers to come": keep(WALLED, at_round_2('tiles = [{ tile = "embers", at = [6, 0] }]')),
    "a trap": keep(WALLED, 'traps = [{ kind = "spiked-pit", at = [7, 0] }]'),
    "lightning": keep(WALLED, 'weather = "thunderstorm"'),
    "the sun": keep(WALLED, 'ambient = "daylight"\nsun = true', boss="vampire"),
    "a wound": keep(WALLED).replace('name = "Boss"', 'name = "Boss", statuses = { burning = 9 }'),
}


@pytest.mark.parametrize("case", OUT_OF_REACH)
def test_one_who_must_be_defeated_but_cannot_be_harmed_is_a_mistake(mistakes, case):
    assert mistakes(OUT_OF_REACH[case]) == [
        "2: objectives[#1].who: Boss is walled off from all that could harm it"
    ]


@pytest.mark.parametrize("case", WITHIN_REACH)
def test_any_way_of_harming_it_will_do(mistakes, case):
    assert mistakes(WITHIN_REACH[case]) == []


FIELD = """\
map = "........"
creatures = [
    { kind = "knight", side = "red", at = [0, 0] },
    { kind = "wolf", side = "blue", at = [6, 0] },
    { kind = "zombie", side = "blue", at = [7, 0] },
]
prizes = [{ name = "idol", at = [3, 0] }]
zones.west = { from = [0, 0], to = [2, 0] }
zones.middle = { from = [2, 0], to = [5, 0] }
zones.east = { from = [5, 0], to = [7, 0] }
"""


def both(keys, second="east", type_="reach"):
    each = [f'{{ type = "{type_}", zone = "{zone}", {keys} }},\n' for zone in ("west", second)]
    return f"{FIELD}objectives = [\n{''.join(each)}]"


@pytest.mark.parametrize(
    ("keys", "what"),
    [
        ('who = "wolf"', "Wolf"),
        ('side = "red"', "Knight"),
        ('side = "blue", carrying = "idol"', "the prize 'idol'"),
    ],
)
def test_nothing_can_be_in_two_zones_at_once_unless_they_overlap(mistakes, keys, what):
    assert mistakes(both(keys)) == [
        f"13: objectives[#2].zone: {what} cannot be in 'west' and 'east' at once"
    ]
    assert mistakes(both(keys, "middle")) == []


def test_two_can_be_in_two_zones_and_one_can_hold_them_in_turn(mistakes):
    assert mistakes(both('side = "blue"')) == []
    assert mistakes(both('side = "red", rounds = 1', type_="hold")) == []


def script(*events):
    return FIELD + "events = [\n" + "".join(f"{{ {event} }},\n" for event in events) + "]"


def brings(kind, side="blue"):
    return f'spawn = [{{ kind = "{kind}", side = "{side}", at = [4, 0] }}]'


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([f'when.falls = "Bat", {brings("bat")}'], ["12: events[#1].when.falls"]),
        (
            ['name = "a", when.seen = "Bat"', f'when.after = "a", {brings("bat")}'],
            ["12: events[#1].when.seen"],
        ),
        (
            [f'when.seen = "Bat", {brings("ghoul")}', f'when.falls = "Ghoul", {brings("bat")}'],
            ["12: events[#1].when.seen", "13: events[#2].when.falls"],
        ),
        (
            [f'when = {{ enters = "west", side = "swarm" }}, {brings("bat", "swarm")}'],
            ["12: events[#1].when.side"],
        ),
        (['when.falls = "Bat"', f'when.falls = "Wolf", {brings("bat")}'], []),
        (
            [
                f'when = {{ enters = "west", side = "swarm" }}, {brings("bat", "swarm")}',
                f"when.round = 2, {brings('ghoul', 'swarm')}",
            ],
            [],
        ),
    ],
)
def test_an_event_cannot_wait_for_one_whom_only_it_brings(mistakes, events, expected):
    assert [
        mistake.split(": it waits for ")[0] for mistake in mistakes(script(*events))
    ] == expected


@pytest.mark.parametrize("moment", ['enters = "west"', 'taken = "idol"'])
def test_who_must_be_on_the_side_that_is_given_with_it(mistakes, moment):
    assert mistakes(script(f'when = {{ {moment}, who = "wolf", side = "blue" }}')) == []
    assert mistakes(script(f'when = {{ {moment}, who = "wolf", side = "red" }}')) == [
        "12: events[#1].when.who: Wolf is on the side 'blue', not 'red'"
    ]


def test_a_map_that_is_drawn_anew_is_checked_for_several_seeds(mistakes):
    text = 'map = "cave:seed=random,pool=wolf+fish+fish+fish+fish"\n'
    assert mistakes(text + "define.creatures.fish = {}") == []
    first, *_ = mistakes(text + "define.creatures.fish.speed = { walk = 0, swim = 6 }")
    assert re.match(r"1: .*with seed [1-7], ", first)
