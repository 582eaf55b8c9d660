"""The words that content may use. Rules ask about these, never about a status or kind by name."""

from typing import Literal, get_args

Level = Literal["deeper-darkness", "darkness", "dim", "normal", "daylight", "bright"]
LEVELS: tuple[Level, ...] = get_args(Level)
DEEPER_DARKNESS, DARKNESS, DIM, NORMAL, DAYLIGHT, BRIGHT = range(6)
UNSEEN = -1
"""What a side's light array holds for a cell that the side does not see."""

Mode = Literal["walk", "fly", "swim"]
MODES: tuple[Mode, ...] = get_args(Mode)

Attribute = Literal["strength", "dexterity", "wisdom", "perception", "spirit", "luck"]
Resistance = Literal["parry", "warding", "constitution", "evasion"]
DamageKind = Literal["physical", "magical", "armor-ignoring"]

Stat = Literal[
    Attribute,
    Resistance,
    "potency",
    "precision",  # on its own hit rolls
    "openness",  # on hit rolls against it
    "damage",  # on its Attack Damage
    "vulnerability",  # on the damage of weapon attacks against it
    "penetration",
    "physical-armor",
    "magical-armor",
    "armor-bonus",  # HIT-5 says which of this and the next two count toward armor class
    "unarmored-bonus",
    "shield-bonus",
    "speed",
    "hindrance",  # lowers speed, but never below 1
    "initiative",
    "miss-chance",  # percent
    "fortification",  # percent
    "darkvision",
    "health",
    "energy",
]

Flag = Literal[
    # What a creature cannot do.
    "no-actions",
    "no-movement",
    "no-running",
    "no-attacks",
    "one-action",
    "silenced",
    "half-speed",
    "no-armor",
    "off-guard",
    # How it sees and is seen.
    "blind",
    "near-sighted",
    "keen",
    "stealthy",
    "hidden",
    "invisible",
    "light-sensitive",
    "light-blind",
    "sun-vulnerable",
    # The rest.
    "advantage",
    "disadvantage",
    "armored",
    "boss",
    "charmed",
    "festering",
    "fleeing",
    "guarding",
    "holding-door",
    "inspired",
    "prone",
    "steadfast",
]

Circumstance = Literal[
    Flag,
    "lucky",
    "engaged",
    "guard-down",
    "way-out",
    "carrying-light",
    "carrying-prize",
    "light-lit",
    "light-focusable",
    "light-focused",
]
"""What an ability's `needs` and `unless` can ask of its user."""

Tag = Literal[
    # What an ability costs. For one with none of these, see the last row of the rules' tag table.
    "advanced",
    "basic",
    "minor",
    "reaction",
    "full-turn",
    "all-actions",
    "roleplay",
    "speech",
    "free",  # an untagged ability that "says it is free"
    "costless",  # costs nothing in any ruleset, and works once a turn
    # What kind of ability it is.
    "combat",
    "concentration",
    "weapon",
    "melee",
    "projectile",
    "martial",
    "magic",
    "undefendable",
    "quiet",  # does not end hiding
    "prepared",  # its trigger works only after it was prepared, in any ruleset
    "common",  # every creature has it
]

RollTrigger = Literal[
    "d20-roll", "hit-roll", "skill-roll", "basic-attack", "failed-hit", "encounter"
]
"""Moments in a creature's own rolls. Answering one takes no action."""

Trigger = Literal[
    RollTrigger,
    "enemy-leaves-reach",
    "enemy-enters-reach",
    "targeted",
    "hit",
    "missed",
    "ally-falls",
    "round-ends",
    "enemy-appears",
]

Passive = Literal["hit", "damaged", "kills", "falls", "turn-starts", "aura"]
"""When an ability works by itself, with no action and no decision."""

Target = Literal[
    "self",
    "enemy",
    "ally",
    "cell",
    "all-enemies",
    "all-allies",
    "fixture",
    "crate",
    "ground-light",
    "listener",
    "hidden-enemy",
    "minion",
    "prize",
    "carrier",
    "door",
]
UNAIMED: tuple[Target, ...] = ("self", "all-enemies", "all-allies")
"""The targets for which an action names no cell."""

BodySlot = Literal[
    "armor",
    "belt",
    "body",
    "brooch",
    "earrings",
    "eyes",
    "face",
    "feet",
    "hands",
    "head",
    "headband",
    "ioun-stone",
    "legs",
    "neck",
    "shoulder",
    "wrist",
    "ring",
]
Slot = Literal[BodySlot, "weapon", "tool", "book", "elixir", "focus", "slotless"]
