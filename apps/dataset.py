"""Recorded fights as arrays to learn from: observations, actions and results."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np

from ..agents.features import SIZE, SLOTS, Menu
from ..engine import Concede, GloamError, Replay, decisions_of
from ..engine.content.files import Source
from ..engine.paths import replacing, typed_path, writing
from .outputs import Output
from .replays import FORFEITS, SUFFIX
from .tournament import replay_of
from .tournament.store import FILE, Store

_ROW = np.dtype(
    [
        ("observation", np.float16, SIZE),
        ("action_mask", np.bool_, SLOTS),
        ("action", np.int8),
        ("result", np.int8),
        ("finished", np.bool_),
        ("game", np.int32),
        ("side", np.int8),
        ("agent", np.int32),
    ]
)
_MARK = b"Gloam dataset"


def write_dataset(
    sources: Source | Sequence[Source],
    out: Source,
    show: Callable[[float], None] = lambda _: None,
    *,
    force: bool = False,
) -> tuple[int, int]:
    """From replays, folders of them and tournaments' folders. Gives the games and rows written.

    The rows wait in a temporary file, so memory does not limit their number.
    """
    if Path(out).suffix.lower() != ".npz":
        raise GloamError(f"{out}: the name must end in .npz")
    output = Output(Path(out), _objection, force=force)
    output.check()
    sources = [sources] if isinstance(sources, str | PathLike) else sources
    games = [game for source in sources for game in _games_in(typed_path(source))]
    agents, names = dict[str, int](), list[str]()
    with TemporaryFile(buffering=0) as spool:
        for done, (name, read) in enumerate(games, start=1):
            replay = read()
            try:
                rows = np.fromiter(_rows(replay, len(names), agents), _ROW)
            except GloamError as error:
                raise GloamError(f"{name}: {error}") from None
            with writing(gettempdir()):
                rows.tofile(spool)
            names += [name] * bool(len(rows))
            show(done / len(games))
        if not names:
            raise GloamError("these hold no decision, so there is nothing to write")
        rows = np.memmap(spool, _ROW, "r")
        arrays: dict[str, Any] = {field: rows[field] for field in _ROW.names or ()}
        with replacing(output.path) as unfinished:
            with unfinished.open("wb") as file:
                np.savez_compressed(file, agents=list(agents), games=names, **arrays)
            with ZipFile(unfinished, "a") as archive:
                archive.comment = _MARK
        return len(names), len(rows)


def _objection(path: Path) -> str:
    """Why a file may not be replaced by a dataset."""
    try:
        with ZipFile(path) as archive:
            is_one = archive.comment == _MARK
    except BadZipFile:
        is_one = False
    return "" if is_one else "it is not a dataset that Gloam wrote"


def _games_in(path: Path) -> list[tuple[str, Callable[[], Replay]]]:
    if (path / FILE).is_file():
        with Store.reading(path) as store:
            numbers = [result.game.number for result in store.results()]
        return [(f"{path}, game {n}", partial(replay_of, path, n)) for n in numbers]
    files = sorted(path.glob(f"*{SUFFIX}")) if path.is_dir() else [path]
    if not files:
        raise GloamError(f"{path} holds neither a tournament nor a {SUFFIX} file")
    return [(str(file), partial(Replay.read, file)) for file in files]


def _rows(replay: Replay, game: int, agents: dict[str, int]) -> Iterator[tuple[Any, ...]]:
    header, outcome = replay.header, replay.outcome
    for view, action in decisions_of(replay):
        if type(action) is Concede:  # it has no index
            continue
        result = 0 if not (outcome and outcome.winner) else 1 if outcome.winner == view.side else -1
        name = header.agents.get(view.side, "").removesuffix(FORFEITS)
        agent, side = agents.setdefault(name, len(agents)), header.sides.index(view.side)
        for page, index in enumerate((menu := Menu(view)).indices(action)):
            menu = menu.turned() if page else menu
            yield menu.observation(), menu.mask(), index, result, bool(outcome), game, side, agent
