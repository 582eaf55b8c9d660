"""The base of every record, the declaring of components, and the small types that they share."""

from collections.abc import Callable
from typing import Annotated, Literal, NewType, TypeVar

from msgspec import Meta, Struct

Cell = tuple[int, int]
"""A place on the map, as `(x, y)`."""

NOBODY = 0
"""The id that stands for no creature, or for one that the reader does not know."""


class _Fight(int):
    """A type of its own, so that a view can tell the fight's id from that of its creature 1."""


THE_FIGHT = _Fight(1)
"""The id of the fight's entity, as plug-ins are given it."""

Count = Annotated[int, Meta(ge=0, le=100_000)]
Amount = Annotated[int, Meta(ge=-100_000, le=100_000)]
Distance = Annotated[int, Meta(ge=0, le=1024)]


class Record(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Replaced and never mutated, so forks and views share records freely."""


class Definition(Record, frozen=True, omit_defaults=True):
    """A piece of content. It has many fields, so its JSON leaves out those at their default."""


CreatureId = NewType("CreatureId", int)
"""Marks a component's field that holds an id, so that each side is shown its own number for it."""

Visibility = Literal["everyone", "sighted", "own-side", "nobody"]
Declarations = dict[type, Visibility]
Declared = TypeVar("Declared", bound=type)

COMPONENTS: Declarations = {}


def component(
    seen_by: Visibility, among: Declarations = COMPONENTS
) -> Callable[[Declared], Declared]:
    """Declare a type that entities may carry. Saves, views, samples and replays then handle it."""

    def declare(kind: Declared) -> Declared:
        among[kind] = seen_by
        return kind

    return declare


def stored_name(kind: type) -> str:
    """A component's name in JSON. A plug-in's gets a prefix, so that no later release clashes."""
    return kind.__name__ if kind in COMPONENTS else f"plugin:{kind.__name__}"
