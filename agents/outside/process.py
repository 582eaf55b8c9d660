"""A child process that answers lines with lines, and can neither block its owner nor outlive it."""

import os
import signal
import sys
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Event, Thread
from time import monotonic

from ...engine import GloamError
from .failures import GaveUpError, ProgramError, quoted
from .pipes import MAX_LINE, MAX_PRINTED, Printed, read_lines, write_lines

GRACE = 1.0
"""Seconds in which a program may end by itself."""
_GLANCE = 0.1  # seconds of each wait, kept short because Ctrl-C may not wake a waiting thread

# The keeper leads the program's process group, and kills the group when its own input closes. The
# system closes that input when Gloam's process ends, so this works even after a `kill -9`, when
# none of Gloam's code can run.
_KEEPER = ("/bin/sh", "-c", "read line; kill -s KILL 0")


class Process:
    def __init__(
        self,
        name: str,
        command: Sequence[str] | str,
        memory: int | None = None,
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
        *,
        capture: bool = False,
    ) -> None:
        """`memory` is in megabytes. Without `capture`, the child shares Gloam's standard error."""
        self._outbox, self._inbox = SimpleQueue[bytes](), SimpleQueue[bytes]()
        self._sent, self._printed = Event(), Printed()
        # `kill` does not close this pipe, because the program's last output is read afterwards.
        weakref.finalize(self, self._printed.inlet.close)
        self.waited = 0.0
        """The seconds that the program's last answer took."""
        children: list[Popen[bytes]] = []
        self.kill = weakref.finalize(self, _kill, children, self._outbox)
        """End the program and all that it started. This also runs when this object is dropped, and
        when Python exits."""
        try:
            group = None
            if os.name == "posix":
                children.append(Popen(_KEEPER, stdin=PIPE, stdout=DEVNULL, process_group=0))
                group = children[0].pid
            self._program = program = Popen(
                command,
                stdin=PIPE,
                stdout=PIPE,
                stderr=self._printed.inlet if capture else None,
                cwd=folder,
                env=environment,
                process_group=group,
            )
            children.append(program)
            if memory:
                _cap_memory(program.pid, memory << 20)
        except (OSError, ValueError) as error:
            self.kill()
            # Not a ProgramError: a missing program or a full process table is no bot's doing.
            raise GloamError(f"{name} could not be started: {error}") from None
        writing = (program.stdin, self._outbox, self._sent)
        Thread(target=write_lines, args=writing, daemon=True).start()
        Thread(target=read_lines, args=(program.stdout, self._inbox), daemon=True).start()

    def exchange(self, line: bytes, seconds: float, purpose: str, spent: float = 0) -> bytes:
        """Send a line and wait for the answer, for up to `seconds` less the time already `spent`.

        `purpose` ends the error messages, as in "took over 10 s to get ready".
        """
        if not self.kill.alive:
            raise ProgramError("has ended: a program plays only one fight")
        self._sent.clear()
        self._printed.renew_allowance()
        self._outbox.put(line + b"\n")
        answer = self._receive(seconds - spent)
        if self._printed.flooded:
            raise ProgramError(f"printed over {MAX_PRINTED:,} bytes {purpose}")
        if answer is None:
            unread = "" if self._sent.wait(_GLANCE) else ", and did not read its input"
            self._program.terminate()  # lets the program print where it is stuck
            self._status()
            raise ProgramError(f"took over {seconds:g} s {purpose}{unread}")
        if not answer:
            raise self._ending()
        if len(answer) > MAX_LINE:
            raise ProgramError(f"wrote a line of over {MAX_LINE:,} bytes: {quoted(answer)}")
        if not self._sent.wait(GRACE):
            raise ProgramError(f"wrote {quoted(answer)}, but did not read its input")
        return answer

    def require_silence(self) -> None:
        """Refuse a line that was written unasked, since it would be taken for the next answer."""
        if not self._inbox.empty():
            line = self._inbox.get()
            raise ProgramError(f"wrote {quoted(line)} unasked") if line else self._ending()

    def printed(self) -> str:
        """With `capture`, the end of what the program has printed since the last call."""
        return self._printed.take()

    def finish(self, line: bytes = b"") -> None:
        """Send any last line, close the program's input, and give it a moment to end by itself."""
        try:
            if self.kill.alive:
                self._outbox.put(line and line + b"\n")
                self._outbox.put(b"")
                self._status()
        finally:
            self.kill()

    def _receive(self, seconds: float) -> bytes | None:
        """A line, b"" if there will be no more, or None if none came in time."""
        self.waited = 0.0
        while self.waited < seconds and not self._printed.flooded:
            exited, start = self._program.poll() is not None, monotonic()
            try:
                return self._inbox.get(timeout=min(seconds - self.waited, _GLANCE))
            except Empty:
                if exited:  # the pipe is still open only because one of its children holds it
                    return b""
            finally:  # a pause by Ctrl-Z is not the bot's time
                self.waited += min(monotonic() - start, 2 * _GLANCE)
        return None

    def _status(self) -> int | None:
        with suppress(TimeoutExpired):
            self._program.wait(GRACE)
        return self._program.returncode

    def _ending(self) -> ProgramError:
        if (status := self._status()) is None:
            return ProgramError("closed its standard output")
        how = f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"
        return GaveUpError(how)


def _cap_memory(pid: int, size: int) -> None:
    """Cap writable memory. PyTorch and Node reserve too much address space for a cap on that."""
    if sys.platform == "linux":
        import resource

        with suppress(ProcessLookupError, PermissionError):  # it has ended, or has a lower cap
            resource.prlimit(pid, resource.RLIMIT_DATA, (size, size))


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
