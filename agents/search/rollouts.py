"""Playing a sampled world a few turns on, and judging what came of it."""

from collections.abc import Iterator

from ...engine import Action, Encounter, Turn, View
from ..tactics import Tactician
from .styles import USUAL, Style

_MOST_TURNS = 11
_A_ROUND, _WINNING = 60.0, 3


def same_turn(view: View, start: View) -> bool:
    return view.round == start.round and view.turns.active == start.turns.active


def own_turn(world: Encounter, start: View, player: Tactician) -> Iterator[Action]:
    """Play until the turn ends or another side decides, yielding each action before applying it."""
    while not world.is_over and world.side_to_act == start.side:
        view = world.view(start.side)
        if not same_turn(view, start):
            return
        action = player.choose(view)
        yield action
        world.apply(action)


def rollout(world: Encounter, start: View, searcher: Tactician, style: Style) -> float:
    """Play one turn in a style, and about a round more as the tactician would. Higher is better.

    The dice of a few turns would drown the difference between two plans, so the score adds up each
    action's expected worth, not its outcome. Later turns are less likely to happen as simulated, so
    their weight falls, at a rate that would reach zero after two rounds.
    """
    players = {side: Tactician(0) for side in start.sides} | {start.side: searcher.twin()}
    first = style.impose_on(searcher.twin())
    in_a_round = sum(creature.conscious for creature in world.creatures)
    horizon = min(_MOST_TURNS, in_a_round * 4 // 3 + 1)
    total, turns, last_turn = 0.0, 0, None
    while not world.is_over:
        view = world.view(world.side_to_act)
        turn = (view.side, view.turns.active, view.round)
        if type(view.decision) is Turn and turn != last_turn:
            last_turn, turns = turn, turns + 1
            if turns > horizon:
                break
        styled = turns == 1 and view.side == start.side
        player = first if styled else players[view.side]
        action = player.choose(view)
        worth = player.worth_of_choice
        if styled and worth and style is not USUAL and type(view.decision) is Turn:
            worth = searcher.worth_of(view, action)
        worth *= 1 - (turns - 1) / (2 * min(in_a_round, _MOST_TURNS))
        total += worth if view.side == start.side else -worth
        world.apply(action)
    if start.objectives and searcher.heeds_objectives:
        total += _A_ROUND * _lead(world, start.side)
    return total


def _lead(world: Encounter, side: str) -> float:
    """A side's lead in objective progress, plus a bonus for winning, in rounds of fighting."""
    done = [(p.done if p.side == side else -p.done) for p in world.view(side).objectives]
    winner = world.winner
    return sum(done) + (0 if winner is None else _WINNING if winner == side else -_WINNING)
