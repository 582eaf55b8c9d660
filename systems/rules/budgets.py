"""The actions that a turn allows, for each kind of turn a ruleset can pick (ACT-1 to ACT-12).

Each `spend` returns the actions left after paying for an ability, or why it cannot be paid for.
"""

from functools import cache
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from ...components.content.abilities import Ability
from ...components.content.vocabulary import Tag
from ...components.creature import Actions, Creature

Price = Literal[
    "costless", "speech", "reaction", "full-turn", "all-actions", "advanced", "basic", "untagged"
]
_PRICES: tuple[Price, ...] = (
    "costless",
    "speech",
    "reaction",
    "full-turn",
    "all-actions",
    "advanced",
    "basic",
)
WHOLE_TURN: tuple[Price, ...] = ("full-turn", "all-actions")
SLOTS = ("advanced", "basic", "action", "minor", "free", "reaction")


@cache
def price_of(tags: tuple[Tag, ...]) -> Price:
    if "roleplay" in tags:
        return "full-turn"
    prices: list[Price] = [price for price in _PRICES if price in tags]
    return prices[0] if prices else "untagged"


class Budget(Struct, frozen=True):
    """A kind of turn."""

    prepares_reactions: ClassVar[bool] = False

    def fresh(self, creature: Creature) -> Actions:
        """The actions that a creature has as its turn starts."""
        raise NotImplementedError

    def rested(self, left: Actions) -> Actions:
        """The actions that a creature has between its turns."""
        return Actions(engaged=left.engaged, commanded=left.commanded)

    def spend(self, left: Actions, ability: Ability, price: Price) -> Actions | str:
        """Pay for an ability in its user's turn. If it costs nothing, return `left` itself."""
        raise NotImplementedError

    def slot_for(self, left: Actions, ability: Ability) -> tuple[str, int]:
        """The slot that pays for an ability, and how much is taken; ("", 0) if nothing is.

        The ability's price must not be in WHOLE_TURN. The slot is found by calling `spend`, so this
        works for any kind of turn.
        """
        paid = self.spend(left, ability, price_of(ability.tags))
        if not isinstance(paid, str):
            for slot in SLOTS:
                if taken := getattr(left, slot) - getattr(paid, slot):
                    return slot, taken
        return "", 0

    def react(self, creature: Creature) -> Actions | str:
        return "reactions must be prepared"

    def grant(self, left: Actions, count: int) -> Actions:
        return replace(left, action=left.action + count)

    def moves(self, creature: Creature) -> int:
        """How many times its speed a creature may move in this turn."""
        return 1

    def after_moving(self, left: Actions, ran: bool) -> Actions:
        return left if left.moved else replace(left, moved=True)


class Slots(Budget, frozen=True):
    """One advanced action, two basic ones, a move, a reaction and a free action (ACT-1)."""

    def fresh(self, creature: Creature) -> Actions:
        return Actions(advanced=1, basic=2, free=1, reaction=creature.actions.reaction)

    def rested(self, left: Actions) -> Actions:
        return replace(super().rested(left), reaction=1)

    def spend(self, left: Actions, ability: Ability, price: Price) -> Actions | str:
        match price:
            case "costless" | "speech":
                return left
            case "advanced":
                return _take(left, "advanced", "the advanced action is spent")
            case "basic":
                return _take(left, "basic", "too few basic actions are left", ability.basic_actions)
            case "untagged":
                return _take(left, "free", "the free action is spent")
            case "reaction":
                return _take(left, "reaction", "the reaction is spent")
            case "all-actions":
                if left.acted:
                    return "it takes all of a turn's actions, and some are spent"
                return replace(left, advanced=0, basic=0, free=0)
            case "full-turn":
                if left.acted or left.moved or not left.reaction:
                    return "it takes the whole turn, with the move and the reaction"
                return replace(left, advanced=0, basic=0, free=0, reaction=0, halted=True)

    def react(self, creature: Creature) -> Actions | str:
        return _take(creature.actions, "reaction", "the reaction is spent")

    def grant(self, left: Actions, count: int) -> Actions:
        return replace(left, basic=left.basic + count)


class TwoActions(Budget, frozen=True):
    """Two actions, and moving is free. Reactions borrow from the next turn (ACT-6, 7 and 9)."""

    def fresh(self, creature: Creature) -> Actions:
        return Actions(action=max(0, self._allowance(creature) - creature.actions.owed))

    def rested(self, left: Actions) -> Actions:
        return replace(super().rested(left), owed=left.owed, guard_down=left.guard_down)

    def spend(self, left: Actions, ability: Ability, price: Price) -> Actions | str:
        if price in ("costless", "speech") or (price == "untagged" and "free" in ability.tags):
            return left
        if price in WHOLE_TURN:
            return _take(left, "action", "it takes two actions", 2)
        return _take(left, "action", "no action is left")

    def react(self, creature: Creature) -> Actions | str:
        left = creature.actions
        if left.owed >= self._allowance(creature):
            return "its next turn has no action left to spend"
        return replace(left, owed=left.owed + 1)

    @staticmethod
    def _allowance(creature: Creature) -> int:
        return 1 if "one-action" in creature.flags else 2


class Patterns(Budget, frozen=True):
    """An action and a minor one, before or after the move; two moves; or a full turn (ACT-10)."""

    prepares_reactions: ClassVar[bool] = True

    def fresh(self, creature: Creature) -> Actions:
        return Actions(action=1, minor=1)

    def spend(self, left: Actions, ability: Ability, price: Price) -> Actions | str:
        if price in ("costless", "untagged"):
            return left
        if price == "full-turn" and (left.acted or left.moved):
            return "it takes the whole turn, with the move"
        if price in WHOLE_TURN:
            if not (left.action and left.minor):
                return "it takes both the action and the minor action"
            return replace(left, action=0, minor=0, halted=left.moved or price == "full-turn")
        if price == "reaction":
            paid = _take(left, "minor", "the minor action is spent")
        elif left.minor and (price == "speech" or (price == "basic" and "minor" in ability.tags)):
            paid = replace(left, minor=left.minor - 1)
        else:
            paid = _take(left, "action", "the action is spent")
        return paid if isinstance(paid, str) else replace(paid, halted=left.moved)

    def moves(self, creature: Creature) -> int:
        left = creature.actions
        return 1 if left.acted or "no-running" in creature.flags else 2

    def after_moving(self, left: Actions, ran: bool) -> Actions:
        if ran or left.acted:
            return replace(left, moved=True, action=0, minor=0)
        return super().after_moving(left, ran)


def _take(left: Actions, slot: str, refusal: str, count: int = 1) -> Actions | str:
    remaining = getattr(left, slot) - count
    return refusal if remaining < 0 else replace(left, **{slot: remaining})


BUDGETS: dict[str, Budget] = {"slots": Slots(), "two-actions": TwoActions(), "patterns": Patterns()}
