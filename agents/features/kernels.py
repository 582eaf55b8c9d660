"""The features that depend on where everyone stands."""

import numpy as np
from numpy.typing import NDArray

from ...components.content.vocabulary import BRIGHT, DARKNESS, DIM, NORMAL, UNSEEN
from ...engine.rules import SLOTS, WALL, Levels, kernel, lean_kernel, wide

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]
Steps = NDArray[np.int16]

# The columns of `bodies`, which has a row for each creature. Row 0 is the actor.
X, Y, OURS, UP, HEALTH, DAMAGE, REACH, SPEED, DARKVISION, PARTING, SEEN = range(11)
BODY = 11
# The columns of `strikes`, which has a row for each attack that the actor could make on each foe.
TARGET, RANGE, HARM, DROP, SLOT = range(5)
_SLOT_COUNT = len(SLOTS)
# The layers of `ground`.
OPAQUE, WALK, COVER, HAZARD, WALK_PLAN = range(5)

RADIUS = 20
"""A creature's lines of sight and step counts are known for this many cells around it."""
FAR, IN_LINE = 127, 128
"""A cell of `maps` holds the steps from a creature, plus IN_LINE if there is a line of sight."""
NO_WAY = 30_000


@kernel
def flood(entry: Bytes, steps: Steps) -> None:
    """Breadth-first search: fill `steps` with each cell's steps from the cells that hold 0."""
    height, width = steps.shape
    queue, end = np.empty(steps.size, np.int32), 0
    for y in range(height):
        for x in range(width):
            if not steps[y, x]:
                queue[end], end = y * width + x, end + 1
    start = 0
    while start < end:
        y, x = divmod(queue[start], width)
        start += 1
        for near_y in range(max(0, y - 1), min(height, y + 2)):
            for near_x in range(max(0, x - 1), min(width, x + 2)):
                if steps[near_y, near_x] > steps[y, x] + 1 and 0 < entry[near_y, near_x] < WALL:
                    steps[near_y, near_x] = steps[y, x] + 1
                    queue[end], end = near_y * width + near_x, end + 1


@lean_kernel
def _squash(amount: float, half: float) -> float:
    return amount / (abs(amount) + half)


@lean_kernel
def _from(bodies: Floats, maps: Bytes, body: int, x: int, y: int) -> tuple[int, int, bool]:
    """The distance and the steps from a creature to a cell, and whether the cell is in line."""
    dx, dy = x - int(bodies[body, X]), y - int(bodies[body, Y])
    gap = max(abs(dx), abs(dy))
    if gap > RADIUS:
        return gap, gap, False
    cell = maps[body, dy + RADIUS, dx + RADIUS]
    return gap, wide(cell & FAR), cell >= IN_LINE


@lean_kernel
def _standing(
    bodies: Floats, maps: Bytes, who: int, x: int, y: int, level: int, out: Floats
) -> None:
    """Describe a creature as if it stood in a cell: columns 0 to 15 of CREATURE and CELL."""
    foe_gap = foe_steps = friend_gap = 40
    lines = watchers = beside = crowd = unseen = 0.0
    at_once = by_charge = by_shot = targets = next_turn = 0.0
    for other in range(len(bodies)):
        if other == who or not bodies[other, UP]:
            continue
        gap, steps, line = _from(bodies, maps, other, x, y)
        if bodies[other, OURS] == bodies[who, OURS]:
            friend_gap, crowd = min(friend_gap, gap), crowd + (gap <= 2)
            continue
        foe_gap, foe_steps = min(foe_gap, gap), min(foe_steps, steps)
        shows = level > DIM or gap <= bodies[other, DARKVISION]
        lines, watchers = lines + line, watchers + (line and (shows or level == DIM))
        beside += gap <= 1
        damage = bodies[other, DAMAGE] * (1.0 if shows else 0.8 if level > DARKNESS else 0.3)
        reach, speed = bodies[other, REACH], bodies[other, SPEED]
        if line and gap <= reach:
            at_once += damage
        elif reach < 3:
            by_charge += damage * (steps <= reach + speed)
        elif gap <= reach + speed:
            by_shot += damage * (1.0 if line or steps <= gap + 2 else 0.4)
        if not bodies[other, SEEN]:
            unseen += bodies[other, DAMAGE] * (steps <= reach + speed)
        targets += line and gap <= bodies[who, REACH]
        next_turn += steps <= bodies[who, REACH] + bodies[who, SPEED]
    out[0], out[1] = _squash(foe_gap, 6.0), _squash(foe_steps, 10.0)
    out[2], out[3], out[4] = _squash(beside, 1.0), _squash(lines, 2.0), _squash(watchers, 1.0)
    out[5], out[6] = _squash(at_once, 30.0), _squash(by_charge, 30.0)
    out[7], out[8] = _squash(by_shot, 30.0), _squash(unseen, 30.0)
    out[9] = _squash(at_once + by_charge + by_shot, max(1.0, bodies[who, HEALTH]))
    out[10], out[11] = _squash(targets, 1.0), _squash(next_turn, 1.0)
    out[12], out[13] = _squash(friend_gap, 4.0), _squash(crowd, 1.0)
    out[14], out[15] = level <= DARKNESS, level >= NORMAL


@lean_kernel
def describe_creatures(
    bodies: Floats, maps: Bytes, light: Levels, to_goal: Steps, out: Floats
) -> None:
    for who in range(len(bodies)):
        x, y, row = int(bodies[who, X]), int(bodies[who, Y]), out[who]
        _standing(bodies, maps, who, x, y, wide(light[y, x]), row)
        row[16], row[17] = to_goal[y, x] == 0, _squash(wide(to_goal[y, x]), 6.0)
        row[18], row[19] = _squash(x - bodies[0, X], 6.0), _squash(y - bodies[0, Y], 6.0)


@kernel
def describe_cells(
    cells: NDArray[np.int64],
    bodies: Floats,
    maps: Bytes,
    light: Levels,
    to_goal: Steps,
    ground: Bytes,
    strikes: Floats,
    least_level: int,
    stride: int,
    out: Floats,
) -> None:
    """Fill `out` with a row of CELL for each flat index in `cells`, as if the actor stood there.

    After more than `stride` steps, the actor would have no actions left to attack with.
    """
    height, width = light.shape
    from_x, from_y, best = int(bodies[0, X]), int(bodies[0, Y]), np.empty(_SLOT_COUNT)
    for place in range(len(cells)):
        y, x = divmod(cells[place], width)
        row, level = out[place], max(wide(light[y, x]), least_level)
        _standing(bodies, maps, wide(0), x, y, level, row)
        row[16], row[17] = to_goal[y, x] == 0, _squash(wide(to_goal[y, x]), 6.0)
        row[18] = _squash(to_goal[from_y, from_x] - to_goal[y, x], 4.0)
        gap, steps, _ = _from(bodies, maps, wide(0), x, y)
        row[19], row[20] = _squash(min(steps, 2 * gap), 4.0), light[y, x] == UNSEEN
        walls = cover = parting = drop = 0.0
        for near_y in range(max(0, y - 1), min(height, y + 2)):
            for near_x in range(max(0, x - 1), min(width, x + 2)):
                walls += ground[OPAQUE, near_y, near_x]
                cover += ground[COVER, near_y, near_x]
        row[21], row[22], row[23] = walls / 9, cover / 9, ground[HAZARD, y, x]
        for other in range(1, len(bodies)):
            if bodies[other, PARTING] and not bodies[other, OURS]:
                reach = bodies[other, PARTING]
                was_near = _from(bodies, maps, other, from_x, from_y)[0] <= reach
                parting += was_near and _from(bodies, maps, other, x, y)[0] > reach
        best[:] = 0
        for strike in strikes[: len(strikes) * (steps <= stride)]:
            gap, _, line = _from(bodies, maps, wide(strike[TARGET]), x, y)
            if line and gap <= strike[RANGE]:
                best[int(strike[SLOT])] = max(best[int(strike[SLOT])], strike[HARM])
                drop = max(drop, strike[DROP])
        row[24], row[25], row[26] = _squash(parting, 1.0), _squash(best.sum(), 20.0), drop


@lean_kernel
def draw_window(bodies: Floats, light: Levels, to_goal: Steps, ground: Bytes, out: Floats) -> None:
    """Draw the WINDOW planes, centred on the actor, into `out`: zeros, as `[y, x, plane]`."""
    (height, width), size = light.shape, len(out)
    left, top = int(bodies[0, X]) - size // 2, int(bodies[0, Y]) - size // 2
    for y in range(top, top + size):
        for x in range(left, left + size):
            cell = out[y - top, x - left]
            if 0 <= x < width and 0 <= y < height:
                cell[0], cell[2], cell[3] = (
                    ground[OPAQUE, y, x],
                    ground[COVER, y, x],
                    ground[HAZARD, y, x],
                )
                cell[1] = 1 / ground[WALK, y, x] if 0 < ground[WALK, y, x] < WALL else 0
                cell[4], cell[5] = (light[y, x] + 1) / (BRIGHT + 1), to_goal[y, x] == 0
            else:
                cell[0] = 1
    for body in bodies:
        x, y = int(body[X]) - left, int(body[Y]) - top
        if body[UP] and 0 <= x < size and 0 <= y < size:
            out[y, x, 6] = 1 if body[OURS] else -1 if body[SEEN] else -0.5
