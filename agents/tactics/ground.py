"""Where to stand: the actor's offence and safety in each cell that it can reach."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ...components.content.vocabulary import NORMAL, Mode
from ...components.creature import Creature
from ...components.record import Cell
from ...engine import Move
from ...engine.rules import UNLIMITED, Paths, allowances, cast, darkvision, is_touch
from . import kernels
from .candidates import Candidate
from .estimates import SLOT_NUMBERS
from .places import aura_worths, plugin_worths, trap_worths
from .worth import Appraiser

_MOST_CANDIDATES = 14
_SUNBURN = 5.0
_NO_CANDIDATES = np.empty((0, 4))


class Ground(Struct):
    """The scores of the cells that the actor can reach. `cells[0]` is where it stands."""

    cells: NDArray[np.int64]
    width: int
    runs: list[tuple[Mode, int]]
    """Each movement mode, with the index in `cells` at which the cells reached by it end."""
    offence: NDArray[np.float64]
    safety: NDArray[np.float64]
    urge: float = 0.0
    """The most that plug-ins say the actor would gain by moving."""

    def move_to(self, place: int) -> Move:
        y, x = divmod(int(self.cells[place]), self.width)
        return Move((x, y), next(mode for mode, end in self.runs if place < end))

    def gaps_to(self, cell: Cell) -> NDArray[np.float64]:
        return kernels.gaps_to(self.cells, self.width, cell[0], cell[1])


def survey(judge: Appraiser, candidates: list[Candidate], caution: float) -> Ground | None:
    """Score every cell that the actor can reach, or return None if it cannot move."""
    view, actor, weights = judge.view, judge.actor, judge.weights
    terrain = view.terrain
    flat, runs = [actor.at.y * terrain.width + actor.at.x], []
    for mode, cells in view.legal_actions.moves():
        flat += cells
        runs.append((mode, len(flat)))
    if len(flat) == 1:
        return None

    rows = [_danger_row(judge, foe) for foe in judge.foes]
    numbers: dict[Cell | None, int] = {foe.at: n for n, foe in enumerate(judge.foes)}
    aimed = []
    for candidate in candidates[:_MOST_CANDIDATES]:
        if candidate.cost.slot != "all" and candidate.range and candidate.at:
            if (number := numbers.setdefault(candidate.at, len(rows))) == len(rows):
                rows.append((*candidate.at, 0, 0, 0, 0, 0, 0))
            aimed.append(
                (
                    number,
                    candidate.range,
                    candidate.worth * candidate.times,
                    SLOT_NUMBERS[candidate.cost.slot],
                )
            )
    lines = np.zeros((len(rows), terrain.height, terrain.width), np.bool_)
    for number, row in enumerate(rows):
        cast(terrain.clear, int(row[0]), int(row[1]), UNLIMITED, lines[number])
    for at, reach in {
        (s.at, s.range) for s in candidates[:_MOST_CANDIDATES] if is_touch(s.ability)
    }:
        if at and at in numbers:
            for x, y in terrain.slits_around(at, reach):
                lines[numbers[at], y, x] = False
    rows += [(*ally.at, 0, 0, 0, 0, 0, 1) for ally in judge.allies if ally is not actor]

    cells = np.array(flat, np.int64)
    stake = judge.stake(actor) * (1.5 if actor.concentration else 1)
    crowding = weights.crowding * any(judge.estimates.threat(f).has_area for f in judge.foes)
    offence, safety = kernels.score_cells(
        cells,
        view.light,
        terrain.layer("cover"),
        lines,
        np.array(rows, np.float64),
        np.array(aimed, np.float64) if aimed else _NO_CANDIDATES,
        NORMAL if actor.light.lit else min(view.sky.ambient, NORMAL),
        (
            weights.danger * stake * caution,
            weights.distant_danger,
            stake,
            weights.cohesion,
            crowding,
        ),
    )
    if terrain.has_hazard and not actor.profile.speed.fly:
        for place in terrain.layer("hazard").take(cells).nonzero()[0].tolist():
            y, x = divmod(flat[place], terrain.width)
            safety[place] -= weights.friendly_fire * judge.ground_harm((x, y), actor)
    if view.sky.sun and "sun-vulnerable" in actor.flags:
        safety += _SUNBURN * stake * terrain.layer("sheltered").take(cells)
    if aimed and view.rules.budget.moves(actor) > 1:
        offence = offence * _without_running(judge, cells)
    ground = Ground(cells, terrain.width, runs, offence, safety + aura_worths(judge, cells))
    if view.traps:
        losses = trap_worths(judge, list(map(ground.move_to, range(1, len(cells)))))
        ground.safety += losses
        ground.offence = ground.offence * (losses == 0)  # a trap ends the move
    if view.rules.ruleset.plugins:
        ground.safety += (worths := plugin_worths(judge, cells))
        ground.urge = worths.max()
    return ground


def _danger_row(judge: Appraiser, foe: Creature) -> tuple[float, ...]:
    threat, flags = judge.estimates.threat(foe), foe.statuses.flags
    damage = threat.damage * (0.2 if "no-actions" in flags else 1)
    speed = 0 if "no-movement" in flags else max(foe.statuses.speeds)
    rules = judge.view.rules
    reacts = foe.prepared or not isinstance(rules.budget.react(foe), str)
    parting = 0.45 * damage if reacts and threat.reach < 3 else 0
    x, y, near = foe.at.x, foe.at.y, threat.reach + speed // 2
    for ally in judge.allies:
        if ally is not judge.actor and abs(ally.at.x - x) <= near and abs(ally.at.y - y) <= near:
            damage *= judge.weights.shared_danger
            break
    return x, y, damage, threat.reach, speed, darkvision(foe), parting, 0


def _without_running(judge: Appraiser, cells: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Under rules that allow two moves a turn, which cells the actor can reach and still act."""
    view, actor = judge.view, judge.actor
    walk, fly, swim = allowances(view.rules, actor)
    once = [2 * speed for speed in actor.statuses.speeds]
    left = (walk - once[0], fly - once[1], swim - once[2])
    others = [other for other in view.creatures if other is not actor]
    near = np.zeros(view.terrain.clear.size, np.bool_)
    near[cells[0]] = True
    for _, _, reach in Paths(view.rules, view.terrain, actor, others, left).reach():
        near.put(reach, True)
    return near.take(cells)
