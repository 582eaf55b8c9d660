"""Plain text in the one typeface. Nothing is ever read as markup."""

from importlib.resources import files

from pygame import Font, Rect, Surface
from pygame.typing import Point

from . import scale, theme
from .theme import Color

SMALL, BODY, LARGE, HUGE = 13, 15, 20, 36
_LONGEST = 2000
_SMALLEST = 11


@scale.cached(256)
def font(size: int, bold: bool = False) -> Font:
    name = f"SourceSansPro-{'Semibold' if bold else 'Regular'}.ttf"
    return Font(str(files("font_source_sans_pro") / "files" / name), scale.px(size))


def printable(words: str) -> str:
    """Names come from users' files, and may hold anything."""
    words = words[:_LONGEST]
    return words if words.isprintable() else "".join(c if c.isprintable() else " " for c in words)


def clipped(words: str, letters: int) -> str:
    """Limit the length of text that wraps, so that it cannot crowd out everything else."""
    return words if len(words) <= letters else f"{words[:letters]}…"


def _fitting(words: str, face: Font, width: int) -> int:
    """How many of the first characters fit."""
    low, high = 0, len(words)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if face.size(words[:middle])[0] <= width else (low, middle - 1)
    return low


@scale.cached(2048)
def shortened(words: str, width: int, size: int = BODY, bold: bool = False) -> str:
    words, face = printable(words), font(size, bold)
    if face.size(words)[0] <= width:
        return words
    return words[: _fitting(words, face, width - face.size("…")[0])].rstrip() + "…"


@scale.cached(2048)
def fitted(words: str, width: int, size: int = BODY, bold: bool = False) -> tuple[str, int]:
    """The words and a size that fit `width`: up to a quarter smaller, or else cut short."""
    words, least = printable(words), min(size, max(_SMALLEST, size * 3 // 4))
    fitting = (s for s in range(size, least - 1, -1) if font(s, bold).size(words)[0] <= width)
    size = next(fitting, size)
    return shortened(words, width, size, bold), size


@scale.cached(2048)
def wrapped(words: str, width: int, size: int = BODY, bold: bool = False) -> tuple[str, ...]:
    rest, face, lines = printable(words).strip(), font(size, bold), []
    while face.size(rest)[0] > width and len(rest) > 1:
        end = max(1, _fitting(rest, face, width))
        # A path has no spaces to break at.
        end = rest.rfind(" ", 0, end + 1) + 1 or rest.rfind("/", 0, end) + 1 or end
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return (*lines, rest)


@scale.cached(2048)
def rendered(words: str, color: Color, size: int = BODY, bold: bool = False) -> Surface:
    words, face = printable(words), font(size, bold)
    # SDL refuses text of no width, such as a lone combining mark.
    return face.render(words if face.size(words)[0] else " ", True, color)


def write(
    surface: Surface,
    words: str,
    color: Color = theme.TEXT,
    size: int = BODY,
    bold: bool = False,
    width: int = 8000,
    **anchor: Point,
) -> Rect:
    """One line, fitted to `width`, placed by an attribute of a Rect such as `midleft=`."""
    words, size = fitted(words, width, size, bold)
    image = rendered(words, color, size, bold)
    rect = image.get_rect(**anchor)
    surface.blit(image, rect)
    return rect


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if words[-1:] in ".?!" else ".")
