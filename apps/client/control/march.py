"""One order that moves the whole party, turn by turn, until something needs the player."""

from collections.abc import Sequence
from math import dist

from msgspec.structs import replace

from ....components import events
from ....components.content.effects import Command, Effect, Operate
from ....components.creature import Position
from ....components.record import Cell
from ....engine import Action, Creature, EndTurn, Move, Turn, Use, View
from ....engine.rules import STRAIGHT, Paths, footing
from .orders import Orders

_FURTHEST = 12
"""The most steps from the goal that a place in the formation can be."""
_NEWS = events.TrapChanged, events.Stopped, events.Said, events.SkyChanged


def formation(view: View, goal: Cell) -> dict[int, Cell] | str:
    """A cell for each ally, placed around the goal as the allies now stand around the actor."""
    assert view.actor
    actor, terrain, party = view.actor, view.terrain, view.allies
    if not view.plan(goal, footing(actor)):
        return "" if goal == actor.at or terrain[goal].opaque else "there is no known way there"
    shunned = {at for at, _ in view.traps} | {c.at for c in view.creatures if not c.conscious}
    there, cells = replace(actor, at=Position(*goal)), list[Cell]()
    for steps in range(2, _FURTHEST + 1):
        paths = Paths(view.rules, terrain, there, (), (steps * STRAIGHT, 0, 0))
        found = (divmod(cell, terrain.width)[::-1] for *_, run in paths.reach() for cell in run)
        cells = [c for c in {goal, *found} if c not in shunned and not terrain[c].hazard]
        if len(cells) >= len(party):
            break
    posts: dict[int, Cell] = {}
    for ally in sorted(party, key=lambda ally: dist(ally.at, actor.at))[: len(cells)]:
        wanted = goal[0] + ally.at.x - actor.at.x, goal[1] + ally.at.y - actor.at.y
        posts[ally.id] = min(set(cells) - {*posts.values()}, key=lambda c: (dist(c, wanted), c))
    return posts


class March:
    """Makes its side's decisions while the party moves, seeing no more than the player would."""

    def __init__(self, view: View, posts: dict[int, Cell]) -> None:
        self._posts, self._last = posts, view
        self._walked: dict[tuple[int, int], int] = {}
        """How many cells each creature has walked, by round and creature."""
        self._idle: set[int] = set()
        """The creatures whose turns have ended since anyone last moved."""

    def next(self, orders: Orders) -> Action | str:
        """What to do, or else why the march is over."""
        view, actor = orders.view, orders.actor
        reason, self._last = self._alarm(view), view
        if reason:
            return reason
        if not self._behind(view):
            return "The party has arrived."
        if move := self._advance(orders):
            self._idle.clear()
            return move
        if actor.id in self._idle:
            return "The party can get no nearer."
        if use := self._open_door(orders) or self._call_follower(orders):
            return use
        self._idle.add(actor.id)
        return EndTurn()

    def _alarm(self, view: View) -> str:
        before, own = self._last, {ally.id for ally in self._last.allies}
        health = {ally.id: ally.health.current for ally in view.allies}
        since = () if view is before else view.events
        struck = any(isinstance(e, events.Damaged) and e.creature in own for e in since)
        if view.enemies:
            return "The party halts: an enemy is in sight."
        if struck or any(health.get(a.id, -1) < a.health.current for a in before.allies):
            return "The party halts: someone is hurt."
        if any(memory.conscious and memory not in before.memories for memory in view.memories):
            return "The party halts: an enemy was seen or heard."
        if any(isinstance(e, _NEWS) for e in since) or not isinstance(view.decision, Turn):
            return "The party halts: something has happened."
        return ""

    def _behind(self, view: View) -> list[Creature]:
        return [ally for ally in view.allies if self._posts.get(ally.id, ally.at) != ally.at]

    def _way(self, orders: Orders) -> list[Cell]:
        actor = orders.actor
        return orders.view.plan(self._posts.get(actor.id, actor.at), footing(actor))

    def _advance(self, orders: Orders) -> Move | None:
        """The actor's next move: at the slowest ally's pace, and never a run, so it can act."""
        view, mode, turn = orders.view, footing(orders.actor), (orders.view.round, orders.actor.id)
        speeds = (max(ally.statuses.speeds) for ally in view.allies)
        pace, walked = min(filter(None, speeds), default=0), self._walked.get(turn, 0)
        ends = orders.moves[mode] - orders.running()
        for follower in self._behind(view):
            if follower.needs_command and follower.master and follower.master.id == orders.actor.id:
                # Stay in line with the follower, which cannot be commanded from round a corner.
                ends = {cell for cell in ends if view.terrain.has_line(cell, follower.at)}
        for steps, cell in reversed([*enumerate(self._way(orders)[: max(0, pace - walked)], 1)]):
            move = Move(cell, mode)
            if cell in ends and not view.terrain[cell].hazard and not view.springs(move):
                self._walked[turn] = walked + steps
                return move
        return None

    def _open_door(self, orders: Orders) -> Use | None:
        doors = [cell for cell in self._way(orders)[:1] if orders.view.terrain.is_closed_door(cell)]
        return _use(orders, Operate(), doors)

    def _call_follower(self, orders: Orders) -> Use | None:
        """A companion moves only when it is told to."""
        return _use(orders, Command(), [ally.at for ally in self._behind(orders.view)])


def _use(orders: Orders, effect: Effect, cells: Sequence[Cell]) -> Use | None:
    names = [a.name for a in orders.abilities.values() if a.effects == (effect,) and not a.limited]
    return next(
        (Use(name, (x, y)) for name in names for x, y in cells if (x, y) in orders.aims[name]), None
    )
