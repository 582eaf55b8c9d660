"""A run resumes only if the files that its bots read are as they were."""

import py_compile
import re
import shlex
import shutil
import sys

import pytest

from gloam.apps.tournament import open_run, run_tournament
from gloam.apps.tournament.bot_files import files_named_by
from gloam.engine import GloamError
from support.tournaments import SCUFFLE, Here, setup_of

# The names are worked out as it runs, so only watching it can show them.
BOT = """
import importlib, os, pathlib
from gloam.agents import Agent

here = pathlib.Path(__file__).parent
(here / f"weights{os.extsep}json").read_text()

class Bot(Agent):
    def __init__(self, log=""):
        self.log = log

    def choose(self, view):
        importlib.import_module("LATE".lower())
        for name in ("EXTRA", "TABLE", "OUT/GAMES.CSV"):
            try:
                open(name.lower()).close()
            except FileNotFoundError:
                pass
        pathlib.Path("new").write_text(str(self.random.random()))
        os.replace("new", "TABLE".lower())
        with open(self.log, "a") as log:
            log.write("a line")
        return view.legal_actions[0]
"""
PROGRAM = """
import sys  # see notes.txt
open("bots/weights.json").read()
input(); print('{"type": "ready", "version": 1}', flush=True)
for line in sys.stdin:
    print(0, flush=True)
    with open("my.log", "a") as log:
        log.write("a line")
"""
PYTHON = "bots/bot.py:Bot:log=my.log"
COMMAND = "cmd:" + shlex.join([sys.executable, "-S", "bots/program.py"])


@pytest.fixture
def project(tmp_path):
    files = {"bots/bot.py": BOT, "bots/program.py": PROGRAM, "scuffle.toml": SCUFFLE}
    others = ("bots/weights.json", "bots/late.py", "bots/notes.txt", "my.log", "table")
    (tmp_path / "project/bots").mkdir(parents=True)
    for name, text in (files | dict.fromkeys(others, "1")).items():
        (tmp_path / "project" / name).write_text(text)
    py_compile.compile(tmp_path / "project/bots/late.py")  # so that its source is never opened
    return tmp_path / "project"


def setup_in(project, name):
    return setup_of(name, "random", scenarios=("scuffle.toml",), folder=project)


@pytest.mark.parametrize(
    ("name", "causes"),
    [
        (PYTHON, {"bots/weights.json has changed", "bots/late.py has changed", "extra is new"}),
        (COMMAND, {"bots/weights.json has changed"}),
    ],
    ids=["python", "program"],
)
def test_only_what_a_bot_reads_stops_a_run_from_resuming(project, name, causes):
    with pytest.raises(KeyboardInterrupt):
        run_tournament(setup_in(project, name), Here(stop_after=2), project / "out")
    moved = shutil.move(project, project.with_name("moved"))
    for file in ("bots/weights.json", "bots/late.py", "bots/notes.txt", "extra", "my.log", "table"):
        (moved / file).write_text("22")
    with pytest.raises(GloamError, match="holds another tournament") as refusal:
        run_tournament(setup_in(moved, name), Here(), moved / "out")
    told = re.search(r"tournament: (.*)\. To go on", str(refusal.value))[1]
    assert set(told.split("; ")) == causes


def test_a_change_during_a_run_is_told_and_a_bots_own_output_is_not(project):
    with open_run(setup_in(project, PYTHON), project / "out") as run:
        for _ in run.play(Here()):
            (project / "bots/weights.json").write_text("22")
        run.write_up()
        (caveat,) = run.finish()
    assert caveat.endswith("may not compare: bots/weights.json has changed")


def test_the_files_that_a_program_names_are_found_through_its_scripts(tmp_path):
    files = {
        "bot.js": "// it's trained by train.js\nrequire('./eyes'); load(join(`nets`, \"a.bin\"))",
        "eyes.js": 'read("lens table.txt")',
        "lens table.txt": "",
        "nets/a.bin": "",
        "nets/b.bin": "",
        "train.js": "",
        "built": "\0\0nets/b.bin\0",
    }
    (tmp_path / "nets").mkdir()
    for file, text in files.items():
        (tmp_path / file).write_text(text)

    def named(name):
        return {path.relative_to(tmp_path).as_posix() for path in files_named_by(name, tmp_path)}

    assert named("cmd:node bot.js") == {"eyes.js", "lens table.txt", "nets/a.bin"}
    assert named("cmd:./built") == {"nets/b.bin"}


@pytest.mark.parametrize("listing", ["here.glob('*.json')", "os.listdir(here)", "()"])
def test_a_new_file_in_a_folder_that_a_bot_lists_or_that_is_included_is_noticed(project, listing):
    (project / "bots/bot.py").write_text(f"{BOT}\nlist({listing})")
    include = ("bots",) if listing == "()" else ()
    setup = setup_of(PYTHON, "random", scenarios=("scuffle.toml",), folder=project, include=include)
    run_tournament(setup, Here(), project / "out")
    run_tournament(setup, Here(), project / "out")
    (project / "bots/weights2.json").write_text("2")
    with pytest.raises(GloamError, match=r"bots/weights2\.json"), open_run(setup, project / "out"):
        pass
