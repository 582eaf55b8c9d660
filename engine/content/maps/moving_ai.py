"""The `.map` files of the Moving AI Lab's path-finding benchmarks."""

from pathlib import Path

from ....components.content.scenario import Scenario
from ...errors import ContentError
from .grid import check_size
from .reading import read_map_text

# Out of bounds and trees are walls. Swamp can be waded into from the ground, and water cannot.
SYMBOLS = {".": ".", "G": ".", "@": "#", "O": "#", "T": "#", "S": ";", "W": "~"}
_HEADER_LINES = 16


def read_moving_ai(path: Path) -> Scenario:
    header, body = _split(read_map_text(path).replace("\r", "\n"))
    if (kind := header.get("type", "octile")).startswith("hex"):
        raise ContentError(f"the map is hexagonal (type {kind}), and Gloam's cells are square")
    try:
        width, height = int(header["width"]), int(header["height"])
    except (KeyError, ValueError):
        raise ContentError("its header must give the `height` and `width` as numbers") from None
    check_size(width, height)
    rows = body.split(maxsplit=height)
    for number, row in enumerate(rows[:height], start=1):
        if len(row) != width:
            raise ContentError(f"row {number} is {len(row)} cells long, but the width is {width}")
        if strange := set(row) - SYMBOLS.keys():
            column = min(map(row.index, strange))
            raise ContentError(
                f"row {number} has {row[column]!r} in column {column + 1}; "
                f"the format's letters are {' '.join(SYMBOLS)}"
            )
    if len(rows) != height:
        count = "more" if len(rows) > height else len(rows)
        raise ContentError(f"the height is {height}, but the map has {count} rows")
    return Scenario(map="\n".join(rows).translate(str.maketrans(SYMBOLS)))


def _split(text: str) -> tuple[dict[str, str], str]:
    header: dict[str, str] = {}
    for _ in range(_HEADER_LINES):
        line, _, text = text.lstrip().partition("\n")
        words = line.lower().split(maxsplit=2)
        if words == ["map"]:
            return header, text
        if len(words) == 2:
            header[words[0]] = words[1]
    raise ContentError("this is not a Moving AI map: it lacks the line `map` after its header")
