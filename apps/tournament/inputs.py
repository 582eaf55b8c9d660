"""Tracking the files that each bot uses, so that no run resumes with, say, changed weights."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ...agents.loading import is_built_in
from ...agents.outside.failures import is_library
from ...engine import GloamError
from .bot_files import files_named_by, path_at
from .copies import KEPT, Content, content_of, copy_of, installed_program, keep, lodged
from .entrants import Entrant
from .exports import FILES
from .fingerprints import change, hash_of, name_of
from .plan import Identity
from .store import FILE, Store

_CODE, _NAMED, _READ, _WRITTEN = "code", "named", "read", "written"
"""How a bot uses a file: as its code, by naming it, by reading it, or by writing it."""
_LISTED = "listed"
"""The use of a folder whose listing matters, as when a bot loads the latest checkpoint in it."""


class Inputs:
    """The files that each bot uses. A results folder gets a copy of each when it is first noted."""

    def __init__(self, folder: Path, store: Store, out: Path | None) -> None:
        self._store, self._folder, self._out = store, folder, out and out.resolve()
        self._files = defaultdict[Identity, dict[str, tuple[str, str]]](dict)
        self._written: set[str] = set()
        for who, name, use, digest in store.files():
            self._remember(who, name, use, digest)

    def enter(self, who: Identity, entrant: Entrant, include: Iterable[str]) -> None:
        """Note a bot's code and the files that it names, before its first game."""
        if self._files[who] or is_built_in(entrant.spec):
            return
        if not entrant.is_lone_file:
            for path in files_named_by(entrant.spec, path_at(entrant.home, self._folder)):
                self._note_first(who, name_of(path, self._folder), _NAMED)
        for name in entrant.data:  # for a submission, its whole folder, including any logs
            self._note_first(who, name, _NAMED if entrant.home else _READ)
        for name in entrant.code:
            self._note_first(who, name, _CODE)
        for included in () if entrant.home else include:
            for folder, _, _ in os.walk(path_at(included, self._folder)):
                self._list(who, Path(folder))

    def note(self, who: Identity, entrant: Entrant, opened: Iterable[tuple[str, bool]]) -> None:
        """After a game, note the paths that a bot opened, each with whether it was written."""
        files = self._files[who]
        for path, is_written in ((Path(path), is_written) for path, is_written in opened):
            if entrant.root and path.is_relative_to(entrant.root):
                continue
            name = name_of(path, self._folder)
            use, first_hash = files.get(name, (None, ""))
            if os.path.isdir(path):  # noqa: PTH112 (never raises)
                self._list(who, path)
            elif entrant.root and use and name not in self._written and self._differs(who, name):
                old = f"version {who.version} of {who.agent}"
                raise GloamError(f"{old} reads {name}, which has changed, and not its kept copy")
            elif is_written and use not in (_WRITTEN, _CODE) and (use or os.path.exists(path)):  # noqa: PTH110
                self._set(who, name, _WRITTEN, first_hash)
            elif not is_written and use == _NAMED:
                self._set(who, name, _READ, first_hash)
            elif not (is_written or use):
                self._note_first(who, name, _READ)
        # A named file that was never seen to be read, and that changes during play, is a log.
        for name, (use, first_hash) in files.items():
            if use == _NAMED and not entrant.root and self._differs(who, name):
                self._set(who, name, _WRITTEN, first_hash)

    def changes(self, who: Identity, entrant: Entrant, *, has_played: bool = True) -> Iterator[str]:
        """Describe each change to a bot's files.

        Until the bot has played, the files that it only names are skipped, since any could be a
        log.
        """
        files = self._files[who]
        for name, (use, was) in files.items():
            if use == _LISTED:
                then, there = set(json.loads(was)), self._names_in(self._folder / name)
                for file in sorted((then ^ there) - self._written):
                    yield change(file, "there" * (file in then), "there" * (file in there))
            elif use == _CODE or (name not in self._written and (has_played or use != _NAMED)):
                yield from [change(name, was, self._hash(name))] * self._differs(who, name)
        yield from (
            change(name, "", "there") for name in entrant.code if files and name not in files
        )

    def restored(self, who: Identity, entrant: Entrant, root: Path) -> Entrant:
        """The entrant, changed to run from the kept copies of its files, unpacked under `root`."""
        files: dict[Path, Content] = {}
        program = installed_program(entrant, self._folder)
        for name, (use, digest) in self._files[who].items():
            path = path_at(name, self._folder)
            if use in (_LISTED, _WRITTEN):
                folder = copy_of(path.parent if use == _WRITTEN else path, root)
                folder.mkdir(parents=True, exist_ok=True)
            if use == _LISTED or not digest:
                continue
            copy = self._out and self._out / KEPT / digest
            is_kept = copy and copy.is_file() and hash_of(copy) == digest
            if copy and is_kept and path != program and not is_library(path):
                files[path] = content_of(copy)
            elif not self._differs(who, name) and (path == program or is_library(path)):
                continue  # an unchanged program or library is used where it is installed
            elif use != _WRITTEN:
                why = "is installed, and has changed" if is_kept else "has no kept copy"
                raise GloamError(f"version {who.version} of {who.agent} cannot play: {name} {why}")
        return lodged(entrant, self._folder, files, root)

    def _note_first(self, who: Identity, name: str, use: str) -> None:
        if not self._is_result(path := path_at(name, self._folder)):
            if (digest := self._hash(name)) and self._out:
                keep(path, digest, self._out)
            self._set(who, name, use, digest)

    def _list(self, who: Identity, folder: Path) -> None:
        name, is_ours = (
            name_of(folder, self._folder),
            self._out and folder.is_relative_to(self._out),
        )
        if not (name in self._files[who] or is_ours or folder.name == "__pycache__"):
            self._set(who, name, _LISTED, json.dumps(sorted(self._names_in(folder))))

    def _names_in(self, folder: Path) -> set[str]:
        with suppress(OSError):
            paths = [p for p in folder.iterdir() if not p.name.startswith((".", "__pycache__"))]
            ours = self._out.is_relative_to if self._out else lambda _: False
            return {name_of(path, self._folder) for path in paths if not ours(path.resolve())}
        return set()

    def _set(self, who: Identity, name: str, use: str, digest: str) -> None:
        self._remember(who, name, use, digest)
        self._store.note_file(who, name, use, digest)

    def _remember(self, who: Identity, name: str, use: str, digest: str) -> None:
        self._files[who][name] = use, digest
        if use == _WRITTEN:
            self._written.add(name)

    def _differs(self, who: Identity, name: str) -> bool:
        return self._hash(name) != self._files[who][name][1]

    def _hash(self, name: str) -> str:
        """A file's hash, or "" if it is missing: a bot may well look for a file that is absent."""
        path = self._folder / name
        with suppress(GloamError):
            return hash_of(path) if os.path.isfile(path) else ""  # noqa: PTH113 (never raises)
        return ""

    def _is_result(self, path: Path) -> bool:
        if not (self._out and path.is_relative_to(self._out)):
            return False
        ours = (FILE, *FILES, "replays/", f"{KEPT}/")
        return path.relative_to(self._out).as_posix().startswith(ours)
