"""What a program may ask of its view before it chooses. See docs/protocol.md."""

from typing import Any, Literal

import msgspec
from msgspec.structs import asdict

from ...components.content.vocabulary import Mode
from ...components.record import Cell, Record
from ...engine import Action, GloamError, Move, Use, View
from ...engine.errors import unknown
from ...engine.plugins import PluginError
from .protocol import named_action


class _Typed(msgspec.Struct):
    type: Literal["ask"]
    about: Any = None


class _OfAction(Record, frozen=True):
    type: str
    about: str
    action: int | Action


class _OfCell(Record, frozen=True):
    type: str
    about: str
    to: Cell
    mode: Mode = "walk"


_TOPICS = ("odds", "area", "path", "provokes", "springs", "plan", "why_not")


def is_question(line: bytes) -> bool:
    try:
        return bool(msgspec.json.decode(line, type=_Typed))
    except (ValueError, RecursionError):
        return False


def reply_to(line: bytes, view: View) -> dict[str, Any]:
    """A reply with a `value` or an `error`. A bad question costs the bot nothing but time."""
    try:
        return {"value": _value(line, view)}
    except PluginError:
        raise
    except (GloamError, msgspec.DecodeError, UnicodeDecodeError) as error:
        return {"error": str(error)}


def _value(line: bytes, view: View) -> object:
    if (about := msgspec.json.decode(line, type=_Typed).about) not in _TOPICS:
        raise GloamError(unknown("topic", str(about), _TOPICS))
    if about == "plan":
        asked = msgspec.json.decode(line, type=_OfCell)
        if asked.to not in view.terrain:
            raise GloamError(f"{list(asked.to)} is off the map")
        return view.plan(asked.to, asked.mode)
    match about, named_action(msgspec.json.decode(line, type=_OfAction).action, view):
        case "why_not", action:
            return view.why_not(action)
        case "odds", action:
            return [asdict(odds) | {"target": odds.target.id} for odds in view.odds(action)]
        case "area", Use() as use:
            return view.area(use)
        case "path", Move() as move:
            return view.path(move)
        case "provokes", Move() as move:
            return [{"at": at, "creature": foe.id} for at, foe in view.provokes(move)]
        case "springs", Move() as move:
            return [{"at": at, "trap": trap} for at, trap in view.springs(move)]
    kind = "use" if about == "area" else "move"
    raise GloamError(f"a question about {about!r} takes an action of the type {kind!r}")
