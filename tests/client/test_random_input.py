import os
from random import Random

import pygame
import pytest

from gloam.apps.client.campaign import CampaignScreen
from gloam.apps.client.control.settings import SCALES
from gloam.apps.client.control.setup import Setup
from gloam.apps.client.screens.campaigns import Campaigns
from gloam.apps.client.screens.menu import Menu
from gloam.apps.client.screens.muster import Muster
from gloam.apps.client.screens.replays import Replays
from gloam.apps.client.screens.settings import SettingsScreen
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.gauntlet.setting import gauntlet
from support.helpers import RULESETS

FRAMES = int(os.environ.get("GLOAM_RANDOM_FRAMES", "110"))
SCREENS = {s.__name__: s for s in (Menu, Muster, Replays, SettingsScreen, Campaigns)}
SCREENS["Gauntlet"] = lambda window: CampaignScreen(window, gauntlet())
KEYS = [
    *"1234567890mnfzwasdrqutixvlcgoh=-",
    "space",
    "return",
    "escape",
    "tab",
    "home",
    "end",
    "f5",
]
KEYS += ["page up", "up", "down", "left", "right"]


def random_events(random, player):
    width, height = player.window.surface.size
    spots = [spot for spot in player.screen.ui.spots if spot.press or spot.drag]
    pixel = random.randrange(-5, width + 5), random.randrange(-5, height + 5)
    if spots and random.random() < 0.3:
        pixel = random.choice(spots).rect.center
    key, button = pygame.key.key_code(random.choice(KEYS)), random.choice((1, 1, 1, 2, 3))
    held, moved = [random.random() < 0.1 for _ in range(3)], (random.randint(-300, 300), 40)
    return random.choice(
        [
            [pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=moved, buttons=held)],
            [pygame.Event(pygame.MOUSEWHEEL, x=0, y=random.randint(-2, 2))],
            [
                pygame.Event(kind, key=key, mod=0, unicode="")
                for kind in (pygame.KEYDOWN, pygame.KEYUP)
            ],
            [
                pygame.Event(kind, pos=pixel, button=button)
                for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            ],
        ]
    )


def open_screen(player, start, seed):
    if start in RULESETS:
        player.start(start, seed)
    elif start == "hot-seat":
        player.start(seed=seed, agents={})
    elif start == "tutorial":
        player.window.push(Skirmish(player.window, Setup("tutorial").begin()))
    else:
        player.window.push(SCREENS[start](player.window))


@pytest.mark.parametrize("start", [*RULESETS, "hot-seat", "tutorial", *SCREENS])
def test_random_input_breaks_nothing(player, start):
    random, window = Random(start), player.window
    player.start()  # so that there is something to list and to continue
    window.back()
    for frame in range(FRAMES):
        if not window.screens:
            open_screen(player, start, frame)
        if frame % 50 == 49:
            window.native.size = random.randint(960, 1250), random.randint(600, 780)
            window.configure(scale=random.choice(SCALES))
        events = [event for _ in range(4) for event in random_events(random, player)]
        player.frame(*events, seconds=random.choice((0.02, 0.3, 5)))
