"""Python plug-ins: components, processors and effects of a user's own.

Only `load` runs one, so only a program or a command line can. Data may name a plug-in that it
needs, but never a file to run.
"""

from ...components.content import effects
from ...components.record import Record
from ...systems.world import FIGHT, Processor, World
from .declaring import Plugin, affect
from .guards import PluginError
from .loading import load, loaded, unload

__all__ = [
    "FIGHT",
    "Plugin",
    "PluginError",
    "Processor",
    "Record",
    "World",
    "affect",
    "effects",
    "load",
    "loaded",
    "unload",
]
