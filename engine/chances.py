"""The chances that an attack inflicts a status, or that a pending roll succeeds, from a view."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from ..components.actions import Use
from ..components.content.effects import Inflict
from ..components.creature import Status
from ..components.events import Rolled
from ..components.steps import EncounterRoll, Launch, Miss, Retry, Roll, Strike
from ..systems.mechanics.rolling import deal_dice
from ..systems.rules.dice import distribution
from ..systems.rules.effects import Cause, effects_on
from ..systems.rules.luck import boosts_on_reroll
from ..systems.rules.odds import Odds, _after, _chances
from ..systems.rules.stats import total
from .encounter import View
from .foresight import Foresight


def status_chances(view: View, use: Use, odds: Odds) -> dict[tuple[str, str], float]:
    """By (kind, label), the chance that the target is left conscious with more of a status."""
    ability, target = view.abilities[use.ability], odds.target
    stated = (e for e in effects_on(ability, "target") if isinstance(e, Inflict))
    chances = Counter({(effect.status, effect.label): 0.0 for effect in stated})

    def is_new(status: Status) -> bool:
        alike = (old for old in target.statuses.active if old.kind == status.kind)
        return all(status.amount > old.amount or status.turns > old.turns for old in alike)

    for share, critical in ((odds.hit - odds.critical, False), (odds.critical, True)):
        effects = effects_on(ability, "target", critical) if share else []
        cause = Cause(ability.name, view.turns.active, view.actor, ability, (), critical)
        for chance, after in _after(view.rules, [(share, target)], effects, cause):
            gained = filter(is_new, after.statuses.active) if after.conscious else ()
            chances.update(dict.fromkeys([(s.kind, s.label) for s in gained], chance))
    return dict(chances)


class RollOdds(NamedTuple):
    purpose: str
    without: float
    boosted: float


Chances = list[tuple[str, Callable[[int], float]]]
"""Each roll's purpose, and a function from a bonus to the roll's chance of success."""


def waiting_rolls(view: View, bonus: str) -> list[RollOdds]:
    """The odds of the roll that an offer is about, as it is and with the dice `bonus` added."""
    waiting, chances = view.pending[-1] if view.pending else None, Chances()
    if isinstance(waiting, Launch | Retry | Miss):
        chances = _hit_rolls(view, waiting)
    elif isinstance(waiting, Roll) and not isinstance(waiting, EncounterRoll):
        chances = _check(view)
    return [
        RollOdds(purpose, chance(0), sum(share * chance(n) for n, share in distribution(bonus)))
        for purpose, chance in chances
    ]


def _check(view: View) -> Chances:
    """The chances of a pending d20 check. Rolling it in a sample shows its modifiers and target."""
    with Foresight(view).fork() as world:
        deal_dice(world, 0)
        world.witnessed[view.side], step = (), world.steps[-2]
        world.hooks.handlers[type(step)](world, step)
        rolled = next((e for e in world.witnessed[view.side] if isinstance(e, Rolled)), None)
    if rolled is None or len(rolled.dice) > 1:  # whether advantage counts may be a secret
        return []
    added, sides = total(rolled.modifiers), rolled.sides
    # With no known number to meet, the yardstick is a roll above the average.
    needed = total(rolled.needed) if rolled.needed else sides // 2 + 1
    purpose = "to succeed" if rolled.needed else f"to reach {needed}"
    return [(purpose, lambda more: min(1, max(0, (sides + 1 + added + more - needed) / sides)))]


def _hit_rolls(view: View, waiting: Launch | Retry | Miss) -> Chances:
    assert view.actor
    if isinstance(waiting, Launch):
        boosts = waiting.boosts
        every = view._odds_of(view.actor, waiting.ability, waiting.at or view.actor.at)
    else:
        strike = next(step for step in reversed(view.pending) if isinstance(step, Strike))
        added = waiting.boosts if isinstance(waiting, Retry) else ()
        boosts = boosts_on_reroll(view.abilities.values(), strike.boosts, added)
        single = replace(strike.ability, area=None, target="enemy")
        cells = [creature.at for creature in view.creatures if creature.id == strike.target]
        every = [odds for at in cells for odds in view._odds_of(view.actor, single, at)]
    added = sum(boost.amount for boost in boosts if not boost.to_damage)
    return [(f"to hit {odds.target.name}", partial(_hit_chance, odds, added)) for odds in every]


def _hit_chance(odds: Odds, added: int, more: int) -> float:
    aim = odds.aim
    if not aim or (not odds.hit and any(_chances(aim))):  # a guard, or a blind attacker
        return odds.hit
    return sum(_chances(replace(aim, modifiers=(*aim.modifiers, ("", added + more)))))
