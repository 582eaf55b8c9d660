"""The tree keeps to its architecture."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from support.helpers import ROOT, python

LAYERS = ["components", "systems", "engine", "agents", "apps"]
SYSTEMS = ["jit", "read_only", "vision", "board", "rules", "world", "mechanics"]
SOURCES = sorted(path for layer in LAYERS for path in (ROOT / layer).rglob("*.py"))


def imports_of(path):
    package = ".".join(("gloam", *path.relative_to(ROOT).parts[:-1]))
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_a_folder_imports_only_from_those_above_it():
    for path in SOURCES:
        own = LAYERS.index(path.relative_to(ROOT).parts[0])
        used = {name.split(".")[1] for name in imports_of(path) if name.startswith("gloam.")}
        assert used <= set(LAYERS[: own + 1]), path


def name_of(path):
    return ".".join(("gloam", *path.relative_to(ROOT).with_suffix("").parts)).removesuffix(
        ".__init__"
    )


def modules_used_by(path):
    """Wherever the import stands: in a function too, or under TYPE_CHECKING."""
    modules = set(map(name_of, SOURCES))
    used = {name if name in modules else name.rpartition(".")[0] for name in imports_of(path)}
    return used & modules - {name_of(path)}


def test_the_systems_are_layers():
    for path in (ROOT / "systems").rglob("*.py"):
        if own := name_of(path).split(".")[2:3]:
            used = {
                n.split(".")[2] for n in modules_used_by(path) if n.startswith("gloam.systems.")
            }
            assert used <= set(SYSTEMS[: SYSTEMS.index(own[0]) + 1]), path


def test_agents_and_apps_use_the_engine_as_a_users_program_does():
    for path in [*(ROOT / "agents").rglob("*.py"), *(ROOT / "apps").rglob("*.py")]:
        assert not [name for name in imports_of(path) if name.startswith("gloam.systems")], path


def test_no_module_imports_itself_by_way_of_others():
    TopologicalSorter({name_of(path): modules_used_by(path) for path in SOURCES}).prepare()


@pytest.mark.parametrize(
    ("library", "home"),
    [("esper", "systems/world/store.py"), ("numba", "systems/jit.py"), ("pygame", "apps/client")],
)
def test_a_library_appears_only_in_its_place(library, home):
    users = [path for path in SOURCES if any(name.startswith(library) for name in imports_of(path))]
    assert users
    assert all(path.is_relative_to(ROOT / home) for path in users)


def test_no_rule_asks_for_a_ruleset_by_name():
    for path in (ROOT / "systems").rglob("*.py"):
        assert "ruleset.name" not in path.read_text("utf-8"), path


def test_the_engine_and_the_agents_load_no_pygame():
    code = "import sys, gloam.engine, gloam.agents; print('pygame' in sys.modules)"
    assert python("-c", code).stdout == "False\n"


def test_warming_up_calls_every_kernel_that_a_fight_needs():
    code = """
from numba.core.dispatcher import Dispatcher
from gloam.agents import make_agents, play_out
from gloam.agents.features import kernels as features
from gloam.agents.tactics import kernels as tactics
from gloam.engine import Encounter
from gloam.agents.warm_up import warm_up
from gloam.systems.board import kernels as paths
from gloam.systems.vision import kernels as sight

MODULES = paths, sight, tactics, features
def loaded():
    kernels = [k for m in MODULES for k in vars(m).values() if isinstance(k, Dispatcher)]
    return {(k.__name__, signature) for k in kernels for signature in k.signatures}

warm_up()
warm = loaded()
for scenario, agent in (("crypt", "tactician"), ("duel", "champion"), ("sunrise", "tactician")):
    fight = Encounter.load(scenario, 1)
    play_out(fight, make_agents(dict(zip(fight.sides, [agent, "random"])), 1))
print(len(warm) > 5, loaded() - warm)
"""
    assert python("-c", code).stdout == "True set()\n"
