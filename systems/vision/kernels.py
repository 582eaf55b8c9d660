"""Sight and light in exact integer geometry (LIT-2 to LIT-10).

`things` has a row for each entity, with the columns below. `clear[y, x]` is False where a cell
stops sight. `glow` is empty except in sampled worlds.
"""

import numpy as np
from numpy.typing import NDArray

from ...components.content.vocabulary import DARKNESS, DEEPER_DARKNESS, DIM, UNSEEN
from ..jit import kernel, wide

Mask = NDArray[np.bool_]
Levels = NDArray[np.int8]
Table = NDArray[np.int32]

X, Y, SIDE, SIGHT, DARKVISION, TRAITS, REACH, RADIUS, LEVEL, TIER, AIM_X, AIM_Y = range(12)
COLUMNS = 12
HIDDEN, INVISIBLE, KEEN, AWAKE, ONLY_IN_DIM = 1, 2, 4, 8, 16
NONE = -1
"""In X: off the map. In SIDE: serves nobody. In SIGHT: sees nothing. In REACH: sheds nothing."""
UNLIMITED = 30_000
AMBIENT_TIER = 1


@kernel
def _within(dx: int, dy: int, radius: int) -> bool:
    return radius >= 0 and dx * dx + dy * dy <= radius * radius + radius


@kernel
def cast(clear: Mask, x: int, y: int, radius: int, seen: Mask) -> None:
    """Mark in `seen` what symmetric shadowcasting reaches from a cell, walls included.

    Each quadrant is scanned row by row. A sector lies between two slopes, kept as fractions.
    """
    height, width = clear.shape
    cells, marks = clear.reshape(-1), seen.reshape(-1)
    origin = y * width + x
    marks[origin] = True
    limit = radius * radius + radius
    # A wall between two waiting sectors takes 1/depth of a quadrant's 2, which bounds their number.
    sectors = np.empty((2 * min(radius, max(height, width)) + 4, 5), np.int64)
    for quadrant in range(4):
        if quadrant < 2:
            ahead, across, least, most = (width if quadrant else -width), 1, -x, width - 1 - x
            deepest = min(radius, height - 1 - y if quadrant else y)
        else:
            ahead, across, least, most = (1 if quadrant == 3 else -1), width, -y, height - 1 - y
            deepest = min(radius, width - 1 - x if quadrant == 3 else x)
        depth, low, low_over, high, high_over = 1, -1, 1, 1, 1
        waiting = 0
        while True:
            goes_on = False
            if depth <= deepest:
                first = max(least, (2 * depth * low + low_over) // (2 * low_over))
                last = min(most, -((high_over - 2 * depth * high) // (2 * high_over)))
                if 2 * depth * depth > limit:
                    half = int(np.sqrt(limit - depth * depth))
                    first, last = max(first, -half), min(last, half)
                row = origin + depth * ahead
                column = first
                while column <= last:
                    start = column
                    while column <= last and cells[np.uint64(row + column * across)]:
                        # Floor shows only if its centre is in the sector: that is the symmetry.
                        if (column > first or column * low_over >= depth * low) and (
                            column < last or column * high_over <= depth * high
                        ):
                            marks[np.uint64(row + column * across)] = True
                        column += 1
                    if column > start:
                        if start > first:
                            low, low_over = 2 * start - 1, 2 * depth
                        if column > last:
                            goes_on = True
                        else:
                            sectors[waiting, 0] = depth + 1
                            sectors[waiting, 1], sectors[waiting, 2] = low, low_over
                            sectors[waiting, 3], sectors[waiting, 4] = 2 * column - 1, 2 * depth
                            waiting += 1
                    while column <= last and not cells[np.uint64(row + column * across)]:
                        marks[np.uint64(row + column * across)] = True
                        column += 1
            if goes_on:
                depth += 1
            elif waiting:
                waiting -= 1
                depth, low, low_over = sectors[waiting, 0], sectors[waiting, 1], sectors[waiting, 2]
                high, high_over = sectors[waiting, 3], sectors[waiting, 4]
            else:
                break


@kernel
def has_line(clear: Mask, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Whether `cast` from one open cell reaches another, without casting.

    It does if the line between their centres is clear when nudged to the left, or to the right.
    """
    width = clear.shape[1]
    along, aside = abs(to_x - x), abs(to_y - y)
    ahead, across = (1 if to_x > x else -1), (width if to_y > y else -width)
    if aside > along:
        along, aside, ahead, across = aside, along, across, ahead
    cell, error = y * width + x, along
    left = right = True
    for _ in range(along - 1):
        cell += ahead
        error += 2 * aside
        if error >= 2 * along:
            error -= 2 * along
            cell += across
        right &= clear.flat[cell]
        left &= clear.flat[cell - across if error == 0 else cell]
        if not (left or right):
            return False
    return True


@kernel
def cells_in_range(clear: Mask, x: int, y: int, limit: int, diagonal: int) -> Table:
    """The flat indices of the open cells in line and in range. `diagonal` is in half cells."""
    height, width = clear.shape
    found = np.empty(min((2 * limit + 1) ** 2, height * width), np.int32)
    seen = np.zeros((height, width), np.bool_)
    cast(clear, x, y, 2 * limit, seen)
    count = 0
    for to_y in range(max(0, y - limit), min(height, y + limit + 1)):
        for to_x in range(max(0, x - limit), min(width, x + limit + 1)):
            if seen[to_y, to_x] and clear[to_y, to_x]:
                far, near = max(abs(to_x - x), abs(to_y - y)), min(abs(to_x - x), abs(to_y - y))
                if 2 * (far - near) + diagonal * near <= 2 * limit + 1:
                    found[count] = to_y * width + to_x
                    count += 1
    return found[:count]


@kernel
def _covers(things: Table, source: int, x: int, y: int) -> bool:
    """Whether a cell is within a source's radius and, if that is focused, its 30° cone."""
    dx, dy = x - things[source, X], y - things[source, Y]
    if not _within(dx, dy, things[source, REACH]):
        return False
    aim_x, aim_y = things[source, AIM_X], things[source, AIM_Y]
    dot, cross = dx * aim_x + dy * aim_y, abs(dx * aim_y - dy * aim_x)
    # tan 15° is 2 - √3. Without an aim both products are 0, and the test holds.
    return dot >= 0 and 2 * dot >= cross and 3 * dot * dot <= (2 * dot - cross) ** 2


@kernel
def _pass_of(things: Table, source: int) -> int:
    """Darkness applies first, then lights, then the candles that need dim light."""
    if things[source, LEVEL] < DIM:
        return 0
    return 2 if things[source, TRAITS] & ONLY_IN_DIM else 1


@kernel
def _shed(things: Table, source: int, x: int, y: int, level: int, depth: int) -> tuple[int, int]:
    """A covered cell's level, and the tier of the deeper darkness there, once a source applies."""
    shed, tier = things[source, LEVEL], things[source, TIER]
    if shed < DIM:
        return min(level, shed), max(depth, tier, 1) if shed == DEEPER_DARKNESS else depth
    if tier < depth or (things[source, TRAITS] & ONLY_IN_DIM and level != DIM):
        return level, depth
    near = _within(x - things[source, X], y - things[source, Y], things[source, RADIUS])
    return max(level, shed if near else DIM), depth


@kernel
def level_at(
    clear: Mask, things: Table, ambient: int, glow: Levels, x: int, y: int, passes: int
) -> int:
    """The level of one open cell: after darkness alone with 1 pass, after every source with 3."""
    level, depth = ambient, AMBIENT_TIER if ambient == DEEPER_DARKNESS else 0
    for current in range(passes):
        for source in range(len(things)):
            if (
                things[source, REACH] != NONE
                and _pass_of(things, source) == current
                and _covers(things, source, x, y)
                and has_line(clear, things[source, X], things[source, Y], x, y)
            ):
                level, depth = _shed(things, source, x, y, level, depth)
    return min(max(level, glow[0, y, x]), glow[1, y, x]) if glow.size else level


@kernel
def light_window(
    clear: Mask,
    things: Table,
    ambient: int,
    glow: Levels,
    levels: Levels,
    window: tuple[int, int, int, int],
) -> None:
    """Work out `levels` afresh within `(left, top, right, bottom)`, the last two excluded."""
    height, width = clear.shape
    left, top = max(0, window[0]), max(0, window[1])
    right, bottom = min(width, window[2]), min(height, window[3])
    depths = np.empty((bottom - top, right - left), np.int32)
    for y in range(top, bottom):
        for x in range(left, right):
            levels[y, x] = ambient
            depths[y - top, x - left] = AMBIENT_TIER if ambient == DEEPER_DARKNESS else 0
    lit = np.empty((height, width), np.bool_)
    for current in range(3):
        for source in range(len(things)):
            at_x, at_y, reach = things[source, X], things[source, Y], things[source, REACH]
            if reach == NONE or _pass_of(things, source) != current:
                continue
            from_x, to_x = max(left, at_x - reach), min(right, at_x + reach + 1)
            from_y, to_y = max(top, at_y - reach), min(bottom, at_y + reach + 1)
            if from_x >= to_x or from_y >= to_y:
                continue
            for y in range(from_y, to_y):
                for x in range(from_x, to_x):
                    lit[y, x] = False
            cast(clear, wide(at_x), wide(at_y), wide(reach), lit)
            for y in range(from_y, to_y):
                for x in range(from_x, to_x):
                    if lit[y, x] and _covers(things, source, x, y):
                        levels[y, x], depths[y - top, x - left] = _shed(
                            things, source, x, y, levels[y, x], depths[y - top, x - left]
                        )
    if glow.size:
        for y in range(top, bottom):
            for x in range(left, right):
                levels[y, x] = min(max(levels[y, x], glow[0, y, x]), glow[1, y, x])


@kernel
def relight(
    clear: Mask, before: Table, things: Table, ambient: int, glow: Levels, levels: Levels
) -> Levels:
    """The light after `before` became `things`, worked out only around the sources that changed."""
    levels = levels.copy()
    for source in range(len(things)):
        reach = max(before[source, REACH], things[source, REACH])
        changed = False
        for column in range(COLUMNS if reach != NONE else 0):
            changed |= before[source, column] != things[source, column]
        if changed:
            was = before if before[source, REACH] != NONE else things
            now = things if things[source, REACH] != NONE else before
            window = (
                min(was[source, X], now[source, X]) - reach,
                min(was[source, Y], now[source, Y]) - reach,
                max(was[source, X], now[source, X]) + reach + 1,
                max(was[source, Y], now[source, Y]) + reach + 1,
            )
            light_window(clear, things, ambient, glow, levels, window)
    return levels


@kernel
def _dark_reach(things: Table, eye: int) -> int:
    """How far an eye notices things without light: adjacent cells, or its darkvision."""
    return min(things[eye, SIGHT], max(1, things[eye, DARKVISION]))


@kernel
def sides_seeing(
    clear: Mask, things: Table, ambient: int, glow: Levels, x: int, y: int, traits: int, sides: int
) -> int:
    """Add to the bits of `sides` those that notice something with these traits in an open cell."""
    level = UNSEEN
    for eye in range(len(things)):
        if things[eye, SIGHT] == NONE or sides >> things[eye, SIDE] & 1:
            continue
        if traits & HIDDEN and not things[eye, TRAITS] & KEEN:
            continue
        dx, dy = x - things[eye, X], y - things[eye, Y]
        if not _within(dx, dy, 1 if traits & INVISIBLE else things[eye, SIGHT]):
            continue
        needs_light = not _within(dx, dy, _dark_reach(things, eye))
        if not has_line(clear, things[eye, X], things[eye, Y], x, y):
            continue
        if needs_light and level == UNSEEN:
            level = level_at(clear, things, ambient, glow, x, y, wide(3))
        if not needs_light or level > DARKNESS:
            sides |= 1 << things[eye, SIDE]
    return sides


@kernel
def notice(clear: Mask, things: Table, ambient: int, glow: Levels, watchers: Table) -> bool:
    """Set `watchers` to the bits of the sides that see each thing, and tell whether any changed."""
    changed = False
    for thing in range(len(things)):
        sides = 0
        x, y = wide(things[thing, X]), wide(things[thing, Y])
        if x != NONE:
            own = 0 if things[thing, SIDE] == NONE else 1 << things[thing, SIDE]
            traits = wide(things[thing, TRAITS])
            sides = sides_seeing(clear, things, ambient, glow, x, y, traits, own)
        changed |= watchers[thing] != sides
        watchers[thing] = sides
    return changed


@kernel
def sees_tile(
    clear: Mask, things: Table, ambient: int, glow: Levels, x: int, y: int, side: int
) -> bool:
    """A side makes out a tile when it sees an open cell at or beside it, or can touch it."""
    height, width = clear.shape
    for eye in range(len(things)):
        mine = things[eye, SIDE] == side and things[eye, TRAITS] & AWAKE
        if mine and _within(x - things[eye, X], y - things[eye, Y], 1):
            return True
    others = ~(1 << side)
    for near_y in range(max(0, y - 1), min(height, y + 2)):
        for near_x in range(max(0, x - 1), min(width, x + 2)):
            if clear[near_y, near_x] and others != sides_seeing(
                clear, things, ambient, glow, near_x, near_y, wide(0), others
            ):
                return True
    return False


@kernel
def _tally(clear: Mask, things: Table, eye: int, change: int, eyes: NDArray[np.int16]) -> None:
    height, width = clear.shape
    at_x, at_y = wide(things[eye, X]), wide(things[eye, Y])
    seen = np.zeros((height, width), np.bool_)
    cast(clear, at_x, at_y, wide(things[eye, SIGHT]), seen)
    in_line, marks = eyes[0].reshape(-1), seen.reshape(-1)
    for cell in range(height * width):
        in_line[cell] += change * marks[cell]
    reach = _dark_reach(things, eye)
    for y in range(max(0, at_y - reach), min(height, at_y + reach + 1)):
        for x in range(max(0, at_x - reach), min(width, at_x + reach + 1)):
            if seen[y, x] and _within(x - at_x, y - at_y, reach):
                eyes[1, y, x] += change


@kernel
def look(
    clear: Mask, before: Table, things: Table, side: int, eyes: NDArray[np.int16], levels: Levels
) -> Levels:
    """The light that a side sees, with UNSEEN elsewhere.

    `eyes` counts, for each cell, who has a line to it and who sees it without light. It is brought
    up to date by casting only for the eyes that differ between `before` and `things`.
    """
    for eye in range(len(things)):
        changed = False
        for column in (X, Y, SIDE, SIGHT, DARKVISION):
            changed |= before[eye, column] != things[eye, column]
        if changed:
            for table, change in ((before, -1), (things, 1)):
                if table[eye, SIDE] == side and table[eye, SIGHT] != NONE:
                    _tally(clear, table, eye, change, eyes)

    height, width = clear.shape
    floor = np.full((height + 2, width + 2), UNSEEN, np.int8)
    for y in range(height):
        for x in range(width):
            lit = (eyes[0, y, x] > 0) & (levels[y, x] > DARKNESS)
            shown = clear[y, x] & (lit | (eyes[1, y, x] > 0))
            floor[y + 1, x + 1] = levels[y, x] if shown else np.int8(UNSEEN)
    # A wall takes the level of the floor seen beside it. Its own would betray a torch behind it.
    sight = np.empty((height, width), np.int8)
    beside = np.empty(width + 2, np.int8)
    for y in range(height):
        for x in range(width + 2):
            beside[x] = max(floor[y, x], floor[y + 1, x], floor[y + 2, x])
        for x in range(width):
            wall = max(beside[x], beside[x + 1], beside[x + 2])
            sight[y, x] = floor[y + 1, x + 1] if clear[y, x] else wall
    return sight
