"""Standing answers to offers."""

from collections.abc import Callable, Mapping

from ....components.steps import InitiativeRoll, RollOff, Step
from ....engine import Action, Decline, Offer, Use, View
from ....engine.rules import ROLL_TRIGGERS


def offered(view: View) -> list[Use]:
    return [action for action in view.legal_actions if isinstance(action, Use)]


class Answers:
    """A side's standing answers, kept by ability and shared by all its creatures."""

    def __init__(self) -> None:
        self.takes: dict[str, bool] = {}
        self.store: Callable[[Mapping[str, bool | None]], object] = lambda _: None
        """Called with the answers that change, with None for a forgotten one."""
        self.one_by_one = False
        """Whether each creature is asked before the first round, instead of one for the party."""
        self._opening: dict[str, bool] = {}

    def __bool__(self) -> bool:
        return bool(self.takes)

    def forget(self) -> None:
        forgotten, self.takes = dict.fromkeys(self.takes), {}
        self.store(forgotten)

    def always(self, view: View, use: Use) -> None:
        self._stand({_question(view, use): True})

    def never(self, view: View) -> None:
        self._stand({_question(view, use): False for use in offered(view)})

    def _stand(self, takes: dict[str, bool]) -> None:
        self.takes = self.takes | takes
        self.store(takes)

    def note(self, view: View, action: Action) -> None:
        """The player's answer for an opening roll goes for the rest of the party too."""
        if is_opening(view) and not self.one_by_one:
            for use in [action] if isinstance(action, Use) else offered(view):
                self._opening[_question(view, use)] = use == action
                if _roll(view) is InitiativeRoll:  # a tie is not worth a second prompt
                    self._opening[_about(use, RollOff)] = False

    def to(self, view: View) -> Action | None:
        """The standing answer to the view's offer, or None if the player has to be asked."""
        if not isinstance(view.decision, Offer):
            return None
        known = self._opening | self.takes if is_opening(view) else self.takes
        takes = {use: known.get(_question(view, use)) for use in offered(view)}
        if all(take is False for take in takes.values()):
            return Decline()
        return next((use for use, take in takes.items() if take), None)


def is_opening(view: View) -> bool:
    return view.round == 0


def _roll(view: View) -> type[Step] | None:
    """The type of the roll that is waiting, found beneath any offers that lie on top of it."""
    return next((type(s) for s in reversed(view.pending) if not isinstance(s, Offer)), None)


def _question(view: View, use: Use) -> str:
    """The key that an answer is stored under, here and in the settings.

    It includes the roll, since luck for initiative and luck for a blow are different questions.
    """
    roll = _roll(view) if view.abilities[use.ability].trigger in ROLL_TRIGGERS else None
    return _about(use, roll) if roll else use.ability


def _about(use: Use, roll: type[Step]) -> str:
    return f"{use.ability} {roll.__struct_config__.tag}"
