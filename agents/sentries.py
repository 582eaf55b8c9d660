"""What sentries do until the alarm: they patrol, and investigate noises and lamps gone dark."""

from collections import Counter

from ..components.content.effects import HandleLight
from ..components.knowledge import Role
from ..components.record import Cell
from ..engine import Action, Creature, EndTurn, Reason, View
from ..engine.rules import distance
from .errands import use_with
from .scouting import follow, way_to


class Watch:
    """Plays all of one side's sentries until the alarm, from that side's views alone."""

    def __init__(self) -> None:
        self.is_alarmed = False
        self._lit: set[Cell] = set()
        self._noises: set[tuple[Cell, int]] = set()
        self._amiss: list[Cell] = []
        """The cells that a sentry has yet to investigate, the newest last."""
        self._legs = Counter[int]()
        self._reasons: list[Reason] = []

    def observe(self, view: View) -> None:
        own = [creature for creature in view.creatures if creature.serves == view.side]
        self.is_alarmed = (
            self.is_alarmed
            or len(own) < len(view.creatures)
            or any(memory.creature for memory in view.memories)
            or any(creature.health.current < creature.health.starting for creature in own)
        )
        if self.is_alarmed:
            return
        lit = {lamp.at for lamp in view.lamps if lamp.light.lit and not _is_dark(view, lamp.at)}
        noises = {(memory.at, memory.round) for memory in view.memories}
        news = sorted(self._lit - lit) + sorted(at for at, _ in noises - self._noises)
        self._lit, self._noises = lit, noises
        self._amiss = [at for at in self._amiss if at not in news] + news

    def choose(self, view: View, actor: Creature, role: Role) -> Action:
        self._reasons = [self._step(view, actor, role)]
        return self._reasons[0].action

    def explain(self) -> list[Reason]:
        return self._reasons

    def _step(self, view: View, actor: Creature, role: Role) -> Reason:
        if kindle := use_with(view, HandleLight("kindle")):
            return Reason(kindle, 1, "keeps its light burning")
        for at in reversed(self._amiss.copy()):
            if distance(actor.at, at) > 1 and (way := way_to(view, at)):
                return _along(view, way[:-1], "goes to look")
            self._amiss.remove(at)
            if at not in self._lit and (tend := use_with(view, HandleLight("toggle"), at)):
                return Reason(tend, 1, "lights the lamp again")
        stops = role.patrol or _beat(view, role)
        for _ in stops if not actor.actions.moved else ():
            stop = stops[self._legs[actor.id] % len(stops)]
            way = way_to(view, stop) if stop != actor.at else []
            if way and (len(way) > 1 or not view.creature_at(stop)):
                return _along(view, way, "walks its round")
            self._legs[actor.id] += 1
        return Reason(EndTurn(), 0, "keeps watch")


def _is_dark(view: View, at: Cell) -> bool:
    """Whether a cell is known to be dark: an ally has a line to it, yet it cannot be seen."""
    unseen = view.light[at[1], at[0]] < 0
    return unseen and any(view.terrain.has_line(ally.at, at) for ally in view.allies)


def _along(view: View, way: list[Cell], why: str) -> Reason:
    onward = follow(view, way)
    return Reason(onward, 1, why) if onward else Reason(EndTurn(), 0, why)


def _beat(view: View, role: Role) -> list[Cell]:
    """A default patrol: the farthest safe cell in line of the post, in each diagonal direction.

    The first direction depends on the sentry's id, so that sentries set off different ways.
    """
    terrain, post = view.terrain, role.post
    near = [
        at
        for at in terrain.around(post, role.temperament.beat or 0)
        if terrain[at].walk and not (terrain[at].opaque or terrain[at].hazard)
        if terrain.has_line(post, at)
    ]
    ways = [(1, 1), (-1, 1), (-1, -1), (1, -1)]
    ways = ways[role.id % 4 :] + ways[: role.id % 4]
    return [max(near, key=lambda at: dx * at[0] + dy * at[1], default=post) for dx, dy in ways]
