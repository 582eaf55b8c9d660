"""What a plug-in's file declares, and how its processors change creatures."""

from collections.abc import Callable
from traceback import extract_stack
from typing import Any, TypeVar, cast

from ...components.content.effects import AnyTouch
from ...components.record import Record
from ...systems.abilities.applying import apply_touches
from ...systems.combat.touches import Cause
from ...systems.extensions import Extension
from ...systems.world import Processor, World
from ..content.files import canonical
from ..errors import GloamError, unknown
from ..schedule import PHASES
from .guards import (
    GuardedProcessor,
    GuardedWorld,
    Spot,
    check_creature,
    guarded_formula,
    sound_effect,
)

Kind = TypeVar("Kind", bound=type)
Function = TypeVar("Function", bound=Callable[..., Any])


class Plugin(Extension):
    """Make one in a file, and decorate with its methods what the file adds."""

    def __init__(self, name: str) -> None:
        super().__init__(canonical(name))

    def component(self, kind: Kind) -> Kind:
        """A record that an entity may carry, and that forks, saves and digests then hold."""
        if not issubclass(kind, Record):
            raise GloamError(f"the component {kind.__name__} must be a subclass of Record")
        self.components[kind.__name__] = kind
        return kind

    def processor(self, phase: str, *, before: str = "", after: str = "") -> Callable[[Kind], Kind]:
        """A `Processor` that runs before or after a named stage, or else last in its phase."""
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
            if not issubclass(kind, Processor):
                raise GloamError(f"the processor {kind.__name__} must be a subclass of Processor")
            if kind.process is Processor.process:
                raise GloamError(f"{kind.__name__} needs a method `process(self, world)`")
            processor = GuardedProcessor(cast(type[Processor], kind)(), _caller())
            self.stages.append((phase, following, f"{self.name}/{kind.__name__}", processor))
            return kind

        return add

    def effect(self, function: Function) -> Function:
        """A function of user, target and amount, which content can then name as an effect."""
        self.effects[canonical(function.__name__)] = guarded_formula(function, _caller())
        return function


def affect(world: World, entity: int, *touches: AnyTouch, cause: str) -> None:
    """From a processor: damage, heal or otherwise touch a creature, with all that follows."""
    world = cast(GuardedWorld, world).unguarded
    check_creature(world, entity)
    sound = [sound_effect(world.rules, touch) for touch in touches]
    apply_touches(world, entity, sound, Cause(str(cause), world.active))


def _caller() -> Spot:
    """The line that called the function which calls this."""
    frame = extract_stack(limit=3)[0]
    return Spot(frame.filename, frame.lineno or 0)
