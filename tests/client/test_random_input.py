from random import Random

import pygame
import pytest

from gloam.apps.client.screens.menu import Menu

KEYS = [*"1234567890mnfzwasdrq=-", "space", "return", "escape", "tab", "home", "end", "f5"]
KEYS += ["up", "down", "left", "right"]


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


@pytest.mark.parametrize("start", ["standard", "two-action", "precision", "menu"])
def test_random_input_breaks_nothing(player, start):
    random, window = Random(start), player.window
    for frame in range(600):
        if not window.screens and start == "menu":
            window.push(Menu(window))
        elif not window.screens:
            player.start(start, seed=frame)
        if frame % 60 == 59:
            window.native.size = random.randint(960, 1100), random.randint(600, 700)
        events = [event for _ in range(4) for event in random_events(random, player)]
        player.frame(*events, seconds=random.choice((0.02, 0.3, 5)))
