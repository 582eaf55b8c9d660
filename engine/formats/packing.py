"""Lines in a gzipped file, and the limits on their size."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from pathlib import Path

from ..errors import FormatError

MAX_FILE_BYTES = 64 << 20
MAX_UNPACKED_BYTES = 128 << 20
MAX_LINE_BYTES = 48 << 20
MAX_LINES = 1_000_000
_CHUNK = 1 << 20


def read_packed(path: Path) -> bytes:
    """Read a file, but only as far as is needed to tell that it is over the size limit."""
    try:
        with path.open("rb") as file:
            chunks = iter(lambda: file.read(_CHUNK), b"")
            return b"".join(islice(chunks, MAX_FILE_BYTES // _CHUNK + 1))
    except OSError as error:
        raise FormatError(f"cannot be read: {error.strerror}") from None


def unpacked_lines(packed: bytes, noun: str = "replay") -> Iterator[bytes]:
    """The file's complete lines, even if it is cut off.

    The limits are checked first, which takes little memory.
    """
    try:
        _check_limits(packed)
    except (gzip.BadGzipFile, zlib.error) as error:
        raise FormatError(f"this is not a Gloam {noun}, or is damaged: {error}") from None
    with suppress(EOFError), gzip.open(BytesIO(packed)) as file:
        yield from (line for line in file if line.endswith(b"\n"))


def packed_lines(text: bytes) -> bytes:
    """Gzip the text. Text over the limits is refused, since it could never be read back."""
    # The same fight must give the same bytes, so write no time stamp, and avoid `gzip.compress`,
    # which may add a code for the operating system.
    with gzip.GzipFile(fileobj=(buffer := BytesIO()), mode="wb", compresslevel=6, mtime=0) as file:
        file.write(text)
    _check_limits(packed := buffer.getvalue())
    return packed


def _check_limits(packed: bytes) -> None:
    if len(packed) > MAX_FILE_BYTES:
        raise FormatError(f"the file is over the limit of {MAX_FILE_BYTES >> 20} MB")
    size = lines = unended = 0
    with suppress(EOFError), gzip.GzipFile(fileobj=BytesIO(packed)) as file:
        while chunk := file.read1(_CHUNK):
            size, lines = size + len(chunk), lines + chunk.count(b"\n")
            head, newline, _ = chunk.partition(b"\n")
            if unended + len(head) > MAX_LINE_BYTES:
                raise FormatError(f"a line is over the limit of {MAX_LINE_BYTES >> 20} MB")
            if size > MAX_UNPACKED_BYTES:
                raise FormatError(f"it unpacks to over the limit of {MAX_UNPACKED_BYTES >> 20} MB")
            if lines > MAX_LINES:
                raise FormatError(f"it is over the limit of {MAX_LINES:,} lines")
            unended = len(chunk.rpartition(b"\n")[2]) + (0 if newline else unended)
