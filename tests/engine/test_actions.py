"""Every listed action applies, any other is refused, and every fight ends."""

import json
from random import Random

import numpy as np
import pytest

from gloam.engine import (
    Decline,
    Encounter,
    EndTurn,
    FormatError,
    GloamError,
    IllegalActionError,
    Move,
    Release,
    Use,
    action_from_json,
    action_to_json,
)
from gloam.engine.content import scenario_names
from support.helpers import GUARD_ROOM, RULESETS, decisions, played

SOME_SCENARIOS = ["crypt", "storm", "vault", "lich"]


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("scenario", SOME_SCENARIOS)
def test_every_listed_action_applies(scenario, ruleset):
    fight = Encounter.load(scenario, 6, ruleset)
    for view in decisions(fight, limit=200):
        assert len(view.legal_actions) > 1
        assert view.legal_actions[0] in (EndTurn(), Decline())
        if fight.decisions % 40 == 0 or len(view.legal_actions) < 10:
            assert len(set(view.legal_actions)) == len(view.legal_actions)
            for action in view.legal_actions:
                twin = fight.fork()
                twin.apply(action)
                assert twin.decisions == fight.decisions + 1
                assert view.why_not(action) == ""


@pytest.mark.parametrize("scenario", SOME_SCENARIOS)
def test_any_other_action_is_refused_with_a_reason_and_changes_nothing(scenario):
    fight, random = Encounter.load(scenario, 7), Random(7)
    for view in decisions(fight, limit=120):
        before, legal, (x, y) = fight.digest(), list(view.legal_actions), view.actor.at
        attempts = [EndTurn(), Decline(), Release((x, y)), Use("nonsense"), Move((x, y), "dig")]
        attempts += [
            None,
            3,
            "end-turn",
            {"type": "end-turn"},
            Move(None),
            Use(None),
            Move((1, 2, 3)),
        ]
        attempts += [Move((x + view.terrain.width, y - 1)), Move((x + 0.5, y)), Use([], "ab")]
        for _ in range(12):
            cell = (x + random.randint(-9, 9), y + random.randint(-9, 9))
            name = random.choice(list(view.abilities))
            attempts += [Move(cell, random.choice(["walk", "fly"])), Use(name, cell), Use(name)]
        for action in attempts:
            if action not in legal:
                with pytest.raises(IllegalActionError, match=r"is illegal: \S.{8}"):
                    fight.apply(action)
        assert fight.digest() == before


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (Move((4, 2)), r"cannot walk into wall at \(4, 2\)"),
        (Move((99, 1)), "off the map"),
        (Move((7, 1)), "no way to"),
        (Move((2, 1), "fly"), "cannot fly"),
        (Use("longsowrd", (2, 1)), "the nearest is 'longsword'"),
        (Use("longsword"), "must be aimed"),
        (Use("longsword", (6, 1)), "5 cells away, and its range is 1"),
        (Use("longsword", (2, 1)), "no enemy"),
        (Use("opportunity-attack", (2, 1)), "when its trigger"),
        (Decline(), "nothing is on offer"),
    ],
)
def test_a_refusal_names_its_cause(action, reason):
    fight = Encounter.from_toml(GUARD_ROOM, 1)
    while fight.side_to_act != "red":
        fight.apply(fight.view("blue").legal_actions[0])
    with pytest.raises(IllegalActionError, match=reason):
        fight.apply(action)


def test_nothing_applies_once_the_fight_is_over():
    fight = played()
    with pytest.raises(IllegalActionError, match="the fight is over"):
        fight.apply(EndTurn())
    with pytest.raises(GloamError, match="over"):
        _ = fight.side_to_act
    assert len(fight.view("red").legal_actions) == 0


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("scenario", scenario_names())
def test_a_turn_ends_even_if_its_bot_never_ends_it(scenario, ruleset):
    fight, random = Encounter.load(scenario, 1, ruleset), Random(1)
    while not fight.is_over and fight.round < 4:
        fight.apply(random.choice(fight.view(fight.side_to_act).legal_actions[1:]))
        assert fight.decisions < 3000


@pytest.mark.parametrize("pick", [1, -1])
def test_a_fight_ends_even_if_no_bot_ever_ends_a_turn(pick):
    fight = Encounter.load("crypt", 1)
    while not fight.is_over:
        fight.apply(fight.view(fight.side_to_act).legal_actions[pick])
        assert fight.decisions < 20_000


@pytest.mark.parametrize("scenario", SOME_SCENARIOS)
def test_json_and_indices_go_there_and_back(scenario):
    fight, sizes = Encounter.load(scenario, 2), set()
    for view in decisions(fight, limit=150):
        if fight.decisions % 5 == 0:
            space, legal = view.action_space, list(view.legal_actions)
            indices = [space.index(action) for action in legal]
            assert [space.action(index) for index in indices] == legal
            assert np.flatnonzero(view.action_mask()).tolist() == sorted(indices)
            assert [action_from_json(action_to_json(action)) for action in legal] == legal
            assert [*map(action_from_json, json.loads(view.to_json())["legal_actions"])] == legal
            assert [view.legal_actions[i] for i in range(-len(legal), 0)] == legal
            sizes.add(len(view.action_mask()))
    assert len(sizes) == 1


def test_the_portable_forms_are_as_documented():
    fight = Encounter.from_toml(GUARD_ROOM, 1)
    space = fight.view(fight.side_to_act).action_space
    assert len(space) == 66 + 40 * 9 * 4
    forms = [
        (EndTurn(), 0, '{"type":"end-turn"}'),
        (Decline(), 1, '{"type":"decline"}'),
        (Use("luck"), 3, '{"type":"use","ability":"luck","at":null}'),
        (Move((2, 1)), 66 + 11, '{"type":"move","to":[2,1],"mode":"walk"}'),
        (Release((2, 1)), 66 + 3 * 36 + 11, '{"type":"release","at":[2,1]}'),
    ]
    for action, index, text in forms:
        assert (space.index(action), action_to_json(action)) == (index, text)
    assert action_from_json('{"type": "move", "to": [2, 1]}') == Move((2, 1))
    for wrong in ('{"type": "dance"}', "[", '{"type": "move"}'):
        with pytest.raises(FormatError):
            action_from_json(wrong)
    for index in (-1, 65, len(space)):
        with pytest.raises(IllegalActionError):
            space.action(index)


def test_cells_may_come_as_lists_or_numpy_integers():
    fight = played(limit=12, record=True)
    view = next(view for view in decisions(fight) if Move in map(type, view.legal_actions))
    move = next(action for action in view.legal_actions if isinstance(action, Move))
    digests = set()
    for cell in (move.to, list(move.to), tuple(np.array(move.to))):
        twin = fight.fork()
        twin.apply(Move(cell))
        digests.add(twin.digest())
    assert len(digests) == 1
