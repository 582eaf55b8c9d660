"""The base of every record, and the small types that they share."""

from typing import Annotated

from msgspec import Meta, Struct

Cell = tuple[int, int]
"""A place on the map, as `(x, y)`."""

NOBODY = 0
"""The id that stands for no creature, or for one that the reader does not know."""

Count = Annotated[int, Meta(ge=0, le=100_000)]
Amount = Annotated[int, Meta(ge=-100_000, le=100_000)]
Distance = Annotated[int, Meta(ge=0, le=1024)]


class Record(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Replaced and never mutated, so forks and views share records freely."""


class Definition(Record, frozen=True, omit_defaults=True):
    """A piece of content. It has many options, so its JSON leaves out the ones at their default."""
