"""A creature's components, and the record that gathers them for reading."""

from __future__ import annotations

from typing import Literal, NamedTuple

from .content.abilities import Ability
from .content.kinds import Attributes, Benefit, Item, Resistances, Speeds
from .content.vocabulary import Flag, Stat
from .record import NOBODY, Cell, Record, component


@component("sighted")
class Position(NamedTuple):
    x: int
    y: int


@component("sighted")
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


@component("sighted")
class Profile(Record, frozen=True):
    """What a creature is, with its classes, skills and items counted in.

    Statuses and changes of kit can alter it.
    """

    tier: int
    attributes: Attributes
    resistances: Resistances
    speed: Speeds
    abilities: tuple[Ability, ...]
    flags: tuple[Flag, ...]
    bonuses: tuple[Bonus, ...]
    weak_to: tuple[str, ...]
    resistant_to: tuple[str, ...]
    immune_to: tuple[str, ...]
    items: tuple[str, ...]
    summons: tuple[Creature, ...]
    """One creature of each kind that its abilities can summon."""
    half_from: tuple[str, ...] = ()
    unharmed_by: tuple[str, ...] = ()
    death_saves: bool = True
    granted: int = 0
    """How many of the last entries in `abilities` were granted by statuses."""


@component("sighted")
class Allegiance(Record, frozen=True):
    side: str
    serves: str
    """The side that controls the creature and shares its sight: its own, unless it is charmed."""


@component("sighted")
class Master(Record, frozen=True):
    """The master of a companion or of a summoned creature."""

    id: int
    casting: int = 0
    """The number of the master's casting that summoned the creature; 0 for a companion."""
    sustained: bool = False
    needs_command: bool = False


State = Literal["conscious", "unconscious", "dead", "fled", "vanished"]
ON_MAP: tuple[State, ...] = ("conscious", "unconscious")


@component("sighted")
class Health(Record, frozen=True):
    current: int
    maximum: int
    starting: int
    state: State = "conscious"


@component("sighted")
class DeathSaves(Record, frozen=True):
    passed: int


@component("sighted")
class Armor(Record, frozen=True):
    physical: int = 0
    magical: int = 0


@component("sighted")
class Senses(Record, frozen=True):
    darkvision: int = 0
    glare: int = 0
    """The light level in the creature's cell if that light hinders it, or else 0 (LIT-11)."""
    pointed_out: tuple[tuple[int, int], ...] = ()
    """The hidden creatures that were pointed out to this one, as `(id, last round it counts)`."""


@component("sighted")
class Actions(Record, frozen=True, cache_hash=True):
    """What is left of a creature's turn. Each ruleset's kind of turn uses some of the slots."""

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
    engaged: int = 0
    """How many of its turns must start before it may hide, after an attack by or on it (HID-1)."""
    guard_down: bool = False
    """The creature declined to Defend, so it cannot Defend before its next turn (ACT-9)."""
    commanded: bool = False
    orders: str = ""
    """The one ability that its unit of summons may use under the present command (SUM-2)."""


@component("sighted")
class Prepared(Record, frozen=True):
    """Abilities that wait for their trigger, until the creature's next turn begins (ACT-11)."""

    abilities: tuple[str, ...]


@component("sighted")
class Movement(Record, frozen=True):
    spent: tuple[int, int, int] = (0, 0, 0)
    """Half cells walked, flown and swum in this turn. Halves let diagonals alternate."""
    blocked: tuple[Cell, ...] = ()
    """Where it has run into someone unseen in this turn."""


@component("sighted")
class Energy(Record, frozen=True, cache_hash=True):
    current: int = 0
    maximum: int = 0
    used: tuple[str, ...] = ()
    """One entry for each use of an ability with limited uses."""


@component("sighted")
class Luck(Record, frozen=True):
    points: int = 0


@component("sighted")
class Light(Record, frozen=True, cache_hash=True):
    """A source of light or darkness, carried by a creature or standing on its own."""

    kind: str = ""
    lit: bool = False
    aim: Cell | None = None
    """The direction in which it is focused."""
    until: int = 0
    """The round at whose end it is gone; 0 for never."""
    source: int = NOBODY
    """The creature that sustains the light."""


class Status(Record, frozen=True):
    kind: str
    turns: int
    """0 if no count of turns ends it."""
    potency: int = 0
    amount: int = 1
    fresh: bool = False
    """The status was gained in its bearer's current turn, so that turn does not count (STA-1)."""
    source: int = NOBODY
    """The creature that sustains the status, or that charms the bearer with it."""
    sustained: bool = False
    ability: str = ""
    label: str = ""
    aura: bool = False
    """It lasts while the bearer is in an aura that gives it."""


@component("sighted")
class Statuses(Record, frozen=True):
    active: tuple[Status, ...] = ()
    immunities: tuple[Status, ...] = ()
    flags: tuple[Flag, ...] = ()
    """`flags`, `bonuses` and `speeds` are recomputed whenever the profile or statuses change."""
    bonuses: tuple[Bonus, ...] = ()
    speeds: tuple[int, int, int] = (0, 0, 0)
    """Walking, flying and swimming."""


@component("sighted")
class Concentration(Record, frozen=True):
    ability: str
    turns: int
    fresh: bool = True
    damage: int = 0


@component("sighted")
class Ritual(Record, frozen=True):
    ability: str
    at: Cell | None
    turns: int


@component("sighted")
class Carrying(Record, frozen=True, cache_hash=True):
    prizes: tuple[str, ...]


@component("sighted")
class Initiative(Record, frozen=True):
    value: int | None = None
    """The initiative roll or, where order goes by speed, the speed when the round began."""
    side_roll: int = 0


@component("nobody")
class RollOffs(Record, frozen=True):
    """What a creature has rolled to break ties, while the turn order is being settled (ORD-3)."""

    totals: tuple[int, ...] = ()


@component("sighted")
class Kit(Record, frozen=True):
    """The training and items from which a creature's numbers are worked out.

    Only a creature with something stowed keeps this component (ITM-8).
    """

    attributes: Attributes
    health: int
    energy: int
    darkvision: int
    ranks: tuple[tuple[str, int], ...]
    training: tuple[tuple[str, Benefit], ...]
    abilities: tuple[Ability, ...]
    """Every ability that its training or any of its items can give."""
    unattuned: tuple[str, ...]
    items: tuple[Item, ...]
    """The items in use, the oldest first."""
    stowed: tuple[Item, ...]


class Creature(Record, frozen=True):
    """One creature's components in one record, with a default for each that it may lack."""

    id: int
    identity: Identity
    allegiance: Allegiance
    at: Position
    health: Health
    profile: Profile
    armor: Armor = Armor()
    senses: Senses = Senses()
    actions: Actions = Actions()
    movement: Movement = Movement()
    energy: Energy = Energy()
    luck: Luck = Luck()
    light: Light = Light()
    statuses: Statuses = Statuses()
    initiative: Initiative = Initiative()
    concentration: Concentration | None = None
    ritual: Ritual | None = None
    prepared: Prepared | None = None
    master: Master | None = None
    death_saves: DeathSaves | None = None
    carrying: Carrying | None = None
    kit: Kit | None = None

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

    @property
    def prizes(self) -> tuple[str, ...]:
        return self.carrying.prizes if self.carrying else ()

    @property
    def summoned(self) -> bool:
        return self.master is not None and self.master.casting > 0

    @property
    def needs_command(self) -> bool:
        return self.master is not None and self.master.needs_command
