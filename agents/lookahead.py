"""What a search of your own needs: actions worth trying, a quick playout, and a value."""

from collections.abc import Callable

from ..components.content import effects
from ..components.record import Cell
from ..engine import Action, Creature, Encounter, GloamError, Turn, Use, View
from ..engine.rules import distance
from .champion.network import shipped_weights
from .champion.policy import Policy, Verdict, expected_result
from .scouting import follow, way_to
from .tactics.estimates import estimates_for


def sensible_actions(view: View, most: int = 5) -> list[Action]:
    """A few different legal actions, the most promising first. Equal views give equal lists."""
    if most < 1:
        raise ValueError(f"`most` must be 1 or more, not {most}")
    if not view.decision:
        return []
    verdict = Policy(0, shipped_weights()).weigh(view)
    if not isinstance(verdict, Verdict):
        return [verdict]
    return [action for action, _ in verdict.likeliest(most)]


def evaluate(view: View) -> float:
    """The result that the view's side can expect, from -1 for a loss to 1 for a win."""
    return expected_result(shipped_weights(), view)


def playout(fight: Encounter, turns: int | None = None) -> Encounter:
    """Play `fight` on by `quick_choice` for that many turns, or to the end, and return it.

    A side with no enemy in sight heads for the enemies' true cells, or it might never meet them.
    """
    if turns is not None and turns < 0:
        raise ValueError(f"`turns` must be 0 or more, not {turns}")

    def enemies(side: str) -> list[Cell]:
        return [c.at for c in fight.creatures if c.serves != side and c.conscious]

    last, ended = None, -1
    while not fight.is_over:
        view = fight.view(fight.side_to_act)
        if type(view.decision) is Turn and last != (
            turn := (view.round, view.side, view.turns.active)
        ):
            last, ended = turn, ended + 1
        if turns is not None and max(0, ended) >= turns:
            break
        fight.apply(_choice(view, enemies))
    return fight


def quick_choice(view: View) -> Action:
    """The attack that does the most damage, or else one move toward an enemy or a zone."""
    if not view.decision:
        raise GloamError(f"{view.side} has nothing to decide in this view")
    return _choice(view, lambda _: [])


def _choice(view: View, unseen: Callable[[str], list[Cell]]) -> Action:
    actor, (best, *listed) = view.actor, view.legal_actions.listed
    if actor is None:
        return best
    foes, most = {foe.at: foe for foe in view.enemies}, 0.0
    abilities, estimate = view.rules.repertoire(actor.profile).by_name, estimates_for(view.rules).of
    for use in listed:
        if type(use) is not Use:
            continue
        ability = abilities[use.ability]
        if ability.against and (foe := foes.get(use.at)):  # type: ignore[arg-type]
            odds = estimate(actor, foe, ability, 0)
            if (share := odds.hit * odds.damage / foe.health.current) > most:
                best, most = use, share
        elif "prone" in actor.flags and effects.StandUp in map(type, ability.effects):
            return use
    if most or actor.actions.moved or actor.actions.acted or type(view.decision) is not Turn:
        return best
    return _advance(view, actor, unseen) or best


def _advance(view: View, actor: Creature, unseen: Callable[[str], list[Cell]]) -> Action | None:
    traces = (m.at for m in view.memories if m.conscious and distance(actor.at, m.at) > 1)
    goals = [foe.at for foe in view.enemies] or unseen(view.side) or list(traces)
    goals = goals or [cell for one in view.objectives if one.zone for cell in one.zone.cells()]
    goal = min(goals, key=lambda at: distance(actor.at, at), default=None)
    return follow(view, way_to(view, goal)) if goal else None
