"""What the sides fight for, as a strip above the board and as a full description."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil

from pygame import Rect, Surface

from ....components.scene import SceneGoal
from ....engine.replay.narration import title
from ....engine.replay.scene import Scene
from ..glossary import Glossary
from ..ui import art, text, theme
from ..ui.scale import px
from ..ui.sheet import Line, Sheet, heading, note

_ROW, _MARGIN, _GAP = 20, 14, 24
_COLUMNS, _MOST, _LETTERS = 2, 6, 140


def goals_height(scene: Scene) -> int:
    return px(_ROW) * (1 + ceil(min(len(shared_goals(scene)), _MOST) / _COLUMNS)) + px(6)


def draw_goals(surface: Surface, strip: Rect, scene: Scene, glossary: Glossary) -> None:
    room, shared = strip.inflate(-2 * px(_MARGIN), -px(6)), shared_goals(scene)
    pitch = (room.width + px(_GAP)) // max(1, min(len(shared), _COLUMNS))
    for place, goals in enumerate(shared[:_MOST]):
        row, column = divmod(place, _COLUMNS)
        corner = room.x + column * pitch, room.y + row * px(_ROW)
        _draw_goal(surface, Rect(corner, (pitch - px(_GAP), px(_ROW))), goals, glossary)
    more = f"And {len(shared) - _MOST} more. " * (len(shared) > _MOST)
    words, at = more + _limit(scene, glossary), (room.x, room.bottom - px(_ROW) // 2)
    is_near = 0 <= _deadline(scene, glossary)[0] - scene.moment.round < 3
    color = theme.GOLD if is_near else theme.MUTED
    text.write(surface, words, color, text.SMALL, width=max(1, room.width), midleft=at)


def goals_sheet(scene: Scene, glossary: Glossary) -> Sheet:
    sides = defaultdict[str, list[SceneGoal]](list)
    for goal in scene.goals:
        sides[goal.side].append(goal)
    lines: list[Line] = []
    for side, goals in sides.items():
        lines.append(heading(title(side), glossary.side(side).color, gap=6))
        lines += [Line(text.clipped(goal.text, _LETTERS), right=progress(goal)) for goal in goals]
    return (*lines, note(" ".join(_ways_to_win(scene, glossary)), gap=8 * bool(lines)))


def progress(goal: SceneGoal) -> str:
    if goal.type == "protect":
        return "safe" if goal.met else "fallen"
    if goal.type in ("reach", "defeat"):
        return "done" if goal.met else "not yet"
    return f"{goal.done}/{goal.needed}"


def round_in_words(scene: Scene, glossary: Glossary) -> str:
    last, _ = _deadline(scene, glossary)
    limit = f" of {last}" * bool(last)
    return f"Round {scene.moment.round}{limit}" if scene.moment.round else ""


def shared_goals(scene: Scene) -> list[list[SceneGoal]]:
    """Sides that have the same goal share a line."""
    alike = defaultdict[object, list[SceneGoal]](list)
    for goal in scene.goals:
        alike[goal.text, goal.zone].append(goal)
    return list(alike.values())


def _draw_goal(surface: Surface, room: Rect, goals: list[SceneGoal], glossary: Glossary) -> None:
    x, y = room.midleft
    for goal in goals:
        if x > room.x + room.width * 2 // 3:
            x = text.write(surface, "…", theme.MUTED, text.SMALL, midleft=(x, y)).right + px(6)
            break
        side = glossary.side(goal.side)
        emblem = art.emblem(side, px(11))
        x = surface.blit(emblem, emblem.get_rect(midleft=(x, y))).right + px(4)
        x = text.write(surface, progress(goal), side.color, text.SMALL, True, midleft=(x, y)).right
        x += px(10)
    text.write(
        surface, goals[0].text, size=text.SMALL, width=max(1, room.right - x), midleft=(x, y)
    )


def _ways_to_win(scene: Scene, glossary: Glossary) -> Iterator[str]:
    if any(goal.type != "protect" for goal in scene.goals):
        yield "A side wins as a round ends with all its goals met, or as the last one standing."
    else:
        yield "The last side standing wins."
    if any(goal.type == "protect" for goal in scene.goals):
        yield "A side loses as soon as the one whom it protects falls."
    yield _limit(scene, glossary)


def _deadline(scene: Scene, glossary: Glossary) -> tuple[int, str]:
    """The last round, and the side, if any, that wins just by surviving until then."""
    busy = {goal.side for goal in scene.goals if goal.type not in ("survive", "protect")}
    lasting = defaultdict[str, int](int)
    for goal in scene.goals:
        if goal.type == "survive" and goal.side not in busy:
            lasting[goal.side] = max(lasting[goal.side], goal.needed)
    # With three sides the fight could outlast the survivor, and two survivors would tie.
    if len(lasting) == 1 and len(glossary.sides) == 2:
        ((side, rounds),) = lasting.items()
        if rounds <= (glossary.round_limit or rounds):
            return rounds, side
    return glossary.round_limit, ""


def _limit(scene: Scene, glossary: Glossary) -> str:
    last, side = _deadline(scene, glossary)
    if side:
        return f"If it is undecided as round {last} ends, victory goes to {side}."
    when = f"After round {glossary.round_limit}" if glossary.round_limit else "At the round limit"
    if any(goal.type == "hold" for goal in scene.goals):
        return f"{when}, the most points win, and then the largest share of health left."
    return f"{when}, the side with the largest share of its health left wins."
