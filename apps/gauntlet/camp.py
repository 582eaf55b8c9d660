"""What the party can do between fights: share out items and tiers, choose lights, and rest."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ...components.content.kinds import Item
from .course import stage_ahead
from .heroes import built, recruit
from .run import Hero, RefusedError, Run
from .setting import Setting


def is_permanent(item: Item) -> bool:
    """What is inked, drunk or read cannot be handed back (ITM-3, ITM-4, ITM-7)."""
    return item.tattoo or item.slot in ("elixir", "book")


def has_camp(run: Run) -> bool:
    """Whether the party would have anything to do in camp."""
    return bool(run.heroes and (run.tiers or run.pack or run.rests or lights_at_hand(run)))


def give(run: Run, who: int, name: str, instead: Sequence[str] = (), attuned: bool = True) -> Run:
    """Equip, read, drink or tattoo an item of the pack, putting those named `instead` back."""
    hero = _living(run, who)
    pack, kept = _without(run.pack, [name], "the pack"), _taken_off(run, hero, instead)
    hero = _attuned(replace(kept, items=(*kept.items, name)), name, attuned)
    idle = Counter(hero.items) - Counter(built(hero, run.setting).profile.items)
    replaced = [old for old in idle.elements() if run.setting.entry(Item, old).slot == "elixir"]
    hero = replace(hero, items=_without(hero.items, replaced, "its gear"))
    return _checked(replace(run, pack=(*pack, *instead)), who, hero)


def take_off(run: Run, who: int, name: str) -> Run:
    """The dead can be stripped too."""
    return _checked(
        replace(run, pack=(*run.pack, name)), who, _taken_off(run, run.heroes[who], [name])
    )


def attune(run: Run, who: int, name: str, attuned: bool) -> Run:
    return _checked(run, who, _attuned(_living(run, who), name, attuned))


def train(run: Run, who: int, calling: str) -> Run:
    """Give a tier to a hero, in its own class or any other."""
    hero = _living(run, who)
    if not run.tiers:
        raise RefusedError("there is no tier to give; victories earn them")
    hero = replace(hero, tiers=(*hero.tiers, calling))
    return _checked(replace(run, tiers=run.tiers - 1), who, hero)


def lights_at_hand(run: Run) -> tuple[str, ...]:
    """The lights that the heroes brought, and those that the stage ahead offers."""
    brought = (recruit(one, run.setting).light for one in run.campaign.heroes)
    return tuple(dict.fromkeys(filter(None, (*brought, *stage_ahead(run).lights))))


def carry(run: Run, who: int, light: str) -> Run:
    """An empty name is no light."""
    hero = _living(run, who)
    if light and light not in lights_at_hand(run):
        raise RefusedError(f"the party has no {light} yet")
    return _checked(run, who, replace(hero, light=light))


def rest(run: Run) -> Run:
    """Health, energy and luck return together (DMG-9, LCK-1), and so do the dead."""
    run.expect("camp")
    if not run.rests:
        raise RefusedError("no rests are left")
    fresh = {"wounds": 0, "energy_spent": 0, "luck_spent": 0, "dead": False}
    heroes = tuple(replace(hero, **fresh) for hero in run.heroes)
    if heroes == run.heroes:
        raise RefusedError("nobody needs a rest")
    return replace(run, heroes=heroes, rests=run.rests - 1)


def refitted(run: Run) -> Run:
    """Move gear that the current rules or content refuse to the pack, and drop a refused light."""
    for who, hero in enumerate(run.heroes):
        if _is_allowed(hero, run.setting):
            continue
        kept = replace(hero, items=(), unattuned=())
        kept = kept if _is_allowed(kept, run.setting) else replace(kept, light="")
        for name in hero.items:
            more = _attuned(
                replace(kept, items=(*kept.items, name)), name, name not in hero.unattuned
            )
            if _is_allowed(more, run.setting):
                kept = more
            else:
                run = replace(run, pack=(*run.pack, name))
        run = run.with_hero(who, kept)
    return run


def _is_allowed(hero: Hero, setting: Setting) -> bool:
    try:
        built(hero, setting)
    except RefusedError:
        return False
    return True


def _living(run: Run, who: int) -> Hero:
    run.expect("camp")
    if run.heroes[who].dead:
        raise RefusedError(f"{run.heroes[who].title} is dead until the party rests")
    return run.heroes[who]


def _checked(run: Run, who: int, hero: Hero) -> Run:
    run.expect("camp")
    built(hero, run.setting)
    return run.with_hero(who, hero)


def _attuned(hero: Hero, name: str, attuned: bool) -> Hero:
    others = tuple(other for other in hero.unattuned if other != name)
    return replace(hero, unattuned=others if attuned else (*others, name))


def _taken_off(run: Run, hero: Hero, names: Sequence[str]) -> Hero:
    items = _without(hero.items, names, f"{hero.title}’s gear")
    if any(is_permanent(run.setting.entry(Item, name)) for name in names):
        raise RefusedError("what is read, drunk or tattooed cannot be taken back")
    return replace(hero, items=items, unattuned=tuple(n for n in hero.unattuned if n in items))


def _without(items: Sequence[str], names: Sequence[str], where: str) -> tuple[str, ...]:
    left = list(items)
    for name in names:
        if name not in left:
            raise RefusedError(f"{name} is not in {where}")
        left.remove(name)
    return tuple(left)
