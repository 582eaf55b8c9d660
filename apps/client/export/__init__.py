"""Replays and maps as picture files. None of it needs a display."""

from collections.abc import Callable, Mapping
from pathlib import Path

from ....components.content.objectives import Zone
from ....engine import TRUTH, Encounter, GloamError, Playback, Replay
from ....engine.content.files import canonical
from ....engine.paths import replacing, typed_path
from ...marks import EXPORT, FILM_SUFFIXES, MAP
from .. import edition as edition
from ..board.zones import Plot
from .film import Film, Rounds
from .writers import write_gif, write_mp4, write_png

__all__ = ["export_map", "export_replay"]


def export_replay(
    replay: Replay,
    path: Path,
    viewpoint: str = TRUTH,
    rounds: Rounds | None = None,
    speed: float = 2,
    progress: Callable[[float], object] = lambda _: None,
) -> None:
    """A film of some rounds, or for a PNG their last moment. `progress` gets the share done."""
    kind = _kind(path, *FILM_SUFFIXES)
    film = Film(Playback(replay, viewpoint), rounds)
    with replacing(typed_path(path), kind) as partial:
        if kind == ".png":
            write_png(film.last_picture(), partial, EXPORT)
        elif kind == ".gif":
            # Flames stand still, since a GIF stores every change between frames.
            write_gif(film.frames(speed, progress, flickering=False), partial, EXPORT)
        else:
            write_mp4(film.frames(speed, progress, flickering=True), partial, EXPORT)
    progress(1)


def export_map(fight: Encounter, path: Path, zones: Mapping[str, Zone] | None = None) -> None:
    """A PNG of the whole map as it stands, in its true light, with any of the scenario's zones."""
    _kind(path, ".png")
    fight.start_recording()
    playback = Playback(fight.replay, TRUTH)
    drawn = {canonical(goal.zone_name) for goal in playback.scene.goals}
    others = {name: zone for name, zone in (zones or {}).items() if canonical(name) not in drawn}
    film = Film(playback, None, [Plot(name, (z.first, z.last)) for name, z in others.items()])
    with replacing(typed_path(path), ".png") as partial:
        write_png(film.last_picture(), partial, MAP)


def _kind(path: Path, *suffixes: str) -> str:
    if path.suffix.lower() not in suffixes:
        raise GloamError(f"{path}: the name must end in {' or '.join(suffixes)}")
    return path.suffix.lower()
