"""Writing recorded fights as arrays."""

from pathlib import Path

from ...engine.plain_words import counted
from ..dataset import write_dataset
from .progress import progress_bar
from .terminal import say


def export_dataset(sources: list[Path], out: Path, *, force: bool) -> None:
    with progress_bar("Reading") as show:
        games, rows = write_dataset(sources, out, show, force=force)
    say(f"Wrote {counted(rows, 'step')} of {counted(games, 'game')} to {out}")
