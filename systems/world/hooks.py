"""How a mechanic hooks into a world. Built-in mechanics and plug-ins use the same hooks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any, TypeVar

from ...components.creature import Creature
from ...components.fight import Board, Clock, Outcome, Phase, Sky, TurnOrder
from ...components.record import COMPONENTS, Declarations, stored_name
from .records import FIELDS
from .store import Hooks, Listener, Observer, Processor, World

Function = TypeVar("Function", bound=Callable[..., Any])

_PLACED = (*FIELDS, Clock, TurnOrder, Board, Sky, Outcome)
"""The component types that have a field of their own in an `Observation` or a `Creature`."""


class Mechanic:
    def __init__(self, name: str) -> None:
        self.name = name
        self.components: Declarations = {}
        self.observers: list[tuple[type, Observer]] = []
        self.listeners: list[tuple[type, Listener]] = []
        self.handlers: list[tuple[type, Callable[..., None]]] = []
        self.worths: list[Callable[[Any, Creature], float]] = []
        self.stages: list[tuple[str, str, str, Processor]] = []
        """Added stages, as (phase, the stage to run before or "" for last, name, processor)."""

    def observe(self, *kinds: type) -> Callable[[Function], Function]:
        """Register `f(world, entity, old)`, run as soon as such a component is set or removed."""
        return partial(self._add, self.observers, kinds)

    def on(self, *kinds: type) -> Callable[[Function], Function]:
        """Register `f(world, event)`, run after the step or processor that caused the event."""
        return partial(self._add, self.listeners, kinds)

    def handle(self, kind: type) -> Callable[[Function], Function]:
        """Register `f(world, step)` for a type of step, or `f(context, effect)` for an effect."""
        return partial(self._add, self.handlers, (kind,))

    def _add(self, hooks: list[Any], kinds: Iterable[type], function: Function) -> Function:
        hooks += [(kind, function) for kind in kinds]
        return function


LOADED: dict[str, Mechanic] = {}
"""The plug-ins, by name. A ruleset names those that are in force."""


def hooks_of(
    mechanics: Sequence[Mechanic], phases: Mapping[Phase, Mapping[str, Processor]]
) -> Hooks:
    """Index the mechanics' hooks by type. They run in order of mechanic, then of definition."""
    hooks, rank = Hooks(dict(COMPONENTS), {}, {}, {}, {}, [], {}), count()
    for mechanic in mechanics:
        hooks.components.update(mechanic.components)
        hooks.handlers.update(mechanic.handlers)
        hooks.worths.extend(mechanic.worths)
        for kind, observer in mechanic.observers:
            hooks.observers.setdefault(kind, []).append((next(rank), observer))
        for kind, listener in mechanic.listeners:
            hooks.listeners.setdefault(kind, []).append(listener)
    for kind in sorted(hooks.components, key=stored_name):
        if hooks.components[kind] != "nobody" and kind not in _PLACED:
            hooks.shown[kind] = hooks.components[kind]
            hooks.observers.setdefault(kind, []).insert(0, (-1, follow_the_shown))
    added = [stage for mechanic in mechanics for stage in mechanic.stages]
    for phase, own in phases.items():
        stages = []
        for following in (*own, ""):
            stages += [stage[2:] for stage in added if stage[:2] == (phase, following)]
            stages += [(following, own[following])] if following else []
        for place, last in enumerate(("", *dict(stages))):
            hooks.stages[phase, last] = stages[place:]
    return hooks


def follow_the_shown(world: World, *_: object) -> None:
    world.has_shown = any(map(world.query, world.hooks.shown))
    for shown in world.shown.values():
        shown.attached = None
