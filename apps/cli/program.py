"""The program: how it starts a command's work, and how it ends."""

import atexit
import gc
import os
import sys
from io import TextIOWrapper
from pkgutil import resolve_name
from typing import Any

from ..loading import loading_for_good
from .commands import Command
from .parsing import read_command
from .terminal import refuse, say

_COMPILING = "Compiling the sight and path kernels. Once they are cached, starts are quick."


def main() -> None:
    # Collecting garbage while the kernels load, and again at exit, would slow a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name may be in a script that it cannot show
    try:
        _run(*read_command(sys.argv[1:]))
    except BrokenPipeError:  # as in `gloam list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)


def _run(command: Command, options: dict[str, Any]) -> None:
    with loading_for_good():
        from ...engine import GloamError, plugins
        from ...systems.jit import on_compile

        work = resolve_name(f"{__package__}.{command.work}")
    try:
        with on_compile(lambda: say(_COMPILING, sys.stderr)):
            for file in options.pop("plugin"):
                plugins.load(file)
            work(**options)
    except GloamError as error:
        refuse(str(error))
