"""What creatures are made from: a kind, with its classes, skills and items."""

from typing import Annotated

from msgspec import Meta

from ..record import Amount, Count, Definition, Distance
from .statuses import Modifier
from .vocabulary import Flag, Slot


class Benefit(Definition, frozen=True, kw_only=True):
    flags: tuple[Flag, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    abilities: tuple[str, ...] = ()


class Skill(Benefit, frozen=True):
    name: str
    text: str = ""


class CreatureClass(Definition, frozen=True):
    name: str
    tiers: tuple[Benefit, ...]
    text: str = ""


class Item(Benefit, frozen=True):
    name: str
    slot: Slot
    text: str = ""
    hands: Annotated[int, Meta(ge=1, le=2)] = 1
    """For the `weapon` slot, which holds shields too."""
    tattoo: bool = False
    attunement: Count = 0
    attune_up_to_rank: Count | None = None
    """The item needs attunement only while its bearer's highest skill rank is at most this."""
    status: str = ""
    """A book that works for a time gives this status when the fight starts."""
    overlaps: tuple[str, ...] = ()
    """The items and skills whose bonuses a permanent book does not stack with."""
    icon: str = ""


class Attributes(Definition, frozen=True, omit_defaults=False):
    strength: Amount = 0
    dexterity: Amount = 0
    wisdom: Amount = 0
    perception: Amount = 0
    spirit: Amount = 0
    luck: Amount = 0
    potency: Amount = 0


class Resistances(Definition, frozen=True, omit_defaults=False):
    parry: Amount = 5
    warding: Amount = 5
    constitution: Amount = 5
    evasion: Amount = 5


class Speeds(Definition, frozen=True, omit_defaults=False):
    walk: Distance = 6
    fly: Distance = 0
    swim: Distance = 0


class Kind(Benefit, frozen=True):
    name: str
    text: str = ""
    look: str = ""
    """A shipped figure's name or a picture's digest. It defaults to the kind's own name."""
    classes: dict[str, Annotated[int, Meta(ge=1)]] = {}
    tier: Annotated[int, Meta(ge=1, le=20)] = 1
    """Used only if the kind has no classes."""
    skills: dict[str, Count] = {}
    health: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    energy: Count = 0
    attributes: Attributes = Attributes()
    resistances: Resistances = Resistances()
    speed: Speeds = Speeds()
    darkvision: Distance | bool = False
    weak_to: tuple[str, ...] = ()
    resistant_to: tuple[str, ...] = ()
    half_from: tuple[str, ...] = ()
    unharmed_by: tuple[str, ...] = ()
    immune_to: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    unattuned: tuple[str, ...] = ()
    stowed: tuple[str, ...] = ()
    light: str = ""
    death_saves: bool = True
