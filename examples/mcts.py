"""Information-set MCTS: `gloam tournament examples/mcts.py:Mcts greedy`."""

from math import sqrt
from time import perf_counter

from gloam.agents import Agent
from gloam.agents.lookahead import evaluate, playout, sensible_actions

EXPLORATION = 0.3


class Node:
    """All the positions that one series of actions leads to, whatever is hidden or rolled."""

    def __init__(self):
        self.children, self.visits, self.total = {}, 0, 0.0

    def select(self, actions, sign):
        """Pick one of this world's actions by PUCT. Each has half the prior of the one before."""
        mean = self.total / max(1, self.visits)

        def promise(rank):
            child = self.children.setdefault(actions[rank], Node())
            value = child.total / child.visits if child.visits else mean
            return sign * value + EXPLORATION * 0.5**rank * sqrt(self.visits) / (1 + child.visits)

        return actions[max(range(len(actions)), key=promise)]


class Mcts(Agent):
    def __init__(self, seed=None, seconds=0.2):
        super().__init__(seed)
        self.seconds = seconds

    def choose(self, view):
        deadline, root, first = perf_counter() + self.seconds, Node(), sensible_actions(view, 4)
        while len(first) > 1 and perf_counter() < deadline:
            world, path = view.sample(self.random.getrandbits(63)), [root]
            while not world.is_over and (len(path) == 1 or path[-1].visits):
                seen = world.view(world.side_to_act)
                actions = sensible_actions(seen, 3) if len(path) > 1 else first
                action = path[-1].select(actions, 1 if seen.side == view.side else -1)
                world.apply(action)
                path.append(path[-1].children[action])
            value = evaluate(playout(world, turns=1).view(view.side))
            for node in path:
                node.visits, node.total = node.visits + 1, node.total + value
        return max(first, key=lambda action: root.children.get(action, Node()).visits)
