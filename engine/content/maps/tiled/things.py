"""The creatures, lights, levers, traps, prizes and zones among a map's objects."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import TypeVar

from .....components.content.objectives import Zone
from .....components.content.scenario import (
    MAX_CREATURES,
    Lever,
    PlacedCreature,
    PlacedLight,
    PlacedTrap,
)
from .....components.record import Cell
from ....errors import ContentError, GloamError
from ....options import options_in
from ...faults import Faults
from ...files import canonical
from ..options import listed, typed
from .authorship import Authorship
from .document import Document, Leaf
from .frame import Frame
from .meanings import CREATURE, LIGHT, PRIZE, TRAP, ZONE, Meanings
from .records import Object
from .shapes import Mask

Placed = TypeVar("Placed", PlacedCreature, PlacedLight, PlacedTrap)

_MAX_OPERATED, _MAX_NAMED = 64, 100


@contextmanager
def blaming(leaf: Leaf, thing: Object) -> Iterator[None]:
    try:
        yield
    except GloamError as error:
        which = thing.id or f"at {thing.x:g}, {thing.y:g}"  # old maps have no ids
        raise ContentError(f"object {which} of layer {leaf.layer.name!r}: {error}") from None


def _own_name(thing: Object, noun: str, taken: Collection[str]) -> str:
    if not (name := canonical(thing.name)) or name in taken:
        raise ContentError(f"each {noun} needs a name of its own")
    if len(taken) == _MAX_NAMED:
        raise ContentError(f"the map is over the limit of {_MAX_NAMED} {noun}s")
    return name


def _joined(value: object) -> str:
    """A list property, as it would be typed."""
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)


class Things:
    def __init__(
        self,
        document: Document,
        frame: Frame,
        meanings: Meanings,
        authorship: Authorship,
        faults: Faults,
    ) -> None:
        self._document, self._frame, self._authorship = document, frame, authorship
        everything = [(leaf, thing) for leaf in document.leaves for thing in leaf.objects]
        self._by_id = {str(thing.id): (leaf, thing) for leaf, thing in everything if thing.id}
        self.creatures: list[PlacedCreature] = []
        self.lights: list[PlacedLight] = []
        self.levers: list[Lever] = []
        self.traps: list[PlacedTrap] = []
        self.prizes: dict[str, Cell] = {}
        self.zones: dict[str, Zone] = {}
        self.placed: set[Object] = set()
        """The objects that were placed as things, and so are neither ground nor decoration."""
        for leaf, thing in everything:
            with faults, blaming(leaf, thing):
                meaning = meanings.of_object(leaf, thing)
                if meaning in meanings.things or meaning.endswith("lever"):
                    sure = authorship.is_ours or authorship.claims(leaf, thing, meaning)
                    with nullcontext() if sure else suppress(GloamError):
                        self._add(meaning, leaf, thing, sure)
                elif authorship.is_ours and not meaning and thing.text is None:
                    meanings.check_not_overlooked(thing)
        if max(map(len, (self.creatures, self.lights, self.levers, self.traps))) > MAX_CREATURES:
            limit = f"{MAX_CREATURES:,} creatures, and as many lights, levers or traps"
            raise ContentError(f"the map is over the limit of {limit}")

    def keep_within(self, clear: Mask) -> None:
        """Drop lights, traps and prizes on opaque cells: another game may hang lights on walls."""
        self.lights = [one for one in self.lights if clear[one.at[::-1]]]
        self.traps = [one for one in self.traps if clear[one.at[::-1]]]
        self.prizes = {name: at for name, at in self.prizes.items() if clear[at[::-1]]}

    def _add(self, meaning: str, leaf: Leaf, thing: Object, sure: bool) -> None:
        if meaning.endswith("lever"):
            self.levers.append(Lever(self._frame.cell(leaf, thing), self._operated(leaf, thing)))
            return
        kinds = self._authorship.kinds.get(meaning)
        if not sure and kinds and self._authorship.kind_of(leaf, thing) not in kinds:
            return
        if meaning == CREATURE:
            self.creatures.append(self._placed(PlacedCreature, leaf, thing))
        elif meaning == LIGHT:
            self.lights.append(self._placed(PlacedLight, leaf, thing))
        elif meaning == TRAP:
            self.traps.append(self._placed(PlacedTrap, leaf, thing))
        elif meaning == PRIZE:
            self.prizes[_own_name(thing, PRIZE, self.prizes)] = self._frame.cell(leaf, thing)
        else:
            self.zones[_own_name(thing, ZONE, self.zones)] = self._zone(leaf, thing)
        self.placed.add(thing)

    def _zone(self, leaf: Leaf, thing: Object) -> Zone:
        if not len(cells := self._frame.cover(leaf, thing).cells):
            raise ContentError("it is off the map")
        (left, top), (right, bottom) = cells.min(axis=0).tolist(), cells.max(axis=0).tolist()
        if len(cells) != (right - left + 1) * (bottom - top + 1):
            raise ContentError("a zone must be an upright rectangle")
        return Zone((left, top), (right, bottom))

    def _placed(self, record: type[Placed], leaf: Leaf, thing: Object) -> Placed:
        """An object as a record. Its properties are the keys that a scenario file would use."""
        inherited = self._document.inherited(leaf, thing).items()
        given = {k: v for k, v in inherited if k in record.__struct_fields__} | thing.properties
        if "kind" not in given:
            given["kind"] = thing.name
        elif thing.name and record is PlacedCreature:
            given.setdefault("name", thing.name)
        for key, value in given.items():
            if key in ("kind", "light", "agent"):
                given[key] = canonical(str(value))
            elif key in ("items", "unattuned", "stowed"):
                given[key] = [canonical(name) for name in listed(_joined(value))]
            elif key in ("classes", "statuses", "skills"):
                given[key] = {canonical(name): n for name, n in options_in(_joined(value)).items()}
            elif key == "toward":
                given[key] = self._frame.cell(*self._object(value))
        values = typed(given | {"at": self._frame.cell(leaf, thing)}, record, "property")
        if not values["kind"]:
            raise ContentError("give it a `kind` property, or name it for its kind")
        if record is PlacedCreature and "side" not in values:
            raise ContentError("give it, or its layer, a `side` property")
        return record(**values)

    def _operated(self, leaf: Leaf, lever: Object) -> tuple[Cell, ...]:
        given = self._document.inherited(leaf, lever) | lever.properties
        values = [value for name, value in given.items() if name.startswith("operates")]
        # Tiled writes a link that is not set as 0.
        links = [link for link in listed(_joined(list(map(_joined, values)))) if link != "0"]
        if not links:
            raise ContentError("give the lever an `operates` property that points to an object")
        cells: list[Cell] = []
        for link in links:
            if (
                len(cells) + len(more := self._frame.cover(*self._object(link)).cells)
                > _MAX_OPERATED
            ):
                raise ContentError(f"it operates over the limit of {_MAX_OPERATED} cells")
            cells += [(x, y) for x, y in more.tolist()]
        return tuple(cells)

    def _object(self, link: object) -> tuple[Leaf, Object]:
        if str(link) not in self._by_id:
            raise ContentError(f"it points to object {link}, and the map has none with that id")
        return self._by_id[str(link)]
