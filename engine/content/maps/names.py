"""Telling the name of a map, such as `cave:seed=7`, from that of a scenario's file."""

from os import PathLike

from ...options import split_options
from ..files import canonical

GENERATORS = ("dungeon", "cave", "field")
UNIVERSAL_VTT = (".dd2vtt", ".df2vtt", ".uvtt")
"""These suffixes are recognised only so that the error can name the format."""
SUFFIXES = (".tmx", ".tmj", ".json", ".map", *UNIVERSAL_VTT)


def names_a_map(source: str | PathLike[str]) -> bool:
    """Whether a source names a generator or a map file, rather than a scenario's TOML."""
    name, options = name_and_options(str(source))
    if name.lower().endswith(SUFFIXES) or canonical(name) in GENERATORS:
        return True
    return bool(options) and not options.lower().endswith(".toml")


def name_and_options(source: str) -> tuple[str, str]:
    """After a generator or a map file, whatever follows a colon is meant as options."""
    name, options = split_options(source)
    head, _, tail = name.rpartition(":")
    if not options and (canonical(head) in GENERATORS or head.lower().endswith(SUFFIXES)):
        return head, tail
    return name, options


def with_option(source: str, option: str) -> str:
    name, options = name_and_options(source)
    return f"{name}:{options}{',' * bool(options)}{option}"
