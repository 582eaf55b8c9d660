"""Finding and reading TOML files, and turning their tables into records."""

import os
import re
import tomllib
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar
from unicodedata import normalize

import msgspec

from ..errors import ContentError, unknown
from ..paths import typed_path
from .faults import FIRST_ONLY, Faults, Place
from .hints import syntax_fault
from .lines import skeleton
from .shapes import salvaged

ASSETS = Path(__file__).resolve().parents[2] / "assets"
MAX_FILE_BYTES = 4 << 20
MAX_VALUES = 200_000

T = TypeVar("T")
Source = str | PathLike[str]

_AS_TYPED = frozenset(
    ("text", "words", "say", "map", "scenario", "drawn_from", "symbol", "cell", "rule", "define")
)
_TITLES = frozenset(
    ("name", "label", "side", "party", "ambushed", "master", "who", "falls", "seen", "boss")
)
_KEYED_BY_NAME = frozenset(("classes", "skills", "statuses", "zones"))
_SIGNATURES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "a picture",
    rb"PK\x03\x04": "a zip archive or an office document",
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "rich text",
}
_WIDE_TEXT = rb"\xff\xfe|(\0\0)?\xfe\xff|\0?([\t-~]\0){4}"
_MINUS_SIGNS = str.maketrans("−–", "--")


@lru_cache(maxsize=4096)
def canonical(name: str) -> str:
    """`Deeper Darkness` and `deeper_darkness` both mean `deeper-darkness`."""
    return re.sub(r"[\s_]+", "-", normalize("NFKC", name.strip()).lower())


def shipped_names(folder: str) -> list[str]:
    return sorted(path.stem for path in (ASSETS / folder).glob("*.toml"))


def locate(name: Source, what: str, known: list[str]) -> Path:
    """The path that `name` stands for. A bare word that is no file is reported as unknown."""
    path = typed_path(name)
    if not re.fullmatch(r"[\w-]{1,60}", str(name).replace(" ", "-")) or path.is_file():
        return path
    if (suffixed := Path(f"{path}.toml")).is_file():
        return suffixed
    if path.is_dir():
        return path
    raise ContentError(unknown(what, str(name), known))


def title_of(path: Path) -> str:
    """A file's name, as text that can be stored even if the name's bytes are not UTF-8."""
    return normalize("NFC", path.stem.encode(errors="replace").decode())


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    if os.path.isdir(path):  # noqa: PTH112, as Path's raises for a name that is too long
        inside = min(path.glob("*.toml"), default=None)
        remedy = f"; name a file in it, such as {inside}" if inside else ", not a file"
        raise ContentError(f"{path}: cannot be read: it is a folder{remedy}")
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise ContentError(f"{path}: cannot be read: {getattr(error, 'strerror', error)}") from None
    if nature := _not_text(data[:1024]):
        raise ContentError(f"{path}: it is {nature}, not a file of plain text")
    if len(data) > limit:
        raise ContentError(f"{path}: the file is over the limit of {limit >> 20} MB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ContentError(f"{path}: the file is not UTF-8 text; save it as UTF-8") from None


def _not_text(start: bytes) -> str:
    """What kind of file these bytes begin, such as "a PDF"; "" for text in any encoding."""
    for signature, nature in _SIGNATURES.items():
        if re.match(signature, start, re.DOTALL):
            return nature
    is_binary = len(re.findall(rb"[\0-\x08\x0e-\x19]", start)) > 2
    return "binary data" * (is_binary and not re.match(_WIDE_TEXT, start))


def parse(text: str, place: Place) -> dict[str, Any]:
    bare = skeleton(text)
    # tomllib's time and memory grow with the square of a dotted key's length.
    if re.search(r"(?:\.[ \t]*+[\w-]++[ \t]*+){16}", bare):
        raise place.error("a key has more than 16 dotted parts")
    if sum(map(bare.count, ",=[.")) > MAX_VALUES:
        raise place.error(f"the file holds more than the limit of {MAX_VALUES:,} values")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise place.error(*syntax_fault(str(error), text)) from None
    except RecursionError:
        raise place.error("not valid TOML: it is nested too deeply") from None


def convert(raw: dict[str, Any], kind: type[T], place: Place, faults: Faults = FIRST_ONLY) -> T:
    """A table as a record. Each wrong value is reported to `faults` and replaced by `BROKEN`."""
    tidy = _tidied(raw)
    try:
        return msgspec.convert(tidy, kind)
    except msgspec.ValidationError:
        return salvaged(tidy, kind, place, faults)


def _tidied(value: Any, key: str = "") -> Any:
    """Normalise the spelling of names and dice. Prose, and entries read later, stay as typed."""
    if key in _AS_TYPED:
        return value
    if isinstance(value, dict):
        if key in _KEYED_BY_NAME:
            return {canonical(name): item for name, item in value.items()}
        if "type" in value and isinstance(value.get("name"), str):  # a plug-in's effect
            value = value | {"name": canonical(value["name"])}
        return {name: _tidied(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_tidied(item, key * (key in _TITLES)) for item in value]
    if key == "dice" and type(value) in (int, str):
        return re.sub(r"\s*([d+-])\s*", r"\1", str(value).translate(_MINUS_SIGNS).lower().strip())
    if not isinstance(value, str):
        return value
    return normalize("NFC", value).strip() if key in _TITLES else canonical(value)
