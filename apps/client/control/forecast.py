"""An ability's odds in words, with the arithmetic behind them."""

from collections.abc import Iterator, Sequence

from ....components.events import Term
from ....engine import Odds, Use, View
from ....engine.chances import status_chances
from ....engine.foresight import damage_terms
from ....engine.replay.narration import title
from ....engine.rules import total
from ..ui import text, theme
from ..ui.sheet import Line, Sheet, heading, note

MOST_TARGETS = 6


def forecast(view: View, use: Use) -> Sheet:
    """The odds against each creature reached, with their arithmetic if there is only one."""
    every = view.odds(use)
    lines = [line for odds in every[:MOST_TARGETS] for line in _odds(view, use, odds)]
    if len(every) == 1:
        lines += [*_to_hit(every[0]), *_damage(view, use, every[0])]
    if len(every) > MOST_TARGETS:
        lines.append(note(f"And {len(every) - MOST_TARGETS} more.", gap=4))
    if not every and view.abilities[use.ability].against:
        lines.append(note("Nobody is known to be there."))
    return tuple(lines)


def chances(view: View, use: Use) -> str:
    """Only the chances, as sentences: to hit, to drop the target and to inflict each status."""
    lines = (line for odds in view.odds(use)[:MOST_TARGETS] for line in _odds(view, use, odds))
    return " ".join(
        f"{line.words + ' ' if line.icon else ''}{line.right}." for line in lines if line.right
    )


def _odds(view: View, use: Use, odds: Odds) -> list[Line]:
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
    for (kind, label), odds_of_it in status_chances(view, use, odds).items():
        color = theme.MAGIC if odds_of_it else theme.FAINT
        lines.append(
            Line(title(label or kind), color, right=percent(odds_of_it), icon=("statuses", kind))
        )
    if odds.on_a_miss[1] > 0:
        lines.append(note(f"{_span(*odds.on_a_miss)} on a miss", theme.TEXT))
    if odds.backlash > 0:
        lines.append(
            note(f"Sets off about {odds.backlash:.1f} damage to the attacker.", theme.HARM)
        )
    elif odds.backlash < 0:
        lines.append(note(f"Wins back about {-odds.backlash:.1f} health.", theme.HEAL))
    return lines


def _to_hit(odds: Odds) -> Iterator[Line]:
    if not (aim := odds.aim):
        return
    if aim.die:
        yield from _sum(f"Roll d{aim.die}", _signed(total(aim.modifiers)), aim.modifiers)
        yield from _sum("Needs", f"{total(aim.needed)}", aim.needed)
    if aim.advantage:
        yield note("With advantage" if aim.advantage > 0 else "With disadvantage", theme.GOLD)
    if aim.miss_chance:
        yield note(f"Concealed: {aim.miss_chance}% of hits go astray", theme.GOLD)


def _damage(view: View, use: Use, odds: Odds) -> Iterator[Line]:
    if not odds.hit or not (terms := damage_terms(view, use, odds.target)):
        return
    least, most = sum(term.low for term in terms), sum(term.high for term in terms)
    yield _total("Damage", _span(least, most))
    for name, low, high in terms:
        yield _part(name, _signed(low) if low == high else f"{_signed(low)} to {_signed(high)}")
    if odds.critical and odds.damage[1] > most:
        yield note(f"Critical hit, {percent(odds.critical)}: up to {odds.damage[1]}", theme.GOLD)


def _sum(name: str, result: str, terms: Sequence[Term]) -> list[Line]:
    return [_total(name, result), *(_part(why, _signed(amount)) for why, amount in terms)]


def _total(name: str, result: str) -> Line:
    return Line(name, size=text.SMALL, bold=True, right=result, gap=5)


def _part(name: str, amount: str) -> Line:
    return note(title(name), right=amount)


def percent(chance: float) -> str:
    """Rounding never makes a thing look certain or impossible.

    >>> [percent(chance) for chance in (0, 0.001, 0.999, 1)]
    ['0%', '1%', '99%', '100%']
    """
    whole = round(100 * chance)
    return f"{max(1, min(99, whole)) if 1e-9 < chance < 1 - 1e-9 else whole}%"


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _span(least: int, most: int) -> str:
    return f"{least}" if least == most else f"{least}–{most}"
