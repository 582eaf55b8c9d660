"""A child process that answers lines with lines, and can neither block its owner nor outlive it."""

import os
import signal
import weakref
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Event, Thread
from time import monotonic
from typing import IO

from ...engine import GloamError

MAX_LINE = 1 << 20
GRACE = 1.0
"""Seconds in which a program may end by itself."""
_GLANCE = 0.1  # Ctrl-C does not always wake a waiting thread, so it waits in short spells

# It leads the program's process group, and kills the group once its own input closes. The system
# closes that when this process ends, so it works even after a `kill -9`, which runs none of ours.
_KEEPER = ("/bin/sh", "-c", "read line; kill -s KILL 0")


class ProgramError(GloamError):
    """A program failed. The message is what it did, as in "exited with status 1"."""


def quoted(line: bytes) -> str:
    text = line.strip().decode(errors="replace")
    return repr(text if len(text) <= 80 else f"{text[:80]}…")


class Process:
    """Its standard error is the owner's. Threads work the pipes, as Windows cannot poll them."""

    def __init__(self, command: Sequence[str] | str) -> None:
        self._outbox, self._inbox = SimpleQueue[bytes](), SimpleQueue[bytes]()
        self._sent = Event()
        children: list[Popen[bytes]] = []
        self.kill = weakref.finalize(self, _kill, children, self._outbox)
        """End it and all that it started. Dropping this object, or exiting, does so too."""
        try:
            group = None
            if os.name == "posix":
                children.append(Popen(_KEEPER, stdin=PIPE, stdout=DEVNULL, process_group=0))
                group = children[0].pid
            self._program = Popen(command, stdin=PIPE, stdout=PIPE, process_group=group)
            children.append(self._program)
        except (OSError, ValueError) as error:
            self.kill()
            raise ProgramError(f"could not be started: {error}") from None
        stdin, stdout = self._program.stdin, self._program.stdout
        Thread(target=_write, args=(stdin, self._outbox, self._sent), daemon=True).start()
        Thread(target=_read, args=(stdout, self._inbox), daemon=True).start()

    def exchange(self, line: bytes, seconds: float, purpose: str) -> bytes:
        """Send a line and wait for one back. `purpose` completes "took over 10 s"."""
        if not self.kill.alive:
            raise ProgramError("has ended: a program plays only one fight")
        deadline = monotonic() + seconds
        self._sent.clear()
        self._outbox.put(line + b"\n")
        if (answer := self._receive(deadline)) is None:
            unread = "" if self._sent.is_set() else ", and did not read its input"
            raise ProgramError(f"took over {seconds:g} s {purpose}{unread}")
        if not answer:
            raise ProgramError(self._ending())
        if len(answer) > MAX_LINE:
            raise ProgramError(f"wrote a line of over {MAX_LINE:,} bytes: {quoted(answer)}")
        if not self._sent.wait(GRACE):
            raise ProgramError(f"wrote {quoted(answer)}, but did not read its input")
        return answer

    def require_silence(self) -> None:
        """A line that nobody asked for would pass for the next answer."""
        if not self._inbox.empty():
            line = self._inbox.get()
            raise ProgramError(f"wrote {quoted(line)} unasked" if line else self._ending())

    def finish(self, line: bytes) -> None:
        """Send a last line, and give the program a moment to end by itself."""
        try:
            if self.kill.alive:
                self._outbox.put(line + b"\n")
                self._outbox.put(b"")
                self._status()
        finally:
            self.kill()

    def _receive(self, deadline: float) -> bytes | None:
        """A line, b"" if there will be no more, or None if none came in time."""
        while (left := deadline - monotonic()) > 0:
            exited = self._program.poll() is not None
            with suppress(Empty):
                return self._inbox.get(timeout=min(left, _GLANCE))
            if exited:  # and a child of its own holds the pipe open
                return b""
        return None

    def _status(self) -> int | None:
        with suppress(TimeoutExpired):
            self._program.wait(GRACE)
        return self._program.returncode

    def _ending(self) -> str:
        if (status := self._status()) is None:
            return "closed its standard output"
        return f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"


def _write(pipe: IO[bytes], outbox: SimpleQueue[bytes], sent: Event) -> None:
    with suppress(OSError), pipe:  # the reader finds out why a pipe broke
        for line in iter(outbox.get, b""):
            pipe.write(line)
            pipe.flush()
            sent.set()
    sent.set()


def _read(pipe: IO[bytes], inbox: SimpleQueue[bytes]) -> None:
    """Two lines that wait are a failure already, so it keeps no more: a flood takes no memory."""
    with pipe:
        while inbox.qsize() < 2 and (line := pipe.readline(MAX_LINE + 1)):
            inbox.put(line)
        while pipe.read(MAX_LINE):  # a broken pipe would bury the real cause under a traceback
            pass
    inbox.put(b"")


def _kill(children: list[Popen[bytes]], outbox: SimpleQueue[bytes]) -> None:
    outbox.put(b"")
    if os.name == "posix" and children:
        keeper = children[0]
        with suppress(OSError):
            os.killpg(keeper.pid, signal.SIGKILL)
        keeper.communicate()
    for child in children:
        child.kill()
        child.wait()
