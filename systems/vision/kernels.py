"""Sight and light in exact integer geometry (LIT-2 to LIT-10).

`things` is the sight table: a row for each entity, with the columns below. An eye is a creature
that looks, and a source is a light or a darkness. `clear[y, x]` is False where a cell stops sight.
`glow` is empty except in sampled worlds.

The kernels for lines, light and sight all call each other, so they share this file (see `jit.py`).
"""

import numpy as np
from numpy.typing import NDArray

from ...components.content.vocabulary import DARKNESS, DEEPER_DARKNESS, DIM, UNSEEN
from ..jit import kernel, lean_kernel, wide

Mask = NDArray[np.bool_]
Levels = NDArray[np.int8]
Table = NDArray[np.int32]
Eyes = NDArray[np.int16]
Space = tuple[Mask, Table, int, Levels, Mask]
"""`clear`, `things`, the ambient level, `glow`, and a scratch grid for `cast` to write to."""

X, Y, SIDE, SIGHT, DARKVISION, TRAITS, REACH, RADIUS, LEVEL, TIER, AIM_X, AIM_Y = range(12)
COLUMNS = 12
HIDDEN, INVISIBLE, KEEN, AWAKE, ONLY_IN_DIM = 1, 2, 4, 8, 16
NONE = -1
"""X is NONE off the map, SIDE for a prop, SIGHT for the sightless, and REACH with no light."""
UNLIMITED = 30_000
AMBIENT_TIER = 1
NEW_WATCHERS, NEW_TILES = 1, 2
DARKNESS_PASSES, ALL_PASSES = 1, 3
"""Numbers of passes. Light sources are applied pass by pass: see `_pass_of`."""
_WIDE = 48
"""In a row of more cells than this, it pays to test first whether all of them are floor."""
_MANY = 3
"""Once this many rows differ, it is quicker to look at everything again."""
_CROWD = 256
"""With more entities than this, it pays to find first how far lines of sight from a cell reach."""


# Lines and ranges.


@lean_kernel
def _within(dx: int, dy: int, radius: int) -> bool:
    return radius >= 0 and dx * dx + dy * dy <= radius * radius + radius


@lean_kernel
def _nearest_column(depth: int, slope: int, over: int) -> int:
    """The column where a slope crosses a row, halves rounded up.

    An offset keeps the division unsigned, which is much quicker.
    """
    return wide(np.uint64(2 * depth * (slope + over) + over) // np.uint64(2 * over)) - depth


@lean_kernel
def _all(cells: Mask, first: int, last: int) -> bool:
    """Whether `cells[first]` to `cells[last]` are all true. With no early exit, it vectorizes."""
    every = True
    for cell in range(first, last + 1):
        every &= cells[np.uint64(cell)]
    return every


@kernel
def cast(clear: Mask, x: int, y: int, radius: int, seen: Mask) -> int:
    """Mark in `seen` what symmetric shadowcasting reaches from a cell, walls included.

    Returns the greatest distance reached along either axis.
    Each quadrant is scanned row by row. A sector lies between two slopes, kept as fractions.
    """
    height, width = clear.shape
    cells, marks = clear.reshape(-1), seen.reshape(-1)
    origin = y * width + x
    marks[origin] = True
    limit, farthest = radius * radius + radius, 0
    # The stack of pending sectors. A quadrant's slopes span 2, and the wall between two sectors
    # covers at least 1/depth of that, which bounds their number.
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
                first = max(least, _nearest_column(depth, low, low_over))
                last = min(most, -_nearest_column(depth, -high, high_over))
                if 2 * depth * depth > limit:
                    half = int(np.sqrt(limit - depth * depth))
                    first, last = max(first, -half), min(last, half)
                row, farthest = origin + depth * ahead, max(farthest, depth)
                # Floor is seen only if its centre is in the sector, which makes sight symmetric.
                lowest = first + (first * low_over < depth * low)
                highest = last - (last * high_over > depth * high)
                column = first
                if last - first > _WIDE and across == 1 and _all(cells, row + first, row + last):
                    marks[row + lowest : row + highest + 1] = True
                    column, goes_on = last + 1, True
                elif first <= last:
                    goes_on = cells[np.uint64(row + first * across)]
                while column <= last:
                    cell = row + column * across
                    is_floor = cells[np.uint64(cell)]
                    shows = (lowest <= column) & (column <= highest) | (not is_floor)
                    marks[np.uint64(cell if shows else origin)] = True  # this avoids a branch
                    if is_floor != goes_on:
                        goes_on = is_floor
                        if is_floor:
                            low, low_over = 2 * column - 1, 2 * depth
                        else:
                            sectors[waiting, 0] = depth + 1
                            sectors[waiting, 1], sectors[waiting, 2] = low, low_over
                            sectors[waiting, 3], sectors[waiting, 4] = 2 * column - 1, 2 * depth
                            waiting += 1
                    column += 1
            if goes_on:
                depth += 1
            elif waiting:
                waiting -= 1
                depth, low, low_over = sectors[waiting, 0], sectors[waiting, 1], sectors[waiting, 2]
                high, high_over = sectors[waiting, 3], sectors[waiting, 4]
            else:
                break
    return farthest


@lean_kernel
def has_line(clear: Mask, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Whether `cast` from one open cell reaches another, without casting.

    It does if the line between their centres is clear when nudged to the left, or to the right.
    """
    along, aside = abs(to_x - x), abs(to_y - y)
    sign_x, sign_y = (1 if to_x > x else -1), (1 if to_y > y else -1)
    across_x, across_y = (0, sign_y) if along >= aside else (sign_x, 0)
    along, aside = max(along, aside), min(along, aside)
    error, left, right = along, True, True
    for _ in range(along - 1):
        x, y, error = x + sign_x - across_x, y + sign_y - across_y, error + 2 * aside
        if error >= 2 * along:
            x, y, error = x + across_x, y + across_y, error - 2 * along
        right &= clear[y, x]
        left &= clear[y - across_y, x - across_x] if error == 0 else clear[y, x]
        if not (left or right):
            return False
    return True


@kernel
def _horizon(clear: Mask, things: Table, x: int, y: int, scrap: Mask) -> int:
    """An upper bound on how far, along either axis, a line of sight from a cell reaches."""
    if len(things) <= _CROWD or x == NONE:
        return UNLIMITED
    return cast(clear, x, y, wide(UNLIMITED), scrap) + 1


@lean_kernel
def _is_foe_in_line(clear: Mask, things: Table, foe: int, thing: int) -> bool:
    if not things[foe, TRAITS] & AWAKE or things[foe, SIDE] == things[thing, SIDE]:
        return False
    x, y = wide(things[thing, X]), wide(things[thing, Y])
    return has_line(clear, wide(things[foe, X]), wide(things[foe, Y]), x, y)


@kernel
def foes_in_line(clear: Mask, things: Table, thing: int, scrap: Mask) -> list[int]:
    """The conscious creatures of other sides that have a line of sight to an entity."""
    x, y = wide(things[thing, X]), wide(things[thing, Y])
    near = creatures_near(things, x, y, _horizon(clear, things, x, y, scrap))
    return [foe for foe in near if _is_foe_in_line(clear, things, foe, thing)]


@kernel
def creatures_near(things: Table, x: int, y: int, distance: int) -> list[int]:
    found = []
    for thing in range(len(things)):
        gap = max(abs(things[thing, X] - x), abs(things[thing, Y] - y))
        if gap <= distance and things[thing, SIDE] != NONE:
            found.append(thing)
    return found


@kernel
def cells_in_range(clear: Mask, x: int, y: int, limit: int, diagonal: int) -> list[int]:
    """The flat indices of the open cells in line and in range. `diagonal` is in half cells."""
    height, width = clear.shape
    seen = np.zeros((height, width), np.bool_)
    cast(clear, x, y, 2 * limit, seen)
    found = []
    for to_y in range(max(0, y - limit), min(height, y + limit + 1)):
        for to_x in range(max(0, x - limit), min(width, x + limit + 1)):
            if seen[to_y, to_x] and clear[to_y, to_x]:
                far, near = max(abs(to_x - x), abs(to_y - y)), min(abs(to_x - x), abs(to_y - y))
                if 2 * (far - near) + diagonal * near <= 2 * limit + 1:
                    found.append(to_y * width + to_x)
    return found


# Light.


@lean_kernel
def _covers(things: Table, source: int, x: int, y: int) -> bool:
    """Whether a cell is in a light source's radius and, if the source is focused, its 30° cone."""
    dx, dy = x - things[source, X], y - things[source, Y]
    if not _within(dx, dy, things[source, REACH]):
        return False
    aim_x, aim_y = things[source, AIM_X], things[source, AIM_Y]
    dot, cross = dx * aim_x + dy * aim_y, abs(dx * aim_y - dy * aim_x)
    # tan 15° is 2 - √3. Without an aim both products are 0, and the test holds.
    return dot >= 0 and 2 * dot >= cross and 3 * dot * dot <= (2 * dot - cross) ** 2


@lean_kernel
def _pass_of(things: Table, source: int) -> int:
    """A source's pass: 0 for darkness, 1 for lights, and 2 for candles that need dim light."""
    if things[source, LEVEL] < DIM:
        return 0
    return 2 if things[source, TRAITS] & ONLY_IN_DIM else 1


@lean_kernel
def _shed(things: Table, source: int, x: int, y: int, level: int, depth: int) -> tuple[int, int]:
    """Apply a source to a cell. Returns the cell's new level, and its tier of deeper darkness."""
    shed, tier = things[source, LEVEL], things[source, TIER]
    if shed < DIM:
        return min(level, shed), max(depth, tier, 1) if shed == DEEPER_DARKNESS else depth
    if tier < depth or (things[source, TRAITS] & ONLY_IN_DIM and level != DIM):
        return level, depth
    near = _within(x - things[source, X], y - things[source, Y], things[source, RADIUS])
    return max(level, shed if near else DIM), depth


@lean_kernel
def level_at(
    clear: Mask, things: Table, ambient: int, glow: Levels, x: int, y: int, passes: int
) -> int:
    """The light level of one open cell, counting only the sources in the first `passes` passes."""
    level, depth = ambient, AMBIENT_TIER if ambient == DEEPER_DARKNESS else 0
    wanted = 1  # a bit for each pass to run; pass 0 sets the bits of the sources in reach
    for current in range(passes):
        for source in range(len(things) * (wanted >> current & 1)):
            reach = things[source, REACH]
            if (abs(x - things[source, X]) <= reach) & (abs(y - things[source, Y]) <= reach):
                wanted |= 1 << _pass_of(things, source)
                if (
                    _pass_of(things, source) == current
                    and _covers(things, source, x, y)
                    and has_line(clear, wide(things[source, X]), wide(things[source, Y]), x, y)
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
    depth = AMBIENT_TIER if ambient == DEEPER_DARKNESS else 0
    depths = np.empty((bottom - top, right - left), np.int32)
    for y in range(top, bottom):
        row, deep = levels[y, left:right], depths[y - top]
        for x in range(len(row)):
            row[x], deep[x] = ambient, depth
    lit = np.empty((height, width), np.bool_)
    for current in range(ALL_PASSES):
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
) -> None:
    """Update `levels` from `before` to `things`, only around the sources that changed."""
    for source in range(len(things)):
        reach = max(before[source, REACH], things[source, REACH])
        if reach != NONE and _differ(before[source], things[source]):
            was = before if before[source, REACH] != NONE else things
            now = things if things[source, REACH] != NONE else before
            window = (
                min(was[source, X], now[source, X]) - reach,
                min(was[source, Y], now[source, Y]) - reach,
                max(was[source, X], now[source, X]) + reach + 1,
                max(was[source, Y], now[source, Y]) + reach + 1,
            )
            light_window(clear, things, ambient, glow, levels, window)


# Which sides see each entity: found by tracing single lines, after every step.


@lean_kernel
def _dark_reach(things: Table, eye: int) -> int:
    """How far an eye notices things without light: adjacent cells, or its darkvision."""
    return min(things[eye, SIGHT], max(1, things[eye, DARKVISION]))


@lean_kernel
def sides_seeing(space: Space, x: int, y: int, traits: int, sides: int, only_eye: int) -> int:
    """The bitmask `sides`, plus the sides that would see an entity with `traits` in a cell.

    The cell must be open. Unless `only_eye` is NONE, only that creature looks.
    """
    clear, things, ambient, glow, scrap = space
    level, far = UNSEEN, _horizon(clear, things, x, y, scrap) if only_eye == NONE else UNLIMITED
    for eye in range(max(0, only_eye), len(things) if only_eye == NONE else only_eye + 1):
        dx, dy = x - things[eye, X], y - things[eye, Y]
        if max(abs(dx), abs(dy)) > far or things[eye, SIGHT] == NONE:
            continue
        if sides >> things[eye, SIDE] & 1 or (traits & HIDDEN and not things[eye, TRAITS] & KEEN):
            continue
        if not _within(dx, dy, min(things[eye, SIGHT], 1 if traits & INVISIBLE else UNLIMITED)):
            continue
        if not has_line(clear, wide(things[eye, X]), wide(things[eye, Y]), x, y):
            continue
        needs_light = not _within(dx, dy, _dark_reach(things, eye))
        if needs_light and level == UNSEEN:
            level = level_at(clear, things, ambient, glow, x, y, wide(ALL_PASSES))
        if not needs_light or level > DARKNESS:
            sides |= 1 << things[eye, SIDE]
    return sides


@lean_kernel
def _watchers_of(space: Space, thing: int, known: int, only_eye: int) -> int:
    things = space[1]
    if things[thing, X] == NONE:
        return 0
    own = 0 if things[thing, SIDE] == NONE else 1 << things[thing, SIDE]
    x, y, traits = wide(things[thing, X]), wide(things[thing, Y]), wide(things[thing, TRAITS])
    return sides_seeing(space, x, y, traits, known | own, only_eye)


@lean_kernel
def _sees_tile(space: Space, x: int, y: int, side: int, only_eye: int) -> bool:
    """A side makes out a tile when it sees an open cell at or beside it, or can touch it."""
    clear, things = space[0], space[1]
    height, width = clear.shape
    for eye in range(len(things)):
        mine = things[eye, SIDE] == side and things[eye, TRAITS] & AWAKE
        if mine and _within(x - things[eye, X], y - things[eye, Y], 1):
            return True
    others = ~(1 << side)
    for near_y in range(max(0, y - 1), min(height, y + 2)):
        for near_x in range(max(0, x - 1), min(width, x + 2)):
            if clear[near_y, near_x] and others != sides_seeing(
                space, near_x, near_y, wide(0), others, only_eye
            ):
                return True
    return False


@lean_kernel
def update_watchers(
    space: Space, noticed: Table, watchers: Table, outdated: Table, first: int, last: int
) -> int:
    """Set `watchers` to a bitmask, for each entity, of the sides that see it.

    Returns NEW_WATCHERS and NEW_TILES as flags. `noticed` is `things` as of the last call, and only
    the rows from `first` to `last` may differ. If few do, only what they can affect is rechecked.
    `outdated` has a row `(x, y, side, seen)` for each changed tile that a side has not yet seen.
    """
    things, news, changed = space[1], 0, 0
    for one in range(first, last + 1):
        was, now = noticed[one], things[one]
        if _differ(was, now):
            changed += 1
            if changed <= _MANY:
                news |= _notice_around(space, one, was, changed == _MANY, watchers, outdated)
            for column in range(COLUMNS):
                was[column] = now[column]
    return news


@lean_kernel
def _differ(was: Table, now: Table) -> bool:
    differs = False
    for column in range(COLUMNS):
        differs |= was[column] != now[column]
    return differs


@lean_kernel
def _relit(row: Table, x: int, y: int) -> bool:
    """Whether the light source in a table row may affect a cell or its neighbours."""
    return row[REACH] != NONE and max(abs(row[X] - x), abs(row[Y] - y)) <= row[REACH] + 1


@lean_kernel
def _notice_around(
    space: Space, one: int, was: Table, everywhere: bool, watchers: Table, outdated: Table
) -> int:
    """Recheck all that entity `one` could see or light, by its old row `was` or its new one."""
    clear, things = space[0], space[1]
    now, news = things[one], 0
    old = 0 if was[SIDE] == NONE else 1 << was[SIDE]
    new = 0 if now[SIDE] == NONE else 1 << now[SIDE]
    from_x, from_y, to_x, to_y = wide(was[X]), wide(was[Y]), wide(now[X]), wide(now[Y])
    far = max(was[REACH], now[REACH]) + 1
    if old | new:
        far = max(far, _horizon(clear, things, from_x, from_y, space[4]))
        far = max(far, _horizon(clear, things, to_x, to_y, space[4]))
    far = UNLIMITED if everywhere else far + max(abs(to_x - from_x), abs(to_y - from_y))
    for thing in range(len(things)):
        x, y, sides = wide(things[thing, X]), wide(things[thing, Y]), wide(watchers[thing])
        if max(abs(x - to_x), abs(y - to_y)) > far:
            continue
        if everywhere or thing == one or _relit(was, x, y) or _relit(now, x, y):
            sides = _watchers_of(space, thing, wide(0), wide(NONE))
        elif x != NONE:
            lost = sides & old and things[thing, SIDE] != was[SIDE]
            lost = lost and has_line(clear, from_x, from_y, x, y)
            if lost or (new & ~sides and has_line(clear, to_x, to_y, x, y)):
                sides = _watchers_of(space, thing, sides & ~old if lost else sides, one)
            if lost and not sides & old:  # the entity's allies may still see the thing
                sides = _watchers_of(space, thing, sides, wide(NONE))
        news |= NEW_WATCHERS if sides != watchers[thing] else 0
        watchers[thing] = sides
    for tile in outdated:
        x, y = wide(tile[0]), wide(tile[1])
        relit = everywhere or _relit(was, x, y) or _relit(now, x, y)
        if relit or tile[2] == now[SIDE]:
            tile[3] |= _sees_tile(space, x, y, wide(tile[2]), wide(NONE) if relit else one)
        news |= NEW_TILES if tile[3] else 0
    return news


@lean_kernel
def glide(
    space: Space,
    noticed: Table,
    watchers: Table,
    outdated: Table,
    first: int,
    last: int,
    mover: int,
    stops: Table,
) -> tuple[int, int]:
    """Move `mover` along `stops`, a flat array of x and y, until what any side sees changes.

    Returns the number of cells entered, and the flags from `update_watchers`.
    """
    things, made, news = space[1], 0, 0
    while 2 * made < len(stops) and not news:
        things[mover, X], things[mover, Y] = stops[2 * made], stops[2 * made + 1]
        first, last = min(first, mover), max(last, mover)
        news = update_watchers(space, noticed, watchers, outdated, first, last)
        first, last, made = mover, mover, made + 1
    return made, news


@kernel
def disturbed(clear: Mask, before: Table, things: Table) -> list[int]:
    """The Hidden creatures whose row, light or foes in line may have changed since `before`."""
    changed = [one for one in range(len(things)) if _differ(before[one], things[one])]
    found = []
    for thing in range(len(things)):
        if things[thing, TRAITS] & HIDDEN:
            x, y = wide(things[thing, X]), wide(things[thing, Y])
            for one in changed:
                relit = _relit(before[one], x, y) or _relit(things[one], x, y)
                if one == thing or relit or _is_foe_in_line(clear, things, one, thing):
                    found.append(thing)
                    break
    return found


# The whole grid that a side sees: found by shadowcasting, when a view asks for it.


@kernel
def _tally(clear: Mask, things: Table, eye: int, change: int, eyes: Eyes, seen: Mask) -> int:
    """Add `change` to `eyes` wherever one creature sees, and return how far it sees.

    `seen` is a scratch grid, all False before and after.
    """
    height, width = clear.shape
    at_x, at_y = wide(things[eye, X]), wide(things[eye, Y])
    far = cast(clear, at_x, at_y, wide(things[eye, SIGHT]), seen)
    reach = _dark_reach(things, eye)
    for y in range(max(0, at_y - reach), min(height, at_y + reach + 1)):
        for x in range(max(0, at_x - reach), min(width, at_x + reach + 1)):
            if seen[y, x] and _within(x - at_x, y - at_y, reach):
                eyes[1, y, x] += change
    left, right = max(0, at_x - far), min(width, at_x + far + 1)
    for y in range(max(0, at_y - far), min(height, at_y + far + 1)):
        in_line, marks = eyes[0, y, left:right], seen[y, left:right]
        for x in range(len(marks)):
            in_line[x] += np.int16(change) if marks[x] else np.int16(0)
            marks[x] = False
    return far


@kernel
def update_sight(
    clear: Mask,
    before: Table,
    things: Table,
    side: int,
    eyes: Eyes,
    blank: Mask,
    levels: Levels,
    light: Levels,
) -> None:
    """Update `light`, the levels that a side sees, from the table `before` to `things`.

    `eyes[0]` counts the side's creatures with a line to each cell, and `eyes[1]` those that see it
    without light. Only creatures that changed are cast again, and only the cells around them and
    around changed light sources are redone.
    """
    height, width = clear.shape
    windows, count, area = np.empty((len(things), 4), np.int64), 0, 0
    for thing in range(len(things)):
        looks = shines = False
        for column in range(COLUMNS):
            differs = before[thing, column] != things[thing, column]
            looks, shines = looks | (differs & (column <= DARKVISION)), shines | differs
        left, top, right, bottom = width, height, 0, 0
        for now in range(2 if shines else 0):
            table = things if now else before
            far = wide(table[thing, REACH])
            if looks and table[thing, SIDE] == side and table[thing, SIGHT] != NONE:
                far = max(far, _tally(clear, table, thing, 2 * now - 1, eyes, blank))
            if far != NONE:  # one cell of margin, for the walls beside what changed
                x, y = table[thing, X], table[thing, Y]
                left, right = max(0, min(left, x - far - 1)), min(width, max(right, x + far + 2))
                top, bottom = max(0, min(top, y - far - 1)), min(height, max(bottom, y + far + 2))
        if left < right:
            windows[count, 0], windows[count, 1] = left, top
            windows[count, 2], windows[count, 3] = right, bottom
            count, area = count + 1, area + (right - left) * (bottom - top)
    if area > width * height:
        windows[0, 0], windows[0, 1], windows[0, 2], windows[0, 3], count = 0, 0, width, height, 1
    for window in windows[:count]:
        _veil(clear, eyes, levels, light, window[0], window[1], window[2], window[3])


@kernel
def _veil(
    clear: Mask,
    eyes: Eyes,
    levels: Levels,
    light: Levels,
    left: int,
    top: int,
    right: int,
    bottom: int,
) -> None:
    """Within a window, set `light` to the level of each cell that a side sees, or to UNSEEN."""
    # Each loop runs over whole slices from 0, which is what lets it be vectorized.
    height, width = clear.shape
    span, unseen = right - left + 2, np.int8(UNSEEN)
    floor = np.full((bottom - top + 2) * span, unseen, np.int8)
    first, last = max(0, left - 1), min(width, right + 1)
    for y in range(max(0, top - 1), min(height, bottom + 1)):
        row = floor[(y - top + 1) * span + first - left + 1 :]
        level, is_open = levels[y, first:last], clear[y, first:last]
        in_line, sensed = eyes[0, y, first:last], eyes[1, y, first:last]
        for x in range(len(level)):
            shown = is_open[x] & ((in_line[x] > 0) & (level[x] > DARKNESS) | (sensed[x] > 0))
            row[x] = level[x] if shown else unseen
    # A wall takes the level of the floor seen beside it. Its own would betray a torch behind it.
    beside = _brightest(_brightest(floor, span), wide(1))
    for y in range(top, bottom):
        row, is_open = light[y, left:right], clear[y, left:right]
        own, wall = floor[(y - top + 1) * span + 1 :], beside[(y - top) * span :]
        for x in range(len(row)):
            row[x] = max(own[x], unseen if is_open[x] else wall[x])


@kernel
def _brightest(levels: Levels, apart: int) -> Levels:
    """For each i, the highest of the levels at i, i + apart and i + 2 * apart."""
    second, third = levels[apart:], levels[2 * apart :]
    highest = np.empty(len(third), np.int8)
    for cell in range(len(third)):
        highest[cell] = max(levels[cell], second[cell], third[cell])
    return highest
