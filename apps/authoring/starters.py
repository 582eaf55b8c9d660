"""Files to start from."""

import re
from pathlib import Path

from msgspec import json

from ...agents.loading import require_text
from ...engine import GloamError, UnknownNameError
from ...engine.content.files import ASSETS, read_text, title_of
from ...engine.errors import unknown
from ...engine.paths import typed_path, write_whole, writing
from ..outputs import Output
from .schema import FILES, schema_text

_SUFFIXES = dict.fromkeys(FILES, ".toml") | {"bot": ".py"}


def write_starter(kind: str, name: str, *, force: bool = False) -> Path:
    """Write a commented file, and beside it the schema that it names if that is missing."""
    if kind not in _SUFFIXES:
        raise UnknownNameError(unknown("kind of file", kind, _SUFFIXES))
    suffix = _SUFFIXES[kind]
    if kind == "bot":
        require_text(name)
    path = typed_path(name if name.lower().endswith(suffix) else name + suffix)
    if not (title := re.sub(r"[-_]", " ", title_of(path)).strip()) or path.name == suffix:
        raise GloamError(f"{name!r} is no name for a file")
    template = read_text(ASSETS / "templates" / f"{kind}{suffix}")
    # A JSON string is also a TOML string, except that TOML forbids DEL.
    quoted = json.encode(title[0].upper() + title[1:]).decode().replace("\x7f", "")
    # Users edit their starters, so an existing file never counts as this command's output.
    Output(path, lambda _: "it exists already", force=force).check()
    if kind in FILES:  # the schema goes first, so a failure leaves no starter to block a retry
        _supply(path.with_name(f"{kind}.schema.json"), schema_text(kind).encode())
    write_whole(path, template.replace('"TITLE"', quoted).encode())
    return path


def _supply(path: Path, schema: bytes) -> None:
    """Write the schema if its file is missing or cut off. Any other file is left as it is."""
    with writing(path):
        old = path.read_bytes() if path.is_file() else b""
    if old != schema and schema.startswith(old):
        write_whole(path, schema)
