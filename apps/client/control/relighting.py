"""The light that an action would leave, as marks on the board and in words."""

from ....components.content.vocabulary import LEVELS, UNSEEN
from ....engine import Action
from ....engine.plain_words import counted, light_in_words
from ..board.marks import Marks
from ..ui import theme
from ..ui.sheet import Sheet, note
from .forecast import MOST_TARGETS
from .orders import Orders


def relit(orders: Orders, action: Action, marks: Marks) -> tuple[Marks, Sheet]:
    view = orders.view
    if not (after := orders.light_after(action)):
        return marks, ()
    was, now = view.light != UNSEEN, after.light != UNSEEN
    changes = (now & ~was).sum(), (was & ~now).sum()
    lines = [
        note(f"{counted(int(cells), 'cell')} would {fate} sight.", theme.TEXT, gap=2)
        for cells, fate in zip(changes, ("come into", "go out of"), strict=True)
        if cells
    ]
    tags, told = [], []
    for creature in (*view.allies, *view.enemies):
        (x, y), own = creature.at, creature.serves == view.side
        if (shown := after.shown.get(creature.id)) is not None:
            tags.append((creature.at, "Shown" if shown else "Hidden"))
            words = f"{tags[-1][1]} {'to' if shown else 'from'} {'the enemy' if own else 'you'}"
            told.append(note(creature.name, theme.HARM if shown == own else theme.HEAL, 2, words))
        elif after.light[y, x] not in (view.light[y, x], UNSEEN):
            level = LEVELS[after.light[y, x]].replace("-", " ")
            told.append(
                note(
                    creature.name,
                    gap=2,
                    right=f"In {light_in_words(level)}",
                )
            )
    for memory in view.memories:
        x, y = memory.at
        if memory.conscious and now[y, x] and not was[y, x]:
            tags.append((memory.at, "Shown?"))
            name = memory.creature.name if memory.creature else "Someone"
            told.insert(0, note(name, theme.HEAL, 2, "Shown, if still there"))
    lines += sorted(told, key=lambda line: line.color == theme.MUTED)[:MOST_TARGETS]
    if after.is_unsure:
        lines.append(note("Light or darkness from an unknown source is taken to stay.", gap=2))
    return marks._replace(light=after, tags=tags), tuple(lines)
