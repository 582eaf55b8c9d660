"""A Python bot as a program: `python -m gloam.agents.outside.host NAME [PLUGIN ...]`."""

import faulthandler
import os
import re
import signal
import sys
from typing import BinaryIO

import msgspec

from ...components.fight import Outcome
from ...engine import GloamError, View, plugins
from ..base import Agent
from ..loading import make_agent
from ..running import AgentError, ask
from ..warm_up import warm_up
from . import protocol
from .failures import describe_failure, traceback_of


class _Message(msgspec.Struct):
    type: str
    seed: int = 0
    view: dict[str, msgspec.Raw] = {}
    outcome: Outcome | None = None


class _Host:
    _agent: Agent

    def __init__(self, name: str) -> None:
        self._name = name
        self._known: dict[str, msgspec.Raw] = {}
        self.exhausted = False
        """What used up the memory may still hold it, and must not cost the next game too."""

    def answer(self, message: _Message) -> bytes:
        try:
            return self._answer(message)
        except plugins.PluginError as error:
            return protocol.error(str(error), "", in_plugin=True)
        except AgentError as error:
            reason, cause = error.reason, error.__cause__
        except (Exception, SystemExit) as error:
            if isinstance(error, GloamError) and message.type == "hello":
                why = re.sub(f"^{re.escape(self._name)}:? ", "", str(error))  # it is named already
                reason, cause = f"did not start: {why}", error.__cause__
            else:
                reason, cause = f"raised {describe_failure(error)}", error
        self.exhausted |= isinstance(cause, MemoryError)
        return protocol.error(reason, traceback_of(cause))

    def _answer(self, message: _Message) -> bytes:
        if message.type == "hello":
            self._agent, self._known = make_agent(self._name, message.seed), {}
            return protocol.ready()
        if message.type == "decide":
            self._known |= message.view
            view = View.from_json(msgspec.json.encode(self._known))
            return msgspec.json.encode(ask(self._agent, view))
        self._agent.close(message.outcome)
        del self._agent
        return protocol.done()


def _private_channel() -> tuple[BinaryIO, BinaryIO]:
    """Move the protocol off standard input and output, where the bot could disturb it."""
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return questions, answers


def main(name: str, *plugin_files: str) -> None:
    questions, answers = _private_channel()
    faulthandler.enable(all_threads=False)  # a crash prints where it happened,
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, all_threads=False, chain=True)  # as does a hang
    warm_up()
    for file in plugin_files:
        plugins.load(file)
    host = _Host(name)
    for line in questions:
        message = msgspec.json.decode(line, type=_Message)
        answers.write(host.answer(message) + b"\n")
        answers.flush()
        if host.exhausted:
            break


if __name__ == "__main__":
    main(*sys.argv[1:])
