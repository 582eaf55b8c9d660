"""A status coming or going, as a person would say it: "is stunned", "wakes", "gains Oakhide"."""

from ...components.events import StatusChanged
from ..plain_words import title

_TOLD = {
    "hidden": ("is hidden", "is no longer hidden"),
    "guarding": ("is on guard", "lowers its guard"),
    "prone": ("is knocked prone", "is back on its feet"),
    "sleep": ("falls asleep", "wakes"),
    "wolf form": ("takes wolf form", "takes its own form again"),
    "holding door": ("holds the door", "lets go of the door"),
    "holding a foe": ("keeps hold of its foe", "lets go of its foe"),
    "butterfingers": ("has butterfingers", "has its grip back"),
    "foul air": ("breathes foul air", "breathes freely again"),
    "weakened defenses": ("has its defenses weakened", "has its defenses back"),
    "cracked armor": ("has its armor cracked", "no longer has cracked armor"),
    "glare": ("is dazzled", "is no longer dazzled"),
}
"""For statuses with their own wording: the phrase for gaining each, and for losing it."""
_ADJECTIVES = {
    "charm": "charmed",
    "disarm": "disarmed",
    "paralysis": "paralyzed",
    "poison": "poisoned",
    "silence": "silenced",
    "regeneration": "regenerating",
}
_ENDINGS = ("ed", "ing", "blind", "slow", "ible", "shaken", "bitten", "fortunate")
"""The endings by which any other status's name is recognized as an adjective."""


def status_text(event: StatusChanged) -> str:
    name = title(event.label or event.status)
    words, ended = name.lower(), event.change == "ended"
    state = _ADJECTIVES.get(words) or words * words.endswith(_ENDINGS)
    if event.change == "resisted":
        if words == "hidden":
            return "fails to hide"
        return f"resists being {state}" if state.endswith("ed") else f"resists {name}"
    if words in _TOLD:
        return _TOLD[words][ended]
    if state:
        return f"is {'no longer ' * ended}{state}"
    if " in the " in words:
        return f"{'no longer has' if ended else 'gets'} {words}"
    return f"{'loses' if ended else 'gains'} {name}"
