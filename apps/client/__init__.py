"""The game's window. pygame is loaded only once one of these functions needs it."""

import os
import sys
from collections.abc import Callable, Mapping
from functools import partial

from ...agents import Agent
from ...components.content.campaign import Campaign
from ...engine import TRUTH, Encounter, Replay

__all__ = ["has_display", "open_menu", "play", "watch"]

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def has_display() -> bool:
    """Whether a real window can be opened. A driver named in SDL_VIDEODRIVER is trusted."""
    if os.environ.get("SDL_VIDEODRIVER"):
        return True
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))):
        return False
    from . import edition as edition
    from .window import finds_real_driver

    return finds_real_driver()


def open_menu(opened: Campaign | None = None) -> None:
    """Open the menu, with the campaign `opened` on top of it if one is given."""
    from . import edition as edition
    from .campaign import CampaignScreen
    from .screens.menu import Menu
    from .window import Window

    with Window() as window:
        if opened:
            window.push(Menu(window))
        window.run(CampaignScreen(window, opened) if opened else Menu(window))


def play(load: Callable[[], Encounter], agents: Mapping[str, Agent]) -> None:
    """Let people play the sides that have no agent. The fight is saved as it goes.

    `load` must return a fight that is recording. It is called once the window is open, since it may
    have to compile the kernels.
    """
    from . import edition as edition
    from .control.match import Match
    from .screens.loading import Loading
    from .screens.skirmish import Skirmish
    from .window import Window

    with Window() as window:
        window.run(Loading(window, lambda: Match(load(), agents), partial(Skirmish, window)))


def watch(replay: Replay, viewpoint: str = TRUTH) -> None:
    from . import edition as edition
    from .control.reel import Reel
    from .screens.skirmish import Skirmish
    from .screens.viewer import Viewer
    from .window import Window

    reel = Reel(replay, viewpoint)
    with Window() as window:
        window.run(Viewer(window, reel, Skirmish))
