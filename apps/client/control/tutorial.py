"""The lessons of the first fight. Each stays on the screen until the player does what it asks."""

from typing import NamedTuple

from ....engine import Action, EndTurn, Move, Use, View

SCENARIO, TITLE = "tutorial", "First Light"


class Lesson(NamedTuple):
    deed: str
    heading: str
    words: str


LESSONS = (
    Lesson(
        "move",
        "Move",
        "Blue dots mark the cells in reach. Click one, or point with the arrows and press Enter.",
    ),
    Lesson(
        "undo",
        "Change your mind",
        "Press U to take the move back. You can until a die is rolled or something is revealed.",
    ),
    Lesson(
        "take-light",
        "Take the torch",
        "Beyond the door it is dark. Stand beside the torch, pick Take light on the bar below, and "
        "click the torch.",
    ),
    Lesson(
        "end-turn",
        "End your turn",
        "The row above the bar shows the actions and the movement that are left. Space ends the "
        "turn, and the next one brings them back.",
    ),
    Lesson("operate", "Open the door", "Walk up to the door in the east wall, and click it."),
    Lesson(
        "sighting",
        "Light goes both ways",
        "You see only what is lit, or right beside you. Whoever stands in the dark sees you by "
        "your own torch. Go on in.",
    ),
    Lesson(
        "threats",
        "Look before you step",
        "Point at a cell in reach: an eye marks who would see you there, and a number whom you "
        "could hit. Press T to see where they can strike.",
    ),
    Lesson(
        "attack",
        "Strike",
        "Click a goblin to close in, and again to strike. In dim light a fifth of hits go astray, "
        "and in darkness half.",
    ),
    Lesson(
        "throw-light",
        "Put the light on them",
        "Pick Throw light (H) and aim into the far dark, to light them and not you. These goblins "
        "need light, but most have darkvision: a card says so.",
    ),
    Lesson(
        "victory",
        "Finish the fight",
        "Click a line of the log to open its arithmetic. Esc lists all the keys.",
    ),
)


class Tutorial:
    """A deed that is done early counts, so that no lesson asks for what can no longer be done."""

    def __init__(self) -> None:
        self._done: set[str] = set()
        self._warned = False
        """Whether the lesson on light has been shown. An early enemy must not skip that lesson."""

    @property
    def lesson(self) -> Lesson | None:
        return next((lesson for lesson in LESSONS if lesson.deed not in self._done), None)

    def note(self, deed: str) -> None:
        self._done.add(deed)

    def note_view(self, view: View) -> None:
        if view.enemies:  # the lessons of the first room are of no use in a fight
            deeds = [lesson.deed for lesson in LESSONS]
            self._done.update(deeds[: deeds.index("sighting")])
            if self._warned:
                self.note("sighting")

    def note_action(self, view: View, action: Action) -> None:
        self._warned |= self.lesson is not None and self.lesson.deed == "sighting"
        if isinstance(action, Use):
            self.note("attack" if view.abilities[action.ability].against else action.ability)
        elif isinstance(action, Move):
            self.note("move")
        elif isinstance(action, EndTurn) and self.lesson and self.lesson.deed == "end-turn":
            self.note("end-turn")
