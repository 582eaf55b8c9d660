"""What the `cmd:` protocol adds to a decision, beside the time that `greedy` takes to think."""

import shlex
import sys
from collections.abc import Iterator

from timing import Pair, Work, side_by_side

from gloam.agents import Agent, ask, make_agent
from gloam.engine import Encounter, View

_PROGRAM = """
import json, sys
{}
known = json.loads(input())
print('{{"type": "ready", "version": 1}}', flush=True)
for line in sys.stdin:
    {}
    print(0, flush=True)
"""
_PROGRAMS = {
    "answering at once": ("", "pass"),
    "parsing the JSON": ("", "json.loads(line)"),
    "rebuilding a View": (
        "from gloam.engine import View",
        "known |= json.loads(line).get('view', {}); View.from_json(json.dumps(known))",
    ),
}


def compare(seconds: float) -> Iterator[tuple[str, Pair]]:
    views = _views()
    for name, parts in _PROGRAMS.items():
        agent = make_agent("cmd:" + shlex.join([sys.executable, "-c", _PROGRAM.format(*parts)]))
        yield (
            name,
            side_by_side(_asking(agent, views), _asking(make_agent("greedy"), views), seconds),
        )
        agent.close()


def _views() -> list[View]:
    """Those of a whole greedy fight."""
    fight, agent, views = Encounter.load("crypt", 1), make_agent("greedy", 1), []
    while not fight.is_over:
        views.append(fight.view(fight.side_to_act))
        fight.apply(agent.choose(views[-1]))
    return views


def _asking(agent: Agent, views: list[View]) -> Work:
    return lambda: len([ask(agent, view) for view in views])
