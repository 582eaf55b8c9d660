"""Copies of bots' files: those that a results folder keeps, and playing from one."""

from collections.abc import Mapping
from pathlib import Path, PurePath

from msgspec.structs import replace

from ...agents.outside.commands import PREFIX
from ...engine.paths import replacing, writing
from .bot_files import path_at, with_words, words_of
from .entrants import Entrant

KEPT = "kept-files"
"""The folder, within the results, in which each copy is named by its hash."""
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
    """A program from elsewhere, such as an interpreter, would not run from a copy."""
    if not entrant.spec.startswith(PREFIX):
        return None
    program = path_at(words_of(entrant.spec)[0], home := path_at(entrant.home, folder))
    return None if any(map(program.resolve().is_relative_to, (folder, home.resolve()))) else program


def copy_of(path: PurePath, root: Path) -> Path:
    """Files keep their whole paths under a scratch folder, so `..` still leads to them."""
    return root.joinpath(*path.parts[1:])


def unpack(files: Mapping[Path, Content], root: Path) -> None:
    for path, content in files.items():
        with writing(copy := copy_of(path, root)):
            copy.parent.mkdir(parents=True, exist_ok=True)
            _write(copy, content)


def moved(entrant: Entrant, folder: Path, files: Mapping[Path, Content], root: Path) -> Entrant:
    """As it plays from those files, once they are unpacked."""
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
    """The same in a scratch folder of its own, whose files a cluster can be sent."""
    unpack(files, root)
    copies = {str(copy_of(path, root)): "" for path in files}
    return replace(moved(entrant, folder, files, root), data=copies, root=str(root))


def _write(path: Path, content: Content) -> None:
    path.write_bytes(content[0])
    path.chmod(content[1] & 0o700 | 0o600)
