"""The one palette."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

Color = tuple[int, int, int]

NIGHT: Color = (9, 11, 19)
PANEL: Color = (17, 19, 28)
RAISED: Color = (29, 32, 46)
EDGE: Color = (44, 49, 68)

TEXT: Color = (226, 222, 212)
MUTED: Color = (146, 150, 168)
FAINT: Color = (96, 101, 122)

GOLD: Color = (242, 190, 100)
EMBER: Color = (74, 55, 28)
HARM: Color = (244, 108, 92)
HEAL: Color = (126, 208, 140)
MOVE: Color = (140, 200, 232)
MAGIC: Color = (186, 152, 250)

_SIDE_COLORS: dict[str, Color] = {
    "blue": (92, 160, 250),
    "red": (238, 92, 84),
    "green": (104, 200, 120),
    "yellow": (236, 208, 90),
    "purple": (186, 126, 240),
    "teal": (80, 206, 200),
    "orange": (244, 150, 70),
    "white": (224, 224, 232),
}
_CORNERS = (24, 4, 6, 3, 5, 8)


class Heraldry(NamedTuple):
    """A side's colour, and a shape for those who cannot tell the colours apart."""

    color: Color = MUTED
    corners: int = _CORNERS[0]


def heraldry_of(sides: Sequence[str]) -> dict[str, Heraldry]:
    """A side that is named for a colour gets it."""
    taken = {side.lower() for side in sides}
    spare = cycle([color for name, color in _SIDE_COLORS.items() if name not in taken] or [MUTED])
    return {
        side: Heraldry(_SIDE_COLORS.get(side.lower()) or next(spare), corners)
        for side, corners in zip(sides, cycle(_CORNERS))
    }


@lru_cache(maxsize=1024)
def mix(a: Color, b: Color, share: float) -> Color:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue
