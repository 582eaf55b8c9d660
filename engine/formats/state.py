"""The migrations of states and views."""

from typing import Any

from .format import Json

_FIRST_COMPONENTS = {
    *("Clock", "TurnOrder", "Agenda", "Outcome", "Board", "Sky", "Glow", "Plot", "Dice"),
    *("Knowledge", "Position", "Identity", "Profile", "Allegiance", "Health", "Armor", "Senses"),
    *("Actions", "Movement", "Energy", "Luck", "Light", "Statuses", "Focus", "Initiative"),
}


def compose_entities(state: Json) -> Json:
    """Migrate to version 2, where what only some creatures have is an optional component."""
    for entity in state["entities"]:
        entity |= {f"plugin:{name}": entity.pop(name) for name in entity.keys() - _FIRST_COMPONENTS}
        if "Identity" in entity:
            parts = map(entity.get, ("Allegiance", "Health", "Actions"))
            optional = _split_off(*parts, entity.pop("Focus"))
            entity |= {k.title().replace("_", ""): v for k, v in optional.items() if v}
        if not entity.get("Light", {"kind": True})["kind"]:
            del entity["Light"]
        if not any(entity.get("Glow", {"": True}).values()):
            del entity["Glow"]
    return _compose_creatures(state)


def compose_view(view: Json) -> Json:
    return _compose_creatures(view) | {"components": [], "events": []}


def _compose_creatures(value: Any) -> Any:
    """Memories, summons and wanderers hold whole creatures, at any depth."""
    if isinstance(value, list):
        return list(map(_compose_creatures, value))
    if not isinstance(value, dict):
        return value
    if "identity" in value and "focus" in value and "profile" in value:
        parts = map(value.get, ("allegiance", "health", "actions"))
        value |= _split_off(*parts, value.pop("focus"))
    return {key: _compose_creatures(part) for key, part in value.items()}


def _split_off(*parts: Any) -> Json:
    allegiance, health, actions, focus = parts
    master = {key: allegiance.pop(key) for key in ("casting", "sustained", "needs_command")}
    master["id"] = allegiance.pop("master")
    saves, prepared = health.pop("saves"), actions.pop("prepared")
    return focus | {
        "master": master if any(master.values()) else None,
        "death_saves": {"passed": saves} if saves else None,
        "prepared": {"abilities": prepared} if prepared else None,
    }
