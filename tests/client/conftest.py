"""A window with no display, and a player who has only a mouse and a keyboard."""

import time

import pygame
import pytest

from gloam.agents import make_agents
from gloam.apps.client.control.match import Match
from gloam.apps.client.control.orders import needs_aim
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.client.window import Window
from gloam.engine import Decline, Encounter, EndTurn, Move, Offer, Release, paths
from gloam.engine.replay.narration import title

# Small and crowded, so that a fight is short and most of the rules come up in it.
CELLAR = '''
name = "Cellar"
ambient = "darkness"
round_limit = 6
map = """
###########
#....#....#
#.x..+....#
#.........#
#....,..o.#
###########
"""
lights = [{ kind = "torch", at = [4, 4] }]
creatures = [
    { kind = "knight", side = "red", at = [4, 2], light = "lantern" },
    { kind = "mage", side = "red", at = [2, 3] },
    { kind = "archer", side = "red", at = [1, 1] },
    { kind = "knight", side = "blue", at = [6, 3] },
    { kind = "rogue", side = "blue", at = [8, 3] },
]
'''


class Player:
    def __init__(self, window):
        self.window = window

    @property
    def screen(self):
        return self.window.screens[-1]

    @property
    def labels(self):
        return [spot.label for spot in self.screen.ui.spots if spot.press]

    def spot(self, label):
        return next(spot for spot in self.screen.ui.spots if spot.label == label)

    def start(self, ruleset="standard", seed=1, scenario=CELLAR, agents=None):
        fight = Encounter.from_toml(scenario, seed, ruleset, record=True)
        _, *others = fight.sides
        if agents is None:
            agents = make_agents(dict.fromkeys(others, "greedy"), seed)
        self.window.push(Skirmish(self.window, Match(fight, agents)))
        self.wait()
        return fight

    def frame(self, *events, seconds=0.0):
        self.window.frame([*pygame.event.get(), *events], seconds)

    def until(self, holds):
        deadline = time.monotonic() + 120  # the kernels may have to compile
        while not holds():
            assert time.monotonic() < deadline, "the screen never got there"
            self.frame(seconds=30)
        self.frame()  # a job that ended halfway through a frame shows in only a part of it

    def wait(self):
        """For the next decision, a change of players, or the end. A briefing is passed over."""
        self.until(lambda: self.screen.orders or {"Leave", "To the fight"} & set(self.labels))
        if "To the fight" in self.labels:
            self.press("To the fight")
            self.wait()

    def point(self, pixel):
        self.frame(pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0)))

    def click(self, pixel, button=1):
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        self.frame(*(pygame.Event(kind, pos=pixel, button=button) for kind in kinds))

    def key(self, name):
        key = pygame.key.key_code(name)
        self.frame(*(pygame.Event(kind, key=key) for kind in (pygame.KEYDOWN, pygame.KEYUP)))

    def keys(self, names):
        for name in names.split():
            self.key(name)

    def pixel_of(self, cell):
        return self.screen.board.camera.rect(cell).center

    def press(self, label):
        if label not in self.labels and "More" in self.labels:
            self.press("More")
        self.click(
            next(s for s in self.screen.ui.spots if s.label == label and s.press).rect.center
        )

    def perform(self, action):
        view = self.screen.orders.view
        if isinstance(action, EndTurn | Decline):
            self.press("End turn" if isinstance(action, EndTurn) else "Decline")
        elif isinstance(action, Release):
            held = view.creature_at(action.at).concentration
            self.press(f"Release {title(held.ability).lower()}")
        elif isinstance(action, Move):
            self.press(title(action.mode))
            self.click(self.pixel_of(action.to))
        else:
            self.press(title(action.ability))
            if needs_aim(view.abilities[action.ability]) and not isinstance(view.decision, Offer):
                self.click(self.pixel_of(action.at))
        self.wait()

    def reach_turn(self, kind):
        while (
            isinstance((view := self.screen.orders.view).decision, Offer) or view.actor.kind != kind
        ):
            self.perform(view.legal_actions[0])
        return view

    def picture(self):
        return pygame.image.tobytes(self.window.surface, "RGB")


@pytest.fixture
def player(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(paths, "user_data_path", lambda *_, **__: tmp_path)
    with Window((960, 600)) as window:
        yield Player(window)


@pytest.fixture
def cellar():
    return CELLAR


@pytest.fixture
def written(monkeypatch):
    """Every string that is drawn from now on."""
    from gloam.apps.client.ui import sheet, text

    strings, render = [], text.rendered
    sheet.typeset.cache_clear()
    monkeypatch.setattr(text, "rendered", lambda s, *rest: strings.append(s) or render(s, *rest))
    return strings
