"""Folders of submissions, and new versions of bots beside their old ones."""

import shlex
import sys

import pytest

from gloam.apps.tournament import Plan, admission, open_run, prepare, vetting
from gloam.apps.tournament.player import Player
from gloam.engine import GloamError
from support.tournaments import SCUFFLE, Here

PYTHON = """
import os
from gloam.agents import Agent
{}
class Bot(Agent):
    def choose(self, view):
        return view.legal_actions[0]

    def close(self, outcome=None):
        if outcome:
            print({})
"""
WITH_FILES = PYTHON.format("import helper", "helper.WORD, open('word'.upper()).read()")
PROGRAM = """
import sys
input(); print('{"type": "ready", "version": 1}', flush=True)
print(open("word.txt").read(), file=sys.stderr)
with open("my.log", "a") as log: log.write("a line")
if "tidy" in sys.argv: open("logs/last", "w").close()
for line in sys.stdin: print(0, flush=True)
"""
COMMAND = shlex.join([sys.executable, "-S", "program.py"])


@pytest.fixture
def write(tmp_path):
    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    write({"scuffle.toml": SCUFFLE})
    return write


@pytest.fixture
def play(tmp_path):
    def play(*agents, submissions="", games=2, remote=False, **leave):
        """It gives what each agent printed, and the notices."""
        plan = Plan(agents, ("scuffle.toml",), games=games, seed=1, submissions=submissions)
        setup, said = prepare(plan, tmp_path), {}
        with open_run(setup, tmp_path / "out", **leave) as run:
            for result in run.play(Here(remote=remote)):
                assert not result.forfeit, result.traceback
                for place, text in zip(result.game.players, result.printed, strict=True):
                    said.setdefault(run.setup.plan.labels[place], set()).add(text.strip())
            assert run.finish() == []
        return {label: "|".join(texts) for label, texts in said.items()}, run.notices

    return play


def program_in(folder, word):
    files = {"command.txt": COMMAND, "program.py": PROGRAM, "word.txt": word, "my.log": ""}
    return {f"{folder}/{name}": text for name, text in files.items()}


def test_python_bots_share_no_folder_with_each_other_or_their_old_versions(
    write, play, monkeypatch
):
    for module in (vetting, admission):  # it saves starting each bot twice
        monkeypatch.setattr(module, "dismiss", lambda: None)
    write({"in/ann/bot.py": WITH_FILES, "in/ann/helper.py": "WORD = 'old'", "in/ann/WORD": "1"})
    assert play("Team Ann=./in/ann", "random", submissions="in")[0]["Team Ann"] == "old 1"
    write({"in/ann/helper.py": "WORD = 'newer'", "in/ann/WORD": "22"})
    write({"in/cat.py": PYTHON.format("", "os.listdir()"), "in/.DS_Store": ""})
    said, _ = play("random", submissions="in", new_version=True)
    assert (said["Team Ann v1"], said["Team Ann v2"]) == ("old 1", "newer 22")
    assert "cat.py" in said["cat"] and "ann" not in said["cat"]


def test_every_broken_submission_is_reported_at_once_and_can_be_skipped(write, play, tmp_path):
    write(program_in("in/good", "fine") | {"in/essay.pdf": "", "in/typo.py": "def (", "in/x/a": ""})
    write({"in/lost/command.txt": "no-such-program", "in/quits/command.txt": "sh -c 'exit 3'"})
    with pytest.raises(GloamError, match="--skip-broken") as refusal:
        play("random", submissions="in")
    causes = {"essay.pdf": "neither", "lost": "could not be started", "quits": "status 3"}
    causes |= {"typo.py": "SyntaxError", "x": "needs a bot.py"}
    for line, (name, cause) in zip(str(refusal.value).splitlines(), causes.items(), strict=False):
        assert line.startswith(f"in/{name} is broken: ") and cause in line
    assert not (tmp_path / "out").exists()
    (tmp_path / "in/typo.py").unlink()
    said, notices = play("random", submissions="in", skip_broken=True)
    assert (said, len(notices)) == ({"random": "", "good": "fine"}, 4)
    with pytest.raises(GloamError, match="greedy:depth=2"):  # only submissions are skipped
        play("random", "greedy:depth=2", submissions="in", skip_broken=True)


def test_a_changed_submission_enters_beside_its_old_version(write, play, tmp_path):
    write(program_in("in/ann", "one") | program_in("in/bob", "same"))
    write({"in/ann/command.txt": ".venv/python -S program.py tidy"})
    for folder in ("logs", ".venv"):
        (tmp_path / "in/ann" / folder).mkdir()
    (tmp_path / "in/ann/.venv/python").symlink_to(sys.executable)
    play("random", submissions="in")
    write({"in/ann/word.txt": "second"})
    with pytest.raises(GloamError, match=r": in/ann/word.txt has changed. .*--new-version"):
        play("random", submissions="in")
    both = {"random": "", "ann v1": "one", "ann v2": "second", "bob": "same"}
    assert play("random", submissions="in", new_version=True) == (both, ["ann enters as version 2"])
    assert play("random", submissions="in", games=4, remote=True) == (both, [])
    write({"in/ann/word.txt": "one"})  # going back makes no third version
    assert play("random", submissions="in", games=6) == (both, [])
    write({"in/ann/command.txt": "no-such-program"})
    said, [notice] = play("random", submissions="in", games=8, skip_broken=True)
    assert said == both and notice.startswith("Playing on from its kept copy: in/ann is broken")


def test_an_old_version_never_plays_with_the_new_ones_files(write, play, tmp_path, monkeypatch):
    write({"program.py": PROGRAM, "word.txt": "old"})
    play(*(agents := (f"cmd:{COMMAND}", "random")))
    write({"word.txt": "newer"})
    # As a Python bot would, that opens the file by its whole path.
    monkeypatch.setattr(Player, "opened", lambda _: {(str(tmp_path / "word.txt"), False)})
    with pytest.raises(GloamError, match=r"reads word.txt, which has changed, and not its kept"):
        play(*agents, new_version=True)
    for copy in (tmp_path / "out/kept-files").iterdir():
        copy.write_text("damaged")
    with pytest.raises(GloamError, match=r"version 1 of .* cannot play: .* has no kept copy"):
        play(*agents)
