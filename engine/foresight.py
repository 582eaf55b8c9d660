"""Previews of a move, a change of light or an attack, worked out from a view alone."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from ..components.actions import Action, Move, Release, Use
from ..components.content.abilities import Ability
from ..components.content.effects import Conjure, Damage, HandleLight
from ..components.creature import Concentration, Creature, Health, Movement, Position
from ..components.events import Damaged
from ..components.fight import Glow
from ..components.knowledge import Lamp
from ..components.record import Cell
from ..systems.mechanics.abilities import begin
from ..systems.mechanics.auras import hold_auras
from ..systems.mechanics.deciding import choices_of
from ..systems.mechanics.relocation import relocate
from ..systems.rules.dice import distribution
from ..systems.rules.effects import Cause, affected, effects_on
from ..systems.rules.paths import Paths, allowances
from ..systems.vision.kernels import Levels, cells_in_range
from ..systems.world.store import FIGHT, World
from .encounter import View
from .sampling import Sampler


class Prospect(NamedTuple):
    view: View
    """The decision after the move, if nobody reacts and nobody new turns up."""
    watchers: list[Creature]
    """The enemies now in sight that would see the mover."""


class Relighting(NamedTuple):
    """What the side would see, if nobody new turns up."""

    light: Levels
    lamps: tuple[Lamp, ...]
    bearer: Creature
    """The actor, with what it would carry."""
    shown: dict[int, bool]
    """By id, where it changes: whether the side would see an enemy, or any enemy see an ally."""
    is_unsure: bool
    """Whether some light or darkness has no known source. If so, it is assumed to stay."""


class Foresight:
    """A world of only the creatures that the side sees, in which to try out the actor's choices."""

    def __init__(self, view: View) -> None:
        assert view.actor
        self._view, self._actor, known = view, view.actor, view._observation
        # Remembered creatures keep their ids, but are off the map.
        gone = Health(0, 1, 1, "vanished")
        unseen = [replace(view.actor, id=memory.id, health=gone) for memory in known.memories]
        with Sampler(view.rules, view.terrain, known, view.light).build(unseen) as world:
            self._world, self._entities = world, dict(enumerate(world.known[view.side].met, 1))

    def fork(self) -> World:
        return self._world.fork()

    def after(self, move: Move, running: bool) -> Prospect:
        view, mover = self._view, self._entities[self._actor.id]
        with self._world.fork() as world:
            relocate(world, mover, [move.to], move.mode)
            hold_auras(world)
            world.set(mover, view.rules.budget.after_moving(self._actor.actions, running))
            watchers = [
                enemy
                for enemy in view.enemies
                if world.sees(enemy.serves, mover)
                and world.optics.eye_sees(self._entities[enemy.id], move.to)
            ]
            light = world.optics.seen_by(world.side_index(view.side))
            return Prospect(View(choices_of(world, view.side, deciding=True), light), watchers)

    def light_after(self, action: Action) -> Relighting | None:
        """What the side would see after an action, or None if the action changes no light."""
        view, user = self._view, self._entities[self._actor.id]
        with self._world.fork() as world:
            levels, before = world.optics.levels(), self._in_sight(world)
            if isinstance(action, Release):
                world.remove(world.occupants[action.at], Concentration)
            elif isinstance(action, Use):
                ability = view.abilities[action.ability]
                lights = tuple(e for e in ability.effects if isinstance(e, Conjure | HandleLight))
                begin(world, user, replace(ability, effects=lights, against=None), action.at)
            if (world.optics.levels() == levels).all():
                return None
            return Relighting(
                world.optics.seen_by(world.side_index(view.side)),
                world.known[view.side].lamps,
                replace(self._actor, light=world.creature(user).light),
                dict(self._in_sight(world).items() - before.items()),
                (world.find(FIGHT, Glow) or Glow()) != Glow(),
            )

    def _in_sight(self, world: World) -> dict[int, bool]:
        view, entities = self._view, self._entities
        rivals = {enemy.serves for enemy in view.enemies}
        return {enemy.id: world.sees(view.side, entities[enemy.id]) for enemy in view.enemies} | {
            ally.id: any(world.sees(side, entities[ally.id]) for side in rivals)
            for ally in view.allies
        }


class ThreatRange(NamedTuple):
    """The cells that an enemy could aim at in its next turn, after its move."""

    enemy: Creature
    melee: frozenset[Cell]
    ranged: frozenset[Cell]


def known_threats(view: View) -> list[ThreatRange]:
    """The threat ranges of enemies in sight, and of remembered enemies as they were last known."""
    remembered = [
        replace(memory.creature, at=Position(*memory.at))
        for memory in view.memories
        if memory.creature and memory.creature.conscious and memory.creature.serves != view.side
    ]
    return [_threat_of(view, enemy) for enemy in (*view.enemies, *remembered)]


def _threat_of(view: View, enemy: Creature) -> ThreatRange:
    """An enemy's threat range, by its speed and energy alone: a disabling status may soon end."""
    rules, terrain, width = view.rules, view.terrain, view.terrain.width
    acting = replace(rules.budget.fresh(enemy), acted=True)
    rested = replace(enemy, actions=acting, movement=Movement())
    # The actor is about to leave its cell, so it blocks nobody.
    others = [c for c in view.creatures if c is not enemy and c is not view.actor]
    paths = Paths(rules, terrain, rested, others, allowances(rules, rested))
    stands = {enemy.at.y * width + enemy.at.x}.union(*(cells for *_, cells in paths.reach()))
    attacks = [
        ability
        for ability in enemy.profile.abilities
        if ability.against and not ability.trigger and ability.energy <= enemy.energy.current
    ]

    def covered(melee: bool) -> frozenset[Cell]:
        reach = max((_reach(a) for a in attacks if ("melee" in a.tags) == melee), default=0)
        found: set[int] = set()
        for y, x in (divmod(stand, width) for stand in stands) if reach else ():
            slits = terrain.slits_around((x, y), reach) if melee else []
            cells = set(cells_in_range(terrain.clear, x, y, reach, rules.diagonal))
            found |= cells - {row * width + column for column, row in slits}
        return frozenset((cell % width, cell // width) for cell in found)

    return ThreatRange(enemy, covered(melee=True), covered(melee=False))


def _reach(ability: Ability) -> int:
    area = ability.area
    if area is None:
        return ability.range
    return area.size + ability.range * (area.shape == "burst" and ability.target != "self")


class DamageTerm(NamedTuple):
    """One term of an attack's damage, with the dice at their lowest and at their highest."""

    name: str
    low: int
    high: int


def damage_terms(view: View, use: Use, target: Creature) -> list[DamageTerm]:
    """The damage terms of a hit that is not critical, as the log would give them."""
    ability = view.abilities[use.ability]
    cause = Cause(ability.name, view.turns.active, view.actor, ability)

    def terms_at(end: int) -> Counter[str]:
        victim, notes, terms = target, [], Counter[str]()
        for effect in effects_on(ability, "target"):
            rolled = distribution(effect.dice)[end][0] if isinstance(effect, Damage) else 0
            victim = affected(view.rules, victim, effect, cause, (rolled, ()), notes)
        for name, amount in (t for n in notes if isinstance(n, Damaged) for t in n.steps):
            terms[name] += amount
        return terms

    low, high = terms_at(0), terms_at(-1)
    return [DamageTerm(name, low[name], high[name]) for name in {**low, **high}]
