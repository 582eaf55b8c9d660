"""How a set-up differs from the one that a folder holds, apart from its entrants."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from .fingerprints import change
from .plan import Plan
from .setup import Setup

_FREE = ("agents", "names", "versions", "submissions", "include", "no_replays")
"""Plan fields that may change: they affect no result, or are compared through the entrants."""


def differences(old: dict[str, Any], former: Plan, setup: Setup) -> Iterator[str]:
    """Describe each difference. JSON is compared, as an older release's records may not load."""
    was, now = _plain(former), _plain(setup.plan)
    if now["games"] < was["games"]:
        yield f"games was {was['games']} and is now {now['games']}, and a league cannot shrink"
    for key in now:
        if was[key] != now[key] and key not in (*_FREE, "games"):
            yield f"{key} was {_shown(was[key])} and is now {_shown(now[key])}"
    if not old.get("begun_by"):  # a format 1 league plays its stored openings regardless
        yield from _changed_arenas(old["arenas"], _plain(setup.stored_arenas))
    if is_first_version := "entrants" not in old:  # format 1 did not list files by entrant
        then, today = old["code"] | old["data"], setup.code | setup.data
    else:
        then, today = old["plugins"], setup.plugins
    for file in then if is_first_version else then | today:
        if then.get(file) != today.get(file):
            yield change(file, then.get(file), today.get(file))
    if old["release"] != setup.release and not is_first_version:
        yield f"Gloam was {old['release']} and is now {setup.release}"


def _changed_arenas(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    for scenario, arenas in new.items():
        for ruleset, arena in arenas.items():
            was = old.get(scenario, {}).get(ruleset, arena)
            for part, name in (("scenario", scenario), ("ruleset", ruleset)):
                if was[part] != arena[part]:
                    yield f"the {part} {name} has changed"


def _plain(record: object) -> dict[str, Any]:
    return json.loads(msgspec.json.encode(record))


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
