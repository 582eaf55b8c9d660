"""What commands do to files that are there already, and when writing fails."""

import json
import os
import shlex
import shutil
import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image

from gloam.apps.cli.program import main
from gloam.engine import Encounter, GloamError, Replay
from gloam.engine.paths import data_folder, write_whole
from support.bots import no_bots  # noqa: F401 (a fixture)
from support.helpers import GUARD_ROOM, gloam, played, python
from support.tiled import SHEET, json_layer, layer, tmj, tmx
from support.tournaments import Here

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they use links and devices")

FIGHT = "fight room.toml --agents greedy random --seed 1"
FILM = "replay whole.gloam --speed 64 --rounds 1 --export"
BALANCE = "balance room.toml --agents greedy --games 1 --seed 1"
WRITERS = {
    "a.gloam": f"{FIGHT} --replay",
    "still.png": FILM,
    "a.gif": FILM,
    "a.mp4": FILM,
    "map.png": "check room.toml --png",
    "a.html": f"{BALANCE} --html",
}
BOT = """
import os
from gloam.agents import Agent
class Bot(Agent):
    def choose(self, view):
        {}
        return view.legal_actions[0]
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, and gives its status, its output and its errors."""
    monkeypatch.chdir(tmp_path)
    Path("room.toml").write_text(GUARD_ROOM)
    played("room.toml", record=True).save("whole.gloam")
    for tuning in ("gc.set_threshold", "gc.freeze"):
        monkeypatch.setattr(tuning, lambda *_: None)
    monkeypatch.setattr("gloam.apps.cli.balance.executor_for", lambda _: Here())

    def run(words):
        monkeypatch.setattr("sys.argv", ["gloam", *words.split()])
        try:
            return main() or 0, *capsys.readouterr()
        except SystemExit as ending:
            return ending.code, *capsys.readouterr()

    return run


def files():
    return {path: path.read_bytes() for path in Path().glob("*") if path.is_file()}


def refused(run, words, cause):
    before = files()
    status, out, errors = run(words)
    assert (status, cause in errors) == (2, True), errors
    assert files() == before
    return out


def fight_with(deed):
    Path("bot.py").write_text(BOT.format(deed))
    return FIGHT.replace("random", "bot.py:Bot")


@contextmanager
def room_for(size):
    import resource

    old = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, old[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, old)


# The rule.


@pytest.mark.parametrize(("name", "command"), WRITERS.items())
def test_a_command_replaces_its_own_kind_and_anything_else_only_by_force(run, name, command):
    Image.new("RGB", (4, 4)).save(name, "GIF" if name.endswith("gif") else "PNG")
    out = refused(run, f"{command} {name}", "--force replaces it")
    assert "rounds" not in out.lower(), "the work was done first"
    assert run(f"{command} {name} --force")[0] == 0
    os.utime(name, (0, 0))
    assert run(f"{command} {name}")[0] == 0
    assert Path(name).stat().st_mtime


def test_another_commands_output_is_not_its_own(run):
    run("check room.toml --png map.png"), run(f"{FILM} still.png")
    assert Image.open("map.png").info == {"Software": "Gloam map"}
    refused(run, f"{FILM} map.png", "not marked as an export")
    refused(run, "check room.toml --png still.png", "not marked as a map")


def test_a_tournaments_report_is_no_balance_page(run, monkeypatch):
    monkeypatch.setattr("gloam.apps.cli.tournaments.executor_for", lambda *_: Here())
    run("tournament greedy random --scenario room.toml --games 2 --out cup")
    refused(run, f"{BALANCE} --html cup/report.html", "not marked as a balance page")


def test_a_film_is_known_by_its_metadata_however_long(run):
    import imageio_ffmpeg

    from gloam.apps.client.export.writers import Surface, write_mp4
    from gloam.apps.marks import EXPORT

    write_mp4(iter([Surface((16, 16))] * 3000), path := Path("a.mp4"), EXPORT)
    assert (EXPORT.objection(path), path.read_bytes().index(b"Gloam") > 5000) == ("", True)
    film = imageio_ffmpeg.write_frames("other.mp4", (16, 16))
    film.send(None), film.send(bytes(768)), film.close()
    refused(run, f"{FILM} other.mp4", "not marked")


IMAGE = '<image source="{}" width="64" height="32"/>'
SHEETS = f'<tileset firstgid="1" {SHEET}>{IMAGE}</tileset>'
MAPS = {
    "drawn.tmx": tmx(layer("walls"), tileset=SHEETS.format("mill.png")),
    "linked.tmx": tmx(layer("walls"), tileset=SHEETS.format("soft.png")),
    "hidden.tmx": tmx(layer("walls", more='visible="0"'), tileset=SHEETS.format("mill.png")),
    "traced.tmx": tmx(layer("walls"), f"<imagelayer>{IMAGE.format('mill.png')}</imagelayer>"),
    "traced.tmj": tmj(
        json_layer("walls", data=[1] * 5 + [0] * 10), {"type": "imagelayer", "image": "mill.png"}
    ),
}


@pytest.mark.parametrize("name", MAPS)
def test_a_maps_picture_is_an_input_even_if_gloam_drew_it(run, name):
    run("check room.toml --png mill.png")
    Path("soft.png").symlink_to("mill.png"), Path("hard.png").hardlink_to("mill.png")
    Path(name).write_text(MAPS[name])
    for spelling in ("mill.png", "soft.png", "hard.png", f"../{Path.cwd().name}/mill.png"):
        refused(run, f"check {name} --png {spelling}", "one of this command's inputs")


def test_an_export_keeps_a_picture_that_its_replay_only_names(run):
    run(f"{FILM} mill.png")
    Path("mill.tmx").write_text(MAPS["drawn.tmx"])
    fight = Encounter.load("mill.tmx:party=knight", 1, record=True)
    (digest, _), notes = fight.replay.header.pictures.popitem(), data_folder() / "pictures"
    fight.save("mill.gloam")
    notes.mkdir(parents=True, exist_ok=True)  # as version 1 left them
    (notes / digest).write_text(str(Path("mill.png").absolute()))
    refused(run, "replay mill.gloam --export mill.png", "inputs")


def test_what_a_bot_or_a_scenario_reads_is_an_input(run):
    fight = fight_with("open('whole.gloam', 'rb').close()")
    assert "rounds: " in refused(run, f"{fight} --replay whole.gloam", "inputs")
    Path("idle.py").write_text(BOT.format("pass"))  # the second bot gets a process of its own
    refused(run, f"{fight.replace('greedy', 'idle.py:Bot')} --replay whole.gloam", "inputs")
    Path("empty.toml").touch()
    Path("room.toml").write_text(f'include = ["empty.toml"]\n{GUARD_ROOM}')
    refused(run, f"{FIGHT} --replay empty.toml", "inputs")
    Path("empty").touch()
    assert run(f"{FIGHT} --replay empty")[0] == 0


def test_an_unfinished_save_is_replaced_by_its_program_but_not_by_a_command(run):
    for decisions in (2, 3):
        played("room.toml", limit=decisions, record=True).save("save")
    assert refused(run, f"{FIGHT} --replay save", "an unfinished save") == ""
    Path("cut").write_bytes(Path("save").read_bytes()[:-20])
    refused(run, f"{FIGHT} --replay cut", "--force")


@pytest.mark.parametrize(("deed", "status"), [("1 / 0", 2), ("raise KeyboardInterrupt", 130)])
def test_part_of_a_replay_replaces_only_another_part(run, deed, status):
    fight, whole = fight_with(deed), Path("whole.gloam").read_bytes()
    shutil.copy("whole.gloam", "whole-part-1.gloam")
    for force in ("", "--force"):
        ended, _, errors = run(f"{fight} --replay whole.gloam {force}")
        assert (ended, "so far is saved as whole-part-2.gloam" in errors) == (status, True)
    assert Path("whole.gloam").read_bytes() == Path("whole-part-1.gloam").read_bytes() == whole
    assert "saved as new.gloam" in run(f"{fight} --replay new.gloam")[2]

    Encounter.resume("new.gloam").save("new.gloam")
    refused(run, f"{FIGHT} --replay new.gloam", "an unfinished save")
    assert run(f"{FIGHT} --replay whole-part-2.gloam")[0] == 0


def test_a_starter_is_replaced_only_by_force(run):
    Path("mine.py").write_text("mine")
    refused(run, "new bot mine", "exists already")
    assert run("new bot mine --force")[0] == 0
    assert "class MyBot" in Path("mine.py").read_text()


# Modes and links.


def test_a_file_keeps_its_mode_and_its_links(run):
    (real := Path("real")).write_text("old"), real.chmod(0o640)
    (soft := Path("soft")).symlink_to("real")
    write_whole(soft, b"new")
    assert (soft.is_symlink(), real.read_text()) == (True, "new")
    assert stat.S_IMODE(real.stat().st_mode) == 0o640
    (hard := Path("hard")).hardlink_to("real")
    for text in ("longer", "s"):
        write_whole(soft, text.encode())
        assert hard.read_text() == real.read_text() == text


@pytest.mark.skipif(sys.platform != "linux" or os.getuid() != 0, reason="only root gives away")
def test_a_file_keeps_its_owner(run):
    os.chown("whole.gloam", 1234, 1234)
    write_whole(path := Path("whole.gloam"), b"new")
    assert (path.stat().st_uid, path.stat().st_gid, path.read_text()) == (1234, 1234, "new")


def test_a_linked_file_survives_a_disk_that_fills_as_it_is_copied(run, monkeypatch):
    (real := Path("real")).write_text("old"), Path("hard").hardlink_to("real")
    with monkeypatch.context() as patch, room_for(100), pytest.raises(GloamError, match="large"):
        patch.setattr(Path, "read_bytes", lambda _: bytes(200))
        write_whole(real, b"")
    assert real.read_text() == "old"


def test_not_even_force_replaces_a_pipe_a_folder_or_a_read_only_file(run):
    os.mkfifo("pipe"), Path("link").symlink_to("pipe"), Path("whole.gloam").chmod(0o444)
    causes = {"pipe": "or a pipe", "link": "or a pipe", ".": "folder", "whole.gloam": "read-only"}
    for name, cause in causes.items():
        assert refused(run, f"{FIGHT} --replay {name} --force", cause) == ""
        with pytest.raises(GloamError, match=cause):
            Encounter.load("duel").save(name)
    assert Path("pipe").is_fifo()


def test_a_bot_that_changes_folder_does_not_move_the_replay(run, tmp_path):
    (tmp_path / "lair").mkdir()
    fight = fight_with(f"os.chdir({str(tmp_path / 'lair')!r})")
    assert run(f"{fight} --replay a.gloam")[0] == 0
    assert Replay.read(tmp_path / "a.gloam").outcome


# Failures.


@pytest.mark.parametrize(("name", "command"), WRITERS.items())
def test_a_full_disk_keeps_the_old_file_and_the_result(run, name, command):
    _, result, _ = run(f"{command} {name}")
    with room_for(2000):
        out = refused(run, f"{command} {name}", "File too large")
    assert "Exported" not in out
    if command.startswith(("fight", "balance")):
        assert out.splitlines() == result.splitlines()[:-1]


@pytest.mark.parametrize("script", ["exit 3", "cat >/dev/null; exit 3", "cat >/dev/null; echo oh"])
def test_any_failure_of_ffmpeg_keeps_the_old_film(run, script, monkeypatch):
    (mock := Path("ffmpeg")).write_text(f"#!/bin/sh\n{script}"), mock.chmod(0o755)
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(mock.absolute()))
    Path("a.mp4").write_text("old")
    refused(run, f"{FILM} a.mp4 --force", "ffmpeg failed")


def test_a_full_disk_leaves_no_half_of_a_starter_or_its_schema(run):
    with room_for(4000):
        refused(run, "new scenario cellar", "File too large")
    with room_for(100):
        refused(run, "new bot hunter", "File too large")
    whole = run("schema")[1]
    (schema := Path("scenario.schema.json")).write_text(whole[:100])
    assert (run("new scenario cellar")[0], schema.read_text("utf-8")) == (0, whole)


NOISY = """
import atexit, ctypes, os, sys
def noise():
    print("python"), print("first", file=sys.__stdout__), os.system("echo child")
    ctypes.CDLL(None).puts(b"library")
noise(), atexit.register(noise)
"""
SMALL_FILES = """
from gloam.engine.plugins import Plugin
from gloam.engine.formats import packing
plugin, packing.MAX_FILE_BYTES = Plugin("noisy"), 100
"""


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("fight room.toml --agents bot.py:Bot greedy --replay a.gloam", 2),
        ("balance room.toml --agents greedy --games 1 --workers 1", 0),
    ],
)
def test_json_comes_alone_whatever_prints_and_even_if_a_file_fails(run, words, status):
    Path("bot.py").write_text(NOISY + BOT.format("view.round > 1 or noise()"))
    Path("noisy.py").write_text(NOISY + SMALL_FILES)
    done = gloam(*words.split(), "--plugin", "noisy.py", "--json")
    assert isinstance(json.loads(done.stdout), dict)
    assert {"python", "first", "child", "library"} <= set(done.stderr.split())
    assert (done.returncode, "over the limit" in done.stderr) == (status, status == 2)


FULL = "gloam: standard output cannot be written: No space left on device\n"


@pytest.mark.parametrize(
    ("line", "status", "errors"),
    [
        ("--help >/dev/full", 2, FULL),
        ("fihgt 2>/dev/full", 2, ""),
        (f"{FIGHT} --replay a.gloam --json >/dev/full", 2, FULL),
        (f"{FIGHT} --replay a.gloam --json --narrate 2>/dev/full >&-", 0, ""),
        (f"{FIGHT} --replay a.gloam --narrate | true", 0, ""),
    ],
)
def test_output_that_cannot_be_written_costs_no_work(run, line, status, errors):
    command = f"{shlex.quote(sys.executable)} -m gloam.apps.cli {line}"
    done = subprocess.run(["bash", "-o", "pipefail", "-c", command], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (status, errors)
    assert Path("a.gloam").exists() == ("--replay" in line)


def test_plain_pygame_is_named_with_the_cure(run):
    Path("pygame.py").write_text("class Surface: pass")
    code = """
from gloam.engine import GloamError
from gloam.apps import client
export = lambda: __import__("gloam.apps.client.export")
play, watch = lambda: client.play(None, {}), lambda: client.watch(None)
for start in (client.has_display, client.open_menu, play, watch, export):
    try:
        start()
    except GloamError as error:
        print(error)
"""
    assert python("-c", code, DISPLAY=":99").stdout.count("`pip install pygame-ce`") == 5


def test_a_replay_names_no_time_and_no_system(run):
    assert Path("whole.gloam").read_bytes()[:10] == b"\x1f\x8b\x08\0\0\0\0\0\0\xff"
