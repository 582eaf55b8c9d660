"""Prompts for luck: what they tell, how few they are, and the answers that are kept."""

import pytest

from gloam.agents import Agent
from gloam.apps.client.control.match import Match
from gloam.apps.client.control.settings import change_settings, read_settings
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.engine import Decline, Encounter, Offer, Use
from gloam.engine.chances import waiting_rolls
from gloam.engine.replay.file import Chose

LUCKY = """
map = ".....\\n....."
creatures = [
    { kind = "gambler", side = "red", at = [1, 0] },
    { kind = "gambler", side = "red", at = [1, 1] },
    { kind = "gambler", side = "red", at = [2, 1] },
    { kind = "knight", side = "blue", at = [2, 0] },
]
[define.creatures.gambler]
extends = "knight"
attributes = { luck = 4, strength = 1, dexterity = 0 }
"""
LUCK, BLOW = Use("luck"), Use("longsword", (2, 0))


class Waiter(Agent):
    def choose(self, view):
        return view.legal_actions[0]


def start(player):
    player.window.close()
    return player.start(scenario=LUCKY, agents={"blue": Waiter()})


def answers(fight, side="red"):
    return [c.action for c in fight.replay.lines if isinstance(c, Chose) and c.side == side]


@pytest.mark.parametrize(("key", "answer"), [("1", LUCK), ("n", Decline())])
def test_a_fight_opens_with_one_prompt_for_the_whole_party(player, written, key, answer):
    fight = start(player)
    assert "+4: 70% to reach 11 with it, 50% without." in " ".join(written)
    player.key(key)
    player.wait()
    assert fight.round == 1 and answers(fight)[:3] == [answer] * 3
    assert read_settings().answers == {}


def test_the_old_road_asks_once_for_its_encounter_and_once_for_initiative(player):
    fight, asked = Encounter.load("old-road", 1, record=True), []
    player.window.push(Skirmish(player.window, Match(fight, {"robbers": Waiter()})))
    player.wait()
    while fight.round == 0:
        asked += {"Sway fate", "Luck"} & set(player.labels)
        player.perform(Decline())
    assert asked == ["Sway fate", "Luck"] and len(answers(fight, "escort")) >= 4


def test_each_can_still_be_asked(player):
    fight = start(player)
    for key in "e1n1":
        player.key(key)
        player.wait()
    assert answers(fight)[:3] == [LUCK, Decline(), LUCK]


def test_the_prompt_for_a_blow_gives_the_odds_with_luck_and_without(player, written):
    start(player)
    (odds,) = player.reach_turn("gambler").odds(BLOW)
    player.perform(BLOW)
    assert f"+4: {odds.hit + 0.2:.0%} to hit Knight with it, {odds.hit:.0%} without." in " ".join(
        written
    )


@pytest.mark.parametrize("roll", ["Launch", "Miss", "Retry", "StatusSave"])
def test_the_odds_that_are_told_are_those_of_the_dice(roll):
    scenario = LUCKY + 'abilities = ["second-chance"]\n'
    if roll == "StatusSave":
        scenario = scenario.replace("[1, 0]", "[1, 0], statuses = { jinxed = 9 }")
        scenario += '[define.statuses.jinxed]\nuntil = "saved"\n'
        scenario += 'save = { attribute = "strength", difficulty = 15 }'
    fight = Encounter.from_toml(scenario, 1)
    while True:
        view = fight.view(fight.side_to_act)
        if isinstance(view.decision, Offer) and type(view.pending[-1]).__name__ == roll:
            break
        wanted = [a for a in (BLOW, Use("second-chance")) if a in view.legal_actions]
        fight.apply(wanted[0] if wanted and roll != "StatusSave" else view.legal_actions[0])
    (odds,) = waiting_rolls(view, "4")
    cases = [(Decline(), odds.without), (LUCK, odds.boosted)]
    for answer, chance in [(Use("second-chance"), odds.without)] if roll == "Miss" else cases:
        won = 0
        for seed in range(150):
            (sample := view.sample(seed)).apply(answer)
            if roll == "Miss":
                sample.apply(Decline())
            rolled = next(e for e in sample.view("red").events if hasattr(e, "result"))
            won += rolled.result in ("hit", "critical", "success")
        assert won / 150 == pytest.approx(chance, abs=0.1)


def test_an_answer_is_kept_between_fights_and_can_be_changed_back(player):
    start(player)
    change_settings(answers={"defend": True})  # in another window
    player.press("Never")
    assert read_settings().answers == {"luck initiative": False, "defend": True}
    fight = start(player)
    assert answers(fight)[:3] == [Decline()] * 3

    def turn_the_picker():
        player.reach_turn("gambler")
        player.key("escape")
        player.press("Settings")
        player.press("Luck for initiative: " + ("always" if answers(fight)[0] == LUCK else "never"))
        player.press("Answer back")

    turn_the_picker()
    fight = start(player)
    assert answers(fight)[:3] == [LUCK] * 3
    turn_the_picker()
    assert answers(start(player)) == []
    assert read_settings().answers == {"defend": True}


def test_ask_me_again_forgets_what_was_kept(player):
    start(player)
    player.press("Always")
    player.wait()
    player.key("escape")
    player.press("Ask me again")
    assert answers(start(player)) == [] and read_settings().answers == {}


def test_those_who_share_a_screen_neither_use_nor_change_the_kept_answers(player):
    player.window.configure(answers={"luck initiative": True})
    player.start(scenario=LUCKY, agents={})
    player.key("return")
    player.wait()
    player.press("Never")
    assert read_settings().answers == {"luck initiative": True}
