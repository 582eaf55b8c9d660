"""Rolls in words: their results, and their arithmetic."""

from collections.abc import Sequence
from functools import lru_cache

from ...components.events import AnyEvent, Damaged, Rolled, Term
from ..plain_words import title

_RESULTS = {
    "concentration": ("keeps concentrating", "loses concentration"),
    "death save": ("clings to life", "fails a death save"),
    "forcing a held door": ("forces the held door", "fails to force the held door"),
    "miss chance": ("is saved by concealment", "is not saved by concealment"),
    "fortification": ("is spared a critical hit", "is not spared a critical hit"),
    "the recharge of ": ("has {} ready again", "does not have {} ready yet"),
    "shaking off ": ("makes its save", "fails its save against {}"),
}
"""The phrases for a success and for a failure, by the start of the roll's purpose."""
_PURPOSES = {"roll-off": "to break a tie", "stealth": "to hide", "search": "to search"}


def score_of(roll: Rolled) -> int:
    return roll.kept + sum(amount for _, amount in roll.modifiers)


def roll_text(roll: Rolled) -> str:
    """The phrase that follows the roller's name, for any roll except a hit roll."""
    for start, told in _RESULTS.items() if roll.needed else ():
        if roll.purpose.startswith(start):
            return told[roll.result != "success"].format(title(roll.purpose.removeprefix(start)))
    words, result = roll.purpose.replace("-", " "), roll.result.rstrip(".")
    purpose = _PURPOSES.get(roll.purpose) or (
        f"on the {words} table" if roll.sides == 100 else f"for {words}"
    )
    return f"rolls {score_of(roll)} {purpose}{': ' * bool(result)}{result}"


def arithmetic(event: AnyEvent) -> str:
    """How a roll or a damage came to its number, or "" for any other event."""
    if isinstance(event, Damaged):
        dice = f" (rolled {', '.join(map(str, event.dice))})" if event.dice else ""
        return f"{as_sum(event.steps)} = {event.lost}{dice}"
    if not isinstance(event, Rolled):
        return ""
    if event.sides == 100 and len(event.needed) == 1:
        ((chance, needed),) = event.needed
        return f"{chance}, on {needed} or more; the d100 gave {event.kept}"
    dice = f" of {', '.join(map(str, event.dice))}" if len(event.dice) > 1 else ""
    rolled = as_sum([(f"d{event.sides}{dice}", event.kept), *event.modifiers])
    return f"{rolled}, against {as_sum(event.needed)}" if event.needed else rolled


@lru_cache(maxsize=1024)  # each viewpoint tells the same events
def working(event: Rolled | Damaged) -> str:
    """The arithmetic of a roll or of damage, after a label such as "To hit:"."""
    name = "damage" if isinstance(event, Damaged) else event.purpose
    return f"{'To hit' if name == 'hit' else title(name)}: {arithmetic(event)}"


def as_sum(terms: Sequence[Term]) -> str:
    """
    >>> as_sum([("parry", 6), ("fatigued", -2)])
    '6 parry − 2 fatigued'
    """
    parts = [f"{'−' if n < 0 else '+'} {abs(n)} {name.replace('-', ' ')}" for name, n in terms]
    return " ".join(parts).removeprefix("+ ")
