"""The threads that work a child's pipes. Windows cannot poll a pipe, and a full one blocks."""

import os
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import IO

from .failures import MAX_TRACEBACK

MAX_LINE = MAX_PRINTED = 1 << 20


def write_lines(pipe: IO[bytes], outbox: SimpleQueue[bytes], sent: Event) -> None:
    with suppress(OSError), pipe:  # the reader finds out why a pipe broke
        for line in iter(outbox.get, b""):
            pipe.write(line)
            pipe.flush()
            sent.set()
    sent.set()


def read_lines(pipe: IO[bytes], inbox: SimpleQueue[bytes]) -> None:
    """Two lines that wait are a failure already, so it keeps no more: a flood takes no memory."""
    with pipe:
        while inbox.qsize() < 2 and (line := pipe.readline(MAX_LINE + 1)):
            inbox.put(line)
        while pipe.read(MAX_LINE):  # a broken pipe would bury the real cause under a traceback
            pass
    inbox.put(b"")


class Printed:
    """The end of what a child has written to standard error, if that was given a pipe."""

    def __init__(self, pipe: IO[bytes] | None) -> None:
        self.flooded = False
        self._tail, self._count, self._lock = b"", 0, Lock()
        self._reader = Thread(target=self._read, args=(pipe,), daemon=True)
        self._reader.start()

    def renew_allowance(self) -> None:
        with self._lock:
            self._count = 0

    def take(self, patience: float) -> str:
        """What has come since the last call. `patience` is for the last words of a dead child."""
        self._reader.join(patience)
        with self._lock:
            tail, self._tail = self._tail, b""
        if len(tail) > MAX_TRACEBACK:
            tail = "…".encode() + tail[3 - MAX_TRACEBACK :]
        return tail.decode(errors="replace").replace("\r\n", "\n")

    def _read(self, pipe: IO[bytes] | None) -> None:
        if pipe is None:
            return
        with pipe:
            while not self.flooded and (chunk := os.read(pipe.fileno(), 1 << 16)):
                with self._lock:
                    self._tail = (self._tail + chunk)[-MAX_TRACEBACK - 1 :]
                    self._count += len(chunk)
                    self.flooded = self._count > MAX_PRINTED
