"""Standing answers to offers."""

from ....engine import Action, Decline, Offer, Use, View


def offered(view: View) -> list[Use]:
    return [action for action in view.legal_actions if isinstance(action, Use)]


class Answers:
    """By ability, for the whole side and the rest of the fight."""

    def __init__(self) -> None:
        self.always: set[str] = set()
        self.never: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self.always or self.never)

    def forget(self) -> None:
        self.always, self.never = set(), set()

    def to(self, view: View) -> Action | None:
        """None if the player has to be asked."""
        if not isinstance(view.decision, Offer):
            return None
        uses = offered(view)
        if all(use.ability in self.never for use in uses):
            return Decline()
        return next((use for use in uses if use.ability in self.always), None)
