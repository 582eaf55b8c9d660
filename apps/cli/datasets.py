"""Writing recorded fights as arrays."""

from pathlib import Path

from ...engine import GloamError
from ...engine.plain_words import counted
from ..dataset import objection, write_dataset
from ..outputs import Output
from .progress import progress_bar
from .terminal import say


def export_dataset(sources: list[Path], out: Path, *, force: bool) -> None:
    if out.suffix.lower() != ".npz":
        raise GloamError(f"{out}: the name must end in .npz")
    output = Output(out, objection, force=force)
    output.check()
    with progress_bar("Reading") as show:
        games, rows = write_dataset(sources, output.path, show)
    say(f"Wrote {counted(rows, 'step')} of {counted(games, 'game')} to {out}")
