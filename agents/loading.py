"""From an agent's name to an agent."""

import importlib.util
import inspect
import sys
import traceback
from functools import cache
from hashlib import sha256
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from ..engine.errors import GloamError, UnknownNameError, unknown
from .base import Agent
from .built_in import BUILT_IN
from .options import read_options, split_options


def make_agent(name: str, seed: int | None = None) -> Agent:
    """A built-in agent by name, or `my_bot.py:MyBot`, which runs that file.

    Options follow the name, and go to the constructor: `search:simulations=2000`.
    """
    head, text = split_options(name)
    kind = agent_class(head)
    try:
        options = read_options(text, kind)
    except GloamError as error:
        raise type(error)(f"{name}: {error}") from None
    if "seed" in inspect.signature(kind).parameters:
        options["seed"] = seed
    try:
        agent = kind(**options)
    except (Exception, SystemExit) as error:
        raise GloamError(f"{name} could not be made: {describe_failure(error)}") from error
    agent.seed = seed
    return agent


def agent_class(name: str) -> type[Agent]:
    file, _, class_name = name.rpartition(":")
    if not file:
        if name.endswith(".py"):
            raise UnknownNameError(f"name the class too, as in {name}:MyBot")
        if (kind := BUILT_IN.get(name.strip().lower())) is None:
            raise UnknownNameError(f"{unknown('agent', name, BUILT_IN)} (a bot is file.py:Class)")
        return kind
    path = Path(file).expanduser()
    if not path.is_file():
        raise UnknownNameError(f"{file}: there is no such Python file")
    module = _run_file(path.resolve())
    bots = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Agent) and value is not Agent
    }
    if class_name in vars(module) and class_name not in bots:
        raise UnknownNameError(f"{file}: {class_name} must be a subclass of gloam.agents.Agent")
    if class_name not in bots:
        raise UnknownNameError(f"{file}: {unknown('agent class', class_name, bots)}")
    if inspect.isabstract(bots[class_name]):
        raise UnknownNameError(f"{file}: {class_name} must define choose(self, view)")
    return bots[class_name]


@cache
def _run_file(path: Path) -> ModuleType:
    # Two bots may both be called bot.py, and neither may take the place of a real module.
    name = f"gloam_bot_{sha256(bytes(path)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_loader(name, SourceFileLoader(name, str(path)))
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # for the modules beside it
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise GloamError(f"{path} could not be loaded: {describe_failure(error)}") from error
    return module


def describe_failure(error: BaseException) -> str:
    """An exception in one line, with the last place in the user's own code that it passed."""
    package = str(Path(__file__).parents[1])
    ours = tuple(f"{Path(package, folder)}" for folder in ("agents", "engine", "systems", "apps"))
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((*ours, "<"))]
    where = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}{where}"
