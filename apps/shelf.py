"""A user's own scenarios, campaigns and packs: those in the current folder, and in the library."""

import os
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from ..engine import GloamError
from ..engine.content import packs
from ..engine.content.campaigns import FILE, campaign_names, locate_campaign
from ..engine.content.files import Place, canonical, parse, read_text, title_of
from ..engine.content.reading import kind_of_file
from ..engine.formats.packing import read_packed
from ..engine.paths import data_folder, write_whole

_MOST_FILES = 200
"""The most files listed for each pattern in a folder, so a crowded one does not hold up a menu."""


class Listing(NamedTuple):
    source: str
    name: str
    is_campaign: bool


def library_folder() -> Path:
    return data_folder() / "library"


def campaigns() -> list[Listing]:
    """The shipped campaigns, and then the user's."""
    shipped = [_listing(locate_campaign(name)) for name in campaign_names()]
    return [one for one in (*shipped, *own_files()) if one and one.is_campaign]


def own_files() -> list[Listing]:
    """The user's files are read only for their names. Mistakes are reported when one is opened."""
    paths = dict.fromkeys(path.resolve() for path in _paths())
    return sorted(filter(None, map(_listing, paths)), key=lambda one: one.name.casefold())


def shelved(pack: Path) -> Path:
    """Copy a pack into the library, under its own file name or the next that is free."""
    data = read_packed(pack)
    names = (f"{pack.stem}{f'-{n}' * (n > 1)}{packs.SUFFIX}" for n in count(1))
    paths = (library_folder() / name for name in names)
    path = next(path for path in paths if not path.exists() or read_packed(path) == data)
    write_whole(path, data)
    return path


def remember(source: str) -> None:
    """Keep a campaign from another folder in the menu, so that its run can be continued there."""
    if canonical(source) not in campaign_names():
        path = os.fsencode(locate_campaign(source).resolve())
        with suppress(GloamError):  # the campaign can be played even if this fails
            write_whole(library_folder() / "opened" / sha256(path).hexdigest()[:16], path)


def _paths() -> Iterator[Path]:
    with suppress(OSError):
        notes = islice(library_folder().glob("opened/*"), _MOST_FILES)
        yield from filter(Path.is_file, (Path(os.fsdecode(note.read_bytes())) for note in notes))
    for folder in (Path(), library_folder()):
        for pattern in ("*.toml", f"*{packs.SUFFIX}", f"*/{FILE}"):
            with suppress(OSError):
                yield from islice(filter(Path.is_file, folder.glob(pattern)), _MOST_FILES)


def _listing(path: Path) -> Listing | None:
    """None for a file that is no scenario, campaign or pack."""
    with suppress(GloamError):
        if packs.names_a_pack(path):
            label = packs.read_label(path)
            return Listing(str(path), label.name, label.is_campaign)
        raw = parse(read_text(path), Place(""))
        if (kind := kind_of_file(raw)) == "campaign" or (kind == "scenario" and "map" in raw):
            name = raw.get("name") or (path.parent.name if path.name == FILE else title_of(path))
            return Listing(str(path), str(name).strip(), kind == "campaign")
    return None
