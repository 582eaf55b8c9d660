import gc
import shlex
import sys

import psutil
import pytest

from gloam.agents import BUILT_IN, make_agents, play_out
from gloam.agents.outside.pool import dismiss
from gloam.apps.tournament import games_of, replay_of, run_tournament
from gloam.apps.tournament.match import play_game
from gloam.engine import Encounter, GloamError, Move, View, plugins
from support.helpers import ROOT
from support.tournaments import Here, is_gone, setup_of, wait_until

BOT = """
import ctypes, os, sys, time
from gloam.agents import Agent

class Bot(Agent):
    def __init__(self):
        self.decisions = 0

    def choose(self, view):
        self.decisions += 1
        exec(compile(open("deed").read(), "deed", "exec"), globals(), here := dict(locals()))
        return here.get("choice", view.legal_actions[0])

    def close(self, outcome=None):
        assert not hasattr(self, "untidy"), "a mess"
"""


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    """One bot for all the tests, so each also shows that the last has left no harm."""
    folder = tmp_path_factory.mktemp("bots")
    (folder / "bot.py").write_text(BOT)
    (folder / "signal.py").write_text("raise SystemExit('it shadows the standard library')")
    setup = setup_of("bot.py:Bot", "greedy", folder=folder, time_limit=3, memory_limit=2048)

    def play(deed):
        (folder / "deed").write_text(deed)
        return play_game(setup, next(games_of(setup.plan)))

    yield play
    dismiss()


def test_a_print_is_harmless_and_each_game_is_a_fresh_copy_of_one_warm_process(play):
    deed = """
if self.decisions == 1: os.write(1, b'%d %d' % (os.getppid(), hasattr(sys, 'known')))
sys.known = True
"""
    first, second = play(deed), play(deed)
    assert (first.forfeit, first.digest) == ("", second.digest)
    (host, knows), (same_host, knows_later) = (r.printed[0].split() for r in (first, second))
    assert (knows, knows_later, host == same_host) == ("0", "0", sys.platform == "linux")


def test_a_bot_is_told_its_time_and_what_it_witnessed(play):
    lines = play("print(self.time_left(), len(view.events)); time.sleep(0.01)").printed[0]
    times, events = zip(*(map(float, line.split()) for line in lines.splitlines()), strict=True)
    assert 590 < times[-1] < times[0] - 0.01 * (len(times) - 1) + 0.005 and times[0] <= 600
    assert max(events) > 0


def test_a_built_in_agent_forfeits_when_its_clock_runs_out():
    setup = setup_of("tactician", "random", game_limit=1e-6)
    assert play_game(setup, next(games_of(setup.plan))).forfeit.endswith("s for the whole game")
    assert setup_of(game_limit=0).plan.limits.game is None


def test_a_process_that_a_game_starts_is_gone_by_the_next(play):
    deed = "if self.decisions == 1: os.system('sleep 60 & echo $!')"
    orphan = int(play(deed).printed[0])
    assert play("").forfeit == ""
    wait_until(lambda: not psutil.pid_exists(orphan) or is_gone(psutil.Process(orphan)), 5)


def test_a_bot_ends_its_pool_without_a_trace(play):
    result = play("""
if self.decisions == 1:
    import multiprocessing
    with multiprocessing.get_context("fork").Pool(1) as pool:
        pool.apply_async(time.sleep, [60]).wait(0.2)
""")
    assert (result.forfeit, result.printed[0]) == ("", "")


def test_what_a_game_leaves_unwritten_is_written_at_its_end(play, tmp_path):
    play(f"""
if self.decisions == 1:
    (log := open({str(tmp_path / "log")!r}, "w")).write("kept")
    sys.log = log
    import atexit; atexit.register(log.write, " and closed")
""")
    assert (tmp_path / "log").read_text() == "kept and closed"


def test_a_view_that_the_engine_spoilt_is_not_the_bots_fault(play, monkeypatch):
    whole = View.to_json
    monkeypatch.setattr(View, "to_json", lambda view: whole(view).replace('"side"', '"x"'))
    with pytest.raises(RuntimeError, match="a fault in Gloam"):
        play("")


@pytest.mark.parametrize(
    ("deed", "reason", "traceback"),
    [
        ("1 / 0", "raised ZeroDivisionError", 'bot.py", line 11, in choose'),
        ("sys.exit(3)", "raised SystemExit: 3", "in choose"),
        ("raise ValueError('\\udcff' * 10**6)", "raised ValueError", ""),
        ("choice = 'attack!'", "chose 'attack!', which is illegal", ""),
        ("input()", "raised EOFError", "in choose"),
        ("self.untidy = True", "raised AssertionError: a mess", "in close"),
        ("print('bye'); os._exit(7)", "exited with status 7", "bye"),
        ("ctypes.string_at(0)", "was ended by signal 11", "line 11 in choose"),
        ("ctypes.PyDLL(None).sleep(60)", "took over 3 s for a decision", "line 11 in choose"),
        ("while True: print('x' * 999)", "printed over 1,048,576 bytes", ""),
        pytest.param(
            "bytearray(3 << 30)",
            "raised MemoryError",
            "in choose",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the cap"),
        ),
    ],
)
def test_a_failure_forfeits_with_its_reason_and_traceback(play, deed, reason, traceback):
    result = play(deed)
    assert (result.winner, result.forfeit[: len(reason)]) == (1, reason)
    assert traceback in result.traceback and "host.py" not in result.traceback
    assert len(result.forfeit) < 600 and len(result.traceback) <= 8000


def test_forfeits_leave_no_pipes_open():
    setup, held = setup_of(program("input()"), "random", games=10), psutil.Process().num_fds()
    assert all(play_game(setup, game).forfeit for game in games_of(setup.plan))
    gc.collect()
    wait_until(lambda: psutil.Process().num_fds() <= held, 20)


def test_a_hosted_bot_plays_as_it_does_in_place_and_with_the_same_plug_ins():
    names = (f"{ROOT}/examples/my_bot.py:MyBot", "random")
    scenario, plugin = (str(ROOT / "examples/plugins" / f) for f in ("haunted.toml", "dread.py"))
    try:
        setup = setup_of(*names, scenarios=(scenario,), plugins=(plugin,))
        result = play_game(setup, game := next(games_of(setup.plan)))
        fight = Encounter.load(scenario, game.seed)
        play_out(fight, make_agents(dict(zip(fight.sides, names, strict=True)), game.seed))
        assert (result.forfeit, result.digest) == ("", fight.digest())
        assert any(file.endswith("dread.py") for file in setup.code)
    finally:
        dismiss()
        plugins.unload()


def test_a_plug_in_that_fails_under_a_bot_is_not_the_bots_fault(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    (tmp_path / "deed").write_text(
        "from gloam.engine import plugins; raise plugins.PluginError('!')"
    )
    try:
        plugin = str(ROOT / "examples/plugins/dread.py")
        setup = setup_of("bot.py:Bot", "random", folder=tmp_path, plugins=(plugin,))
        with pytest.raises(plugins.PluginError, match=r"^!$"):
            play_game(setup, next(games_of(setup.plan)))
    finally:
        plugins.unload()


def program(code):
    return "cmd:" + shlex.join([sys.executable, "-S", "-u", "-c", code])


PASSES = program("""
import sys
input(); print('{"type": "ready", "version": 1}')
for line in sys.stdin: print(0)
""")


@pytest.mark.parametrize(
    ("code", "reason"),
    [("input(); input()", "took over 0.5 s to get ready"), ("print('hi'); input(); input()", "")],
)
def test_a_program_that_never_gets_ready_forfeits_every_game(code, reason, tmp_path):
    setup = setup_of(program(code), "random", games=2, start_limit=0.5)
    (forfeit, *_) = (summary := run_tournament(setup, Here(), tmp_path)).forfeits
    assert (summary.standings[1].forfeits, summary.standings[1].losses) == (2, 2)
    assert reason in forfeit.reason
    assert replay_of(tmp_path, 2).header.agents["blue"].endswith(", who forfeits")


@pytest.mark.parametrize(
    ("owner", "method", "fault"),
    [
        (Encounter, "apply", lambda *_: 1 / 0),
        (View, "to_json", lambda _: 1 / 0),
        (BUILT_IN["random"], "choose", lambda *_: Move((0, 0))),
    ],
)
def test_a_fault_in_the_engine_is_never_a_forfeit(monkeypatch, owner, method, fault):
    setup = setup_of(PASSES, "random")
    monkeypatch.setattr(owner, method, fault)
    with pytest.raises(RuntimeError, match=r"game 1 .* a fault in Gloam"):
        play_game(setup, next(games_of(setup.plan)))


def test_a_built_in_agent_has_the_time_limit_too():
    setup = setup_of("greedy", "greedy", time_limit=1e-7)
    assert "took over" in play_game(setup, next(games_of(setup.plan))).forfeit


def test_a_bot_that_is_edited_during_a_run_is_not_mixed_in(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    setup = setup_of("bot.py:Bot", "random", folder=tmp_path)
    (tmp_path / "bot.py").write_text(f"{BOT}# better")
    with pytest.raises(GloamError, match=r"bot\.py has changed"):
        play_game(setup, next(games_of(setup.plan)))
