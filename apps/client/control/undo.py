"""Which actions can be taken back: those that taught the player nothing.

Learning that a place is empty counts as learning. Every verdict rests only on the side's views and
on what it witnessed, so that the offer of an undo gives nothing away either.
"""

from collections.abc import Iterable, Sequence
from itertools import product

from msgspec.structs import replace

from ....components import events, scene
from ....components.content import effects
from ....components.content.vocabulary import UNSEEN
from ....components.creature import Creature, Position, Statuses
from ....components.record import NOBODY, Cell
from ....engine import Action, Encounter, Move, Release, Turn, Use, View
from ....engine.replay.file import Fact
from ....engine.replay.light_changes import AnyLightChange, cells_and_levels
from ....engine.rules import adjacent, concealment, in_sight_range, is_screened

_PREDICTABLE = (
    effects.Inflict,
    effects.Cure,
    effects.Restore,
    effects.StandUp,
    effects.GrantActions,
    effects.Command,
    effects.Speak,
)
_OWN_DOING = events.Moved, events.Used, events.StatusChanged, events.FocusEnded, events.Spoke
_LONGEST_REACH = 2
"""The longest reach of a melee weapon, from which someone unseen could strike a passer-by."""
_NOTHING, _ROLLED = "nothing has been done in this turn", "there has been a roll or a blow"
_REVEALED = "something has come to light"


class Checkpoints:
    """The checkpoints that the player can go back to."""

    def __init__(self) -> None:
        self._stack: list[Encounter] = []
        self._opening: View | None = None
        self._reason = _NOTHING

    @property
    def refusal(self) -> str:
        return "" if self._stack else self._reason

    def pop(self) -> Encounter:
        self._reason = "what came before cannot be taken back"
        return self._stack.pop()

    def note(self, before: Encounter, action: Action, fight: Encounter, after: View | None) -> None:
        """`action` led from the checkpoint `before` to the player's next decision."""
        view = before.view(before.side_to_act)
        if self._opening is None or turn_of(self._opening) != turn_of(view):
            self._opening = view
        lines = fight.replay.lines[len(before.replay.lines) :]
        witnessed = [x.what for x in lines if isinstance(x, Fact) and view.side in x.seen_by]
        if after is None or turn_of(after) != turn_of(view):
            self._reason = _NOTHING
        elif not (isinstance(view.decision, Turn) and isinstance(after.decision, Turn)):
            self._reason = _ROLLED
        else:
            self._reason = _lesson(view, action, witnessed) or _probe(self._opening, view, action)
        self._stack = [] if self._reason else [*self._stack, before]


def turn_of(view: View) -> object:
    return view.side, view.round, view.turns.active


def _lesson(view: View, action: Action, witnessed: Iterable[object]) -> str:
    """Why the facts that the side witnessed rule out an undo, or "" if they do not."""
    # Cells that drop out of sight tell nothing, unless it is because a light has left them.
    in_the_dark = isinstance(action, Move) and view.actor and not view.actor.light.lit
    for fact in witnessed:
        match fact:
            case events.Rolled() | events.Damaged() | events.Healed() | events.Missed():
                return _ROLLED
            case scene.FigureChanged() if fact.figure.serves == view.side:
                continue
            case scene.LightChanged() | scene.LightPacked() if in_the_dark and _only_hides(fact):
                continue
            case _ if not isinstance(fact, _OWN_DOING):
                return _REVEALED
    return ""


def _only_hides(change: AnyLightChange) -> bool:
    return cells_and_levels(change)[1].max() == UNSEEN


def _probe(opening: View, view: View, action: Action) -> str:
    """Why an undo is ruled out even though nothing happened, or "" if it is not."""
    if isinstance(action, Use):
        ability = view.abilities[action.ability]
        sure = not ability.against and all(isinstance(e, _PREDICTABLE) for e in ability.effects)
        return "" if sure or ability.trigger else "it could have found something out"
    if isinstance(action, Move):
        assert view.actor
        if view.provokes(action):
            return "an enemy had the chance to react"
        if view.traps:
            return "there could have been another trap along the way"
        if _is_under_way(opening):
            return "the fight was taken up in the middle of this turn"
        path = [view.actor.at, *view.path(action)]
        if _fears_the_invisible(view) or any(_could_hide(opening, c) for c in _along(view, path)):
            return "someone could have been hiding along the way"
        return ""
    return "" if isinstance(action, Release) else _NOTHING


def _is_under_way(opening: View) -> bool:
    left = opening.actor and opening.actor.actions
    return bool(left and (left.moved or left.acted or left.used))


def _along(view: View, path: Sequence[Cell]) -> set[Cell]:
    terrain, span = view.terrain, range(-_LONGEST_REACH, _LONGEST_REACH + 1)
    return {
        near
        for (x, y), dx, dy in product(path, span, span)
        if (near := (x + dx, y + dy)) in terrain and not terrain[near].opaque
        if adjacent((x, y), near) or terrain.has_line((x, y), near)
    }


def _could_hide(opening: View, cell: Cell) -> bool:
    """Whether someone there would have stayed unseen when the turn began (HID-2, HID-5)."""
    allies, terrain, level = opening.allies, opening.terrain, int(opening.light[cell[1], cell[0]])
    if level == UNSEEN:
        return True
    lurker = replace(allies[0], id=NOBODY, at=Position(*cell), statuses=Statuses())
    in_line = [ally for ally in allies if ally.conscious and terrain.has_line(ally.at, cell)]
    keen = [ally for ally in in_line if "keen" in ally.flags and in_sight_range(ally, lurker)]
    if opening.creature_at(cell) or any(not concealment(ally, lurker, level) for ally in keen):
        return False
    return is_screened(terrain, level, lurker, in_line)


def _fears_the_invisible(view: View) -> bool:
    """Whether the side has reason to suspect an invisible enemy, which could be on any path."""

    def veils(creature: Creature) -> bool:
        done = [effect for ability in creature.profile.abilities for effect in ability.effects]
        given = [view.rules.statuses[e.status] for e in done if isinstance(e, effects.Inflict)]
        return any("invisible" in holder.flags for holder in (creature, *given))

    known = [*view.enemies, *(memory.creature for memory in view.memories)]
    return any(creature is None or veils(creature) for creature in known)
