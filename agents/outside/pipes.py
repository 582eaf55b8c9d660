"""Threads that read and write a child's pipes. Windows cannot poll a pipe, and full ones block."""

import os
import secrets
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread
from typing import IO

from .failures import MAX_TRACEBACK

MAX_LINE = MAX_PRINTED = 1 << 20
_CUT = secrets.token_hex(16).encode()


def write_lines(pipe: IO[bytes], outbox: SimpleQueue[bytes], sent: Event) -> None:
    with suppress(OSError), pipe:  # the reader finds out why a pipe broke
        for line in iter(outbox.get, b""):
            pipe.write(line)
            pipe.flush()
            sent.set()
    sent.set()


def read_lines(pipe: IO[bytes], inbox: SimpleQueue[bytes]) -> None:
    """Queue the child's lines. Two unread lines already mean that the bot has failed, so later ones
    are discarded, and a flood of output takes no memory."""
    with pipe:
        while inbox.qsize() < 2 and (line := pipe.readline(MAX_LINE + 1)):
            inbox.put(line)
        while pipe.read(MAX_LINE):  # keep reading, or a broken pipe would hide the real failure
            pass
    inbox.put(b"")


class Printed:
    """The end of what a child has written to `inlet`, which is to be its standard error."""

    def __init__(self) -> None:
        outlet, inlet = os.pipe()
        self.inlet, self.flooded = os.fdopen(inlet, "wb", buffering=0), False
        self._count, self._taken = 0, SimpleQueue[bytes]()
        Thread(target=self._read, args=(os.fdopen(outlet, "rb", buffering=0),), daemon=True).start()

    def renew_allowance(self) -> None:
        self._count = 0

    def take(self) -> str:
        """The output since the last call. A marker sent down the pipe shows where to cut."""
        self.inlet.write(_CUT)
        tail = self._taken.get()
        if len(tail) > MAX_TRACEBACK:
            tail = "…".encode() + tail[3 - MAX_TRACEBACK :]
        return tail.decode(errors="replace").replace("\r\n", "\n")

    def _read(self, outlet: IO[bytes]) -> None:
        tail = b""
        with outlet:
            while chunk := outlet.read(1 << 16):
                self._count += len(chunk)
                self.flooded |= self._count > MAX_PRINTED
                *cut_off, tail = (tail[-MAX_TRACEBACK - 1 :] + chunk).split(_CUT)
                for piece in cut_off:
                    self._taken.put(piece)
