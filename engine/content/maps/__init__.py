"""Maps: as text, from other programs' files, and generated."""

from .text import check_cell, fault_in_rows, read_terrain

__all__ = ["check_cell", "fault_in_rows", "read_terrain"]
