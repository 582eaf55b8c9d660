"""The lines that pass between Gloam and a bot in another process. See docs/protocol.md."""

from typing import Annotated, Any, Literal

import msgspec

from ...components.fight import Outcome
from ...components.record import Record
from ...engine import Action, Reason, View, plugins
from .failures import MAX_REASON, MAX_TRACEBACK, ProgramError, ReportedError, quoted

FORMAT, VERSION = "gloam-bot", 1
MAX_REASONS, MAX_NOTE = 100, 1000


class _Ready(msgspec.Struct):
    type: Literal["ready"]
    version: int


class _Done(msgspec.Struct):
    type: Literal["done"]


class _Error(msgspec.Struct):
    type: Literal["error"]
    reason: str
    traceback: str = ""
    in_plugin: bool = False


class _Reason(Record, frozen=True):
    action: int | Action
    score: float
    note: Annotated[str, msgspec.Meta(max_length=MAX_NOTE)] = ""


class _Answer(Record, frozen=True):
    action: int | Action
    reasons: Annotated[tuple[_Reason, ...], msgspec.Meta(max_length=MAX_REASONS)] = ()


def hello(seed: int, time_limit: float, game_limit: float | None) -> bytes:
    limits = {"time_limit": time_limit, "game_limit": game_limit}
    return _line("hello", format=FORMAT, version=VERSION, seed=seed, **limits)


def decide(view: View, time_left: float | None, *, with_rulebook: bool) -> bytes:
    parts = msgspec.json.decode(view.to_json(), type=dict[str, msgspec.Raw])
    if not with_rulebook:
        del parts["rulebook"]
    return _line("decide", time_left=time_left, view=parts)


def reply(fields: dict[str, Any], time_left: float | None) -> bytes:
    return _line("reply", time_left=time_left, **fields)


def end(outcome: Outcome | None) -> bytes:
    return _line("end", outcome=outcome)


def explain() -> bytes:
    return _line("explain")


def ready() -> bytes:
    return _line("ready", version=VERSION)


def done() -> bytes:
    return _line("done")


def error(reason: str, traceback: str, *, in_plugin: bool = False) -> bytes:
    texts = {"reason": reason[: 2 * MAX_REASON], "traceback": traceback[-MAX_TRACEBACK:]}
    sound = {key: text.encode(errors="backslashreplace").decode() for key, text in texts.items()}
    return _line("error", in_plugin=in_plugin, **sound)


def _line(kind: str, **fields: Any) -> bytes:
    return msgspec.json.encode({"type": kind} | fields)


def read_ready(line: bytes) -> None:
    try:
        answer = msgspec.json.decode(line, type=_Ready)
    except (ValueError, RecursionError):
        _raise_if_reported(line)
        wanted = ready().decode()
        raise ProgramError(f"answered the greeting with {quoted(line)}, not {wanted}") from None
    if (version := answer.version) != VERSION:
        raise ProgramError(f"speaks protocol version {version}, and this Gloam speaks {VERSION}")


def read_done(line: bytes) -> None:
    try:
        msgspec.json.decode(line, type=_Done)
    except (ValueError, RecursionError):
        _raise_if_reported(line)
        raise ProgramError(f"answered the end with {quoted(line)}, not {done().decode()}") from None


def read_reasons(line: bytes) -> tuple[Reason, ...]:
    _raise_if_reported(line)
    return msgspec.json.decode(line, type=tuple[Reason, ...])


def _raise_if_reported(line: bytes) -> None:
    try:
        report = msgspec.json.decode(line, type=_Error)
    except (ValueError, RecursionError):
        return
    if report.in_plugin and plugins.loaded():  # a plug-in's error is no forfeit by the bot
        raise plugins.PluginError(report.reason)
    raise ReportedError(report.reason, report.traceback) from None


def read_answer(line: bytes, view: View) -> tuple[Action, list[Reason]]:
    """The chosen action, which is not yet checked for legality, and the reasons for it."""
    try:
        found = msgspec.json.decode(line)
        wrapped = isinstance(found, dict) and "action" in found
        answer = msgspec.convert(found if wrapped else {"action": found}, _Answer)
    except msgspec.ValidationError as error:
        _raise_if_reported(line)
        raise ProgramError(f"wrote {quoted(line)}, which is not an answer: {error}") from None
    except (ValueError, RecursionError):
        advice = "other text belongs on standard error"
        raise ProgramError(f"wrote {quoted(line)}, which is not JSON in UTF-8; {advice}") from None
    reasons = [Reason(named_action(r.action, view), r.score, r.note) for r in answer.reasons]
    return named_action(answer.action, view), reasons


def named_action(named: int | Action, view: View) -> Action:
    if not isinstance(named, int):
        return named
    count = len(view.legal_actions)
    if not 0 <= named < count:
        raise ProgramError(f"named action {named}, but the legal ones are 0 to {count - 1}")
    return view.legal_actions[named]
