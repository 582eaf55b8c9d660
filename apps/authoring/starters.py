"""Files to start from."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec import json

from ...engine import GloamError, UnknownNameError
from ...engine.content.files import ASSETS, read_text, title_of
from ...engine.errors import unknown
from ...engine.paths import typed_path
from .schema import FILES, schema_text

_SUFFIXES = {"scenario": ".toml", "content": ".toml", "ruleset": ".toml", "bot": ".py"}


def write_starter(kind: str, name: str) -> Path:
    """Write a commented file, and beside it the schema that it names. Neither replaces a file."""
    if kind not in _SUFFIXES:
        raise UnknownNameError(unknown("kind of file", kind, _SUFFIXES))
    suffix = _SUFFIXES[kind]
    path = typed_path(name if name.lower().endswith(suffix) else name + suffix)
    if not (title := re.sub(r"[-_]", " ", title_of(path)).strip()) or path.name == suffix:
        raise GloamError(f"{name!r} is no name for a file")
    template = read_text(ASSETS / "templates" / f"{kind}{suffix}")
    # A JSON string is a TOML string too, but for DEL.
    quoted = json.encode(title[0].upper() + title[1:]).decode().replace("\x7f", "")
    try:
        _create(path, template.replace('"TITLE"', quoted))
        if kind in FILES:
            with suppress(FileExistsError):
                _create(path.with_name(f"{kind}.schema.json"), schema_text(kind))
    except FileExistsError:
        raise GloamError(f"{path} exists already; choose another name") from None
    except OSError as error:
        raise GloamError(f"{path}: cannot be written: {error.strerror}") from None
    return path


def _create(path: Path, text: str) -> None:
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
