"""The components that every creature has, and the record that gathers them for reading."""

from __future__ import annotations

from typing import Literal, NamedTuple

from .content.abilities import Ability
from .content.kinds import Attributes, Resistances, Speeds
from .content.vocabulary import Element, Flag, Stat
from .record import NOBODY, Cell, Record


class Position(NamedTuple):
    x: int
    y: int


class Identity(Record, frozen=True):
    kind: str
    name: str
    look: str
    player: bool = False


class Bonus(Record, frozen=True):
    """A number with a name, so that every roll can explain itself."""

    stat: Stat
    amount: int
    source: str


class Profile(Record, frozen=True):
    """What stays the same throughout a fight, with classes, skills and items counted in."""

    tier: int
    attributes: Attributes
    resistances: Resistances
    speed: Speeds
    abilities: tuple[Ability, ...]
    flags: tuple[Flag, ...]
    bonuses: tuple[Bonus, ...]
    weak_to: tuple[Element, ...]
    resistant_to: tuple[Element, ...]
    immune_to: tuple[str, ...]
    items: tuple[str, ...]
    summons: tuple[Creature, ...]
    """One of each kind that its abilities can call."""


class Allegiance(Record, frozen=True):
    side: str
    serves: str
    """The side that directs it and sees by it: its own, unless it is charmed."""
    master: int = NOBODY
    casting: int = 0
    """Which of its master's castings summoned it; 0 if it is no summon."""
    sustained: bool = False
    needs_command: bool = False


State = Literal["conscious", "unconscious", "dead", "fled", "vanished"]
ON_MAP: tuple[State, ...] = ("conscious", "unconscious")


class Health(Record, frozen=True):
    current: int
    maximum: int
    starting: int
    state: State = "conscious"
    saves: int = 0
    """Death saves passed in this fight."""


class Armor(Record, frozen=True):
    physical: int = 0
    magical: int = 0


class Senses(Record, frozen=True):
    darkvision: int = 0
    glare: int = 0
    """The level of the light that hinders it where it stands, or 0 (LIT-11)."""
    pointed_out: tuple[tuple[int, int], ...] = ()
    """Hidden creatures that it was told of, each with the last round in which that holds."""


class Actions(Record, frozen=True, cache_hash=True):
    """What is left of its turn. Each ruleset's kind of turn uses some of the slots."""

    advanced: int = 0
    basic: int = 0
    action: int = 0
    minor: int = 0
    free: int = 0
    reaction: int = 0
    owed: int = 0
    """Actions of its next turn that reactions have spent already."""
    acted: bool = False
    moved: bool = False
    halted: bool = False
    """It may not move again in this turn."""
    used: tuple[str, ...] = ()
    """The once-a-turn abilities that it has used."""
    prepared: tuple[str, ...] = ()
    engaged: int = 0
    """Turns that must start before its last attack, made or suffered, stops counting (HID-1)."""
    guard_down: bool = False
    """It let an effect through, so it cannot Defend before its next turn (ACT-9)."""
    commanded: bool = False
    orders: str = ""
    """The one ability that its unit uses on this command (SUM-2)."""


class Movement(Record, frozen=True):
    spent: tuple[int, int, int] = (0, 0, 0)
    """Half cells walked, flown and swum in this turn. Halves let diagonals alternate."""
    blocked: tuple[Cell, ...] = ()
    """Where it has run into someone unseen in this turn."""


class Energy(Record, frozen=True, cache_hash=True):
    current: int = 0
    maximum: int = 0
    used: tuple[str, ...] = ()
    """One entry for each use of an ability with limited uses."""


class Luck(Record, frozen=True):
    points: int = 0


class Light(Record, frozen=True, cache_hash=True):
    """A source of light or darkness, carried by a creature or standing on its own."""

    kind: str = ""
    lit: bool = False
    aim: Cell | None = None
    """The direction in which it is focused."""
    until: int = 0
    """The round at whose end it is gone; 0 for never."""
    source: int = NOBODY
    """Who sustains it."""


class Status(Record, frozen=True):
    kind: str
    turns: int
    """0 if no count of turns ends it."""
    potency: int = 0
    amount: int = 1
    fresh: bool = False
    """It came during the bearer's present turn, which so does not count (STA-1)."""
    source: int = NOBODY
    """Who sustains it, or charms by it."""
    sustained: bool = False
    ability: str = ""
    label: str = ""


class Statuses(Record, frozen=True):
    active: tuple[Status, ...] = ()
    immunities: tuple[Status, ...] = ()
    flags: tuple[Flag, ...] = ()
    """This and what follows sum up the profile and the statuses, whenever those change."""
    bonuses: tuple[Bonus, ...] = ()
    speeds: tuple[int, int, int] = (0, 0, 0)
    """Walking, flying and swimming."""


class Concentration(Record, frozen=True):
    ability: str
    turns: int
    fresh: bool = True
    damage: int = 0


class Ritual(Record, frozen=True):
    ability: str
    at: Cell | None
    turns: int


class Focus(Record, frozen=True):
    concentration: Concentration | None = None
    ritual: Ritual | None = None


class Initiative(Record, frozen=True):
    value: int | None = None
    """Its roll or, where order goes by speed, its speed when the round began."""
    side_roll: int = 0


class Creature(Record, frozen=True):
    """One creature's components side by side. Rules read this record, and views hand it out."""

    id: int
    identity: Identity
    allegiance: Allegiance
    at: Position
    health: Health
    armor: Armor
    senses: Senses
    actions: Actions
    movement: Movement
    energy: Energy
    luck: Luck
    light: Light
    statuses: Statuses
    focus: Focus
    initiative: Initiative
    profile: Profile

    @property
    def kind(self) -> str:
        return self.identity.kind

    @property
    def name(self) -> str:
        return self.identity.name

    @property
    def side(self) -> str:
        return self.allegiance.side

    @property
    def serves(self) -> str:
        return self.allegiance.serves

    @property
    def conscious(self) -> bool:
        return self.health.state == "conscious"

    @property
    def on_map(self) -> bool:
        return self.health.state in ON_MAP

    @property
    def flags(self) -> tuple[Flag, ...]:
        return self.statuses.flags
