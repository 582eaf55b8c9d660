"""A world as a scene for each viewpoint.

A side's scene comes from its knowledge, so cannot leak.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar, TypeVarTuple

from msgspec.structs import replace

from ...components.content.objectives import Hold
from ...components.creature import ON_MAP, Creature, Position
from ...components.fight import Clock, Outcome, Sky, TurnOrder
from ...components.goals import Goal, Progress
from ...components.knowledge import Lamp, Memory
from ...components.record import NOBODY, Visibility
from ...components.scene import TRUTH, Badge, Figure, Marker, Moment, SceneGoal, SceneLamp
from ...systems.mechanics.lights import true_lamps
from ...systems.mechanics.objectives import goals_of
from ...systems.rules.objectives import as_last_known, progress_of, rounds_ended
from ...systems.rules.rulebook import Rules
from ...systems.world.observation import may_see
from ...systems.world.store import FIGHT, World
from .scene import Scene

Given = TypeVarTuple("Given")
Made = TypeVar("Made")
Figures = dict[int, Figure]
Entities = tuple[int, ...]


class _Latest(Generic[*Given, Made]):
    """A cache of one result. Comparing records that are shared is far quicker than hashing them."""

    def __init__(self, make: Callable[[*Given], Made]) -> None:
        self._make, self._given = make, None

    def of(self, *given: *Given) -> Made:
        if given != self._given:
            self._given, self._made = given, self._make(*given)
        return self._made


class Scenery:
    """Makes the scenes. Little changes between events, so each shares most parts with the last."""

    def __init__(self, world: World) -> None:
        self._stale = set(world.entities())
        world.readers.append(self._stale)
        self._figures: Figures = {}
        self._true_lamps: list[Lamp] = []
        self._lamps, self._goals = _Latest(_scene_lamps), _Latest(_scene_goals)
        self._sides = {side: _SideScenery(world, side) for side in world.sides}
        self._badged = [kind for kind in world.hooks.shown if hasattr(kind, "badge")]
        self._scenes: dict[str, Scene] = {}
        self._made_of: object = None

    def scenes(self, world: World) -> dict[str, Scene]:
        """The scene for each viewpoint.

        It is last time's dict if nothing drawn can have changed.
        """
        world.tell_readers()
        if self._stale:
            self._catch_up(world)
        # The sight table's id stands for the light. `_table` keeps it alive, so the id is not
        # reused.
        table = world.optics.snapshot()
        made_of = id(table), self._figures, self._true_lamps, self._fight, *world.known.values()
        # Badges, and objectives other than `hold`, may depend on anything.
        is_plain = self._only_holds and not self._bearers
        if not is_plain or made_of != self._made_of:
            self._table, self._scenes = table, self._scenes_of(world)
        self._made_of = made_of if is_plain else None
        return self._scenes

    def _catch_up(self, world: World) -> None:
        changed, has_props = Figures(), False
        self._bearers: list[tuple[int, Any, Visibility]] = [
            (entity, component, world.hooks.shown[kind])
            for kind in self._badged
            for entity, component in world.query(kind)
            if component.badge
        ]
        for entity in sorted(self._stale):
            if world.is_creature(entity):
                figure = _figure_of(world.rules, world.creature(entity))
                changed |= {entity: figure} if figure != self._figures.get(entity) else {}
            elif entity == FIGHT:
                self._fight = _moment_of(world), goals_of(world)
                self._only_holds = all(type(goal.objective) is Hold for goal in goals_of(world))
            else:
                has_props |= entity > FIGHT + len(world.sides)
        self._stale.clear()
        if changed:
            self._figures = self._figures | changed  # a copy, as the last scene holds the old one
        if has_props:
            self._true_lamps = true_lamps(world)

    def _scenes_of(self, world: World) -> dict[str, Scene]:
        figures, (moment, goals), lamps = self._figures, self._fight, self._true_lamps
        rows, light = world.terrain.board.rows, world.optics.levels()
        scenes = {TRUTH: Scene(rows, light, figures, self._lamps.of(lamps), moment)}
        for side, scenery in self._sides.items():
            scenes[side] = scenery.scene(world, figures, moment)
        if goals:
            self._add_goals(world, scenes, goals, lamps)
        for entity, component, seen_by in self._bearers:
            for viewpoint, scene in scenes.items():
                if viewpoint == TRUTH or may_see(world, viewpoint, entity, seen_by):
                    _add_badge(world, scene, entity, component)
        return scenes

    def _add_goals(
        self, world: World, scenes: dict[str, Scene], goals: tuple[Goal, ...], lamps: list[Lamp]
    ) -> None:
        rounds = rounds_ended(world.get(FIGHT, Clock), world.is_over)
        if self._only_holds:  # `hold` depends on points alone, which are public
            for scene in scenes.values():
                scene.goals = self._goals.of(goals, 0, [], [])
            return
        scenes[TRUTH].goals = _scene_goals(goals, rounds, list(world.creatures()), lamps)
        for side, known in world.known.items():
            creatures = as_last_known(map(world.creature, known.seen), known.memories)
            scenes[side].goals = _scene_goals(goals, rounds, creatures, known.lamps)


class _SideScenery:
    def __init__(self, world: World, side: str) -> None:
        self._side, self._index, self._rules = side, world.side_index(side), world.rules
        self._lamps, self._moment = _Latest(_scene_lamps), _Latest(_moment_among)
        self._figures = _Latest(self._figures_known)
        self._ghosts: dict[int, tuple[Memory, Figure]] = {}

    def scene(self, world: World, figures: Figures, moment: Moment) -> Scene:
        known = world.known[self._side]
        return Scene(
            world.terrain_known_to(self._side).board.rows,
            world.optics.seen_by(self._index),
            self._figures.of(figures, known.seen, known.memories, known.met),
            self._lamps.of(known.lamps),
            self._moment.of(moment, known.seen),
        )

    def _figures_known(
        self, figures: Figures, seen: Entities, memories: tuple[Memory, ...], met: Entities
    ) -> Figures:
        shown = {entity: figures[entity] for entity in seen}
        for memory in memories:
            entity = met[memory.id - 1]
            if self._ghosts.get(entity, (None,))[0] is not memory:
                known = memory.creature
                last = _figure_of(self._rules, known) if known else Figure(entity, memory.at)
                self._ghosts[entity] = memory, replace(last, id=entity, at=memory.at, ghost=True)
            shown[entity] = self._ghosts[entity][1]
        return shown


def _add_badge(world: World, scene: Scene, entity: int, component: Any) -> None:
    badge = Badge(type(component).__name__.lower(), label=str(component.badge))
    if figure := scene.figures.get(entity):
        if figure.state in ON_MAP and not figure.ghost:
            scene.figures = scene.figures | {
                entity: replace(figure, badges=(*figure.badges, badge))
            }
    elif not world.is_creature(entity) and (at := world.find(entity, Position)):
        markers = (*scene.markers, Marker((at.x, at.y), badge))
        scene.markers = tuple(sorted(markers, key=lambda marker: (marker.at, marker.badge.label)))


def _moment_of(world: World) -> Moment:
    turns, sky = world.get(FIGHT, TurnOrder), world.get(FIGHT, Sky).now
    weather, outcome = sky.weather.name if sky.weather else "", world.find(FIGHT, Outcome)
    return Moment(world.round, turns.order, turns.active, sky.ambient, sky.sun, weather, outcome)


def _moment_among(moment: Moment, seen: Entities) -> Moment:
    order = tuple(filter(set(seen).__contains__, moment.order))
    return replace(moment, order=order, active=moment.active if moment.active in seen else NOBODY)


def _scene_goals(
    goals: tuple[Goal, ...], rounds: int, creatures: list[Creature], lamps: Sequence[Lamp]
) -> tuple[SceneGoal, ...]:
    return tuple(_scene_goal(progress_of(goal, rounds, creatures, lamps)) for goal in goals)


def _scene_goal(now: Progress) -> SceneGoal:
    corners, objective = now.zone and (now.zone.first, now.zone.last), now.objective
    names = getattr(objective, "zone", ""), str(objective.__struct_config__.tag)
    return SceneGoal(now.side, now.text, now.done, now.needed, now.met, corners, *names)


def _scene_lamps(lamps: Iterable[Lamp]) -> tuple[SceneLamp, ...]:
    return tuple(SceneLamp(lamp.at, lamp.light.kind, lamp.light.lit) for lamp in lamps)


def _figure_of(rules: Rules, creature: Creature) -> Figure:
    identity, health, held = creature.identity, creature.health, creature.concentration
    badges = [
        Badge(s.kind, s.turns, s.amount, s.label, s.potency) for s in creature.statuses.active
    ]
    badges += [Badge("prize", label=name) for name in creature.prizes]
    looks = filter(None, [rules.statuses[s.kind].look for s in reversed(creature.statuses.active)])
    return Figure(
        creature.id,
        (creature.at.x, creature.at.y),
        identity.kind,
        identity.name,
        next(looks, identity.look),
        creature.side,
        creature.serves,
        health.current,
        health.maximum,
        health.state,
        tuple(badges),
        creature.light.kind,
        creature.light.lit,
        held.ability if held else "",
    )
