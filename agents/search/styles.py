"""Styles: changes to the tactician's weights and bias, each of which gives a candidate turn."""

from itertools import chain, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from ...engine import View
from ...engine.rules import distance
from ..tactics import Tactician
from ..tactics.weights import NO_BIAS, Bias


class Style(Struct, frozen=True):
    name: str
    factors: tuple[tuple[str, float], ...] = ()
    """Pairs of a weight's name and the factor that multiplies it."""
    bias: Bias = NO_BIAS

    def impose_on(self, player: Tactician) -> Tactician:
        changed = {name: getattr(player.weights, name) * by for name, by in self.factors}
        player.weights, player.bias = replace(player.weights, **changed), self.bias
        return player


USUAL = Style("as usual")
_HOLDING_BACK = Style("holding back", (("danger", 12), ("approach", 0), ("melee_approach", 0)))
_MOODS = (
    Style("warily", (("danger", 4), ("approach", 0.3), ("melee_approach", 0.3))),
    Style("for control", (("control", 3), ("boon", 0.3), ("energy", 0.3))),
    Style("in support", (("boon", 2.5), ("healing", 2.5), ("darkness", 3), ("light", 2))),
    Style("standing still", (("step", 30),)),
    Style("boldly", (("danger", 0.1), ("approach", 3), ("melee_approach", 3))),
)
# Complex factors that rotate and scale the direction to the nearest enemy, to give a `Bias.lean`.
_LEANINGS = {
    "edging left": -0.6j,
    "falling back": -2.5,
    "edging right": 0.6j,
    "flanking left": -2.5j,
    "flanking right": 2.5j,
    "edging back": -0.6,
}


def styles_for(view: View, abilities: list[str]) -> list[Style]:
    """The styles to try, USUAL first. The kinds alternate, as a small budget tries only a few."""
    assert view.actor
    at, foes = view.actor.at, view.enemies
    likely = sorted(foes, key=lambda foe: distance(at, foe.at) + foe.health.current / 10)
    nearest = min((complex(foe.at.x - at.x, foe.at.y - at.y) for foe in foes), key=abs)
    leans = {name: turn * nearest / abs(nearest) for name, turn in _LEANINGS.items()}
    kinds = (
        [Style(name, bias=Bias(lean=(way.real, way.imag))) for name, way in leans.items()],
        [Style(f"at {foe.name}", bias=Bias(mark=foe.id)) for foe in likely[:3] if len(foes) > 1],
        [Style(f"with {name}", bias=Bias(ability=name)) for name in abilities[:4]],
        _MOODS,
    )
    return [USUAL, _HOLDING_BACK, *filter(None, chain(*zip_longest(*kinds)))]
