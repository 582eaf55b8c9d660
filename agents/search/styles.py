"""Candidate turns. Each is what the tactician would do in a different frame of mind."""

from msgspec import Struct
from msgspec.structs import replace

from ...engine import View
from ...systems.movement.geometry import distance
from ..tactics import Tactician
from ..tactics.weights import NO_WHIM, Whim

_MOST_MARKS = 3


class Style(Struct, frozen=True):
    name: str
    factors: tuple[tuple[str, float], ...] = ()
    """What some of the weights are multiplied by."""
    whim: Whim = NO_WHIM

    def impose_on(self, player: Tactician) -> Tactician:
        changed = {name: getattr(player.weights, name) * by for name, by in self.factors}
        player.weights, player.whim = replace(player.weights, **changed), self.whim
        return player


USUAL = Style("as usual")
_MOODS = (
    Style("boldly", (("danger", 0.1), ("approach", 3), ("melee_approach", 3))),
    Style("warily", (("danger", 4), ("approach", 0.3), ("melee_approach", 0.3))),
    Style("holding back", (("danger", 12), ("approach", 0), ("melee_approach", 0))),
    Style("closing ranks", (("cohesion", 10), ("crowding", 0))),
    Style("for control", (("control", 3), ("boon", 0.3), ("energy", 0.3))),
    Style("for damage", (("control", 0.2), ("boon", 0.1), ("healing", 0.2), ("hiding", 0.1))),
    Style("in support", (("boon", 2.5), ("healing", 2.5), ("darkness", 3), ("light", 2))),
)


def styles_for(view: View) -> list[Style]:
    """The usual one first."""
    foes = view.enemies
    if len(foes) < 2 or view.actor is None:
        return [USUAL, *_MOODS]
    at = view.actor.at
    likely = sorted(foes, key=lambda foe: distance(at, foe.at) + foe.health.current / 10)
    marks = [Style(f"at {foe.name}", whim=Whim(mark=foe.id)) for foe in likely[:_MOST_MARKS]]
    return [USUAL, *marks, *_MOODS]
