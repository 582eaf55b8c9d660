"""The words stamped in Gloam's pictures, films and pages, so a command can recognise its output."""

from io import SEEK_CUR
from pathlib import Path
from typing import NamedTuple

_SEARCHED = 1024
"""How many bytes are searched for a mark. A GIF's mark comes after a palette of 768 bytes."""


class Mark(NamedTuple):
    words: str
    noun: str
    """What messages call a file that has it."""

    def objection(self, path: Path) -> str:
        words, head = self.words.encode(), _metadata(path)
        forms = (
            b"tEXtSoftware\0%b" % words,  # PNG
            b"!\xfe%c%b" % (len(words), words),  # GIF
            b"data\0\0\0\1\0\0\0\0%b" % words,  # MP4
            b'<meta name="generator" content="%b">' % words,
        )
        return "" if any(form in head for form in forms) else f"it is not marked as {self.noun}"


MAP = Mark("Gloam map", "a map that Gloam drew")
FILM_SUFFIXES = ".gif", ".mp4", ".png"
"""The kinds of picture file that a replay is exported as."""
EXPORT = Mark("Gloam replay", "an export of a replay")
SITE = Mark("Gloam site", "a page of a site")
BALANCE = Mark("Gloam balance", "a balance page")


def _metadata(path: Path) -> bytes:
    """The start of the file, or in an MP4 the end of its second box."""
    with path.open("rb") as file:
        if (head := file.read(_SEARCHED))[4:8] != b"ftyp":
            return head
        file.seek(int.from_bytes(head[:4]))
        file.seek(max(0, int.from_bytes(file.read(4)) - 4 - _SEARCHED), SEEK_CUR)
        return file.read(_SEARCHED)
