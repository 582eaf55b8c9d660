"""The component of a light that burns down. It is on whatever has the `Light`."""

from .record import Record, component


@component("sighted")
class Fuel(Record, frozen=True):
    rounds: int
    """For how many more rounds the light can burn."""

    @property
    def badge(self) -> str:
        return f"Light for {self.rounds} round{'s' * (self.rounds != 1)}"
