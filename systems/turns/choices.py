"""The legal actions at a decision. They come from the side's outlook, so they can leak nothing."""

from collections.abc import Sequence
from functools import partial

from ...components.actions import Action, Decline, EndTurn, Move, Release, Use
from ...components.content.abilities import Ability
from ...components.content.vocabulary import UNAIMED
from ...components.creature import Creature
from ...components.knowledge import Outlook
from ...components.steps import Offer
from ..abilities.targeting import Targets
from ..movement.paths import Paths, allowances, why_still
from ..movement.terrain import Terrain
from ..rules import Rules
from .offers import answers
from .options import Options, Run
from .usable import usable_in_turn

_END_TURN, _DECLINE = EndTurn(), Decline()


class Choices:
    """A side's outlook, and what follows from it for the decision at hand."""

    __slots__ = ("_basis", "_targets", "actor", "options", "outlook", "paths", "rules", "terrain")

    def __init__(
        self, rules: Rules, terrain: Terrain, outlook: Outlook, earlier: "Choices | None" = None
    ) -> None:
        """What an `earlier` decision worked out is used again, as far as it still holds."""
        self.rules, self.terrain, self.outlook = rules, terrain, outlook
        self.actor: Creature | None = None
        self.paths: Paths | None = None
        self._basis: object = None
        decision, creatures = outlook.decision, outlook.creatures
        if decision is None or not decision.actor:
            self.options = Options([_DECLINE] if decision else [])
            return
        place, releases = 0, []
        while creatures[place].id != decision.actor:
            place += 1
        self.actor = actor = creatures[place]
        for holder in creatures:
            if holder.focus.concentration and holder.serves == outlook.side:
                releases.append(Release((holder.at.x, holder.at.y)))
        if type(decision) is Offer:
            uses = self._answers(actor, decision)
            # Being able to drop concentration is no reason to stop and ask.
            self.options = Options([_DECLINE, *uses, *(releases if uses else ())])
        else:
            self._survey(actor, creatures[:place] + creatures[place + 1 :], earlier)
            self.options = self._turn(actor, releases)

    def _answers(self, actor: Creature, offer: Offer) -> list[Use]:
        uses = []
        for ability in answers(self.rules, actor, offer):
            if ability.target in UNAIMED:
                uses.append(Use(ability.name))
            else:
                targets = Targets(self.rules, self.terrain, self.outlook, actor)
                uses += [
                    use for use in targets.uses(ability.target, [ability]) if use.at == offer.at
                ]
        return uses

    def _survey(
        self, actor: Creature, others: tuple[Creature, ...], earlier: "Choices | None"
    ) -> None:
        rules, terrain, outlook = self.rules, self.terrain, self.outlook
        # All that targets and paths depend on. It is quick to compare, as records are shared.
        mine = actor.at, actor.id, actor.profile, "keen" in actor.statuses.flags
        self._basis = mine, terrain, outlook.side, others, outlook.memories, outlook.lamps
        if earlier and earlier._basis == self._basis:
            self._targets, self.paths = earlier._targets, earlier.paths
        else:
            self._targets = Targets(rules, terrain, outlook, actor)
        left = (0, 0, 0) if why_still(actor) else allowances(rules, actor)
        paths = self.paths
        if not paths or paths.left != left or paths.blocked != actor.movement.blocked:
            self.paths = Paths(rules, terrain, actor, others, left)

    def _turn(self, actor: Creature, releases: list[Release]) -> Options:
        assert self.paths
        usable, targets = usable_in_turn(self.rules, self.terrain, actor), self._targets
        unaimed, spent = usable.unaimed, actor.actions.used + actor.actions.prepared
        if spent:
            unaimed = unaimed.copy()
            for name in spent:
                unaimed.pop(name, None)
        listed: list[Action] = [_END_TURN, *unaimed.values(), *releases]
        for kind, abilities in usable.aimed.items():
            if kind not in targets.lacks:
                for use in targets.uses(kind, abilities):
                    if use.ability not in spent:
                        listed.append(use)
        at_cells = usable.aimed.get("cell", ())
        runs = partial(_runs, self.paths, targets, at_cells, spent)
        return Options(listed, runs, self.terrain.width)


def _runs(
    paths: Paths, targets: Targets, at_cells: Sequence[Ability], spent: tuple[str, ...]
) -> list[Run]:
    runs: list[Run] = []
    for mode, cells in paths.reach():
        runs.append((Move, mode, cells))
    for ability in at_cells:
        if ability.name not in spent:
            runs.append((Use, ability.name, targets.open_cells(ability)))
    return runs
