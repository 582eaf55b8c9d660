"""What a click would do, shown before it is made."""

from typing import NamedTuple

from ....components.record import Cell
from ....engine import Action, Move, Odds, Use, View
from ....engine.replay.narration import as_sum, title
from ....systems.stats import total
from ..board.marks import Marks
from ..ui import text, theme
from ..ui.sheet import Line, Sheet, heading, note
from .orders import Orders

_MOST_TARGETS = 6


class Preview(NamedTuple):
    action: Action | None
    marks: Marks
    sheet: Sheet


def preview(orders: Orders, cell: Cell | None) -> Preview:
    marks, choice = _choices(orders), orders.at(cell) if cell else ""
    if isinstance(choice, str):
        return Preview(None, marks, (note(text.sentence(choice)),) if choice else ())
    if isinstance(choice, Move):
        return _move(orders, choice, marks)
    assert isinstance(choice, Use)
    view, ability = orders.view, orders.abilities[choice.ability]
    if ability.area or ability.target == "cell":
        marks = marks._replace(area=set(view.area(choice)))
    sheet = (heading(title(ability.name), theme.GOLD), *forecast(view, choice))
    return Preview(choice, marks, sheet)


def _choices(orders: Orders) -> Marks:
    ability = orders.ability
    if ability is None:
        running = orders.running()
        return Marks(orders.reach() - running, running, targets=orders.targets())
    color = theme.HARM if ability.against else theme.HEAL
    cells = orders.aims[ability.name] if ability.target == "cell" else ()
    return Marks(range=cells, targets=orders.targets(), color=color)


def _move(orders: Orders, move: Move, marks: Marks) -> Preview:
    view = orders.view
    path, provoked, ground = view.path(move), view.provokes(move), view.terrain[move.to]
    warnings = [
        note(f"{name} may react.", theme.HARM)
        for name in dict.fromkeys(enemy.name for _, enemy in provoked)
    ]
    if move.to in marks.running:
        warnings.append(note("Running: no action is left afterwards.", theme.GOLD))
    if ground.hazard:
        warnings.append(note(f"{title(ground.name)}: {ground.text}", theme.HARM))
    marks = marks._replace(path=[orders.actor.at, *path], dangers={at for at, _ in provoked})
    words = heading(f"{title(move.mode)} {text.counted(len(path), 'cell')}", theme.MOVE)
    return Preview(move, marks, (words, *warnings) if warnings or move.mode != "walk" else ())


def forecast(view: View, use: Use) -> Sheet:
    """The odds against each creature reached, with their arithmetic if there is only one."""
    every = view.odds(use)
    lines = [line for odds in every[:_MOST_TARGETS] for line in _odds(view, odds, len(every) == 1)]
    if len(every) > _MOST_TARGETS:
        lines.append(note(f"And {len(every) - _MOST_TARGETS} more.", gap=4))
    if not every and view.abilities[use.ability].against:
        lines.append(note("Nobody is known to be there."))
    return tuple(lines)


def _odds(view: View, odds: Odds, in_full: bool) -> list[Line]:
    target, aim, (least, most) = odds.target, odds.aim, odds.damage
    friendly_fire = bool(aim) and target.serves == view.side
    name = f"{target.name} (ally)" if friendly_fire else target.name
    chance = f"{percent(odds.hit)} to hit" if aim else ""
    lines = [heading(name, theme.HARM if friendly_fire else theme.TEXT, chance, gap=4)]
    if view.creature_at(target.at) is None:
        lines.append(note("If it is still there."))
    if most > 0:
        drop = f"{percent(odds.drop)} to drop" if odds.drop else ""
        lines.append(Line(f"{_span(least, most)} damage", right=drop))
    elif least < 0:
        lines.append(Line(f"Heals {_span(-most, -least)}", theme.HEAL))
    if aim and in_full:
        if aim.die:
            roll = as_sum([("", 0), *aim.modifiers]).removeprefix("0 ").strip()
            lines.append(note(f"Roll d{aim.die} {roll}", gap=4))
            lines.append(note(f"Needs {total(aim.needed)}: {as_sum(aim.needed)}"))
        if aim.edge:
            lines.append(
                note("With advantage" if aim.edge > 0 else "With disadvantage", theme.GOLD)
            )
        if aim.miss_chance:
            lines.append(note(f"Concealed: {aim.miss_chance}% of hits go astray", theme.GOLD))
    return lines


def percent(chance: float) -> str:
    """Rounding never makes a thing look certain or impossible.

    >>> [percent(chance) for chance in (0, 0.001, 0.999, 1)]
    ['0%', '1%', '99%', '100%']
    """
    whole = round(100 * chance)
    return f"{max(1, min(99, whole)) if 1e-9 < chance < 1 - 1e-9 else whole}%"


def _span(least: int, most: int) -> str:
    return f"{least}" if least == most else f"{least}–{most}"
