"""Catching a plug-in's mistakes where they are made, so that none spoils a fight or a save."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from traceback import extract_tb
from typing import Any, NamedTuple, get_args

from msgspec import json

from ...components.content import effects as fx
from ...components.content.statuses import Group
from ...components.creature import Creature
from ...systems.rules import dice
from ...systems.rules.effects import PluginEffect
from ...systems.rules.rulebook import Rules
from ...systems.world.store import World
from ..content.faults import Place
from ..content.files import convert
from ..errors import GloamError, unknown

_ORDINARY = (fx.Damage, fx.Heal, fx.Restore, fx.Inflict, fx.Cure, fx.Push)


class PluginError(GloamError):
    """A plug-in's code failed. The message starts with its file and line."""


class Spot(NamedTuple):
    """Where in a plug-in's file something was declared."""

    file: str
    line: int = 0

    def blamed_for(self, error: BaseException) -> PluginError:
        """An error that names the traceback's last line in this file, or else this spot's line."""
        passed = [f.lineno for f in extract_tb(error.__traceback__) if f.filename == self.file]
        line = passed[-1] if passed else self.line
        cause = error if isinstance(error, GloamError) else f"{type(error).__name__}: {error}"
        return PluginError(f"{self.file}{f', line {line}' if line else ''}: {cause}")


def guarded_formula(function: Callable[..., Any], spot: Spot) -> PluginEffect:
    def formula(
        rules: Rules, user: Creature | None, target: Creature, amount: int
    ) -> list[fx.AnyTargetEffect]:
        given = None
        try:
            given = function(user, target, amount)
            if not isinstance(given, Iterable):
                raise GloamError(f"{function.__name__} must `yield` its effects")
            return [sound_effect(rules, effect) for effect in given]
        except (Exception, SystemExit) as error:
            waiting = getattr(given, "gi_frame", None)  # paused at the refused effect's `yield`
            inside = waiting and waiting.f_code.co_filename == spot.file
            here = Spot(spot.file, waiting.f_lineno) if waiting and inside else spot
            raise here.blamed_for(error) from error

    return formula


def guarded(function: Callable[..., Any], spot: Spot) -> Callable[..., Any]:
    def call(*given: Any) -> Any:
        try:
            return function(*given)
        except PluginError:
            raise
        except (Exception, SystemExit) as error:
            raise spot.blamed_for(error) from error

    return call


def check_creature(world: World, entity: object) -> None:
    if type(entity) is not int or not world.is_creature(entity):
        raise GloamError(f"expected a creature's id, such as `creature.id`, got {entity!r:.30}")


def sound_effect(rules: Rules, given: object) -> fx.AnyTargetEffect:
    """Check and tidy an effect like content, so that `Damage(4)` and `Inflict("Sleep")` work."""
    if type(given) not in _ORDINARY:
        names = ", ".join(kind.__name__ for kind in _ORDINARY)
        raise GloamError(f"{given!r:.60} is no effect; use one of effects.{names}")
    effect = _read(json.encode(given), type(given))
    named = [effect.status] if isinstance(effect, fx.Inflict) else []
    if isinstance(effect, fx.Cure):
        named = [name for name in effect.statuses if name not in get_args(Group)]
    for name in named:
        if name not in rules.statuses:
            raise GloamError(unknown("status", name, rules.statuses))
    elements = [element.name for element in rules.book.elements]  # an old save lists none
    if isinstance(effect, fx.Damage) and elements and effect.element not in (None, *elements):
        raise GloamError(unknown("element", effect.element, elements))
    return effect


@lru_cache(maxsize=1024)
def _read(encoded: bytes, kind: Any) -> fx.AnyTargetEffect:
    place = Place(f"effects.{kind.__name__}")
    effect = convert(json.decode(encoded), kind, place)
    if isinstance(effect, fx.Damage | fx.Heal):
        try:
            dice.parse(effect.dice)
        except ValueError as error:
            raise place.error(str(error)) from None
    return effect
