"""Which of a creature's items work, and which sets of items cannot be worn (ITM-1 to ITM-8)."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from ...components.content.kinds import Item
from .stats import divide

_ROOM = {"ring": 2, "weapon": 2}
_UNLIMITED = ("tool", "book", "elixir", "focus", "slotless")


class LoadoutError(ValueError):
    """A set of items breaks a rule."""


def check_room(items: Sequence[Item], ranks: Mapping[str, int]) -> None:
    """Raise `LoadoutError` unless the items fit their slots. `ranks` is the bearer's, by skill."""
    _check_slots([item for item in items if not item.tattoo], "slot")
    _check_slots([item for item in items if item.tattoo], "tattoo slot")
    books = [item.name for item in items if item.slot == "book"]
    if len(books) > (most := _most_books(ranks)):
        raise LoadoutError(
            f"{len(books)} books are read ({', '.join(books)}), and its Linguistics rank "
            f"allows {most} to be active (ITM-3)"
        )


def check_attunement(
    items: Sequence[Item], unattuned: Collection[str], spirit: int, ranks: Mapping[str, int]
) -> None:
    attuned = [item for item in items if item.name not in unattuned]
    slots, needed = attunement_slots(spirit), sum(slots_needed(item, ranks) for item in attuned)
    if needed > slots:
        names = [item.name for item in attuned if slots_needed(item, ranks)]
        raise LoadoutError(
            f"{', '.join(names)} need{'s' * (len(names) == 1)} {needed} attunement "
            f"slot{'s' * (needed > 1)}, and Spirit {spirit} gives {slots}; "
            "list those to carry without attuning under `unattuned` (ITM-2)"
        )


def working_items(
    items: Sequence[Item], unattuned: Collection[str], ranks: Mapping[str, int]
) -> list[Item]:
    """The items that give their benefit: not covered tattoos, older elixirs or unattuned items."""
    filled = _check_slots([item for item in items if not item.tattoo], "slot")
    last_drunk = next((item for item in reversed(items) if item.slot == "elixir"), None)
    working = []
    for item in items:
        if item.tattoo:
            filled[item.slot] += _size(item)
        covered = item.tattoo and filled[item.slot] > _ROOM.get(item.slot, 1)
        lost = item.slot == "elixir" and (item is not last_drunk or item in working)
        dormant = item.name in unattuned and slots_needed(item, ranks)
        if not (covered or lost or dormant):
            working.append(item)
    return working


def make_room(
    items: Sequence[Item], new: Item, ranks: Mapping[str, int]
) -> tuple[list[Item], list[Item]]:
    """The items that stay in use beside a new item, and the items it displaces, oldest first."""
    room = {**_ROOM, "book": _most_books(ranks), "elixir": 1}.get(new.slot, len(items) + 1)
    rivals = [item for item in items if item.slot == new.slot and not item.tattoo]
    kept, displaced = list(items), []
    while rivals and sum(map(_size, [*rivals, new])) > room:
        displaced.append(rivals.pop(0))
        kept.remove(displaced[-1])
    return kept, displaced


def _most_books(ranks: Mapping[str, int]) -> int:
    return 1 + divide(ranks.get("linguistics", 0), 2)


def _check_slots(items: Sequence[Item], what: str) -> Counter[str]:
    filled: Counter[str] = Counter()
    for item in items:
        filled[item.slot] += _size(item)
        room = _ROOM.get(item.slot, 1)
        if (item.tattoo or item.slot not in _UNLIMITED) and filled[item.slot] > room:
            names = ", ".join(other.name for other in items if other.slot == item.slot)
            limit = "two hands" if item.slot == "weapon" else f"{room} {item.slot} {what}"
            plural = "s" if item.slot == "ring" else ""
            raise LoadoutError(f"{names} do not fit in {limit}{plural} (ITM-1)")
    return filled


def _size(item: Item) -> int:
    return item.hands if item.slot == "weapon" else 1


def attunement_slots(spirit: int) -> int:
    return max(0, 1 + spirit)


def slots_needed(item: Item, ranks: Mapping[str, int]) -> int:
    highest_rank = max(ranks.values(), default=0)
    outgrown = item.attune_up_to_rank is not None and highest_rank > item.attune_up_to_rank
    return 0 if outgrown else item.attunement
