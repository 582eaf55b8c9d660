"""What is kept of one game."""

from msgspec.structs import replace

from ...components.record import Record
from .schedule import Game


class Seat(Record, frozen=True):
    """One side of a game, and the seconds that its agent took."""

    side: str
    decisions: int = 0
    seconds: float = 0.0
    longest: float = 0.0


class Result(Record, frozen=True):
    game: Game
    seats: tuple[Seat, Seat]
    winner: int | None
    """The index of the winning agent in the plan, or None for a draw."""
    rounds: int
    health_left: float = 0.0
    """The share of its health that the winning side kept."""
    digest: str = ""
    forfeit: str = ""
    """Why the loser forfeited, if it did."""
    traceback: str = ""
    moves: bytes = b""
    """The choices, packed: see `move_list.py`."""
    printed: tuple[str, ...] = ()
    """The end of each side's printed output. It is shown to the user, and not stored."""
    opened: tuple[tuple[tuple[str, bool], ...], ...] = ()
    """For each side, the paths that a Python bot opened, each with whether it was written."""
    replay: bytes = b""
    """The replay file, if the set-up asks for one."""
    opening: bytes = b""
    """The packed opening, if the scenario is drawn from the game's seed."""

    def without(self, root: str) -> "Result":
        """Strip the scratch folder `root` from failure texts, so they name the user's own files."""
        texts = {key: getattr(self, key).replace(root, "") for key in ("forfeit", "traceback")}
        return replace(self, **texts)

    @property
    def loser(self) -> int | None:
        return None if self.winner is None else sum(self.game.players) - self.winner
