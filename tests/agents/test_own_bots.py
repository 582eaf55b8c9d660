import pytest

from gloam.agents import AgentError, make_agent, make_agents, play_out
from gloam.engine import Encounter, GloamError
from support.helpers import ROOT

BOTS = """
from dataclasses import dataclass
from gloam.agents import Agent
from gloam.engine import Move

class Plain(Agent):
    def choose(self, view):
        return self.random.choice(view.legal_actions)

class OwnInit(Plain):
    def __init__(self):
        self.memory = []

@dataclass
class Data(Plain):
    depth: "int" = 2

class Raises(Agent):
    def choose(self, view):
        return 1 / 0

class Cheats(Agent):
    def choose(self, view):
        return Move((0, 0))

class Unfinished(Agent):
    pass

class Stranger:
    pass
"""


@pytest.fixture
def bots(tmp_path):
    (path := tmp_path / "my bots.py").write_text(BOTS)
    return path


def fight_with(name):
    fight = Encounter.load("duel", 1)
    play_out(fight, make_agents(dict(zip(fight.sides, [name, "greedy"], strict=True)), 1))
    return fight


def test_a_bot_is_seeded_however_it_is_constructed(bots):
    assert (
        len({fight_with(f"{bots}:{name}").digest() for name in ("Plain", "OwnInit", "Data")}) == 1
    )


def test_agents_never_get_the_fights_seed():
    seeds = [agent.seed for agent in make_agents({"red": "random", "blue": "random"}, 7).values()]
    assert len({7, *seeds}) == 3


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Raises", r"ZeroDivisionError.*my bots.py, line 20"), ("Cheats", "which is illegal")],
)
def test_a_failing_bot_is_blamed_with_the_cause(bots, name, cause):
    with pytest.raises(AgentError, match=cause):
        fight_with(f"{bots}:{name}")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gredy", "did you mean 'greedy'"),
        ("{}", "name the class too"),
        ("{}:Plian", "did you mean 'Plain'"),
        ("{}:Stranger", "must be a subclass"),
        ("{}:Unfinished", "must define choose"),
        ("absent.py:Bot", "no such Python file"),
    ],
)
def test_a_wrong_name_is_explained(bots, name, cause):
    with pytest.raises(GloamError, match=cause):
        make_agent(name.format(bots))


def test_a_file_that_does_not_run_is_explained(tmp_path):
    (path := tmp_path / "broken.py").write_text("x = 1\nimport no_such_module\n")
    with pytest.raises(GloamError, match=r"no_such_module.*line 2"):
        make_agent(f"{path}:Bot")


def test_the_example_bot_beats_random():
    fight = Encounter.load("crypt", 1)
    play_out(fight, make_agents({"red": f"{ROOT}/examples/my_bot.py:MyBot", "blue": "random"}, 1))
    assert fight.winner == "red"
