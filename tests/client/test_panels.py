"""What the frame around the board shows, and which keys it takes."""

import pygame
import pytest

from gloam.apps.client.control.answers import Answers, offered
from gloam.apps.client.control.forecast import percent
from gloam.apps.client.control.orders import Orders
from gloam.apps.client.control.wording import ability_sheet
from gloam.apps.client.panels.abilities import AbilityBar
from gloam.apps.client.panels.prompt import Prompt
from gloam.apps.client.ui.icons import look_of
from gloam.apps.replays import replay_folder
from gloam.engine import Encounter, Move, Offer
from gloam.engine.replay.narration import title

PAIR = '''
map = """
.......
.......
"""
creatures = [
    {{ side = "red", at = [1, 0], {} }},
    {{ side = "blue", at = [2, 0], kind = "knight" }},
]
'''


def start(player, kind, more="", ruleset="standard"):
    player.window.close()
    scenario = PAIR.format(f'kind = "{kind}", {more}'.removesuffix(", "))
    fight = player.start(ruleset, scenario=scenario)
    player.reach_turn(kind)
    return fight


@pytest.mark.parametrize("kind", ["knight", "archmage", "skald"])
def test_a_creatures_own_abilities_keep_their_keys(player, monkeypatch, kind):
    def keys():
        own = {title(ability.name) for ability in player.screen.orders.actor.profile.abilities}
        found, ui = {}, player.screen.ui
        for page in ("bar", "more"):
            buttons = {}
            monkeypatch.setattr(ui, "button", lambda _, b, to=buttons: to.update({b.label: b.key}))
            player.frame()
            monkeypatch.delattr(ui, "button")
            found[page] = {label: key for label, key in buttons.items() if key and label in own}
            player.frame()
            player.key("m")
        return found

    start(player, kind)
    usual = keys()
    assert [*usual["bar"].values()][:3] == ["1", "2", "3"]
    start(player, kind, 'statuses = { prone = 3 }, light = "torch"')
    assert "Stand up" in player.labels
    assert keys() == usual


def test_a_name_is_set_smaller_to_fit(player, written):
    start(player, "knight", 'name = "Goblin standard-bearer, Jr."')
    written.clear()
    player.frame()
    assert "Goblin standard-bearer, Jr." in written


def test_a_name_that_is_cut_is_whole_under_the_pointer(player, written):
    name = "Aldous, last warden of the Weeping Marches"
    start(player, "knight", f'name = "{name}"')
    player.frame()
    assert name not in written
    player.point((800, 165))  # on its card
    player.frame()
    assert name in written


def test_a_long_banner_is_told_to_its_end(player, written, monkeypatch, tmp_path):
    monkeypatch.setattr("gloam.engine.paths.user_data_path", lambda *_, **__: tmp_path / ("a" * 90))
    replay_folder().parent.mkdir()
    replay_folder().write_text("a file is in the way")
    start(player, "knight")
    player.until(lambda: any(words.startswith("Not saved") for words in written))
    assert player.screen.match.autosave.trouble.split()[-1] in " ".join(written)


def test_a_prompt_gives_the_odds_without_their_arithmetic(player, written):
    fight = Encounter.from_toml(PAIR.format('kind = "knight"'), 1)
    away = Move((5, 1))
    while not isinstance((view := fight.view(fight.side_to_act)).decision, Offer):
        fight.apply(away if away in view.legal_actions else view.legal_actions[0])
    (blow,) = offered(view)
    start(player, "knight")
    written.clear()
    Prompt(Orders(view), view.decision, Answers(), print).draw(player.screen.ui, (480, 590))
    (odds,) = view.odds(blow)
    told = f"{view.abilities[blow.ability].text} {percent(odds.hit)} to hit. Always"
    assert told in " ".join(written)


@pytest.mark.parametrize(
    ("ruleset", "slots"),
    [
        ("standard", ["Advanced", "Basic", "Free", "Reaction"]),
        ("two-action", ["Action"]),
        ("precision", ["Action", "Minor"]),
    ],
)
def test_the_slots_of_the_rulesets_turn_are_shown(player, written, ruleset, slots):
    start(player, "knight", ruleset=ruleset)
    written.clear()
    player.frame()
    assert written[written.index("Knight’s turn") + 1 : written.index("Energy")] == slots


def test_a_key_let_go_between_two_players_pans_no_more(player, monkeypatch):
    player.start(scenario=PAIR.format('kind = "knight"'), agents={})
    player.key("return")
    player.wait()
    player.frame(pygame.Event(pygame.KEYDOWN, key=pygame.K_d))
    while player.screen.orders:
        player.perform(player.screen.orders.view.legal_actions[0])
    player.frame(pygame.Event(pygame.KEYUP, key=pygame.K_d))
    player.key("return")
    pans = []
    monkeypatch.setattr(player.screen.board.camera, "pan", pans.append)
    player.frame(seconds=1)
    assert not pans
    player.frame(pygame.Event(pygame.KEYDOWN, key=pygame.K_d), seconds=1)
    assert pans


def tip_of(fight, name):
    view = fight.view("red")
    return [line.words for line in ability_sheet(view.rules, view.abilities[name], view.actor)]


def test_a_stowed_item_shows_what_it_gives_and_what_gives_way(player):
    gear = 'items = ["elixir-of-oak"], stowed = ["longbow", "elixir-of-quicksilver"]'
    fight = start(player, "skeleton", gear)
    drink, draw = tip_of(fight, "drink-elixir-of-quicksilver"), tip_of(fight, "draw-longbow")
    assert {"Gives +1 dexterity.", "Elixir of oak is lost."} <= set(drink)
    assert "Notched blade is stowed." in draw and any("Longbow: 2d6" in line for line in draw)
    assert look_of(fight.view("red").abilities["draw-longbow"]) == look_of("longbow")


def test_a_drawn_weapon_leaves_its_key_to_the_one_that_it_replaced(player):
    fight = start(player, "skeleton-archer", 'stowed = ["storm-glass"]', "two-action")
    for weapon in "notched-blade", "shortbow":
        player.key("2")
        player.wait()
        player.reach_turn("skeleton-archer")
        assert weapon in fight.view("red").actor.profile.items


def test_each_form_of_a_prepared_action_tells_its_trigger_and_they_stand_together(player):
    fight = start(player, "skeleton")
    assert "Trigger: you are hit." in tip_of(fight, "ready-shout")
    assert "Trigger: an attack misses you." in tip_of(fight, "ready-shout-on-missed")
    _, listed = AbilityBar(player.screen.orders, print)._arranged(10)
    labels = [button.label for button in listed]
    assert labels[labels.index("Ready shout") + 1] == "Ready shout on missed"
