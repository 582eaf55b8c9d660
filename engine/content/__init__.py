"""Loading content: from TOML files to a world that is ready for its first roll."""

from .library import SECTIONS, Library, shipped_library
from .rulesets import load_ruleset, ruleset_names
from .scenarios import read_scenario, scenario_names

__all__ = [
    "SECTIONS",
    "Library",
    "load_ruleset",
    "read_scenario",
    "ruleset_names",
    "scenario_names",
    "shipped_library",
]
