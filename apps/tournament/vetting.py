"""Test-loading every entrant before the first game."""

from pathlib import Path
from textwrap import indent

from msgspec.structs import replace

from ...agents.outside.pool import dismiss
from ...engine import GloamError
from .bot_files import path_at
from .copies import content_of, lodged
from .entrants import Entrant
from .match import fault_of
from .setup import Setup


def vetted(setup: Setup, scratch: Path, *, skip_broken: bool) -> Setup:
    """The set-up with each entrant's `fault` filled in. One error lists all broken entrants."""
    entrants: list[Entrant] = []
    try:
        for place, entrant in enumerate(setup.entrants):
            fault = entrant.fault or fault_of(
                setup, housed(entrant, setup, scratch / str(place)), strictly=bool(entrant.home)
            )
            entrants.append(replace(entrant, fault=fault))
    finally:
        dismiss()  # the workers start their own bot processes
    broken = [entrant for entrant in entrants if entrant.fault]
    are_submissions = all(entrant.home for entrant in broken)
    if broken and not (skip_broken and are_submissions):
        lines = [*dict.fromkeys(map(describe_fault, broken))]
        lines += ["Add --skip-broken to go on without them."] * are_submissions
        raise GloamError("\n".join(lines))
    return replace(setup, entrants=tuple(entrants))


def describe_fault(entrant: Entrant) -> str:
    first, newline, rest = entrant.fault.partition("\n")
    if entrant.home:
        return f"{entrant.agent} is broken: {first}{newline}{indent(rest, '    ')}"
    return f"{entrant.agent}: {entrant.fault}"


def housed(entrant: Entrant, setup: Setup, root: Path) -> Entrant:
    """Run a single-file submission from a copy, so that it shares no folder with the others."""
    if not entrant.is_lone_file:
        return entrant
    paths = [path_at(file, Path(setup.folder)) for file in entrant.code]
    return lodged(entrant, Path(setup.folder), {path: content_of(path) for path in paths}, root)
