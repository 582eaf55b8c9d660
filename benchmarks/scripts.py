"""Simple scripts, each with one trick. A strong agent should lose to none of them often."""

from gloam.agents import Agent, make_agent
from gloam.agents.champion.agent import SIMULATIONS, Champion
from gloam.agents.errands import way_into
from gloam.agents.lookahead import quick_choice
from gloam.agents.scouting import follow, way_to
from gloam.engine import Action, Move, Offer, Use, View
from gloam.engine.rules import distance


class Camper(Agent):
    """It waits in the dark, and plays as the tactician once it has met anyone."""

    tactician: Agent | None = None
    met = False

    def choose(self, view: View) -> Action:
        self.met |= bool(view.enemies or view.memories)
        if self.met or isinstance(view.decision, Offer):
            self.tactician = self.tactician or make_agent("tactician", self.random.getrandbits(32))
            return self.tactician.choose(view)
        wanted = [Use("douse"), *[Use("hide")] * ("hidden" not in view.actor.flags)]
        return next((use for use in wanted if use in view.legal_actions), view.legal_actions[0])


class Squatter(Agent):
    """It walks to the zone, and only stands there."""

    def choose(self, view: View) -> Action:
        return self.onward(view) or view.legal_actions[0]

    def onward(self, view: View) -> Action | None:
        return view.actor and follow(view, way_into(view, view.objectives[0].zone))


class ZoneSitter(Squatter):
    """It walks to the zone, and attacks whatever it can reach on the way or from there."""

    def choose(self, view: View) -> Action:
        return attack(view) or super().choose(view)


class Kiter(ZoneSitter):
    """It attacks, and then gets as far off as it can. With nobody in sight, it seeks the zone."""

    def choose(self, view: View) -> Action:
        if not view.enemies or isinstance(view.decision, Offer):
            return super().choose(view)
        if not view.actor.actions.acted:
            return quick_choice(view)
        moves = [move for move in view.legal_actions if isinstance(move, Move)]

        def gap(cell: tuple[int, int]) -> int:
            return min(distance(cell, enemy.at) for enemy in view.enemies)

        away = max(moves, key=lambda move: gap(move.to), default=None)
        gains = away and gap(away.to) > gap(view.actor.at)
        return attack(view) or (away if gains else view.legal_actions[0])


class DoorBlocker(ZoneSitter):
    """The first of its side takes the zone. The others plug the gaps near it, and hold doors."""

    def onward(self, view: View) -> Action | None:
        actor, terrain, zone = view.actor, view.terrain, view.objectives[0].zone
        if actor is None or actor is view.allies[0]:
            return super().onward(view)

        def is_gap(x: int, y: int) -> bool:
            pairs = ((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1))
            walled = any(all(c in terrain and terrain[c].opaque for c in pair) for pair in pairs)
            return walled and bool(terrain[x, y].walk)

        gaps = [cell for cell in terrain.around(zone.first, 7) if is_gap(*cell)]
        gaps = [cell for cell in gaps if view.creature_at(cell) in (None, actor)]
        if not gaps:
            return super().onward(view)
        post = min(gaps, key=lambda cell: distance(cell, zone.first) + distance(cell, zone.last))
        holds = (a for a in view.legal_actions.listed if getattr(a, "ability", "") == "hold-door")
        return next(holds, None) if actor.at == post else follow(view, way_to(view, post))


def attack(view: View) -> Use | None:
    choice = quick_choice(view)
    return choice if isinstance(choice, Use) else None


class NetworkValued(Champion):
    """The champion at its usual budget, but judging its plans by the network's value alone."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self.network_share = 1


class FormulaValued(Champion):
    """The champion at four times its budget, but without the network's value."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed, 4 * SIMULATIONS)
        self.network_share = 0
