"""Copies of bots' files: keeping them in a results folder, and running a bot from them."""

from collections.abc import Mapping
from pathlib import Path, PurePath

from msgspec.structs import replace

from ...agents.outside.commands import PREFIX
from ...engine.paths import replacing, writing
from .bot_files import path_at, with_words, words_of
from .entrants import Entrant

KEPT = "kept-files"
"""The subfolder of the results that holds the copies, each named by its hash."""
MAX_BYTES = 256 << 20

Content = tuple[bytes, int]
"""A file's bytes and its mode."""


def content_of(path: Path) -> Content:
    return path.read_bytes(), path.stat().st_mode


def keep(path: Path, digest: str, out: Path) -> None:
    if not (copy := out / KEPT / digest).exists() and path.stat().st_size <= MAX_BYTES:
        with replacing(copy) as new:
            _write(new, content_of(path))


def installed_program(entrant: Entrant, folder: Path) -> Path | None:
    """The entrant's program if it is installed elsewhere, as an interpreter is, or else None.

    Such a program would not run from a copy.
    """
    if not entrant.spec.startswith(PREFIX):
        return None
    program = path_at(words_of(entrant.spec)[0], home := path_at(entrant.home, folder))
    return None if any(map(program.resolve().is_relative_to, (folder, home.resolve()))) else program


def copy_of(path: PurePath, root: Path) -> Path:
    """The path of a file's copy under `root`. The whole path is kept, so that `..` still works."""
    return root.joinpath(*path.parts[1:])


def unpack(files: Mapping[Path, Content], root: Path) -> None:
    for path, content in files.items():
        with writing(copy := copy_of(path, root)):
            copy.parent.mkdir(parents=True, exist_ok=True)
            _write(copy, content)


def moved(entrant: Entrant, folder: Path, files: Mapping[Path, Content], root: Path) -> Entrant:
    """The entrant, changed to run from the copies of `files` that are unpacked under `root`."""
    home, program = path_at(entrant.home, folder), installed_program(entrant, folder)

    def moved_word(word: str) -> str:
        is_whole = word.startswith("~") or Path(word).is_absolute()
        if (path := path_at(word, home)) == program:  # as with `.venv/bin/python`
            return str(path)
        return str(copy_of(path, root)) if is_whole and path in files else word

    for inner in ("", *entrant.folders):
        copy_of(home / inner, root).mkdir(parents=True, exist_ok=True)
    spec = with_words(entrant.spec, moved_word)
    return replace(entrant, spec=spec, home=str(copy_of(home, root)), code={}, data={})


def lodged(entrant: Entrant, folder: Path, files: Mapping[Path, Content], root: Path) -> Entrant:
    """Unpack `files` under `root`, and return the entrant that runs from those copies.

    The copies are listed in the entrant's `data`, so that they can be sent to a cluster.
    """
    unpack(files, root)
    copies = {str(copy_of(path, root)): "" for path in files}
    return replace(moved(entrant, folder, files, root), data=copies, root=str(root))


def _write(path: Path, content: Content) -> None:
    path.write_bytes(content[0])
    path.chmod(content[1] & 0o700 | 0o600)
