"""The light and the statuses that an aim promises, against what the rules then do."""

from collections import Counter

import pygame
import pytest

from gloam.agents import Agent
from gloam.engine import Encounter, Offer, Release, Use
from gloam.engine.chances import status_chances
from gloam.engine.foresight import Foresight

HALL = '''
ambient = "darkness"
map = """
....................#..
....................#..
........#...........#..
....................#..
"""
creatures = [
    {{ kind = "{}", side = "red", at = [1, 1], light = "{}" }},
    {{ kind = "knight", side = "blue", at = [8, 0] }},
    {}
]
'''


class Waiter(Agent):
    def choose(self, view):
        return view.legal_actions[0]


def turn_of(fight, side="red"):
    while (view := fight.view(fight.side_to_act)).side != side or isinstance(view.decision, Offer):
        fight.apply(view.legal_actions[0])
    return view


def start(player, kind="archer", light="torch", others="", more=""):
    player.window.close()
    player.start(scenario=HALL.format(kind, light, others) + more, agents={"blue": Waiter()})
    player.reach_turn(kind)


def ground(player):
    player.screen.board.clock, player.screen.board.animator.effects = 0, []
    player.frame()
    return player.screen.board._ground._lit.copy()


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize(
    ("kind", "light", "uses"),
    [
        ("archer", "torch", [Use("throw-light", (7, 3))]),
        ("archer", "torch", [Use("douse"), Use("kindle")]),
        ("archer", "lantern", [Use("aim-lantern", (6, 3))]),
        ("cleric", "torch", [Use("cast-witchlight", (9, 1))]),
        ("mage", "torch", [Use("cast-gloom", (1, 1)), Use("cast-gloom", (7, 1)), Release((1, 1))]),
    ],
)
def test_the_light_that_follows_is_the_one_foreseen(kind, light, uses):
    fight = Encounter.from_toml(HALL.format(kind, light, ""), 1)
    for use in uses:
        view = turn_of(fight)
        saw = bool(fight.view("blue").enemies)
        foreseen = Foresight(view).light_after(use)
        fight.apply(use)
        then = fight.view("red")
        assert (foreseen.light == then.light).all() and (then.light != view.light).any()
        assert foreseen.lamps == then.lamps
        for enemy in view.enemies:
            assert foreseen.shown.get(enemy.id, True) == bool(then.enemies)
            assert foreseen.shown.get(view.actor.id, saw) == bool(fight.view("blue").enemies)


def test_aiming_a_torch_draws_the_light_that_it_will_give(player, written):
    start(player)
    now = ground(player)
    player.key("h")
    player.point(player.pixel_of((7, 3)))
    promised = ground(player)
    assert any("would come into sight" in words for words in written)
    player.click(player.pixel_of((7, 3)))
    player.wait()
    assert pixels(now) != pixels(promised) == pixels(ground(player))


def test_pointing_at_douse_shows_who_would_be_hidden(player, written):
    start(player)
    now = ground(player)
    player.point(player.spot("Douse").rect.center)
    assert pixels(ground(player)) != pixels(now)
    assert {"Hidden", "Hidden from the enemy", "Hidden from you"} <= set(written)
    player.point((0, 0))
    assert pixels(ground(player)) == pixels(now)


def test_the_preview_shows_nothing_of_who_waits_in_the_dark(player):
    def pictures(others, more=""):
        start(player, others=others, more=more)
        player.key("h")
        for cell in ((7, 1), (7, 3), (3, 0)):
            player.point(player.pixel_of(cell))
            ground(player)
            yield pixels(player.window.surface.subsurface(0, 0, 960, 300))
        player.click(player.pixel_of((7, 1)))
        player.wait()
        yield len(player.screen.orders.view.enemies)

    *alone, met = pictures("")
    *watched, also_met = pictures(
        '{ kind = "goblin", side = "blue", at = [10, 0] },'
        '{ kind = "mage", side = "blue", at = [22, 1], light = "lantern" }',
        'lights = [{ kind = "gloom", at = [15, 2] }]',
    )
    assert (met, also_met) == (1, 2)
    assert len(set(alone)) == 3 and alone == watched


def test_an_attacks_statuses_come_as_often_as_its_preview_says(player, written):
    scenario = HALL.format("knight", "torch", "").replace("[8, 0]", "[2, 1]")
    player.start(scenario=scenario, agents={"blue": Waiter()})
    view, bash = player.reach_turn("knight"), Use("shield-bash", (2, 1))
    (((kind, label), chance),) = status_chances(view, bash, *view.odds(bash)).items()
    player.press("Shield bash")
    written.clear()
    player.point(player.pixel_of((2, 1)))
    assert written[written.index((label or kind).capitalize()) - 1] == f"{chance:.0%}"
    got = Counter()
    for seed in range(200):
        (fight := view.sample(seed)).apply(bash)
        while isinstance((then := fight.view(fight.side_to_act)).decision, Offer):
            fight.apply(then.legal_actions[0])
        got.update(status.kind for status in then.enemies[0].statuses.active)
    assert 0.2 < chance < 0.9 and got[kind] / 200 == pytest.approx(chance, abs=0.09)
