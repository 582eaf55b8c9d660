"""Python plug-ins: components, processors, listeners and effects of a user's own.

A plug-in runs only through `load`, which only a program or a command line can call. Data may name a
plug-in that it needs, but never a file to run.
"""

from ...components import creature as components
from ...components import events
from ...components.content import effects
from ...components.knowledge import KnownTo
from ...components.record import THE_FIGHT as FIGHT
from ...components.record import CreatureId, Record
from ...systems.world.store import Processor
from .declaring import Plugin, affect
from .guards import PluginError
from .loading import load, loaded, unload
from .world import PluginWorld as World

__all__ = [
    "FIGHT",
    "CreatureId",
    "KnownTo",
    "Plugin",
    "PluginError",
    "Processor",
    "Record",
    "World",
    "affect",
    "components",
    "effects",
    "events",
    "load",
    "loaded",
    "unload",
]
