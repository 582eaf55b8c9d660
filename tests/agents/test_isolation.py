"""Python bots that are made in one process play as they would in processes of their own."""

import hashlib
import os
import pickle
import sys

import pytest

from gloam.agents import AgentError, ask, make_agent, make_agents, play_out
from gloam.agents.outside import forks
from gloam.agents.outside.pool import dismiss
from gloam.apps.balance import plan_study
from gloam.apps.cli.tournaments import setup_from
from gloam.apps.tournament import run_tournament
from gloam.engine import Encounter, GloamError
from gloam.engine.replay.file import Chose
from support.bots import no_bots  # noqa: F401 (a fixture)
from support.helpers import python
from support.tournaments import SCUFFLE, Here

BOT = """
import os, pickle
from gloam.agents import Agent
from gloam.engine import Reason
import early

os.chdir(os.path.dirname(__file__))
sides = set()

class Bot(Agent):
    def choose(self, view):
        sides.add(view.side)
        self.action = view.legal_actions[0]
        return self.action

    def explain(self):
        from parts import late
        pickled = pickle.loads(b"cpickled\\nNAME\\n.")
        note = f"{early.NAME} {late.NAME} {pickled} {len(sides)}"
        return [Reason(self.action, os.getpid(), note)]
"""
POOL = """
import multiprocessing
from gloam.agents import Agent

def double(number):
    import beside
    return beside.TWO * number

class Bot(Agent):
    def __init__(self, method=""):
        with multiprocessing.get_context(method).Pool(1) as pool:
            self.four = pool.apply_async(double, [2]).get(30)

    def choose(self, view):
        raise NotImplementedError
"""


@pytest.fixture
def versions(tmp_path, monkeypatch):
    for version in ("new", "old"):
        (tmp_path / version / "parts").mkdir(parents=True)
        (tmp_path / version / "bot.py").write_text(BOT)
        for module in ("early", "parts/late", "pickled"):
            (tmp_path / version / f"{module}.py").write_text(f"NAME = {version!r}")
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    dismiss()


def told(agents):
    """For each side, what its bot found, and whether it ran in this process."""
    fight = Encounter.from_toml(SCUFFLE.replace("limit = 1", "limit = 2"), 1, record=True)
    play_out(fight, {side: make_agent("random", 1) for side in "ab"} | agents, explain=True)
    reasons = {c.side: c.reasons[0] for c in fight.replay.lines if type(c) is Chose and c.reasons}
    return [(reason.note, reason.score == os.getpid()) for _, reason in sorted(reasons.items())]


def test_each_bot_gets_the_modules_beside_it_in_one_fight_and_in_the_next(versions):
    new, old = ("new new new 1", True), ("old old old 1", False)
    assert told(make_agents({"a": "new/bot.py:Bot", "b": "old/bot.py:Bot"}, 1)) == [new, old]
    os.chdir(versions / "new")
    assert told({"a": make_agent(f"{versions}/old/bot.py:Bot")}) == [old]
    assert told({"a": make_agent(f"{versions}/new/bot.py:Bot")}) == [new]


@pytest.mark.parametrize("name", ["{}/new/bot.py:Bot", "bot:Bot"])
def test_one_bot_on_both_sides_shares_no_globals(versions, name, monkeypatch):
    if name == "bot:Bot":
        monkeypatch.syspath_prepend(versions / "new")
    agents = {side: make_agent(name.format(versions)) for side in "ab"}
    assert told(agents) == [("new new new 1", True), ("new new new 1", False)]
    fight = Encounter.from_toml(SCUFFLE, 1)
    with pytest.raises(AgentError, match="plays only one fight"):
        ask(agents["b"], fight.view(fight.side_to_act))


def test_the_callers_module_does_not_take_the_place_of_a_bots(versions, monkeypatch):
    (versions / "early.py").write_text("NAME = 'the caller'")
    monkeypatch.syspath_prepend(versions)
    assert told({"a": make_agent("new/bot.py:Bot")}) == [("new new new 1", False)]


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_a_bot_can_use_multiprocessing(tmp_path, method):
    (path := tmp_path / "my.bot.py").write_text(POOL)
    (tmp_path / "beside.py").write_text("TWO = 2")
    name = f"{path}:Bot:method={method}"
    run = python("-c", f"from gloam.agents import make_agent; print(make_agent({name!r}).four)")
    assert run.stdout == "4\n", run.stderr


def test_what_a_bot_pickled_under_the_first_release_still_loads(versions):
    agent = make_agent(f"{(path := versions / 'new/bot.py')}:Bot")
    module = f"gloam_bot_{hashlib.sha256(bytes(path.resolve())).hexdigest()[:12]}"
    assert pickle.loads(f"c{module}\nBot\n.".encode()) is type(agent)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_name_that_is_not_utf_8_is_refused_but_such_a_folder_is_not(tmp_path, monkeypatch):
    (folder := tmp_path / "caf\udce9").mkdir()
    monkeypatch.chdir(folder)
    for name in ("bot.py", "b\udce9.py"):
        (folder / name).write_text("from gloam.agents.base import RandomAgent as Bot")
    (folder / "scuffle.toml").write_text(SCUFFLE)
    for name in ("b\udce9.py:Bot", "cmd:./b\udce9.py", "bot.py:Bot:note=\udce9"):
        for start in (
            make_agent,
            lambda name: plan_study("duel", [name]),
            lambda name: setup_from([name, "random"]),
        ):
            with pytest.raises(GloamError, match="not a name in UTF-8"):
                start(name)
    assert make_agent("bot.py:Bot")
    setup = setup_from(["bot.py:Bot", "random"], scenarios=["scuffle.toml"], games=2)
    for _ in ("begin", "resume"):
        assert run_tournament(setup, Here(), "out").games == 2


@pytest.mark.skipif(not forks.FORKS, reason="only Linux forks")
def test_an_open_file_that_only_describes_the_machine_does_not_cost_an_import_for_each_game():
    code = """
from gloam.agents.outside.forks import _shared
before, held = _shared(), [open("/sys/devices/system/cpu/online")]
print(_shared() == before)
held.append(open("/dev/null"))
print(_shared() == before)
"""
    assert python("-c", code).stdout.split() == ["True", "False"]
