"""Putting each roll, miss and wound together with the ability that caused it.

Recorded effects do not say who caused them, so the cause is sought among the abilities that were
seen used in the same turn.
"""

from collections import defaultdict
from dataclasses import dataclass

from ...components.events import Damaged, Missed, Rolled, Used
from ...components.record import NOBODY
from ...components.scene import TRUTH
from ..plain_words import title
from .action_text import aimed_at, means
from .draft import Draft
from .narration import deed_text
from .passages import Blow, Deed
from .roll_text import working


@dataclass(slots=True)
class Tally:
    dealt: int = 0
    """The damage dealt to creatures of other sides."""
    taken: int = 0
    healed: int = 0
    """The health that the creature's abilities restored, to itself or to others."""
    knockouts: int = 0


class Deeds:
    def __init__(self, draft: Draft) -> None:
        self.tallies: dict[int, Tally] = defaultdict(Tally)
        self.blow: Blow | None = None
        """The latest attack, for as long as more events may be added to it."""
        self._draft = draft
        self._open: list[Deed] = []

    def close(self) -> None:
        """Stop attributing events to the abilities that have been used so far."""
        self._open, self.blow = [], None

    def named(self, ability: str) -> Deed | None:
        return next((one for one in reversed(self._open) if one.use.ability == ability), None)

    def use(self, use: Used) -> None:
        draft = self._draft
        target = aimed_at(use, draft.scene)
        if use.at and not (target or use.area) and draft.lexicon.attack(use.ability):
            phrase = self._blind_shot(use)
        else:
            phrase = deed_text(use, draft.scene, draft.lexicon, draft.name)
        deed = Deed("plain", [phrase], use.creature, draft.name(use.creature), use=use)
        if target and not use.area and target.id != use.creature:
            deed.aimed = target.id
        if deed.may_be_an_aid:
            deed.tone = "quiet"
        else:
            self.blow = None
        self._open.append(deed)
        draft.write(deed)

    def _blind_shot(self, use: Used) -> str:
        """The phrase for an attack on a cell where nobody is seen.

        It stays in the log unless a blow is witnessed, so it must be true even before the roll.
        """
        user, viewpoint = self._draft.scene.figures.get(use.creature), self._draft.viewpoint
        blind = " blind" * (viewpoint == TRUTH or bool(user and user.serves == viewpoint))
        result = "but nobody is there" if viewpoint == TRUTH else "with no sign of a hit"
        return f"attacks{blind} at {use.at} with {means(use.ability, use.tags)}, {result}"

    def absorb(self, aid: Deed) -> str:
        """Remove an aid's own passage, and return its name for the roll that it helped."""
        self._draft.erase(aid)
        self._open.remove(aid)
        return "luck" if aid.use.ability == "luck" else title(aid.use.ability)

    def _aids_to(self, deed: Deed) -> list[str]:
        later = self._open[self._open.index(deed) + 1 :]
        return [self.absorb(a) for a in later if a.may_be_an_aid and a.creature == deed.creature]

    def _begin(self, target: int, deed: Deed | None, attacker: int, ability: str) -> Blow:
        draft, aids = self._draft, []
        if deed:
            attacker, ability, tags = deed.creature, deed.use.ability, deed.use.tags
            aids = self._aids_to(deed)
            if (deed.use.at and not deed.use.area) or "passive" in tags:
                draft.erase(deed)  # the blow's passage says all that the deed's did
        else:
            tags = known.tags if ability and (known := draft.lexicon.attack(ability)) else ()
        who, by = draft.name(target), draft.name(attacker)
        self.blow = Blow(
            "plain",
            [],
            target,
            who,
            attacker=attacker,
            by=by,
            ability=ability,
            tags=tags,
            aids=aids,
        )
        return self.blow

    def _under_way(self, target: int, ability: str) -> Blow | None:
        blow = self.blow
        if blow and blow.creature == target and blow.ability in (ability, ""):
            blow.ability = ability
            return blow
        return None

    def roll_to_hit(self, roll: Rolled) -> None:
        own = (one for one in reversed(self._open) if one.creature == roll.creature)
        deed, blow = next((one for one in own if not one.may_be_an_aid), None), self.blow
        if deed and blow and blow.missed and not blow.over and blow.creature == roll.target:
            blow.aids += self._aids_to(deed)  # a reroll of the same attack
        else:
            blow = self._begin(roll.target, deed, roll.creature, "")
        blow.missed, blow.critical = "roll" * (roll.result == "miss"), roll.result == "critical"
        blow.tone = "quiet" if blow.missed else self._draft.tone_of_harm(roll.target)
        blow.sums.append(working(roll))
        self._draft.write(blow)

    def roll_to_escape(self, roll: Rolled) -> None:
        """Note a miss chance or fortification roll. The hit or miss that follows reports it."""
        self._draft.sums.append(working(roll))
        if (blow := self.blow) and blow.creature == roll.creature and not blow.is_settled:
            blow.critical = blow.critical and roll.result != "success"
            self._draft.write(blow)

    def miss(self, miss: Missed) -> None:
        blow = self._under_way(miss.creature, miss.ability)
        if blow is None or blow.is_settled:
            blow = self._begin(miss.creature, self.named(miss.ability), NOBODY, miss.ability)
        blow.missed, blow.tone, blow.over = miss.reason, "quiet", True
        self._draft.write(blow)

    def wound(self, harm: Damaged) -> None:
        blow, steps = self._under_way(harm.creature, harm.source), dict(harm.steps)
        dice, is_half = next(iter(steps), ""), "half on a miss" in steps
        # No event separates an unseen attacker's blows, so repeated dice start a new blow.
        if not blow or bool(blow.missed) != is_half or (not blow.attacker and dice in blow.dice):
            blow = self._begin(harm.creature, self.named(harm.source), NOBODY, harm.source)
        blow.dice.add(dice)
        blow.lost, blow.critical = (blow.lost or 0) + harm.lost, blow.critical or harm.critical
        blow.tone = self._draft.tone_of_harm(harm.creature) if blow.lost else "quiet"
        if self._is_by_a_foe(blow):
            self.tallies[blow.attacker].dealt += harm.lost
        self._draft.write(blow)

    def fall(self, creature: int) -> None:
        if (blow := self.blow) and blow.creature == creature and self._is_by_a_foe(blow):
            self.tallies[blow.attacker].knockouts += 1

    def _is_by_a_foe(self, blow: Blow) -> bool:
        attacker, target = map(self._draft.scene.figures.get, (blow.attacker, blow.creature))
        return bool(attacker and target and attacker.serves != target.side)
