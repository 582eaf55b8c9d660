"""A bot for Gloam. With this file's name:

gloam fight duel --agents FILE:MyBot random --narrate    one fight, told blow by blow
gloam tournament FILE:MyBot greedy tactician             many fights, with ratings
gloam play duel --vs FILE:MyBot                          fight it yourself
"""

from gloam.agents import Agent
from gloam.engine import Action, Move, Use, View


class MyBot(Agent):
    def choose(self, view: View) -> Action:
        """Return one of `view.legal_actions`. The view holds only what this side knows."""
        return self.attack(view) or self.advance(view) or view.legal_actions[0]  # that one waits

    def attack(self, view: View) -> Action | None:
        """Of the abilities that can be aimed at an enemy in sight, the one that hurts most."""

        def harm(use: Use) -> float:
            # The odds are exact, and list everyone who may be hit, allies too.
            hits = view.odds(use)
            return sum(h.expected_damage * (-1 if h.target.side == view.side else 1) for h in hits)

        cells = {enemy.at for enemy in view.enemies}
        aimed = [a for a in view.legal_actions if isinstance(a, Use) and a.at in cells]
        best = max(aimed, key=harm, default=None)
        return best if best and harm(best) > 0 else None

    def advance(self, view: View) -> Action | None:
        """Go as far toward an enemy as this turn allows, or wander if none is in sight."""
        if not view.enemies:
            moves = [a for a in view.legal_actions if isinstance(a, Move)]
            # `self.random` is seeded, so that a fight can be played again.
            return self.random.choice(moves) if moves else None
        way = view.plan(view.enemies[0].at)
        doors = [Use("operate", cell) for cell in way if view.terrain[cell].opaque]
        steps = [Move(cell) for cell in reversed(way)]
        return next((a for a in (*doors, *steps) if a in view.legal_actions), None)
