"""A view whose creatures have the names that a playback has given them."""

from msgspec.structs import replace

from ...components.creature import Creature
from ...components.record import Cell
from ...systems.rules.legality import Choices
from ..encounter import View
from .scene import Scene


def named_as_in(scene: Scene, view: View) -> View:
    """The view with the scene's names. The scene must be of the view's side and moment.

    The two use different ids, so creatures are matched by cell, kind, side and health.
    """
    names = {(f.at, f.kind, f.side, f.health, f.ghost): f.name for f in scene.figures.values()}

    def named(one: Creature, at: Cell, ghost: bool) -> Creature:
        name = names.get((at, one.kind, one.side, one.health.current, ghost), one.name)
        return one if name == one.name else replace(one, identity=replace(one.identity, name=name))

    known = view._observation
    renamed = replace(
        known,
        creatures=tuple(named(one, (one.at.x, one.at.y), False) for one in known.creatures),
        memories=tuple(
            replace(one, creature=one.creature and named(one.creature, one.at, True))
            for one in known.memories
        ),
    )
    if renamed == known:
        return view
    return View(Choices(view.rules, view.terrain, renamed), view._light)
