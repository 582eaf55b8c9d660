"""A solution at par to each shipped puzzle, by its stage's name.

Each line is a creature's turn. One that leaves nothing to do ends by itself, and has no `END`.
"""

from gloam.engine import Decline, EndTurn, Move, Use

END, NO, LUCK = EndTurn(), Decline(), Use("luck")


def go(x, y):
    return Move((x, y))


def use(ability, *cell):
    return Use(ability, cell or None)


# fmt: off
SOLUTIONS = {
    "Thrown light": [
        use("throw-light", 8, 4), use("sure-shot", 15, 1), END,
        use("sure-shot", 16, 4), use("sure-shot", 15, 7),
    ],
    "Dousing": [
        use("douse"), go(5, 5), use("tend-light", 5, 6), go(6, 5), END,
        go(10, 5), use("tend-light", 11, 4), go(11, 5), END,
        go(16, 5), END,
    ],
    "Doors": [
        go(6, 4), use("operate", 5, 4), use("hold-door", 5, 4), END,
        use("operate", 6, 3), use("hold-door", 6, 3), END,
        use("hold-door", 6, 3), END,
    ],
    "Pushing": [
        go(3, 4), use("barge", 4, 4), go(5, 5), use("barge", 6, 4), END,
    ],
    "Reactions": [
        go(7, 3), go(6, 3),
        go(11, 3),
    ],
    "Readiness": [
        go(8, 3), use("ready-dart"), use("ready-dart", 6, 1),
        go(5, 7), use("ready-dart"), use("ready-dart", 3, 9),
    ],
    "Luck": [
        LUCK,
        use("long-shot", 8, 1), NO, use("long-shot", 8, 5), NO, END,
        use("long-shot", 9, 3), LUCK,
    ],
    "Hiding": [
        use("hide"), go(6, 7), END,
        go(8, 6), use("take-prize", 9, 5), go(12, 6), use("hide"), END,
        go(15, 6), END,
    ],
    "Gloom": [
        use("night-needle", 1, 1), use("cast-gloom", 8, 4), go(5, 4), END,
        go(4, 4), use("night-needle", 1, 7), go(8, 4), use("night-needle", 8, 1), go(9, 4), END,
        go(12, 4), use("night-needle", 15, 1), use("night-needle", 15, 7),
    ],
    "Areas": [
        go(4, 6), use("barge", 5, 6), go(7, 5), use("barge", 7, 4), END,
        go(3, 2), use("lightning", 11, 2), use("lightning", 8, 7),
    ],
}
# fmt: on
