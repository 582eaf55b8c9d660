"""Maps: as text, from other programs' files, and generated."""

from .generators import GENERATORS
from .sources import names_a_map, read_map, scenario_of_map, with_map
from .text import check_cell, fault_in_rows, read_terrain

__all__ = [
    "GENERATORS",
    "check_cell",
    "fault_in_rows",
    "names_a_map",
    "read_map",
    "read_terrain",
    "scenario_of_map",
    "with_map",
]
