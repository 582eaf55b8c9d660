"""Writing down a fight as it is played.

Rules only tell their events. What is drawn is found by comparing each viewpoint's scene with its
last one, and a side's scene is made from its knowledge, so no rule can forget or leak a change.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from ...components.actions import Action, Reason
from ...components.creature import Creature
from ...components.events import AnyEvent, Rolled, RoundBegan
from ...components.fight import Outcome, Sky, TurnOrder
from ...components.knowledge import Memory
from ...components.record import NOBODY
from ...components.scene import TRUTH, AnyChange, Badge, Billing, Figure, Fixture, Moment
from ...systems.vision.lamps import all_lamps
from ...systems.world import FIGHT, World
from ..state import encode_state
from .file import FORMAT, VERSION, Chose, Fact, Header, Keyframe, Replay
from .scene import Scene

_UNBILLED = Billing()
_CELLS_A_ROUND = 256 * 256
"""A larger map has fewer keyframes, or a long fight on it would pass the file's limits."""

Ghosts = dict[int, tuple[Memory, Figure]]
"""The figure last made for each memory, which seldom changes."""


class Recorder:
    def __init__(self, replay: Replay, world: World) -> None:
        self.replay = replay
        self._figures: dict[int, tuple[Creature, Figure]] = {}
        self._ghosts: dict[str, Ghosts] = {side: {} for side in world.sides}
        self._scenes = self._scenes_of(world)
        self._rounds_a_keyframe = math.ceil(self._scenes[TRUTH].light.size / _CELLS_A_ROUND)

    @classmethod
    def start(cls, world: World, seed: int | None = None, billing: Billing = _UNBILLED) -> Recorder:
        header = Header(
            FORMAT,
            VERSION,
            scenario=billing.name,
            ruleset=world.rules.ruleset.name,
            seed=seed,
            sides=tuple(world.sides),
            agents={},
            tiles={tile.symbol: tile.name for tile in world.rules.book.tiles},
            start=msgspec.Raw(encode_state(world)),
            backdrop=billing.backdrop,
            items=billing.items,
        )
        recorder = cls(Replay(header, []), world)
        recorder._keyframe()
        return recorder

    def chose(self, side: str, action: Action, reasons: Sequence[Reason]) -> None:
        self.replay.lines.append(Chose(side, action, tuple(map(_storable, reasons))))

    def record(self, world: World, event: AnyEvent, sides: Sequence[str] | None) -> None:
        self.catch_up(world)
        if sides is None:
            named = [
                event.creature,
                *((event.target, *event.others) if type(event) is Rolled else ()),
            ]
            sides = [side for side in world.sides if all(world.sees(side, e) for e in named if e)]
        if isinstance(event, RoundBegan) and event.round % self._rounds_a_keyframe == 0:
            self._keyframe()
        self.replay.lines.append(Fact(event, (TRUTH, *sides)))

    def catch_up(self, world: World) -> None:
        """Note how each viewpoint's scene has changed."""
        scenes = self._scenes_of(world)
        audiences: dict[AnyChange, list[str]] = {}
        for viewpoint, scene in scenes.items():
            for change in self._scenes[viewpoint].changes_to(scene):
                audiences.setdefault(change, []).append(viewpoint)
        self._scenes = scenes
        self.replay.lines += [Fact(change, tuple(seen_by)) for change, seen_by in audiences.items()]

    def _keyframe(self) -> None:
        stills = {viewpoint: scene.still() for viewpoint, scene in self._scenes.items()}
        self.replay.lines.append(Keyframe(stills))

    def _scenes_of(self, world: World) -> dict[str, Scene]:
        figures = {creature.id: self._figure(creature) for creature in world.creatures()}
        turns, sky = world.get(FIGHT, TurnOrder), world.get(FIGHT, Sky).now
        weather = sky.weather.name if sky.weather else ""
        outcome = world.find(FIGHT, Outcome)
        moment = Moment(
            world.round, turns.order, turns.active, sky.ambient, sky.sun, weather, outcome
        )
        lamps = tuple(
            Fixture((at[0], at[1]), light.kind, light.lit) for _, at, light in all_lamps(world)
        )
        scenes = {
            TRUTH: Scene(world.terrain.board.rows, world.optics.levels(), figures, lamps, moment)
        }
        for side in world.sides:
            scenes[side] = _scene_of_side(world, side, figures, moment, self._ghosts[side])
        return scenes

    def _figure(self, creature: Creature) -> Figure:
        last = self._figures.get(creature.id)
        if last is None or last[0] is not creature:
            last = self._figures[creature.id] = (creature, _figure_of(creature))
        return last[1]


def _storable(reason: Reason) -> Reason:
    """An agent's score may be numpy's, or infinite, and JSON holds neither."""
    score, most = float(reason.score), sys.float_info.max
    return replace(reason, score=0.0 if math.isnan(score) else max(-most, min(score, most)))


def _scene_of_side(
    world: World, side: str, figures: dict[int, Figure], moment: Moment, ghosts: Ghosts
) -> Scene:
    known = world.knowledge(side)
    shown = {entity: figures[entity] for entity in known.seen}
    order = tuple(entity for entity in moment.order if entity in shown)
    moment = replace(
        moment, order=order, active=moment.active if moment.active in shown else NOBODY
    )
    for memory in known.memories:
        entity = known.met[memory.id - 1]
        if ghosts.get(entity, (None,))[0] is not memory:
            last = _figure_of(memory.creature) if memory.creature else Figure(entity, memory.at)
            ghosts[entity] = memory, replace(last, id=entity, at=memory.at, ghost=True)
        shown[entity] = ghosts[entity][1]
    return Scene(
        world.terrain_known_to(side).board.rows,
        world.optics.seen_by(world.side_index(side)),
        shown,
        tuple(Fixture(lamp.at, lamp.light.kind, lamp.light.lit) for lamp in known.lamps),
        moment,
    )


def _figure_of(creature: Creature) -> Figure:
    identity, health, held = creature.identity, creature.health, creature.focus.concentration
    return Figure(
        creature.id,
        (creature.at.x, creature.at.y),
        identity.kind,
        identity.name,
        identity.look,
        creature.side,
        creature.serves,
        health.current,
        health.maximum,
        health.state,
        tuple(
            Badge(s.kind, s.turns, s.amount, s.label, s.potency) for s in creature.statuses.active
        ),
        creature.light.kind,
        creature.light.lit,
        held.ability if held else "",
    )
