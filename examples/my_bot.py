"""A small bot. Try it: gloam tournament examples/my_bot.py:MyBot random greedy"""

from gloam.agents import Agent
from gloam.engine import Move, Use


class MyBot(Agent):
    def choose(self, view):
        def harm(action):
            hits = view.odds(action)
            return sum(h.expected_damage * (-1 if h.target.side == view.side else 1) for h in hits)

        cells = {enemy.at for enemy in view.enemies}
        aimed = [a for a in view.legal_actions if isinstance(a, Use) and a.at in cells]
        if aimed and harm(best := max(aimed, key=harm)) > 0:
            return best

        # Head for an enemy, or else for the middle of the map, opening doors on the way.
        middle = (view.terrain.width // 2, view.terrain.height // 2 - 2)
        way = view.plan(view.enemies[0].at if view.enemies else middle)
        doors = [Use("operate", cell) for cell in way if view.terrain[cell].opaque]
        for action in doors + [Move(cell) for cell in reversed(way)]:
            if action in view.legal_actions:
                return action
        return view.legal_actions[0]  # end the turn, or decline
