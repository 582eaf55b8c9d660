"""Guards on standard output and error, so that a failed write does not stop a command's work."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import TextIOWrapper
from pathlib import Path
from typing import Any, TextIO

from .terminal import refuse


class _Outlet:
    """A stream that notes why it could not be written, and from then on drops what it is given."""

    def __init__(self, stream: TextIO | None) -> None:
        # A closed stream is None. Open the null device, or the next file would get its descriptor.
        self.stream, self.failure = stream or Path(os.devnull).open("w"), ""  # noqa: SIM115
        if isinstance(stream, TextIOWrapper) and stream.errors != "backslashreplace":
            stream.reconfigure(errors="replace")  # a name may have letters that the encoding lacks

    def write(self, text: str) -> int:
        with self._noting():
            self.stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._noting():
            self.stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())
            if not isinstance(error, BrokenPipeError):  # as in `gloam list | head`
                self.failure = error.strerror


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Output that was lost is reported at the end."""
    with redirect_stderr(_Outlet(sys.stderr)), _guarded_output(sys.stdout):
        yield


@contextmanager
def output_for_json() -> Iterator[None]:
    """Within this block only `sys.stdout` reaches standard output, and afterwards nothing does.

    Whatever child processes and C code print goes to standard error, as does anything printed at
    exit.
    """
    with open(os.dup(1), "w", encoding="utf-8") as private, _guarded_output(private):  # noqa: PTH123
        os.dup2(2, 1)
        yield


@contextmanager
def _guarded_output(stream: TextIO | None) -> Iterator[None]:
    with redirect_stdout(outlet := _Outlet(stream)):
        try:
            yield
        finally:
            outlet.flush()
            if outlet.failure:
                refuse(f"standard output cannot be written: {outlet.failure}")
