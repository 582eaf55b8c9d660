"""The choices of a camp, each tried in advance, so that its result or refusal can be shown."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from ...components.content.kinds import CreatureClass, Item
from ...engine.replay.narration import title
from . import camp
from .run import RefusedError, Run

_VERBS = {
    "book": "Read",
    "elixir": "Drink",
    "weapon": "Wield",
    "tool": "Carry",
    "focus": "Carry",
    "slotless": "Carry",
}
_MOST_SWAPPED = 3


class Option(NamedTuple):
    words: str
    after: Run | None
    """None if it is refused."""
    refusal: str = ""


def tried(words: str, choice: Callable[..., Run], *arguments: object) -> Option:
    try:
        return Option(words, choice(*arguments))
    except RefusedError as error:
        return Option(words, None, str(error))


def for_pack_item(run: Run, who: int, name: str) -> list[Option]:
    """The ways to give an item: the plain way and, if that is refused, ways to make room."""
    item = run.setting.entry(Item, name)
    verb = "Tattoo" if item.tattoo else _VERBS.get(item.slot, "Wear")
    plain = tried(f"{verb} and attune" if item.attunement else verb, camp.give, run, who, name)
    if plain.after:
        return [plain]
    dormant = tried(f"{verb} unattuned", camp.give, run, who, name, (), False)
    return [plain, *_swaps(run, who, item), *([dormant] if dormant.after else [])]


def _swaps(run: Run, who: int, item: Item) -> list[Option]:
    """The swaps that make room for the item by putting back as few others as possible."""
    gear = [run.setting.entry(Item, name) for name in run.heroes[who].items]
    rivals = [g.name for g in gear if g.slot == item.slot or (g.attunement and item.attunement)]
    for count in range(1, _MOST_SWAPPED + 1):
        swaps = [
            tried(f"Swap for {_listed(old)}", camp.give, run, who, item.name, old)
            for old in dict.fromkeys(combinations(rivals, count))
        ]
        if possible := [swap for swap in swaps if swap.after]:
            return possible
    return []


def _listed(names: tuple[str, ...]) -> str:
    return " and ".join(title(name).lower() for name in names)


def for_own_item(run: Run, who: int, name: str) -> list[Option]:
    options = [tried("Put in the pack", camp.take_off, run, who, name)]
    if run.setting.entry(Item, name).attunement:
        dormant = name in run.heroes[who].unattuned
        words = "Attune" if dormant else "End attunement"
        options.insert(not dormant, tried(words, camp.attune, run, who, name, dormant))
    return options


def for_tier(run: Run, who: int) -> dict[str, Option]:
    """The option of a new tier in each class, with the hero's own classes first."""
    taken = run.heroes[who].tiers
    return {
        name: tried(f"{title(name)} {taken.count(name) + 1}", camp.train, run, who, name)
        for name in dict.fromkeys([*taken, *run.setting.library.names(CreatureClass)])
    }
