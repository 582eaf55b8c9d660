"""Sentries: their rounds, what draws them away, and what raises the alarm."""

import pytest

from gloam.agents import make_agent
from gloam.engine import ContentError, Encounter, EndTurn, GloamError, Move, Use
from support.arena import ann, bob, scenario_text

ROUND = [(24, 1), (24, 6), (20, 6)]


class Night:
    """Ann does as she is told in the dark, and Bob keeps watch with a small light."""

    def __init__(self, sentry=None, statuses=None, **keys):
        sentry = {"agent": "sentry", "patrol": ROUND} | (sentry or {})
        creatures = (
            ann(at=(10, 1), statuses=statuses or {}),
            bob(at=(20, 1), light="glowstone") | sentry,
        )
        self.fight = Encounter.from_toml(scenario_text(*creatures, ambient="darkness", **keys), 1)
        self.agent, self.notes = make_agent("cast", 1), []

    def round(self, *actions):
        """Gives where Bob ends it."""
        for action in (*actions, EndTurn()):
            self.fight.apply(action)
        while self.fight.side_to_act == "blue":
            self.fight.apply(self.agent.choose(self.fight.view("blue")))
            self.notes.append(self.agent.explain()[0].note)
        return tuple(self.fight.creatures[1].at)


def test_a_sentry_lights_its_light_and_walks_its_patrol_round_and_round():
    night = Night({"lit": False})
    assert [night.round() for _ in range(7)] == (ROUND * 3)[:7]
    assert night.fight.creatures[1].light.lit


def test_without_a_patrol_it_walks_a_beat_near_its_post():
    night = Night({"patrol": []})
    assert {night.round() for _ in range(8)} == {(17, 0), (23, 0), (17, 4), (23, 4)}


def test_it_comes_to_look_at_a_noise_and_goes_back_if_nobody_is_there():
    night = Night()
    assert night.round(Use("shout"), Move((4, 1)))[0] == 14
    assert night.round()[0] == 11
    assert ROUND[0] in [night.round() for _ in range(3)]


def test_it_comes_to_a_lamp_that_has_gone_dark_and_lights_it_again():
    lights = [{"kind": "glowstone", "at": (11, 2)}]
    night = Night({"patrol": [(20, 4)]}, {"invisible": 9}, lights=lights)
    assert night.round() == (20, 4)
    night.round(Use("tend-light", (11, 2)), Move((4, 1)))
    assert not night.fight.view("red").lamps[0].light.lit
    night.round()
    assert "lights the lamp again" in night.notes and night.fight.view("blue").lamps[0].light.lit


@pytest.mark.parametrize("deed", [Use("bow", (20, 1)), Move((16, 1))])
def test_a_wound_or_a_sighting_raises_the_alarm_and_it_keeps_its_light(deed):
    night = Night()
    night.round(deed)
    night.round()
    assert not {"walks its round", "goes to look", "keeps watch"} & set(night.notes)
    assert night.fight.creatures[0].health.current < 50 and night.fight.creatures[1].light.lit


@pytest.mark.parametrize(
    ("keys", "reason"),
    [({"agent": "brute"}, "only a sentry has one"), ({"patrol": [(40, 1)]}, "off the 30×8 map")],
)
def test_a_patrol_is_checked(keys, reason):
    with pytest.raises(ContentError, match=reason):
        Night(keys)


def test_cast_names_only_a_built_in_agent_as_the_usual_one():
    with pytest.raises(GloamError, match="greedy"):
        make_agent("cast:usual=gredy", 1)
