"""Zones, prizes, goals and conceding, on the screen."""

import pygame

from gloam.agents import Agent, make_agent
from gloam.apps.client.board.effects import Tidings
from gloam.apps.client.board.zones import plots_of
from gloam.apps.client.control.match import Match
from gloam.apps.client.export import export_map
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.client.ui import theme
from gloam.components.content.objectives import Zone
from gloam.engine import Encounter, EndTurn, Move
from support.arena import ann, bob, scenario_text

TOMB = '''
name = "Tomb"
text = "Rob it."
round_limit = 9
map = """
############
#....#.....#
#....#.....#
############
"""
creatures = [
    { kind = "knight", side = "red", at = [2, 1] },
    { kind = "skeleton", side = "blue", at = [10, 1] },
]
lights = [{ kind = "beacon", at = [1, 1], lit = false }]
prizes = [{ name = "idol", at = [3, 1] }]
objectives = [
    { type = "hold", zone = "altar", rounds = 3 },
    { type = "reach", side = "red", zone = "niche" },
]
events = [{ when = { taken = "idol" }, say = "A gong sounds." }, { when = { enters = "pit" } }]

[zones]
altar = { from = [2, 1], to = [3, 2] }
niche = { from = [7, 2], to = [7, 2] }
pit = { from = [8, 2], to = [8, 2] }
'''


class Idler(Agent):
    def choose(self, view):
        return view.legal_actions[0]


def begin(player, then=None, scenario=TOMB):
    fight = Encounter.from_toml(scenario, 1, record=True)
    player.window.push(Skirmish(player.window, Match(fight, {"blue": Idler()}), then))
    player.frame()
    player.press("To the fight")
    player.wait()
    player.reach_turn("knight")
    return fight


def test_a_new_fight_opens_with_its_story_and_shows_each_sides_progress(player, written):
    begin(player)
    assert {"Rob it.", "Hold the altar for 3 rounds", "Reach the niche"} <= set(written)
    player.perform(EndTurn())
    player.reach_turn("knight")
    written.clear()
    player.frame()
    assert {"Round 2 of 9", "1/3", "0/3", "not yet"} <= set(written)
    assert any(words.startswith("After round 9, the most points win") for words in written)


def test_the_objectives_zones_are_drawn_and_those_of_events_are_not(player):
    begin(player)
    board = player.screen.board
    assert plots_of(board.scene, board.glossary) == [
        ("altar", ((2, 1), (3, 2)), theme.GOLD),
        ("niche", ((7, 2), (7, 2)), board.glossary.side("red").color),
    ]
    unseen = board.camera.rect((7, 2)).inflate(-4, -4).bottomleft
    assert player.window.surface.get_at(unseen)[:3] == board.glossary.side("red").color


def test_a_click_takes_a_prize_or_lights_a_beacon_and_then_moves_there(player):
    begin(player)
    player.click(player.pixel_of((3, 1)))
    animator = player.screen.board.animator
    while not (tidings := [e.words for e in animator.effects if isinstance(e, Tidings)]):
        assert not player.screen.orders
        player.frame(seconds=0.1)
    assert tidings == ["A gong sounds."]
    player.wait()
    player.click(player.pixel_of((1, 1)))
    player.wait()
    orders = player.screen.orders
    assert (orders.actor.prizes, orders.view.lamps[0].light.lit) == (("idol",), True)
    assert orders.at((1, 1)) == Move((1, 1))


def test_conceding_asks_first_and_hands_a_run_its_defeat(player, written):
    fight = begin(player, (given := []).append)
    player.key("escape")
    player.press("Concede")
    assert "It counts as a defeat in your run." in written
    player.key("escape")
    assert not fight.is_over
    player.key("escape")
    player.press("Concede")
    player.press("Give up")
    player.until(lambda: "Continue" in player.labels)
    player.press("Continue")
    assert (given, fight.winner, fight.outcome.reason) == ([fight], "blue", "conceded")


def test_many_goals_and_long_words_leave_the_board_its_room(player):
    goals = "".join(
        f'{{ type = "survive", rounds = 9, text = "{n}{"W" * 900}" }},' for n in range(20)
    )
    odd = TOMB.replace("Rob it.", "語" * 2000).replace("objectives = [", f"objectives = [{goals}")
    begin(player, scenario=odd)
    assert player.screen.board.camera.viewport.height > 320


def test_a_picture_of_the_map_has_the_other_zones_too(tmp_path, written):
    zones = {"Altar": Zone((2, 1), (3, 2)), "pit": Zone((8, 2), (8, 2))}
    export_map(Encounter.from_toml(TOMB, 1), tmp_path / "map.png", zones)
    assert [name for name in written if name in ("Altar", "Pit")] == ["Pit", "Altar"]
    assert pygame.image.load(tmp_path / "map.png").width == 12 * 48


def test_a_side_that_wins_by_lasting_sets_the_last_round(player, written):
    goals = [{"type": "survive", "side": "blue", "rounds": 3}]
    player.start(scenario=scenario_text(ann(), bob(), objectives=goals))
    assert {"Round 1 of 3", "If it is undecided as round 3 ends, victory goes to blue."} <= set(
        written
    )


def test_a_line_of_the_log_stays_in_sight_when_it_is_opened(player):
    player.start(scenario=scenario_text(ann(health=900), bob(health=900)))
    while player.screen.orders.view.round < 7:
        view = player.screen.orders.view
        player.perform(make_agent("greedy", 1).choose(view))
    blows = {entry.words for entry in player.screen.log.entries() if entry.sums}
    top = min(
        (spot for spot in player.screen.ui.spots if spot.label in blows), key=lambda s: s.rect.y
    )
    player.click(top.rect.center)
    player.frame()
    opened = [s for s in player.screen.ui.spots if s.label == top.label]
    assert max(spot.rect.height for spot in opened) > top.rect.height
