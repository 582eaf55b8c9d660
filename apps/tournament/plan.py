"""What a user asks for, by flags or in a TOML file."""

import re
from collections import Counter
from itertools import combinations, product, repeat
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ...agents import Limits
from ...agents.loading import require_text
from ...agents.outside.commands import PREFIX
from ...components.record import Record
from ...engine import GloamError
from ...engine.content.faults import Place
from ...engine.content.files import convert, parse, read_text

FORMAT = 1
MAX_GAMES, MAX_AGENTS, MAX_ELO = 1_000_000, 64, 1000
_USUAL_GAMES, _USUAL_MOST_GAMES = 20, 20_000
USUAL_GAME_LIMIT = 600.0
_NAMES = ("agents", "scenarios", "rulesets", "include", "plugins")

Mode = Literal["round-robin", "gauntlet", "sprt"]


class Sprt(Record, frozen=True):
    """Is the first agent's lead `elo0` or less, or is it `elo1` or more?"""

    elo0: float = 0.0
    elo1: float = 20.0
    alpha: float = 0.05
    """The chance of passing an agent whose lead is `elo0`."""
    beta: float = 0.05
    """The chance of failing an agent whose lead is `elo1`."""


class Identity(NamedTuple):
    """Who an entrant is, whatever it is called and whoever else is entered."""

    agent: str
    copy: int
    """Counts up from 0, to tell apart the entries of an agent that is entered more than once."""
    version: int


class Plan(Record, frozen=True):
    """A tournament's options. Every name is kept as it was typed."""

    agents: tuple[str, ...] = ()
    """Each may be `NAME=AGENT`. `prepare` moves those names to `names`, and adds submissions."""
    scenarios: tuple[str, ...] = ("contest",)
    rulesets: tuple[str, ...] = ("standard",)
    mode: Mode = "round-robin"
    games: int | None = None
    """The games for each pair of agents. For a sequential test, the most that it may play."""
    seed: int | None = None
    time_limit: float = 10.0
    start_limit: float = 30.0
    memory_limit: int = 4096
    include: tuple[str, ...] = ()
    """Files that bots read: they are sent to a cluster, and compared on resuming."""
    plugins: tuple[str, ...] = ()
    no_replays: bool = False
    sprt: Sprt = Sprt()
    format: int = FORMAT
    game_limit: float | None = None
    """A side's seconds for a whole game; 0 for no limit, None for the stored or default limit."""
    submissions: str = ""
    """A folder of bots."""
    names: tuple[str, ...] = ()
    versions: tuple[int, ...] = ()
    """`names` and `versions` have an item for each agent, once the plan is prepared."""

    @property
    def limits(self) -> Limits:
        game = USUAL_GAME_LIMIT if self.game_limit is None else self.game_limit
        return Limits(self.time_limit, self.start_limit, self.memory_limit, game or None)

    @property
    def identities(self) -> list[Identity]:
        found, copies = list[Identity](), Counter[tuple[str, int]]()
        for agent, version in zip(self.agents, self.versions or repeat(1), strict=False):
            found.append(Identity(agent, copies[agent, version], version))
            copies[agent, version] += 1
        return found

    @property
    def labels(self) -> list[str]:
        """The agents' display names, made unique by a version or else by a number."""
        identities, labels = self.identities, list[str]()
        revised = {who.agent for who in identities if who.version > 1}
        names = [
            name + f" v{who.version}" * (who.agent in revised)
            for name, who in zip(self.names or self.agents, identities, strict=True)
        ]
        for name in names:
            label, copy = name, 0
            while label in labels or names.count(label) > (label == name):
                copy += 1
                label = f"{name} #{copy}"
            labels.append(label)
        return labels

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """The pairs of agents that play each other, as indices into `agents`."""
        pairs = combinations(range(len(self.agents)), 2)
        return [pair for pair in pairs if self.mode != "gauntlet" or pair[0] == 0]

    @property
    def arenas(self) -> list[tuple[str, str]]:
        """Every pair of a scenario and a ruleset. Successive seeds cycle through these pairs."""
        return list(product(self.scenarios, self.rulesets))

    @property
    def games_a_pair(self) -> int:
        usual = _USUAL_MOST_GAMES if self.mode == "sprt" else _USUAL_GAMES
        return usual if self.games is None else self.games

    @property
    def total_games(self) -> int:
        return self.games_a_pair * len(self.pairs)

    def check(self) -> None:
        if len(self.agents) < 2:
            raise GloamError("a tournament needs at least two agents")
        if len(self.agents) > MAX_AGENTS:
            raise GloamError(f"that is {len(self.agents):,} agents, and the limit is {MAX_AGENTS}")
        if not {len(self.names), len(self.versions)} <= {0, len(self.agents)}:
            raise GloamError("names and versions must have one item for each agent")
        if not (self.scenarios and self.rulesets):
            raise GloamError("a tournament needs at least one scenario and one ruleset")
        for name in (name for key in (*_NAMES, "names") for name in getattr(self, key)):
            require_text(name)
        if (games := self.games_a_pair) < 2 or games % 2:
            reason = "each seed is played from both sides"
            raise GloamError(f"--games must be even and at least 2, not {games}: {reason}")
        if self.total_games > MAX_GAMES:
            raise GloamError(f"that is {self.total_games:,} games, and the limit is {MAX_GAMES:,}")
        if games < (least := 2 * len(self.scenarios) * len(self.rulesets)):
            raise GloamError(f"--games must be at least {least}, for every scenario and ruleset")
        _ = self.limits  # `Limits` validates its values
        self._check_test()

    def _check_test(self) -> None:
        test = self.sprt
        if self.mode != "sprt" and test != Sprt():
            raise GloamError("--elo0, --elo1, --alpha and --beta go only with --mode sprt")
        if self.mode == "sprt" and len(self.agents) != 2:
            raise GloamError("a sequential test takes two agents: the new one, then the old one")
        if not -MAX_ELO <= test.elo0 < test.elo1 <= MAX_ELO:
            raise GloamError(f"--elo0 must be below --elo1, and both within {MAX_ELO} of 0")
        if not (0 < test.alpha < 0.5 and 0 < test.beta < 0.5):
            raise GloamError("--alpha and --beta must be above 0 and below 0.5")


def read_plan(path: Path) -> Plan:
    place = Place(str(path))
    raw = parse(read_text(path), place)
    if raw.get("format", FORMAT) != FORMAT:
        raise (place / "format").error(f"this Gloam reads format {FORMAT}, not {raw['format']!r}")
    plan = convert(raw, Plan, place)
    for key in {"names", "versions"} & raw.keys():
        raise (place / key).error('this is no option; name an agent as in "NAME=bot.py:Bot"')
    plan = replace(plan, submissions=raw.get("submissions", ""))
    for key in (*_NAMES, "submissions"):
        for name in raw.get(key, ()) if key in _NAMES else [plan.submissions]:
            if re.search(r"[\b\t\n\f\r]", name.strip()) and not name.startswith(PREFIX):
                advice = "write a path with / or in 'single quotes'"
                raise (place / key).error(
                    f"a backslash was read as an escape in {name!r}; {advice}"
                )
    # Restore the capitals and spaces in paths and commands, which `convert` normalises.
    return replace(plan, **{key: tuple(map(str.strip, raw[key])) for key in _NAMES if key in raw})
