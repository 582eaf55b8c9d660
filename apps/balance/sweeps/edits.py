"""A scenario with one value changed. The edit is made and checked as if in the scenario's file."""

from collections.abc import Sequence
from typing import Any

from msgspec import json

from ....components.content.kinds import Attributes, Kind, Resistances
from ....components.content.scenario import PlacedCreature, Scenario
from ....engine import Creature, GloamError
from ....engine.content import SECTIONS, shipped_library
from ....engine.content.faults import SCENARIO
from ....engine.content.files import canonical, convert
from ....engine.content.scenarios import load_blueprint
from .kin import Kin, find_kin, with_count
from .values import Value

Raw = dict[str, Any]

_TABLES = {
    **dict.fromkeys(Attributes.__struct_fields__, "attributes"),
    **dict.fromkeys(Resistances.__struct_fields__, "resistances"),
}
"""The table that holds each key, so that `knight.parry` can mean `knight.resistances.parry`."""


def edited(scenario: Scenario, ruleset: str, name: str, value: Value) -> Scenario:
    path = [canonical(part) for part in name.removeprefix("define.").split(".")]
    if not all(path):
        raise GloamError("say what to sweep, as in ghouls=2..8 or knight.health=30..70:10")
    raw = _as_raw(scenario)
    if path[0] in SECTIONS and len(path) > 2 and not path[1].isdecimal():
        _define(raw, path[0], path[1], path[2:], value)
    elif _key(path[0]) in Scenario.__struct_fields__:
        _put(raw, [_key(path[0]), *path[1:]], value)
    elif scenario.drawn_from:
        raise GloamError(
            f"the creatures are drawn anew for each fight, so {path[0]!r} can name none of them. "
            "Sweep a kind for both sides, as in creatures.knight.health=30..70:10, a key of the "
            "scenario, or a map whose seed is a number"
        )
    else:
        kin, path = find_kin(scenario, ruleset, path)
        if path in ([], ["count"]):
            return with_count(scenario, ruleset, kin, value)
        _edit_creatures(raw, ruleset, kin, path, value)
    return convert(raw, Scenario, SCENARIO)


def _edit_creatures(raw: Raw, ruleset: str, kin: Kin, path: list[str], value: Value) -> None:
    if not kin.members:
        raise GloamError(f"{kin.side} has no {kin.kind}")
    for index, creature in kin.members.items():
        placed = raw["creatures"][index]
        # `health` means starting health for a creature placed wounded, and full health otherwise.
        is_full_health = path == ["health"] and "health" not in placed
        if path[0] in PlacedCreature.__struct_fields__ and not is_full_health:
            _put(placed, path, value)
            continue
        # A new kind keeps the change from affecting others of the old kind, such as an enemy twin.
        own = f"{creature.kind}-swept-{index}"
        raw.setdefault("define", {}).setdefault("creatures", {})[own] = {"extends": creature.kind}
        placed |= {"kind": own, "name": creature.name}
        _define(raw, "creatures", own, _in_full(path, creature), value)
        if is_full_health and isinstance(value, int):  # its items and skills may add some
            with load_blueprint(convert(raw, Scenario, SCENARIO), ruleset).world as world:
                added = world.creature(creature.id).health.maximum - value
            if value <= added:
                raise GloamError(f"{creature.name} has {added} health from items and skills alone")
            _define(raw, "creatures", own, path, value - added)


def _in_full(path: list[str], creature: Creature) -> list[str]:
    if path == ["speed"]:
        speed = creature.profile.speed
        return ["speed", "fly" if speed.fly > speed.walk else "walk"]
    return [_TABLES[path[0]], *path] if path[0] in _TABLES else path


def _define(raw: Raw, section: str, name: str, path: Sequence[str], value: Value) -> None:
    """Change an entry of the content, be it the scenario's own or a shipped one."""
    library = shipped_library().extended(raw.get("define", {}), SCENARIO)
    whole, key = _as_raw(library.get(SECTIONS[section], name, SCENARIO)), _key(path[0])
    _put(whole, [key, *path[1:]], value)
    convert(whole, SECTIONS[section], SCENARIO)  # so that an error uses the user's own names
    own = raw.setdefault("define", {}).setdefault(section, {})
    spelling = next((typed for typed in own if canonical(typed) == name), name)
    own.setdefault(spelling, {"extends": name})[key] = whole[key]


def _put(holder: Any, path: Sequence[str], value: Value) -> None:
    """Set the value at a path. Lists count from 1, as they do in messages about a file."""
    part, *rest = path
    key: Any = part
    if isinstance(holder, list):
        if not (part.isdecimal() and len(part) < 9 and 1 <= int(part) <= len(holder)):
            raise GloamError(f"{part!r} is no place in a list of {len(holder)}; count from 1")
        key = int(part) - 1
    elif isinstance(holder, dict):
        holder.setdefault(key, {})
    else:
        raise GloamError(f"there is no {part!r} inside the value {holder!r}")
    if rest:
        _put(holder[key], rest, value)
    else:
        holder[key] = value


def _key(part: str) -> str:
    return part.replace("-", "_")


def _as_raw(record: Scenario | Kind) -> Raw:
    return json.decode(json.encode(record))
