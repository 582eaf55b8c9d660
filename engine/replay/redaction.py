"""A replay's lines, cut down to what one side knew.

The facts that a side witnessed still leak a little: creatures have the world's ids, and an unseen
turn ends a beat. In a redacted replay, ids count creatures in the order met, and the scene changes
only when the side witnesses or decides something.
"""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from ...components.events import Event
from ...components.record import NOBODY
from ...components.scene import Figure, Moment
from ...systems.world.records import event_with_ids
from .file import Body, Chose, Fact, Keyframe, Replay
from .onlookers import Onlooker
from .playback import Playback
from .scene import Scene


def as_known_by(replay: Replay, side: str) -> Replay:
    """The replay cut down to one side's viewpoint. Its header and ending are not redacted."""
    Playback(replay, side)  # refuses a wrong side, or a damaged file
    first = next(line for line in replay.lines if isinstance(line, Keyframe))
    lines = list(_lines(replay, side, Scene.of(first.stills[side])))
    return Replay(replay.header, lines, replay.ending)


def _lines(replay: Replay, side: str, scene: Scene) -> Iterator[Body]:
    ids, onlooker = dict[int, int](), Onlooker(replay, side)
    yield Keyframe({side: (shown := _renumbered(scene, ids)).still()})
    for line in [*replay.lines, None]:
        what = onlooker.told(line) if isinstance(line, Fact) else None
        if what and not isinstance(what, Event):
            scene.fold(what)
        elif what or line is None or (isinstance(line, Chose) and line.side == side):
            before, shown = shown, _renumbered(scene, ids)
            yield from (Fact(change, (side,)) for change in before.changes_to(shown))
            if what:
                yield Fact(event_with_ids(what, ids), (side,))
            elif line:
                yield line


def _renumbered(scene: Scene, ids: dict[int, int]) -> Scene:
    """The scene with redacted ids. Newly met creatures join `ids`, in order of their looks."""
    strangers = [figure for figure in scene.figures.values() if figure.id not in ids]
    for figure in sorted(strangers, key=lambda one: msgspec.json.encode(replace(one, id=NOBODY))):
        ids[figure.id] = len(ids) + 1
    figures: dict[int, Figure] = {n: replace(scene.figures[id_], id=n) for id_, n in ids.items()}
    moment = _moment_among(scene.moment, ids)
    return Scene(
        scene.rows, scene.light.copy(), figures, scene.lamps, moment, scene.markers, scene.goals
    )


def _moment_among(moment: Moment, ids: dict[int, int]) -> Moment:
    order = tuple(ids[entity] for entity in moment.order if entity in ids)
    return replace(moment, order=order, active=ids.get(moment.active, NOBODY))
