"""The program that hosts a Python bot, and starts each game afresh. `hosted.py` talks to it."""

import faulthandler
import json
import os
import re
import signal
import sys
from contextlib import suppress
from functools import cached_property, partial
from typing import BinaryIO

import msgspec

from ...components.fight import Outcome
from ...engine import GloamError, View, plugins
from ...engine.options import split_options
from ...engine.warm_up import rehearsal
from ..base import Agent, start_clock
from ..loading import agent_class, make_here
from ..running import AgentError, ask, reasons_of
from ..warm_up import warm_up
from . import forks, protocol
from .failures import describe_failure, traceback_of
from .files import search_last
from .opened import Opened


class _Message(msgspec.Struct):
    type: str
    seed: int | None = None
    view: dict[str, msgspec.Raw] = {}
    time_left: float | None = None
    outcome: Outcome | None = None


class _Game:
    _agent: Agent

    def __init__(self, name: str) -> None:
        self._name = name
        self._known: dict[str, msgspec.Raw] = {}

    @cached_property
    def _kind(self) -> type[Agent]:
        """The bot's class. It is cached because importing it may change the current folder."""
        return agent_class(split_options(self._name)[0])

    def load(self) -> None:
        with suppress(GloamError):  # answering `hello` tries again, and reports the error
            _ = self._kind

    def answer(self, message: _Message) -> bytes:
        try:
            return self._answer(message)
        except plugins.PluginError as error:
            return protocol.error(str(error), "", in_plugin=True)
        except AgentError as error:
            reason, cause = error.reason, error.__cause__
        except (Exception, SystemExit) as error:
            if isinstance(error, GloamError) and message.type == "hello":
                # The caller's message already names the bot.
                why = re.sub(f"^{re.escape(self._name)}:? ", "", str(error))
                reason, cause = f"did not start: {why}", error.__cause__
            else:
                reason, cause = f"raised {describe_failure(error)}", error
        return protocol.error(reason, traceback_of(cause))

    def _answer(self, message: _Message) -> bytes:
        if message.type == "hello":
            self._agent = make_here(self._name, message.seed, self._kind)
            return protocol.ready()
        if message.type == "decide":
            start_clock(self._agent, message.time_left)
            self._known |= message.view
            view = View.from_json(msgspec.json.encode(self._known))
            return msgspec.json.encode(ask(self._agent, view))
        if message.type == "explain":
            return msgspec.json.encode(reasons_of(self._agent, ""))
        self._agent.close(message.outcome)
        del self._agent
        return protocol.done()


def _private_channel() -> tuple[BinaryIO, BinaryIO]:
    """Move the protocol off standard input and output, where the bot could disturb it."""
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return questions, answers


def _rehearse() -> None:
    """Trigger everything that is set up on first use, so that each game need not set it up."""
    warm_up()
    fight = rehearsal()
    msgspec.json.encode(View.from_json(fight.view(fight.side_to_act).to_json()).legal_actions[0])
    msgspec.json.decode(protocol.end(None), type=_Message)


def main(name: str, plugin_files: list[str], folders: list[str]) -> None:
    questions, answers = _private_channel()
    faulthandler.enable(all_threads=False)  # print the stack on a crash
    if sys.platform != "win32":
        # A hung bot is sent SIGTERM, so print the stack then too.
        faulthandler.register(signal.SIGTERM, all_threads=False, chain=True)
    _rehearse()
    for file in plugin_files:
        plugins.load(file)
    for folder in folders:
        search_last(folder)
    game, opened = _Game(name), Opened()

    def send(answer: bytes) -> None:
        answers.write(b"%b\t%b\n" % (answer, json.dumps(opened.take()).encode()))
        answers.flush()

    if forks.FORKS:
        forks.fork_each_game(game.load)
        # A bot's own process pool ends its workers with SIGTERM, which does not mean a hang.
        os.register_at_fork(after_in_child=partial(faulthandler.unregister, signal.SIGTERM))
    for line in questions:
        message = msgspec.json.decode(line, type=_Message)
        answer = game.answer(message)
        if message.type == "end":
            forks.end_game(partial(send, answer))
        send(answer)
    os._exit(0)


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
