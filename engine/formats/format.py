"""A stored format, and how a document of any of its versions is read."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec

from ..errors import FormatError

Json = dict[str, Any]
Migration = Callable[[Json], Json]


class _Stamp(msgspec.Struct):
    format: str
    version: int


class Format(NamedTuple):
    name: str
    noun: str
    """What error messages call a document of this format."""
    migrations: tuple[Migration, ...] = ()
    """The first migration turns version 1 into version 2, and so on."""

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    @property
    def stamp(self) -> Json:
        """The keys with which a document starts."""
        return {"format": self.name, "version": self.version}

    def upgraded(self, text: bytes | str) -> bytes | str:
        """Bring a JSON document that states its format and version up to the newest version."""
        try:
            found = msgspec.json.decode(text, type=_Stamp)
        except (ValueError, RecursionError) as error:
            raise FormatError(f"this is not a Gloam {self.noun}: {error}") from None
        if found.format != self.name:
            raise FormatError(f"this is not a Gloam {self.noun}, but a {found.format!r}")
        if found.version == self.version:
            return text
        document = self.migrated(msgspec.json.decode(text), found.version)
        return msgspec.json.encode(document | self.stamp)

    def migrated(self, document: Json, version: int) -> Json:
        """Bring a document up to the newest version, given a `version` that is stored elsewhere."""
        self.require(version)
        try:
            for migration in self.migrations[version - 1 :]:
                document = migration(document)
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
            raise FormatError(f"this {self.noun} is damaged: {error!r}") from None
        return document

    def require(self, version: int) -> None:
        if not 1 <= version <= self.version:
            raise FormatError(
                f"this {self.noun} has format version {version}, "
                f"and this Gloam reads up to version {self.version}"
            )


def unchanged(document: Json) -> Json:
    """The migration to a version that only adds optional keys."""
    return document
