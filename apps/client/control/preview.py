"""What a click would do, shown before it is made."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ....components.content.abilities import Ability
from ....components.creature import Position
from ....components.record import Cell
from ....engine import Action, Creature, Move, Odds, Use, View
from ....engine.plain_words import counted
from ....engine.replay.narration import title
from ....engine.rules import footing, passives_of, reached_by_passive
from ..board.marks import Marks
from ..ui import text, theme
from ..ui.sheet import Line, Sheet, heading, note
from .forecast import MOST_TARGETS, forecast, percent
from .march import formation
from .orders import Orders
from .relighting import relit
from .wording import cost


class Preview(NamedTuple):
    action: Action | None
    marks: Marks
    sheet: Sheet


def preview(orders: Orders, cell: Cell | None, threats: bool = False) -> Preview:
    action, marks, sheet = (_march if orders.party else _click)(orders, cell)
    if not threats:
        return Preview(action, marks, sheet)
    # Pointing at an enemy shows only that enemy's threat.
    shown = [threat for threat in orders.threats if threat.enemy.at == cell] or orders.threats
    melee = frozenset().union(*(threat.melee for threat in shown))
    ranged = frozenset().union(*(threat.ranged for threat in shown)) - melee
    if isinstance(action, Move) or cell == orders.actor.at:
        at = action.to if isinstance(action, Move) else cell
        names = [t.enemy.name for t in shown if at in t.melee or at in t.ranged]
        words = f"In reach of {', '.join(names)}." if names else "Out of reach, for all you know."
        sheet += (note(words, theme.HARM if names else theme.HEAL, gap=4),)
    return Preview(action, marks._replace(melee=melee, ranged=ranged), sheet)


def _click(orders: Orders, cell: Cell | None) -> Preview:
    marks, choice = _choices(orders), orders.at(cell) if cell else ""
    if isinstance(choice, str):
        return Preview(None, marks, (note(text.sentence(choice)),) if choice else ())
    if isinstance(choice, Move):
        return _move(orders, choice, marks)
    assert isinstance(choice, Use)
    view, ability = orders.view, orders.abilities[choice.ability]
    if ability.area or ability.target == "cell":
        marks = marks._replace(area=set(view.area(choice)))
    name = heading(title(ability.name), theme.GOLD, cost(view.rules, ability))._replace(
        icon=ability
    )
    marks, light = relit(orders, choice, marks)
    return Preview(choice, marks, (name, *forecast(view, choice), *light))


def _march(orders: Orders, cell: Cell | None) -> Preview:
    view, actor = orders.view, orders.actor
    posts = formation(view, cell) if cell else ""
    if not cell or isinstance(posts, str):
        return Preview(None, Marks(), (note(text.sentence(f"{posts}")),) if posts else ())
    path = [actor.at, *view.plan(cell, footing(actor))]
    words = heading(f"Move the party {counted(len(path) - 1, 'cell')}", theme.MOVE)
    return Preview(None, Marks(path=path, area={*posts.values()}, color=theme.MOVE), (words,))


def _choices(orders: Orders) -> Marks:
    ability = orders.ability
    if ability is None:
        running = orders.running()
        return Marks(orders.reach() - running, running, targets=orders.targets())
    color = theme.HARM if ability.against else theme.HEAL
    cells = orders.aims[ability.name] if ability.target == "cell" else ()
    return Marks(range=cells, targets=orders.targets(), color=color)


def _move(orders: Orders, move: Move, marks: Marks) -> Preview:
    view, running = orders.view, move.to in marks.running
    path, provoked = view.path(move), view.provokes(move)
    hazards = [cell for cell in path if view.terrain[cell].hazard]
    reacting = dict.fromkeys(enemy.name for _, enemy in provoked)
    lines = [note(f"{name} may react.", theme.HARM) for name in reacting]
    if running:
        lines.append(note("Running: no action is left afterwards.", theme.GOLD))
    for tile in dict.fromkeys(view.terrain[cell] for cell in hazards):
        color = theme.HARM if tile == view.terrain[move.to] else theme.MUTED
        lines.append(note(f"{title(tile.name)}: {tile.text}", color))
    for _, trap in (traps := view.springs(move)[:1]):
        words = f"Springs {title(trap.kind).lower()}. {view.rules.traps[trap.kind].text}"
        lines.append(note(words, theme.HARM))
    for owner, aura in _auras_at(view, replace(orders.actor, at=Position(*move.to))):
        color = theme.HEAL if owner.serves == view.side else theme.HARM
        lines.append(note(f"Ends in {owner.name}’s aura: {title(aura.name).lower()}.", color))
    dangers = {at for at, _ in provoked} | {at for at, _ in traps}
    marks = marks._replace(path=[orders.actor.at, *path], dangers=dangers, hazards=hazards)
    if view.enemies:
        there, watchers = orders.foresight.after(move, running)
        shots = _best_shots(there)
        chances = [(odds.target.at, percent(odds.hit)) for _, odds in shots]
        marks = marks._replace(targets=(), chances=chances, watchers=[w.at for w in watchers])
        lines += _prospect(shots, watchers)
    words = heading(f"{title(move.mode)} {counted(len(path), 'cell')}", theme.MOVE)
    return Preview(move, marks, (words, *lines) if lines or move.mode != "walk" else ())


def _auras_at(view: View, mover: Creature) -> Iterator[tuple[Creature, Ability]]:
    for owner in view.creatures:
        for aura in passives_of(view.rules, owner, "aura") if owner.id != mover.id else ():
            if reached_by_passive(view.rules, view.terrain, [mover], owner, aura):
                yield owner, aura


def _best_shots(view: View) -> list[tuple[Use, Odds]]:
    """The best attack on each enemy in sight: a plain attack if possible, or else any other."""
    orders, best = Orders(view), []
    hostile = [a for a in orders.abilities.values() if a.against and "common" not in a.tags]
    for enemy in view.enemies:
        for abilities in (orders.attacks, hostile):
            uses = [Use(a.name, enemy.at) for a in abilities if enemy.at in orders.aims[a.name]]
            shots = [(u, odds) for u in uses for odds in view.odds(u) if odds.target.id == enemy.id]
            if shots:
                best.append(max(shots, key=lambda shot: shot[1].expected_damage))
                break
    return best


def _prospect(shots: list[tuple[Use, Odds]], watchers: list[Creature]) -> Iterator[Line]:
    for use, odds in shots[:MOST_TARGETS]:
        words = f"{title(use.ability)} on {odds.target.name}"
        yield note(words, theme.TEXT, gap=2, right=percent(odds.hit))
    if not shots:
        yield note("Nobody to hit from there.", gap=2)
    if watchers:
        yield note(f"Seen by {', '.join(enemy.name for enemy in watchers)}.", theme.GOLD, gap=2)
    else:
        yield note("Seen by no enemy in sight.", theme.HEAL, gap=2)
