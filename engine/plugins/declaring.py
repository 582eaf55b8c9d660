"""What a plug-in's file declares, and how its processors change creatures."""

from collections.abc import Callable, Iterable
from functools import partial
from inspect import isgeneratorfunction, unwrap
from math import isfinite
from typing import Any, TypeVar, cast, get_args

from ...components.content.effects import AnyTargetEffect
from ...components.events import Event
from ...components.record import COMPONENTS, Record, Visibility, component
from ...systems.mechanics.effects import apply_effects
from ...systems.rules.effects import Cause, PluginEffect
from ...systems.world.hooks import Function, Mechanic
from ...systems.world.store import Processor, World
from ..content.files import canonical
from ..errors import GloamError, unknown
from ..schedule import PHASES
from .guards import Spot, check_creature, guarded, guarded_formula, sound_effect
from .world import PluginWorld, with_plugin_world

Kind = TypeVar("Kind", bound=type)


class Plugin(Mechanic):
    """A plug-in's file makes one `Plugin`, and uses its methods to decorate what the file adds."""

    def __init__(self, name: str) -> None:
        super().__init__(canonical(name))
        self.effects: dict[str, PluginEffect] = {}

    def component(self, kind: Any = None, *, seen_by: Visibility = "nobody") -> Any:
        """Declare a `Record` that entities may carry, and who may see it."""
        if seen_by not in get_args(Visibility):
            raise GloamError(unknown("seen_by", seen_by, get_args(Visibility)))
        if kind is None:
            return partial(self.component, seen_by=seen_by)
        if isinstance(kind, str):
            raise GloamError(f'write it as @plugin.component(seen_by="{kind}")')
        if callable(getattr(kind, "badge", None)):
            raise GloamError(f"put @property above the `badge` of {kind.__name__}")
        if not (isinstance(kind, type) and issubclass(kind, Record)):
            name = getattr(kind, "__name__", repr(kind))
            raise GloamError(f"the component {name} must be a subclass of Record")
        return component(seen_by, self.components)(kind)

    def on(self, *kinds: type) -> Callable[[Function], Function]:
        """Run a `(world, event)` function after the step or processor that caused such an event."""
        if not kinds or not all(isinstance(k, type) and issubclass(k, Event) for k in kinds):
            raise GloamError("name the events, as in @plugin.on(events.Damaged)")
        return super().on(*kinds)

    def observe(self, *kinds: type) -> Callable[[Function], Function]:
        """Run a `(world, entity, old)` function as soon as such a component is set or removed."""
        if not kinds or not all(kind in self.components or kind in COMPONENTS for kind in kinds):
            raise GloamError("name declared components; for events, use @plugin.on")
        return super().observe(*kinds)

    def _add(self, hooks: list[Any], kinds: Iterable[type], function: Function) -> Function:
        if isgeneratorfunction(function):
            raise GloamError("only an effect can `yield`; call affect(world, id, ...) instead")
        super()._add(hooks, kinds, with_plugin_world(function, _spot_of(function)))
        return function

    def worth(self, function: Function) -> Function:
        """Add a `(view, creature)` function that tells agents what a creature's state is worth, in
        points of health."""

        def finite(*given: Any) -> float:
            if not isfinite(worth := float(function(*given))):
                raise GloamError(f"{function.__name__} must give a finite number, not {worth}")
            return worth

        self.worths.append(guarded(finite, _spot_of(function)))
        return function

    def processor(self, phase: str, *, before: str = "", after: str = "") -> Callable[[Kind], Kind]:
        """Add a `Processor` that runs before or after a named stage, or else last in its phase."""
        if isinstance(phase, type):
            raise GloamError('name its phase, as in @plugin.processor("end")')
        if phase not in PHASES:
            raise GloamError(unknown("phase", phase, PHASES))
        stages = [*PHASES[phase], ""]
        if before and after:
            raise GloamError("place a processor before a stage or after one, not both")
        if (before or after) not in stages:
            raise GloamError(unknown(f"stage of the {phase} phase", before or after, stages[:-1]))
        following = stages[stages.index(after) + 1] if after else before

        def add(kind: Kind) -> Kind:
            if Processor not in getattr(kind, "__mro__", ()):
                raise GloamError(f"the processor {kind.__name__} must be a subclass of Processor")
            if kind.process is Processor.process:
                raise GloamError(f"{kind.__name__} needs a method `process(self, world)`")
            processor = cast(type[Processor], kind)()
            processor.process = with_plugin_world(processor.process, _spot_of(kind.process))
            # A save holds the stage's name, so classes that share a name need distinct stages.
            name = f"{self.name}/{kind.__name__}"
            twins = sum(stage[2].partition("#")[0] == name for stage in self.stages)
            self.stages.append((phase, following, name + f"#{twins + 1}" * bool(twins), processor))
            return kind

        return add

    def effect(self, function: Function) -> Function:
        """Add a `(user, target, amount)` function, which content can then name as an effect."""
        self.effects[canonical(function.__name__)] = guarded_formula(function, _spot_of(function))
        return function


def affect(world: World, entity: int, *effects: AnyTargetEffect, cause: str) -> None:
    """Damage, heal or otherwise affect a creature, with all the consequences under the rules."""
    world = cast(PluginWorld, world).unguarded
    check_creature(world, entity)
    sound = [sound_effect(world.rules, effect) for effect in effects]
    apply_effects(world, entity, sound, Cause(str(cause), world.active))


def _spot_of(function: Callable[..., Any]) -> Spot:
    code = getattr(unwrap(function), "__code__", None)
    return Spot(code.co_filename, code.co_firstlineno) if code else Spot(repr(function))
