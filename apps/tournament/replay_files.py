"""Where replay files lie, and how they follow their games when a league grows.

Before the store is renumbered, each file is parked under a name that no numbering affects, and
afterwards it is brought back. Either step can be repeated, so a kill at any moment loses nothing.
"""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from ...engine import FormatError
from ...engine.formats.packing import packed_lines, read_packed, unpacked_lines
from ...engine.paths import write_whole, writing
from ..replays import FORFEITS, SUFFIX
from .plan import Identity
from .result import Result
from .schedule import Game
from .store import Store


def replay_path(folder: Path, number: int) -> Path:
    return folder / "replays" / f"game-{number:05}{SUFFIX}"


def saved_replays(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"replays/game-*{SUFFIX}"))


def parked_path(folder: Path, identities: Sequence[Identity], game: Game) -> Path:
    return folder / "replays" / f"parked-{lasting_name(identities, game)}{SUFFIX}"


def lasting_name(identities: Sequence[Identity], game: Game) -> str:
    """A name for a game that, unlike its number, stays the same as a league grows."""
    players = [identities[place] for place in game.players]
    identity = msgspec.json.encode([players, game.seed, game.scenario, game.ruleset])
    return sha256(identity).hexdigest()[:20]


def credits_of(result: Result, labels: Sequence[str]) -> dict[str, str]:
    culprit = result.loser if result.forfeit else None
    places = zip(result.seats, result.game.players, strict=True)
    return {s.side: labels[place] + FORFEITS * (place == culprit) for s, place in places}


def park(store: Store, folder: Path) -> None:
    plan = store.header.plan
    identities, unplayed = plan.identities, set(range(1, plan.total_games + 1))
    with writing(folder / "replays"):
        for game in (result.game for result in store.results()):
            unplayed.discard(game.number)
            if (path := replay_path(folder, game.number)).exists():
                path.replace(parked_path(folder, identities, game))
        # A run that was killed may have saved a game's file and not its result.
        for path in {replay_path(folder, number) for number in unplayed} & {*saved_replays(folder)}:
            path.unlink()


def unpark(store: Store, folder: Path) -> None:
    if not (parked := set(folder.glob(f"replays/parked-*{SUFFIX}"))):
        return
    identities, labels = store.header.plan.identities, store.header.plan.labels
    for result in store.results():
        if (path := parked_path(folder, identities, result.game)) in parked:
            with suppress(FormatError, ValueError):  # a damaged file is reported when it is opened
                _credit(path, credits_of(result, labels))
            with writing(path):
                path.replace(replay_path(folder, result.game.number))


def _credit(path: Path, agents: dict[str, str]) -> None:
    """Rewrite the agents' names in a replay's header. The rest stays, whatever its version."""
    lines = unpacked_lines(read_packed(path))
    header = msgspec.json.decode(next(lines, b""), type=dict[str, msgspec.Raw])
    if bytes(header.get("agents", b"")) != msgspec.json.encode(agents):
        first = msgspec.json.encode(header | {"agents": agents})
        write_whole(path, packed_lines(b"".join([first, b"\n", *lines])))
