"""Reachable cells and shortest paths, with integer costs.

`entry[y, x]` multiplies the cost of stepping into a cell. It is 0 for a cell that cannot be
entered, and WALL if its corner cannot be cut either. `bodies` lists the occupied cells: as a flat
index if the mover may pass through, and as `~index` if not.
"""

import numpy as np
from numpy.typing import NDArray

from ..jit import kernel, lean_kernel, wide

Costs = NDArray[np.uint8]
Indices = NDArray[np.int64]

WALL = 255
NO_LIMIT = 1 << 40
_FAR = 1 << 62
# Costs are scaled up so that the count of diagonals, in the low bits, can break ties: of equally
# short paths, the one without needless zigzags wins.
_TIE_BITS = 20


@kernel
def _window(
    entry: Costs, bodies: Indices, x: int, y: int, steps: int
) -> tuple[Costs, int, int, int]:
    """The costs within `steps` of a cell, flat and framed by walls; and their left, top, width."""
    height, width = entry.shape
    left, top = max(0, x - steps) - 1, max(0, y - steps) - 1
    right, bottom = min(width, x + steps + 1), min(height, y + steps + 1)
    span = right - left + 1
    cells = np.full((bottom - top + 1) * span, WALL, np.uint8)
    for row in range(top + 1, bottom):
        source, target = entry[row, left + 1 : right], cells[(row - top) * span + 1 :]
        for column in range(len(source)):
            target[column] = source[column]
    for body in bodies:
        if body < 0:
            row, column = divmod(~body, width)
            if top < row < bottom and left < column < right:
                cells[(row - top) * span + column - left] = 0
    return cells, left, top, span


@lean_kernel
def _push(keys: Indices, items: NDArray[np.int32], size: int, key: int, item: int) -> None:
    slot = size
    while slot > 0:
        parent = (slot - 1) >> 1
        if keys[parent] <= key:
            break
        keys[slot], items[slot], slot = keys[parent], items[parent], parent
    keys[slot], items[slot] = key, item


@lean_kernel
def _pop(keys: Indices, items: NDArray[np.int32], size: int) -> int:
    least, last, slot = items[0], size - 1, 0
    while 2 * slot + 1 < last:
        child = 2 * slot + 1
        child += (child + 1 < last) & (keys[child + 1] < keys[child])
        if keys[last] <= keys[child]:
            break
        keys[slot], items[slot], slot = keys[child], items[child], child
    keys[slot], items[slot] = keys[last], items[last]
    return least


@lean_kernel
def _step_cost(
    cells: Costs, span: int, cell: int, dx: int, dy: int, straight: int, diagonal: int
) -> int:
    """The cost of one step, or 0 if the step cannot be taken."""
    factor = cells[np.uint64(cell + dy * span + dx)]
    if factor == WALL:
        return 0
    if not (dx and dy):
        return factor * straight
    cuts_corner = cells[np.uint64(cell + dx)] == WALL or cells[np.uint64(cell + dy * span)] == WALL
    return 0 if cuts_corner else factor * diagonal


@kernel
def _search(
    cells: Costs, span: int, start: int, goal: int, limit: int, straight: int, diagonal: int
) -> tuple[Indices, NDArray[np.int32]]:
    """By A*, the cost and the predecessor of each cell on the way to a goal."""
    costs = np.full(len(cells), _FAR, np.int64)
    previous = np.empty(len(cells), np.int32)
    # A binary heap with room for a cell to be entered once from each neighbour.
    keys = np.empty(8 * len(cells), np.int64)
    queued = np.empty(8 * len(cells), np.int32)
    done = np.zeros(len(cells), np.bool_)
    straight, diagonal = straight << _TIE_BITS, (diagonal << _TIE_BITS) + 1
    shortcut, ceiling = min(diagonal, 2 * straight), (limit + 1) << _TIE_BITS
    goal_y, goal_x = divmod(goal, span)
    costs[start], keys[0], queued[0], size = 0, 0, start, 1
    while size:
        cell = wide(_pop(keys, queued, size))
        size -= 1
        if cell == goal:
            break
        if done[cell]:
            continue
        done[cell] = True
        y, x = divmod(cell, span)
        for dy in range(-1, 2):
            for dx in range(-1, 2):
                near, step = (
                    cell + dy * span + dx,
                    _step_cost(cells, span, cell, dx, dy, straight, diagonal),
                )
                if step and costs[cell] + step < min(costs[near], ceiling):
                    costs[near], previous[near] = costs[cell] + step, cell
                    across, down = abs(x + dx - goal_x), abs(y + dy - goal_y)
                    ahead = abs(across - down) * straight + min(across, down) * shortcut
                    _push(keys, queued, size, costs[near] + ahead, near)
                    size += 1
    return costs, previous


@kernel
def reach(
    entry: Costs, bodies: Indices, x: int, y: int, limit: int, straight: int, diagonal: int
) -> list[int]:
    """The flat indices, in order, of the free cells that cost at most `limit` to get to."""
    width = entry.shape[1]
    cells, left, top, span = _window(entry, bodies, x, y, limit // straight)
    start = (y - top) * span + x - left
    costs = np.full(len(cells), limit + 1, np.int64)
    # Within one move, costs are nearly uniform, so a queue in a ring buffer beats a heap.
    ring, waits = np.empty(len(cells), np.int32), np.zeros(len(cells), np.bool_)
    costs[start], ring[0], head, tail = 0, start, 0, 1
    while head != tail:
        cell, head = wide(ring[head]), head + 1 if head + 1 < len(ring) else 0
        waits[cell] = False
        for dy in range(-1, 2):
            for dx in range(-1, 2):
                near = np.uint64(cell + dy * span + dx)
                if costs[near] <= costs[cell] + straight:
                    continue
                step = _step_cost(cells, span, cell, dx, dy, straight, diagonal)
                if step and costs[cell] + step < costs[near]:
                    costs[near] = costs[cell] + step
                    if not waits[near] and costs[near] + straight <= limit:
                        waits[near], ring[tail] = True, near
                        tail = tail + 1 if tail + 1 < len(ring) else 0
    costs[start], rows = limit + 1, len(cells) // span
    for body in bodies:
        row, column = body // width - top, body % width - left
        if body >= 0 and 0 <= row < rows and 0 <= column < span:
            costs[row * span + column] = limit + 1
    count = 0
    for row in range(rows):
        for column in range(span):
            ring[count] = (row + top) * width + column + left
            count += costs[np.uint64(row * span + column)] <= limit
    return [wide(cell) for cell in ring[:count]]


@kernel
def route(
    entry: Costs,
    bodies: Indices,
    x: int,
    y: int,
    to_x: int,
    to_y: int,
    limit: int,
    straight: int,
    diagonal: int,
) -> list[tuple[int, int, int]]:
    """A cheapest path, as `(x, y, cost of the step)` for each cell entered; [] if there is none.

    A diagonal must cost no less than a straight step.
    """
    steps, path = limit // straight, []
    if max(abs(to_x - x), abs(to_y - y)) > steps:
        return path
    cells, left, top, span = _window(entry, bodies, x, y, steps)
    start, goal = (y - top) * span + x - left, (to_y - top) * span + to_x - left
    costs, previous = _search(cells, span, start, goal, limit, straight, diagonal)
    cell = goal
    while costs[goal] < _FAR and cell != start:
        cost = (costs[cell] - costs[previous[cell]]) >> _TIE_BITS
        path.append((cell % span + left, cell // span + top, cost))
        cell = previous[cell]
    path.reverse()
    return path
