"""Hiding an event's cause from witnesses who did not see it, as all share one line of a replay."""

import json
from collections import defaultdict
from contextlib import suppress
from typing import Any

from ...components import events
from ...components.events import AnyEvent
from ...components.scene import TRUTH, AnyChange, Figure, FigureChanged
from ...systems.world.records import without_cause
from .file import Fact, Keyframe, Replay

_Caused = events.Damaged | events.Healed | events.Missed | events.StatusChanged


class Onlooker:
    """Reads a replay's facts in order, and returns each as one side's view had it (LIT-13)."""

    def __init__(self, replay: Replay, side: str) -> None:
        self._side, self._users = side, dict[str, int]()
        self._auras = {} if side == TRUTH else _kinds_by_aura(bytes(replay.header.start))
        self._figures: dict[int, Figure] = {}
        if isinstance(first := replay.lines[0], Keyframe) and side in first.stills:
            self._figures = {figure.id: figure for figure in first.stills[side].figures}

    def told(self, fact: Fact) -> AnyEvent | AnyChange | None:
        """The fact's event or change as the side knew it, or None if it did not witness it."""
        what = fact.what
        if type(what) is events.Used:
            self._users[what.ability] = what.creature
        if self._side not in fact.seen_by:
            return None
        if type(what) is FigureChanged:
            self._figures[what.figure.id] = what.figure
        elif self._side != TRUTH and isinstance(what, _Caused) and self._is_in_the_dark(what):
            return without_cause(what)
        return what

    def _is_in_the_dark(self, event: _Caused) -> bool:
        cause = getattr(event, "source", "") or getattr(event, "ability", "")
        cause, figures = cause or getattr(event, "label", ""), self._figures
        if (victim := figures.get(event.creature)) and victim.serves == self._side:
            return False
        if kinds := self._auras.get(cause):  # no event names an aura's owner
            return not any(one.kind in kinds and not one.ghost for one in figures.values())
        user = self._users.get(cause)
        return user is not None and not (user in figures and not figures[user].ghost)


def _kinds_by_aura(state: bytes) -> dict[str, set[str]]:
    """For each aura, the kinds of creature that have it, including summons and later arrivals."""
    found = defaultdict[str, set[str]](set)

    def note(record: dict[str, Any]) -> dict[str, Any]:
        parts = {key.lower(): part for key, part in record.items()}
        for ability in parts["profile"].get("abilities", ()) if "identity" in parts else ():
            if ability.get("passive") == "aura":
                found[ability["name"]].add(parts["identity"]["kind"])
        return record

    if b'"aura"' in state:  # most fights have none
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            json.loads(state, object_hook=note)
    return found
