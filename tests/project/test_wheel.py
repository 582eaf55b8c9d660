"""The wheel holds everything, and runs from a place where nothing can be cached."""

import json
import shutil
import zipfile

import pytest

from support.helpers import ROOT, gloam, python

SHIPPED = ["components", "systems", "engine", "agents", "apps", "assets"]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for folder in SHIPPED:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    built = python(
        "-c", "from setuptools.build_meta import build_wheel; build_wheel('dist')", cwd=source
    )
    assert built.returncode == 0, built.stderr
    return next((source / "dist").glob("*.whl"))


def test_the_wheel_holds_every_file_and_runs_with_no_writable_cache(wheel, tmp_path):
    files = [path for folder in SHIPPED for path in (ROOT / folder).rglob("*") if path.is_file()]
    wanted = {
        f"gloam/{f.relative_to(ROOT).as_posix()}" for f in files if "__pycache__" not in f.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if "dist-info" not in name} == wanted
        archive.extractall(site := tmp_path / "site")

    # Even root cannot make a folder where a plain file stands.
    for folder in [path for path in site.rglob("*") if path.is_dir()]:
        (folder / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    there = {
        "cwd": tmp_path,
        "PYTHONPATH": str(site),
        "HOME": str(home),
        "XDG_CACHE_HOME": str(home),
    }
    where = python("-c", "import gloam.engine; print(gloam.engine.__file__)", **there)
    assert where.stdout.startswith(str(site))

    games = ("tournament", "greedy", "random", "--games", 2, "--workers", 1, "--seed", 1, "--json")
    run = gloam(*games, **there)
    assert "Compiling" in run.stderr
    assert json.loads(run.stdout)["results"] == json.loads(gloam(*games).stdout)["results"]
    assert not list(tmp_path.rglob("*.nbi"))
