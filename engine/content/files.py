"""Reading TOML into records, with errors that give the file, the key and the reason."""

import re
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from unicodedata import normalize

import msgspec
from msgspec import inspect

from ..errors import ContentError, unknown

ASSETS = Path(__file__).resolve().parents[2] / "assets"
MAX_FILE_BYTES = 4 << 20

T = TypeVar("T")

_FREE_TEXT = frozenset(
    (
        "name",
        "text",
        "label",
        "words",
        "map",
        "symbol",
        "dice",
        "cell",
        "rule",
        "side",
        "party",
        "ambushed",
        "master",
    )
)
_KEYED_BY_NAME = frozenset(("classes", "skills", "statuses"))


class Place(NamedTuple):
    """Where in which file something is written."""

    file: str
    key: str = ""

    def __truediv__(self, part: str | int) -> "Place":
        if isinstance(part, int):
            return Place(self.file, f"{self.key}[#{part + 1}]")
        return Place(self.file, f"{self.key}.{part}" if self.key else part)

    def error(self, reason: str) -> ContentError:
        return ContentError(": ".join(filter(None, (self.file, self.key, reason))))


def canonical(name: str) -> str:
    """`Deeper Darkness` and `deeper_darkness` both mean `deeper-darkness`."""
    return re.sub(r"[\s_]+", "-", normalize("NFKC", name).strip().lower())


def shipped_names(folder: str) -> list[str]:
    return sorted(path.stem for path in (ASSETS / folder).glob("*.toml"))


def locate(name: str | PathLike[str], folder: str, what: str) -> Path:
    """The file that a shipped name or a path stands for."""
    path, word = Path(name).expanduser(), canonical(str(name))
    if re.fullmatch(r"[\w-]{1,64}", word):
        if (shipped := ASSETS / folder / f"{word}.toml").is_file():
            return shipped
        if (suffixed := Path(f"{path}.toml")).is_file() and not path.is_file():
            return suffixed
        if not path.is_file():
            raise ContentError(unknown(what, str(name), shipped_names(folder)))
    return path


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise ContentError(f"{path}: the file is over the limit of {MAX_FILE_BYTES >> 20} MB")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise ContentError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ContentError(f"{path}: the file is not UTF-8 text; save it as UTF-8") from None


def parse(text: str, place: Place) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise place.error(f"not valid TOML: {error}") from None
    except RecursionError:
        raise place.error("not valid TOML: it is nested too deeply") from None


def convert(raw: dict[str, Any], kind: type[T], place: Place) -> T:
    try:
        tidy = _tidied(raw)
        return msgspec.convert(tidy, kind)
    except RecursionError:
        raise place.error("it is nested too deeply") from None
    except msgspec.ValidationError as error:
        raise _explained(str(error), _tidied(raw), kind, place) from None


def _tidied(value: Any, key: str = "") -> Any:
    """Names in their canonical form. Free text, and entries that are read later, stay as typed."""
    if key == "dice" and type(value) is int:
        return str(value)
    if key in _FREE_TEXT or key == "define":
        return value
    if isinstance(value, dict):
        if key in _KEYED_BY_NAME:
            return {canonical(name): item for name, item in value.items()}
        return {name: _tidied(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_tidied(item) for item in value]
    return canonical(value) if isinstance(value, str) else value


def _explained(message: str, raw: Any, kind: type, place: Place) -> ContentError:
    """Reword msgspec's message, with the nearest valid key or value where one was misspelt."""
    reason, _, path = message.partition(" - at `$")
    expected: inspect.Type | None = inspect.type_info(kind)
    parent = expected
    for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", path.partition("[...]")[0]):
        part = name or int(index)
        parent, expected = expected, _inside(_chosen(expected, raw), part)
        place, raw = place / part, raw[part]
    expected = _chosen(expected, raw)
    key = re.fullmatch(r"Object contains unknown field `(.*)`", reason, re.DOTALL)
    if key and isinstance(expected, inspect.StructType):
        return place.error(unknown("key", key[1], [field.name for field in expected.fields]))
    if reason.startswith("Invalid enum value") and (values := _literals(expected)):
        return place.error(unknown("value", raw, values))
    if reason.startswith("Invalid value") and isinstance(parent, inspect.UnionType):
        tags = [
            str(option.tag) for option in parent.types if isinstance(option, inspect.StructType)
        ]
        return place.error(unknown("type", raw, tags))
    reason = reason.replace("Object missing required field", "it needs the key")
    return place.error(
        reason[0].lower() + reason[1:].replace("`object", "`table").replace(" | null", "")
    )


def _chosen(expected: inspect.Type | None, raw: Any) -> inspect.Type | None:
    """The member of a union of records that a table is meant as."""
    if isinstance(expected, inspect.UnionType) and isinstance(raw, dict):
        for option in expected.types:
            if isinstance(option, inspect.StructType) and option.tag in (None, raw.get("type")):
                return option
    return expected


def _inside(expected: inspect.Type | None, part: str | int) -> inspect.Type | None:
    if isinstance(expected, inspect.StructType):
        return next((field.type for field in expected.fields if field.name == part), None)
    return expected.item_type if isinstance(expected, inspect.VarTupleType) else None


def _literals(expected: inspect.Type | None) -> list[str]:
    if isinstance(expected, inspect.UnionType):
        return [value for option in expected.types for value in _literals(option)]
    return list(map(str, expected.values)) if isinstance(expected, inspect.LiteralType) else []
