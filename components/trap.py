"""The component of a trap. Its prop's `KnownTo` lists the sides that have laid or found it."""

from .record import Record, component


@component("own-side")
class Trap(Record, frozen=True):
    kind: str
    side: str = ""
    """The side whose creatures do not spring the trap."""

    @property
    def badge(self) -> str:
        return self.kind
