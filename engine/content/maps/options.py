"""What a user may say about a map, after its name or in the properties of a Tiled object."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from ....components.content.scenario import MAX_MAP_SIDE
from ....components.content.vocabulary import Level
from ...errors import ContentError, unknown
from ...options import converted
from ..files import canonical

SMALLEST = 16, 12
RANDOM = "random"


class MapOptions(Struct, frozen=True):
    ambient: Level | None = None
    party: str = ""
    foes: str = ""


class TiledOptions(MapOptions, frozen=True):
    walls: str = ""
    wall_tiles: str = ""
    unpainted: str = ""

    @property
    def foreign(self) -> bool:
        """Whether the map is another game's, which is assumed if the user has to name its walls."""
        return bool(self.walls or self.wall_tiles)


class GeneratorOptions(MapOptions, frozen=True):
    seed: Annotated[int, Meta(ge=0)] = 1
    size: str = "32x22"
    mirror: bool = False
    pool: str = ""
    zone: str = ""

    @property
    def dimensions(self) -> tuple[int, int]:
        found = re.fullmatch(r"(\d{1,9})(?:\s*[xX×]\s*(\d{1,9}))?", self.size)
        if not found:
            raise ContentError(f"write the size as 40x30, or as 40 for a square, not {self.size!r}")
        width, height = int(found[1]), int(found[2] or found[1])
        if width < SMALLEST[0] or height < SMALLEST[1] or max(width, height) > MAX_MAP_SIDE:
            least, most = "{}×{}".format(*SMALLEST), f"{MAX_MAP_SIDE}×{MAX_MAP_SIDE}"
            raise ContentError(f"the size is {width}×{height}; it must be from {least} to {most}")
        return width, height


def listed(text: str) -> list[str]:
    """The words of `knight+archer`, or of `knight, archer`."""
    return [word.strip() for word in re.split(r"[+,]", text) if word.strip()]


def typed(given: Mapping[str, Any], kind: type[Struct], noun: str) -> dict[str, Any]:
    """Convert the given values, which may be text, to the types of a record's fields."""
    types = {field.name: field.type for field in msgspec.structs.fields(kind)}
    values = {}
    for written, value in given.items():
        if (key := canonical(written).replace("-", "_")) not in types:
            raise ContentError(unknown(noun, written, [name.replace("_", "-") for name in types]))
        if choices := _choices(types[key]):
            if canonical(str(value)) not in choices:
                raise ContentError(unknown(key, value, choices))
            value = canonical(str(value))
        values[key] = converted(f"{noun} {written}", value, types[key])
    return values


def _choices(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    return [choice for part in get_args(annotation) for choice in _choices(part)]
