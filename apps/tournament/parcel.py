"""A set-up with its bots' files, for a worker that has none of them."""

from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from ...engine import GloamError
from .bot_files import path_at
from .copies import MAX_BYTES, content_of, installed_program, moved, unpack
from .fingerprints import release
from .match import fault_of, play_game
from .result import Result
from .schedule import Game
from .setup import Setup


class Parcel:
    def __init__(self, setup: Setup) -> None:
        setup.require_same_code()
        self._setup, folder = setup, Path(setup.folder)
        paths = {path_at(file, folder) for file in (*setup.code, *setup.data)}
        paths -= {installed_program(entrant, folder) for entrant in setup.entrants}
        if sum(path.stat().st_size for path in paths) > MAX_BYTES:
            raise GloamError(f"the bots' files are over the limit of {MAX_BYTES >> 20} MB")
        self._files = {str(path): content_of(path) for path in paths}

    def play(self, game: Game) -> Result:
        result = play_game(self._unpacked, game)
        opened = tuple(
            tuple((path.removeprefix(str(self._root)), how) for path, how in paths)
            for paths in result.opened
        )
        return replace(result.without(str(self._root)), opened=opened)

    @cached_property
    def _unpacked(self) -> Setup:
        setup = self._setup
        if release() != setup.release:
            raise GloamError(f"a worker has Gloam {release()}, and this is {setup.release}")
        self._scratch = TemporaryDirectory(prefix="gloam-")
        self._root = root = Path(self._scratch.name).resolve()
        unpack(files := {Path(path): content for path, content in self._files.items()}, root)
        entrants = tuple(moved(one, Path(setup.folder), files, root) for one in setup.entrants)
        setup = replace(setup, entrants=entrants, plugins={})
        for entrant in entrants:  # check first, or a missing library would show as forfeits
            if fault := fault_of(setup, entrant):
                raise GloamError(f"on a worker of the cluster, {entrant.agent} {fault}")
        return setup
