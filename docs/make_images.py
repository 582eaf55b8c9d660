"""Makes the README's pictures with the game itself, from whatever the shipped content is now."""

import os
from collections import Counter
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import pygame

from gloam.agents import make_agents, play_out
from gloam.apps.client.control.match import Match
from gloam.apps.client.export import export_replay
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.client.window import Window
from gloam.components.events import Damaged
from gloam.engine import Action, Encounter, Playback, Turn, Use, View

IMAGES = Path(__file__).with_name("images")
AGENT = "tactician"
ZOOM = 46
MOST_GIF_BYTES = 2_000_000


def is_worth_showing(view: View, action: Action) -> bool:
    """An area that is about to be thrown at a crowd, by torchlight."""
    if not (isinstance(view.decision, Turn) and isinstance(action, Use) and action.at):
        return False
    area, (x, y) = view.abilities[action.ability].area, action.at
    near = [c for c in view.creatures if max(abs(c.at.x - x), abs(c.at.y - y)) <= 2]
    standing = [c for c in view.creatures if c.health.state == "conscious"]
    enemies = sum(c.side != view.side and c in standing and not c.statuses.active for c in near)
    lit = view.terrain[x, y].name == "floor" and all(
        view.light[c.at.y, c.at.x] >= 2 for c in standing
    )
    return bool(area) and area.affects == "all" and enemies >= 2 and len(standing) >= 6 and lit


def find_moment() -> tuple[Encounter, Use]:
    for seed in range(1, 200):
        fight = Encounter.load("crypt", seed, record=True)
        agents = make_agents(dict.fromkeys(fight.sides, AGENT), seed)
        while not fight.is_over and fight.round < 8:
            view = fight.view(fight.side_to_act)
            if is_worth_showing(view, action := agents[view.side].choose(view)):
                return fight, action
            fight.apply(action)
    raise SystemExit("no fight had a moment worth showing")


def draw_skirmish(path: Path) -> None:
    fight, use = find_moment()
    others = {side: AGENT for side in fight.sides if side != fight.side_to_act}
    with Window((1280, 800)) as window:
        window.push(screen := Skirmish(window, Match(fight, make_agents(others, 1))))
        while not screen.orders:
            window.frame([], 0.1)
        screen.orders.arm(screen.orders.view.abilities[use.ability])
        camera = screen.board.camera
        camera.zoom_to(ZOOM)
        camera.centre_on((pygame.Vector2(use.at) + screen.orders.actor.at) // 2)
        camera.pan((0, 0))
        where = camera.rect(use.at).center
        pointing = pygame.Event(pygame.MOUSEMOTION, pos=where, rel=(0, 0), buttons=(0, 0, 0))
        for _ in range(3):
            window.frame([pointing], 0)
        pygame.image.save(window.surface, path)
        window.close()
        window.notice = ""


def film_fight(path: Path) -> None:
    """The round with the most blows, and the one before it if there is room."""
    fight = Encounter.load("night-ambush", 1, record=True)
    play_out(fight, make_agents(dict.fromkeys(fight.sides, AGENT), 1))
    playback, blows = Playback(fight.replay), Counter()
    while beat := playback.step():
        blows[playback.scene.moment.round] += isinstance(beat.event, Damaged)
    [(busiest, _)] = blows.most_common(1)
    for first in count(max(1, busiest - 1)):
        export_replay(fight.replay, path, rounds=(first, busiest))
        if path.stat().st_size < MOST_GIF_BYTES:
            return
        if first == busiest:
            raise SystemExit(f"{path} is too large, even with one round")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder  # the default settings, and no replay left behind
        draw_skirmish(IMAGES / "skirmish.png")
    film_fight(IMAGES / "fight.gif")
