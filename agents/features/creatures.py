"""The creatures that a side knows of, and the cells among them."""

from struct import Struct

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from ...components.content.vocabulary import NORMAL
from ...components.creature import Allegiance, Creature, Position
from ...engine import View
from ...engine.rules import Memo, Rules, darkvision, distance, over_time
from ..tactics.estimates import estimates_for
from . import kernels
from .ground import SPAN, goal_of, layers_of, map_about, steps_to
from .kernels import BODY, Floats
from .scaling import DISTANCE, FEW, HEALTH

_STANDING = (
    *("foe-distance", "foe-steps", "foes-beside", "foes-in-line", "watchers"),
    *("danger-now", "danger-charging", "danger-shooting", "danger-unseen", "peril"),
    *("targets", "targets-next-turn", "friend-distance", "friends-near", "dark", "lit"),
    *("in-goal", "goal-steps"),
)
CELL = (
    *_STANDING,
    *("progress", "steps", "unseen", "walls", "cover", "hazard", "parting-blows"),
    *("best-damage", "best-drop"),
)
_OWN = (
    *("fallen", "health", "health-points", "threat", "reach", "speed", "darkvision", "armor"),
    *("energy", "heals", "has-area", "carries-light", "hidden", "helpless", "guarding"),
    *("hindered", "helped", "ticking", "concentrating", "reacts", "summoned", "carries-prize"),
)
_KNOWN = ("ally", "enemy", "actor", "memory", "waiting", "turns-until")
CREATURE = (*_STANDING, "dx", "dy", *_OWN, *_KNOWN)
WINDOW = ("opaque", "walk", "cover", "hazard", "light", "goal", "creature")

MOST_CREATURES = 12
_MOST_REMEMBERED = 4096
_STRANGER = Allegiance("", "")
_pack_own = Struct(f"{BODY - 2}f{len(_STANDING) + 2}i{len(_OWN)}f").pack
_pack_known = Struct(f"{len(_KNOWN)}f").pack
_pack_place = Struct("2f").pack
_BLANKS = (0,) * (len(_STANDING) + 2)
_described: Memo[int, tuple[bytes, Creature, Rules, str]] = Memo(_MOST_REMEMBERED)
"""Keyed by `id`, since most creatures are the same records from one view to the next."""


class Field:
    """The nearest creatures that a side sees or remembers. The actor comes first.

    In a view with no actor, one of the side's own creatures takes the actor's place.
    """

    def __init__(self, view: View) -> None:
        self.view, side, terrain = view, view.side, view.terrain
        self.light, self._layers = view.light, layers_of(terrain)
        self._to_goal = steps_to(terrain, goal_of(view))
        seen = [creature for creature in view.creatures if creature.on_map]
        everyone = [view.actor, *view.allies, *view.creatures]
        self.centre = centre = next(filter(None, everyone), None)
        if centre is None:  # a side whose members are yet to arrive
            self.creatures, self.rows = [], np.zeros((0, len(CREATURE)), np.float32)
            return
        ages: dict[int, int] = {}
        for memory in view.memories:
            if memory.conscious:
                # A creature that was only heard is assumed to be like the actor.
                guess = memory.creature or replace(centre, id=memory.id, allegiance=_STRANGER)
                seen.append(guess if guess.at == memory.at else _moved(guess, memory.at))
                ages[memory.id] = 1 + view.round - memory.round
        others = [creature for creature in seen if creature is not centre]
        others.sort(key=lambda c: (not c.conscious, c.needs_command, distance(centre.at, c.at)))
        self.creatures: list[Creature] = [centre, *others[: MOST_CREATURES - 1]]
        self.unseen = ages.keys()

        turns, rules, packed = view.turns, view.rules, []
        coming = (*turns.waiting, *turns.order)
        for creature in self.creatures:
            number, ours = creature.id, creature.allegiance.serves == side
            age = ages.get(number, 0)
            packed += (
                _pack_place(*creature.at),
                _own_columns(rules, side, creature),
                _pack_known(
                    ours,
                    not ours,
                    creature is view.actor,
                    age and 1 / age,
                    number in turns.waiting,
                    DISTANCE[coming.index(number)] if number in coming else 0.5,
                ),
            )
        table = np.frombuffer(bytearray().join(packed), np.float32).reshape(len(self.creatures), -1)
        self._bodies, self.rows = table[:, :BODY], table[:, BODY:]
        if ages:
            self._bodies[:, kernels.SEEN] = [c.id not in ages for c in self.creatures]
        maps = b"".join([map_about(terrain, *creature.at) for creature in self.creatures])
        self._maps = np.frombuffer(maps, np.uint8).reshape(-1, SPAN, SPAN)
        self._bodies = self._bodies.copy()
        self.rows = self.rows.copy()
        kernels.describe_creatures(self._bodies, self._maps, self.light, self._to_goal, self.rows)

    def cells(self, flat: ArrayLike, strikes: Floats, stride: int) -> Floats:
        """A row of CELL for each flat cell index, as if the actor stood in that cell."""
        assert self.centre
        cells = np.asarray(flat, np.int64)
        rows = np.empty((len(cells), len(CELL)), np.float32)
        kernels.describe_cells(
            cells,
            self._bodies,
            self._maps,
            self.light,
            self._to_goal,
            self._layers,
            strikes,
            NORMAL if self.centre.light.lit else min(self.view.sky.ambient, NORMAL),
            stride,
            rows,
        )
        return rows

    def draw(self, window: Floats) -> None:
        """Fill a square of zeros, `[y, x, plane]`, with the planes of WINDOW."""
        if self.centre:
            kernels.draw_window(self._bodies, self.light, self._to_goal, self._layers, window)


def _moved(creature: Creature, to: tuple[int, int]) -> Creature:
    return replace(creature, at=Position(*to))


def _own_columns(rules: Rules, side: str, creature: Creature) -> bytes:
    known = _described.get(id(creature))
    if known is None or known[2] is not rules or known[3] != side:
        known = _described.keep(
            id(creature), (_describe(rules, side, creature), creature, rules, side)
        )
    return known[0]


def _describe(rules: Rules, side: str, creature: Creature) -> bytes:
    threat, health = estimates_for(rules).threat(creature), creature.health
    flags, conscious = creature.statuses.flags, health.state == "conscious"
    helpless, hidden = "no-actions" in flags, "hidden" in flags
    speed = 0 if "no-movement" in flags else max(creature.statuses.speeds)
    reacts = bool(creature.prepared) or not isinstance(rules.budget.react(creature), str)
    hindered = helped = ticking = 0
    for status in creature.statuses.active:
        kind = rules.statuses[status.kind]
        helped += kind.group == "supportive"
        hindered += kind.group not in ("supportive", "other")
        if kind.over_time:
            sign = -1 if kind.over_time.kind == "healing" else 1
            ticking += sign * over_time(kind, status) * max(1, status.turns)
    eyes = darkvision(creature)
    return _pack_own(
        creature.allegiance.serves == side,
        conscious,
        health.current,
        threat.damage * (0.2 if helpless else 0.5 if creature.needs_command else 1),
        threat.reach,
        speed,
        eyes,
        reacts and conscious and not helpless and rules.repertoire(creature.profile).melee_reach,
        True,
        *_BLANKS,
        not conscious,
        health.current / health.maximum,
        HEALTH[health.current],
        HEALTH[threat.damage],
        DISTANCE[threat.reach],
        DISTANCE[speed],
        DISTANCE[eyes],
        FEW[creature.armor.physical + creature.armor.magical],
        DISTANCE[creature.energy.current],
        threat.heals,
        threat.has_area,
        creature.light.lit,
        hidden,
        helpless,
        "guarding" in flags,
        FEW[hindered],
        FEW[helped],
        ticking / (abs(ticking) + 10),
        creature.concentration is not None,
        reacts,
        creature.summoned,
        creature.carrying is not None,
    )
