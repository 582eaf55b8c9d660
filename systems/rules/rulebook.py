"""A rulebook, indexed for play."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...components.content.abilities import Ability
from ...components.content.rulebook import Rulebook
from ...components.content.vocabulary import UNAIMED, Passive, Tag, Trigger
from ...components.creature import Profile
from ..board.geometry import DIAGONAL_COSTS
from ..board.terrain import Tileset
from ..read_only import ReadOnly
from .budgets import BUDGETS
from .memo import Memo

_HIT_DICE = {"d20": 20, "d10": 10, "no-roll": 0}
_WEAPON_TAGS: tuple[Tag, ...] = ("weapon", "melee", "martial", "magic", "undefendable")
MOVEMENT_TRIGGERS: tuple[Trigger, ...] = ("enemy-leaves-reach", "enemy-enters-reach")
_MOST_REPERTOIRES = 4096
MAX_ABILITIES, MAX_AIMED = 64, 36
"""The most abilities, and aimed abilities, of one creature, so that its actions can be numbered."""


class Repertoire(Struct, frozen=True, eq=False):
    """All that one creature can do: the common abilities, then its own.

    It is hashed by identity, so it is a quick key for whatever follows from the abilities.
    """

    book: Rulebook
    profile: Profile
    by_name: Mapping[str, Ability]
    by_trigger: Mapping[Trigger, tuple[Ability, ...]]
    on_movement: tuple[Ability, ...]
    melee_reach: int
    passives: Mapping[Passive, tuple[Ability, ...]]
    forms: Mapping[str, tuple[str, ...]]
    """For an ability with a choice of triggers: from each form's name to the names of all forms."""


# Keyed by identity, as a profile is slow to hash; each entry keeps its profile alive. It is no part
# of `Rules`, which every view holds, because it has the profiles of unseen creatures too.
_repertoires: Memo[int, Repertoire] = Memo(_MOST_REPERTOIRES)


class Rules(ReadOnly):
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.ruleset = book.ruleset
        self.statuses = MappingProxyType({status.name: status for status in book.statuses})
        self.lights = MappingProxyType({light.name: light for light in book.lights})
        self.tables = MappingProxyType({table.name: table for table in book.tables})
        self.traps = MappingProxyType({trap.name: trap for trap in book.traps})
        self.tileset = Tileset(book.tiles)
        self.budget = BUDGETS[book.ruleset.turn]
        self.diagonal = DIAGONAL_COSTS[book.ruleset.diagonals]
        self.hit_die = _HIT_DICE[book.ruleset.to_hit]

    def __reduce__(self) -> tuple[Any, ...]:
        return rules_of, (self.book,)

    def repertoire(self, profile: Profile) -> Repertoire:
        repertoire = _repertoires.get(id(profile))
        if repertoire is None or repertoire.book is not self.book:
            repertoire = _repertoires.keep(id(profile), (self._index(profile)))
        return repertoire

    def _index(self, profile: Profile) -> Repertoire:
        weapon, forms = melee_weapon(profile.abilities), {}
        held = {ability.name: ability for ability in self.book.abilities + profile.abilities}
        _add_while_room(held, self.book.situational)
        for one in [ability for ability in held.values() if ability.other_triggers]:
            others = [_on(trigger, one) for trigger in one.other_triggers]
            if must_be_prepared(self, one):
                _add_while_room(held, others)
                names = tuple(form.name for form in (one, *others))
                forms |= dict.fromkeys(names, names)
        abilities = [
            _wielding(ability, weapon) if ability.with_weapon and weapon else ability
            for ability in held.values()
        ]
        triggers: set[Trigger] = {ability.trigger for ability in abilities if ability.trigger}
        passives: set[Passive] = {ability.passive for ability in abilities if ability.passive}
        return Repertoire(
            self.book,
            profile,
            MappingProxyType({ability.name: ability for ability in abilities}),
            MappingProxyType({t: tuple(a for a in abilities if a.trigger == t) for t in triggers}),
            tuple(a for a in abilities if a.trigger in MOVEMENT_TRIGGERS and not a.with_weapon),
            weapon.range if weapon else 0,
            MappingProxyType({p: tuple(a for a in abilities if a.passive == p) for p in passives}),
            MappingProxyType(forms),
        )

    def die_for(self, ability: Ability) -> int:
        """The sides of the die that an ability rolls to hit, or 0 if it rolls none."""
        return 0 if ability.against in (None, "nothing") else self.hit_die


@lru_cache(maxsize=256)
def granting(rules: Rules, profile: Profile, names: tuple[str, ...]) -> Profile:
    """The profile with `names` as its granted abilities, as far as it has room for them."""
    own = profile.abilities[: len(profile.abilities) - profile.granted]
    held = {ability.name: ability for ability in rules.book.abilities + own}
    before = len(held)
    _add_while_room(held, [ability for ability in rules.book.granted if ability.name in names])
    added = tuple(held.values())[before:]
    return replace(profile, abilities=own + added, granted=len(added))


def _add_while_room(held: dict[str, Ability], more: Iterable[Ability]) -> None:
    aimed = sum(ability.target not in UNAIMED for ability in held.values())
    for ability in more:
        is_aimed = ability.target not in UNAIMED
        if ability.name not in held and len(held) < MAX_ABILITIES and aimed + is_aimed <= MAX_AIMED:
            held[ability.name] = ability
            aimed += is_aimed


def _on(trigger: Trigger, ability: Ability) -> Ability:
    return replace(ability, name=f"{ability.name}-on-{trigger}", trigger=trigger, other_triggers=())


def must_be_prepared(rules: Rules, ability: Ability) -> bool:
    reaction = "reaction" in ability.tags
    return "prepared" in ability.tags or (reaction and rules.budget.prepares_reactions)


@lru_cache(maxsize=32)
def rules_of(book: Rulebook) -> Rules:
    return Rules(book)


def melee_weapon(abilities: Iterable[Ability]) -> Ability | None:
    """The first plain melee attack. It lends its effects to every attack `with_weapon`."""
    for ability in abilities:
        if {"weapon", "melee", "basic"} <= set(ability.tags) and ability.target == "enemy":
            return ability
    return None


def _wielding(ability: Ability, weapon: Ability) -> Ability:
    return replace(
        ability,
        with_weapon=False,
        tags=ability.tags + tuple(tag for tag in weapon.tags if tag in _WEAPON_TAGS),
        effects=weapon.effects + ability.effects,
        range=weapon.range,
        against=weapon.against,
        attribute=weapon.attribute,
        precision=weapon.precision + ability.precision,
        critical_rating=weapon.critical_rating,
        critical_status=weapon.critical_status,
        half_on_miss=weapon.half_on_miss or ability.half_on_miss,
    )
