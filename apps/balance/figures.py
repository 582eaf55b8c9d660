"""All that is reported of a study: in the terminal, as JSON and in the HTML page."""

from math import sqrt
from statistics import NormalDist

from ...components.record import Record
from ...engine.plain_words import counted
from .bout import Origin
from .sweeps.values import Value

FORMAT, VERSION = "gloam-balance", 1
_NOTABLE = 0.1
"""A warning is given when at least this share of fights have no harm done."""
_HOW = {
    "last-standing": "last one standing",
    "nobody-standing": "nobody left standing",
    "objectives": "objectives met",
    "points": "points, at the limit",
    "round-limit": "health, at the limit",
    "conceded": "an enemy conceded",
    "unprotected": "the protected one fell",
}
_Z = NormalDist().inv_cdf(0.975)


class Rate(Record, frozen=True):
    count: int
    share: float
    interval: tuple[float, float]
    """The low and the high end, at 95%."""


def rate_of(count: int, games: int) -> Rate:
    """The interval is Wilson's, which does not shrink to a point at 0% or 100%."""
    middle = (count + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    low, high = max(0.0, middle - reach), min(1.0, middle + reach)
    return Rate(count, count / games, (round(low, 4), round(high, 4)))


class Length(Record, frozen=True):
    """How many rounds fights last. Four fights in five last from `low` to `high`."""

    shortest: int
    low: int
    median: int
    high: int
    longest: int
    at_limit: int
    """How many fights the round limit ended."""
    fights: dict[int, int]
    """For each number of rounds, how many fights lasted that long."""


class Ending(Record, frozen=True):
    """The fights that ended with the same winner, or with none, for the same reason."""

    winner: str | None
    reason: str
    count: int
    share: float
    rounds: Length
    first: int
    """The number of the first such fight, from 0."""

    @property
    def how(self) -> str:
        return _HOW.get(self.reason, self.reason)


class Showing(Record, frozen=True):
    """A creature's means, over the times that it took part."""

    side: str
    name: str
    origin: Origin
    appearances: int
    dealt: float
    taken: float
    healed: float
    knock_outs: float
    fell: float
    health: float
    """Its health at the start."""
    health_left: float

    @property
    def title(self) -> str:
        return self.name if self.origin == "placed" else f"{self.name} ({self.origin})"


class Weighing(Record, frozen=True):
    """The fights of one variant."""

    value: Value | None
    ruleset: str
    wins: dict[str, Rate]
    draws: Rate
    favoured: str | None
    """The side that clearly wins more than its share of the fights that someone wins."""
    rounds: Length
    creatures: tuple[Showing, ...]
    endings: tuple[Ending, ...]
    bloodless: Rate
    """The fights in which no side harmed another."""

    @property
    def label(self) -> str:
        return str(self.value).lower() if isinstance(self.value, bool) else str(self.value)

    @property
    def verdict(self) -> str:
        if self.favoured:
            return f"The fight favours {self.favoured}."
        if self.draws.share > 0.5:
            return "Most fights are drawn."
        return "No side is clearly favoured."


class Balance(Record, frozen=True):
    format: str
    version: int
    scenario: str
    agents: dict[str, str]
    games: int
    """How many fights each result covers."""
    seed: int
    sweep: str | None
    results: tuple[Weighing, ...]
    """One for each value of the sweep, or else just one."""

    @property
    def fairest(self) -> Weighing:
        def unevenness(result: Weighing) -> float:
            return max(abs(rate.share - 1 / len(result.wins)) for rate in result.wins.values())

        return min(self.results, key=unevenness)

    @property
    def verdict(self) -> str:
        if self.sweep is None:
            return self.fairest.verdict
        favoured = {result.favoured for result in self.results}
        if len(favoured) == 1 and (side := favoured.pop()):
            return f"Every value of {self.sweep} favours {side}."
        return f"The nearest to even is {self.sweep} = {self.fairest.label}."

    @property
    def warning(self) -> str:
        worst = max(self.results, key=lambda result: result.bloodless.share)
        if worst.bloodless.share < _NOTABLE:
            return ""
        where = f" with {self.sweep} = {worst.label}" if self.sweep else ""
        return (
            f"The agents never came to grips in {worst.bloodless.share:.0%} of the fights{where}: "
            "no side harmed another, so those say nothing of how strong the sides are."
        )

    @property
    def setting(self) -> str:
        rulesets = ", ".join(dict.fromkeys(result.ruleset for result in self.results))
        each = " for each value" if self.sweep else ""
        return f"{counted(self.games, 'fight')}{each} under {rulesets}, seed {self.seed}"
