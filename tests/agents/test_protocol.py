import json
import os
import select
import shlex
import shutil
import signal
import sys
import textwrap
import time
import tracemalloc

import pytest

from gloam.agents import AgentError, Limits, ask, make_agent, make_agents, play_out
from gloam.engine import Encounter, GloamError, Move, Reason, Use, View, action_to_json
from gloam.engine.replay.file import Chose
from support.arena import Arena, ann, ben, bob
from support.helpers import ROOT, gloam

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups")

PRELUDE = """
import json, os, subprocess, sys, time
def say(text): print(text, flush=True)
def ready(): input(); say('{"type": "ready", "version": 1}')
def decisions(): return (m["view"] for m in map(json.loads, sys.stdin) if m["type"] == "decide")
"""
PASSES = "ready()\nfor view in decisions(): say(0)"
HANGS = "ready(); input(); time.sleep(60)"


@pytest.fixture
def program(tmp_path):
    def name_of(code):
        (path := tmp_path / "my bot.py").write_text(PRELUDE + code)
        return "cmd:" + shlex.join([sys.executable, "-S", "-X", "utf8", str(path)])

    return name_of


def play(name, rival="greedy", scenario="duel", seed=1, seconds=20, explain=False):
    fight = Encounter.load(scenario, seed, record=explain)
    names = dict(zip(fight.sides, [name, rival], strict=True))
    play_out(fight, make_agents(names, seed, limits=Limits(seconds)), explain=explain)
    return fight


def first_view():
    fight = Encounter.load("duel", 1)
    return fight.view(fight.side_to_act)


def test_a_program_is_told_its_seed_each_view_and_the_outcome(program, tmp_path):
    name = program(f"""
with open({str(log := tmp_path / "log")!r}, "w") as log:
    for line in sys.stdin:
        log.write(line)
        kind = json.loads(line)["type"]
        if kind != "end": say(0 if kind == "decide" else '{{"type": "ready", "version": 1}}')
""")
    fight, views = Encounter.load("duel", 987654321), []
    agents = make_agents({"red": name, "blue": "greedy"}, 987654321)
    while not fight.is_over:
        views.append(view := fight.view(fight.side_to_act))
        fight.apply(ask(agents[view.side], view))
    agents["red"].close(fight.outcome)

    hello, *decisions, end = map(json.loads, log.read_text("utf-8").splitlines())
    assert (hello["format"], hello["version"]) == ("gloam-bot", 1)
    assert hello["seed"] == agents["red"].seed
    assert "987654321" not in log.read_text("utf-8")
    assert end["outcome"]["winner"] == "blue"
    assert ["rulebook" in message["view"] for message in decisions[:3]] == [True, False, False]
    known = {}
    for message, view in zip(decisions, [v for v in views if v.side == "red"], strict=True):
        known |= message["view"]
        assert View.from_json(json.dumps(known)).to_json() == view.to_json()


def test_every_form_of_answer_names_the_same_action(program):
    forms = ["n", "legal[n]", "{'action': n}", "{'action': legal[n], 'reasons': []}"]
    code = """ready()
for view in decisions():
    legal = view["legal_actions"]; n = len(legal) // 2
    say(json.dumps({}) + "\\r")"""
    digests = {play(program(code.format(form))).digest() for form in forms}
    assert len(digests) == 1
    assert play(program(PASSES)).digest() not in digests


ASKS = """
def ask(**question): say(json.dumps({"type": "ask"} | question)); return json.loads(input())
ready()
"""


def test_a_program_can_ask_what_a_view_offers_and_a_bad_question_costs_nothing(program, tmp_path):
    view = Arena(ann(), bob(), ben()).view()
    use, move = Use("sword", view.enemies[0].at), Move((0, 5))
    of_use, of_move = ({"action": json.loads(action_to_json(a))} for a in (use, move))
    good = [{"about": about} | of_use for about in ("odds", "area", "why_not")]
    good += [{"about": about} | of_move for about in ("path", "provokes", "springs")]
    good += [{"about": "plan", "to": [20, 5]}, {"about": "odds", "action": 0}]
    bad = {
        "did you mean 'odds'": {"about": "odd"},
        "unknown topic": {"about": [1]},
        "missing required field `action`": {"about": "odds"},
        "the legal ones are 0 to": {"about": "odds", "action": -1},
        "is illegal": {"about": "path", "action": {"type": "move", "to": [10**30, -1]}},
        "of the type 'move'": {"about": "path"} | of_use,
        "off the map": {"about": "plan", "to": [10**30, 0]},
        "'dig'": {"about": "plan", "to": [1, 1], "mode": "dig"},
    }
    code = f"""input()
with open({str(log := tmp_path / "log")!r}, "w") as log:
    json.dump([ask(**question) for question in {[*good, *bad.values()]!r}], log)
say(0); input()"""
    assert ask(make_agent(program(ASKS + code)), view) == view.legal_actions[0]
    replies = json.loads(log.read_text())
    [odds], *values = (reply["value"] for reply in replies[: len(good)])
    [true] = view.odds(use)
    assert (odds["target"], odds["hit"], odds["drop"]) == (true.target.id, true.hit, true.drop)
    provoked = [{"at": at, "creature": foe.id} for at, foe in view.provokes(move)]
    wanted = [view.area(use), "", view.path(move), provoked, [], view.plan((20, 5)), []]
    assert values == json.loads(json.dumps(wanted))
    for cause, reply in zip(bad, replies[len(good) :], strict=True):
        assert cause in reply["error"]


@pytest.mark.parametrize(
    ("limits", "cause"),
    [(Limits(0.2), "0.2 s for a decision"), (Limits(game=0.2), "0.2 s for the whole game")],
)
def test_questions_do_not_stop_the_clock(program, limits, cause):
    name = program(ASKS + "input()\nfor _ in range(30000): ask(about='plan', to=[1, 1])\nsay(0)")
    with pytest.raises(AgentError, match=f"took over {cause}$"):
        ask(make_agent(name, limits=limits), first_view())


def test_quick_decisions_add_up_and_a_program_is_told_what_is_left(program, capfd):
    name = program("""ready()
for line in sys.stdin:
    print(json.loads(line)["time_left"], file=sys.stderr, flush=True); time.sleep(0.2); say(0)""")
    agent = make_agent(name, limits=Limits(game=0.5))
    with pytest.raises(AgentError, match=r"took over 0\.5 s for the whole game"):
        for _ in range(3):
            ask(agent, first_view())
    first, second, *_ = map(float, capfd.readouterr().err.split())
    assert first == 0.5 and second <= 0.31


def test_reasons_reach_the_replay_and_standard_error_the_user(program, capfd):
    name = program("""ready()
for view in decisions():
    print("pondering", file=sys.stderr)
    say('{"action": 0, "reasons": [{"action": 0, "score": 2, "note": "é"}]}')""")
    lines = play(name, explain=True).replay.lines
    choice = next(line for line in lines if isinstance(line, Chose) and line.side == "red")
    assert choice.reasons == (Reason(choice.action, 2, "é"),)
    assert "pondering" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cmd: ", "names no program"),
        ("cmd:no-such-program", "could not be started.*no-such-program"),
        pytest.param("cmd:node 'bot", "No closing quotation", marks=posix_only),
    ],
)
def test_a_command_that_cannot_start_is_explained(name, cause):
    with pytest.raises(GloamError, match=cause):
        make_agent(name)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("sys.exit(3)", "exited with status 3"),
        ("say('Welcome!')", "answered the greeting with 'Welcome!'"),
        ("""say('{"type": "ready", "version": 2}')""", "speaks protocol version 2"),
    ],
)
def test_a_program_that_does_not_get_ready_is_explained(program, code, cause):
    with pytest.raises(GloamError, match=cause):
        make_agent(program(code))


def test_start_up_has_an_allowance_of_its_own(program):
    slow = program("time.sleep(0.6)\n" + PASSES)
    assert ask(make_agent(slow, limits=Limits(decision=0.5)), first_view())
    with pytest.raises(GloamError, match=r"took over 0\.3 s to get ready"):
        make_agent(slow, limits=Limits(start=0.3))


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("sys.exit(3)", "exited with status 3"),
        ("subprocess.Popen([sys.executable, '-c', 'input(); input()'])", "exited with status 0"),
        ("os.close(1); time.sleep(60)", "closed its standard output"),
        ("say('thinking...')", "'thinking...', which is not JSON"),
        (r"os.write(1, b'\"\xff\"\n')", "not JSON in UTF-8"),
        ("say('[' * 100_000)", "not JSON"),
        ("say('true')", "not an answer"),
        ("""say('{"type": "move"}')""", "missing required field `to`"),
        ("say(json.dumps({'action': 0, 'reasons': [{'action': 0, 'score': 0}] * 101}))", "<= 100"),
        ("say('9' * 5000)", "not an answer"),
        ("say(json.dumps({'type': 'move', 'to': [10**30, 1]}))", "illegal|not an answer"),
        (
            "say(json.dumps({'type': 'error', 'reason': 'lost heart'}))",
            "red lost heart|blue lost heart",
        ),
        ("say(-1)", "named action -1, but the legal ones are 0 to"),
        ("say(10**6)", "named action 1000000"),
        ("""say('{"type": "move", "to": [0, 0]}')""", "which is illegal"),
        (r"os.write(1, b'0\n0\n'); time.sleep(60)", "wrote '0' unasked"),
        (r"while True: os.write(1, b'0\n' * 9999)", "wrote '0' unasked"),
        ("while True: os.write(1, b'x' * 9999)", "a line of over 1,048,576 bytes"),
    ],
)
def test_a_failure_names_its_cause_and_takes_little_memory(program, code, cause):
    name, view = program(f"ready(); input()\n{code}"), first_view()
    agent = make_agent(name, limits=Limits(decision=5))
    tracemalloc.start()
    try:
        with pytest.raises(AgentError, match=cause):
            ask(agent, view)
            time.sleep(0.2)  # for a second line to arrive
            ask(agent, view)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_a_program_that_hangs_is_timed_out(program):
    with pytest.raises(AgentError, match=r"took over 0\.3 s for a decision"):
        play(program(HANGS), seconds=0.3)


def test_a_program_that_answers_but_never_reads_cannot_block_the_fight(program):
    fight = Encounter.load("crypt", 1)
    view = fight.view(fight.side_to_act)
    agent = make_agent(program("ready()\nwhile True: time.sleep(0.2); say(0)"))
    with pytest.raises(AgentError, match="did not read its input"):
        for _ in range(100):  # until the pipe is full
            ask(agent, view)


class Family:
    """A program with a child. Both hold a named pipe open, which ends when the last one dies."""

    def __init__(self, path):
        os.mkfifo(path)
        self.pipe = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        self.code = f"""
pipe = open({str(path)!r}, "wb", buffering=0)
subprocess.Popen(["sleep", "60"], stdin=subprocess.DEVNULL, stdout=pipe)
pipe.write(b"b")
"""

    def hears(self, wanted):
        """Whether the next thing down the pipe is this. Nothing at all means that all are dead."""
        assert select.select([self.pipe], [], [], 30 if wanted else 5)[0], "it lives on"
        return os.read(self.pipe, 1) == wanted

    def lived_and_died(self):
        return self.hears(b"b") and self.hears(b"")


@pytest.fixture
def family(tmp_path):
    family = Family(tmp_path / "pipe")
    yield family
    os.close(family.pipe)


@posix_only
def test_a_program_that_lingers_is_ended_with_its_fight(program, family):
    agents = make_agents({"red": program(f"{family.code}{PASSES}\ntime.sleep(60)")}, 1)
    play_out(Encounter.load("duel", 1), agents | {"blue": make_agent("greedy", 1)})
    assert family.lived_and_died()


@posix_only
def test_a_time_out_ends_a_program_that_nobody_closes(program, family):
    agent = make_agent(program(family.code + HANGS), limits=Limits(decision=0.1))
    with pytest.raises(AgentError):
        ask(agent, first_view())
    assert family.lived_and_died()


@posix_only
def test_dropping_an_agent_ends_its_program(program, family):
    make_agent(program(family.code + HANGS))
    assert family.lived_and_died()


@posix_only
def test_the_other_sides_exception_ends_a_program(program, family):
    agents = {"red": make_agent(program(family.code + PASSES)), "blue": make_agent("random")}
    agents["blue"].choose = lambda view: 1 / 0
    with pytest.raises(AgentError, match="ZeroDivisionError"):
        play_out(Encounter.load("duel", 1), agents)
    assert family.lived_and_died()


@posix_only
@pytest.mark.parametrize(
    ("command", "blow", "status", "lives"),
    [
        ("fight duel --agents", "SIGINT", 130, 1),
        ("tournament --scenario duel --workers 1", "SIGKILL", 2, 3),
    ],
)
def test_no_program_outlives_ctrl_c_or_a_killed_worker(
    program, family, command, blow, status, lives
):
    """The signal goes to the program's parent, in the middle of a decision."""
    name = program(f"""ready()
for view in decisions():
{textwrap.indent(family.code, "    ")}
    os.kill(os.getppid(), {int(signal.Signals[blow])})
    time.sleep(60)""")
    start = time.monotonic()
    run = gloam(*command.split(), name, "random")
    assert (run.returncode, "Traceback" in run.stderr) == (status, False)
    assert all(family.hears(b"b") for _ in range(lives)) and family.hears(b"")
    assert time.monotonic() - start < 50  # a survivor would hold standard error open for 60 s


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_the_javascript_example_beats_random():
    name = "cmd:" + shlex.join(["node", str(ROOT / "examples/my_bot.js")])
    assert play(name, "random", "duel").winner == "red"
    fight = play(name, "random", "crypt", explain=True)
    reasons = [r for line in fight.replay.lines if isinstance(line, Chose) for r in line.reasons]
    assert fight.winner == "red" and any(
        reason.score % 1 for reason in reasons
    )  # it asked for odds


def test_the_manuals_program_plays(tmp_path):
    page = (ROOT / "docs/protocol.md").read_text("utf-8")
    (path := tmp_path / "bot.py").write_text(page.split("```py\n")[1].split("```")[0])
    assert play("cmd:" + shlex.join([sys.executable, str(path)]), "random").winner == "red"
