"""Suggestions for an unknown word: a valid word that is near it in meaning or spelling."""

import re
from collections.abc import Collection
from difflib import SequenceMatcher

_LONGEST = 100

# Gloam's words, each with what people who know other games write for it.
_ALSO_CALLED = {
    # Keys and sections.
    "abilities": "attacks actions spells powers features traits",
    "against": "save saving-throw versus vs",
    "ambient": "light lighting",
    "amount": "value bonus",
    "at": "position pos cell location square x y",
    "attributes": "stats scores ability-scores",
    "classes": "class",
    "creatures": "monsters monster enemies npcs characters units tokens party",
    "dice": "amount damage roll",
    "difficulty": "dc",
    "element": "damage-type",
    "energy": "mana mp cost",
    "extends": "base based-on inherits kind",
    "health": "hp hit-points hitpoints max-hp",
    "immune-to": "immunities condition-immunities",
    "items": "equipment gear inventory weapon weapons",
    "kind": "type creature monster",
    "name": "title",
    "objectives": "goals victory",
    "parry": "ac armor-class",
    "precision": "to-hit attack attack-bonus",
    "round-limit": "rounds max-rounds",
    "rounds": "turns duration",
    "side": "team faction",
    "size": "radius length",
    "spawn": "creatures reinforcements",
    "statuses": "conditions",
    "text": "description notes",
    "tier": "level cr",
    "tiles": "terrain",
    "turns": "duration rounds",
    "weak-to": "vulnerabilities weaknesses",
    # Values.
    "advanced": "action",
    "basic": "bonus-action",
    "burst": "sphere circle radius",
    "defeat": "kill slay destroy",
    "enemy": "creature foe",
    "evasion": "dexterity dex reflex",
    "inflict": "condition status",
    "magic": "spell",
    "physical": "slashing piercing bludgeoning",
    "projectile": "ranged",
    "reach": "escape",
    "warding": "wisdom will",
    "weapon": "main-hand off-hand",
    # Shipped content.
    "arbalest": "crossbow",
    "immobilized": "restrained grappled",
    "knight": "fighter paladin warrior",
    "longsword": "sword",
    "mage": "wizard sorcerer warlock",
    "mend": "cure-wounds heal",
    "mind": "psychic",
    "red-draught": "potion-of-healing healing-potion health-potion potion",
    "rogue": "thief",
    "rot": "necrotic",
    "shaken": "frightened",
    "sleep": "unconscious asleep",
    "spiked-pit": "pit-trap",
    "young-drake": "dragon",
}


def nearest(word: object, valid: Collection[str]) -> str | None:
    """The valid word that `word` misspells, is a synonym of, or shares words with; or None.

    >>> [nearest(word, ["health", "strength"]) for word in ("hp", "helth", "str", "stealthy")]
    ['health', 'health', 'strength', None]
    """
    typed = _plain(str(word)[:_LONGEST])
    names = {_plain(name): name for name in sorted(valid)}
    for is_near in (str.__eq__, _is_misspelt, _is_synonym, _shares_words):
        if near := [name for name in names if is_near(typed, name)]:
            return names[max(near, key=lambda name: SequenceMatcher(None, typed, name).ratio())]
    return None


def _plain(word: str) -> str:
    return re.sub(r"[\W_]+", "-", word.lower()).strip("-")


def _is_misspelt(typed: str, name: str) -> bool:
    """Whether `typed` is `name` with about one typo in five letters. A swap counts as one typo."""
    slips = max(1, len(typed) // 5)
    if abs(len(typed) - len(name)) > slips:
        return False
    alike = sum(block.size for block in SequenceMatcher(None, typed, name).get_matching_blocks())
    return alike >= max(2, len(typed) - slips, len(name) - slips)


def _is_synonym(typed: str, name: str) -> bool:
    return typed in _ALSO_CALLED.get(name, "").split()


def _shares_words(typed: str, name: str) -> bool:
    """Whether one name is part of the other.

    Examples are `troll` and `cave-troll`, `poisoned` and `poison`, or `+1-dagger` and `dagger`.
    """
    is_part = all(f"-{word[:6]}" in f"-{name}" for word in typed.split("-"))
    return (is_part and len(typed) > 2) or (f"-{name}-" in f"-{typed}-" and len(name) > 2)
