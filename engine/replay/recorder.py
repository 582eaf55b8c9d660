"""Writing down a fight as it is played.

Rules only emit their events. What is drawn is found by comparing each viewpoint's scene with its
last one, so no rule can forget a change.
"""

from __future__ import annotations

import dataclasses
import math
import re
import sys
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from ...components.actions import Action, Reason
from ...components.events import AnyEvent, Damaged, Moved, RoundBegan
from ...components.record import NOBODY
from ...components.scene import TRUTH, AnyChange, ReplayMetadata
from ...systems.world.store import World
from ..formats import REPLAY
from ..state import encode_state
from .file import Chose, Fact, Header, Keyframe, Replay
from .light_changes import differs_vastly
from .scenery import Scenery

_NO_METADATA = ReplayMetadata()
_CELLS_A_ROUND = 256 * 256
"""A map with more cells than this gets fewer than one keyframe a round, to keep the file small.

A long fight on such a map would otherwise pass the file's limits.
"""


class Recorder:
    def __init__(self, replay: Replay, world: World) -> None:
        self.replay = replay
        self._scenery = Scenery(world)
        self._scenes = self._scenery.scenes(world)
        self._rounds_a_keyframe = math.ceil(self._scenes[TRUTH].light.size / _CELLS_A_ROUND)

    @classmethod
    def start(
        cls, world: World, seed: int | None = None, metadata: ReplayMetadata = _NO_METADATA
    ) -> Recorder:
        state = msgspec.Raw(encode_state(world))
        header = Header(
            **REPLAY.stamp,
            scenario=metadata.name,
            ruleset=world.rules.ruleset.name,
            seed=seed,
            sides=tuple(world.sides),
            agents={},
            tiles={tile.symbol: tile.name for tile in world.rules.book.tiles},
            start=state,
            backdrop=metadata.backdrop,
            items=metadata.items,
            text=metadata.text,
            pictures=_pictures_used(metadata, state),
        )
        recorder = cls(Replay(header, []), world)
        recorder._keyframe()
        return recorder

    def chose(self, side: str, action: Action, reasons: Sequence[Reason]) -> None:
        self.replay.lines.append(Chose(side, action, tuple(map(_storable, reasons))))

    def record(self, world: World, event: AnyEvent, sides: Sequence[str]) -> None:
        self.catch_up(world, in_passing=type(event) is Moved)
        if type(event) is Damaged:  # one line serves every witness, and not all saw who dealt it
            event = replace(event, by=NOBODY)
        if isinstance(event, RoundBegan) and event.round % self._rounds_a_keyframe == 0:
            self._keyframe()
        self.replay.lines.append(Fact(event, (TRUTH, *sides)))

    def catch_up(self, world: World, in_passing: bool = False) -> None:
        """Note how each viewpoint's scene has changed.

        `in_passing` is for a step of a move. A very large change of light is then put off, since
        one for each step would fill the file.
        """
        if (scenes := self._scenery.scenes(world)) is self._scenes:
            return
        for viewpoint, scene in scenes.items() if in_passing else ():
            if differs_vastly(light := self._scenes[viewpoint].light, scene.light):
                scenes = scenes | {viewpoint: dataclasses.replace(scene, light=light)}
        audiences: dict[AnyChange, list[str]] = {}
        for viewpoint, scene in scenes.items():
            for change in self._scenes[viewpoint].changes_to(scene):
                audiences.setdefault(change, []).append(viewpoint)
        self._scenes = scenes
        self.replay.lines += [Fact(change, tuple(seen_by)) for change, seen_by in audiences.items()]

    def _keyframe(self) -> None:
        stills = {viewpoint: scene.still() for viewpoint, scene in self._scenes.items()}
        self.replay.lines.append(Keyframe(stills))


def _pictures_used(metadata: ReplayMetadata, state: msgspec.Raw) -> dict[str, bytes]:
    """The pictures that this fight uses. An included bestiary may bring many that it does not."""
    if not metadata.pictures:
        return {}
    text = msgspec.json.encode((state, metadata.backdrop, metadata.items)).decode()
    named = set(re.findall(r'"([0-9a-f]{64})', text))
    return {digest: data for digest, data in metadata.pictures.items() if digest in named}


def _storable(reason: Reason) -> Reason:
    """The reason with a finite Python float as its score. JSON holds no numpy or infinite value."""
    score, most = float(reason.score), sys.float_info.max
    return replace(reason, score=0.0 if math.isnan(score) else max(-most, min(score, most)))
