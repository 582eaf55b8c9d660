"""Wording for someone who is no programmer."""

import re
from collections.abc import Sequence

_IN_PLAIN_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}


def reworded(message: str) -> str:
    """Reword msgspec's message about a wrong value in plain English.

    >>> reworded("Expected `int | null` >= 1")
    'expected a whole number of at least 1'
    """

    def plain(match: re.Match[str]) -> str:
        names = [name for name in match[1].split(" | ") if name != "null"]
        return " or ".join(_IN_PLAIN_WORDS.get(name, name) for name in names)

    message = message.replace("got `float`", "got a number with a point")
    message = re.sub(r"`([^`]*)`", plain, message[0].lower() + message[1:])
    message = message.replace("matching regex '^[!-~]$'", "of one printable ASCII character")
    return message.replace(">=", "of at least").replace("<=", "of at most")


def title(name: str) -> str:
    """`opportunity-attack` as `Opportunity attack`."""
    words = name.replace("-", " ")
    return words[:1].upper() + words[1:]


def listed(parts: Sequence[str]) -> str:
    """
    >>> listed(["hides"]), listed(["one", "two", "three"])
    ('hides', 'one, two and three')
    """
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def light_in_words(level: str) -> str:
    """
    >>> light_in_words("dim"), light_in_words("deeper-darkness")
    ('dim light', 'deeper darkness')
    """
    return level.replace("-", " ") + " light" * (level in ("dim", "normal", "bright"))


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "round"), counted(2000, "game")
    ('1 round', '2,000 games')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"
