"""An ability's use as a person would tell it: "opens the door", and not "uses operate"."""

from functools import lru_cache

from ...components.creature import ON_MAP
from ...components.events import Used
from ...components.record import Cell
from ...components.scene import Figure
from ..plain_words import title
from .lexicon import Effect, Entry, Lexicon
from .scene import Scene

_PHRASES = {
    "hide": "tries to hide",
    "search": "looks for hidden enemies",
    "stand-up": "stands up",
}
_BY_NAME = {
    "luck": "calls on its luck",
    "guard": "goes on guard",
    "defend": "defends",
    "flee": "turns to flee",
    "hold-door": "holds the door",
    "command": "gives an order",
    "point-out": "points out an enemy",
    "grit-teeth": "grits its teeth",
    "press-on": "presses on",
    "sway-fate": "sways fate",
    "trust-your-gut": "trusts its gut",
    "probe-ahead": "probes ahead",
    "rally": "rallies its side",
}
IMPLIED = {
    ("hide", "hidden", "gained"): "hides",
    ("hide", "hidden", "resisted"): "tries to hide, and fails",
    ("guard", "guarding", "gained"): _BY_NAME["guard"],
    ("flee", "fleeing", "gained"): _BY_NAME["flee"],
    ("hold-door", "holding-door", "gained"): _BY_NAME["hold-door"],
    ("stand-up", "prone", "ended"): _PHRASES["stand-up"],
}
"""One phrase for an ability and the change of status that it is for."""
_VERBS = {
    **dict.fromkeys(("draw", "drink", "read", "take-out", "set"), "a"),
    **dict.fromkeys(("throw", "scatter", "call", "raise", "wake", "turn", "don", "churn"), "the"),
    **dict.fromkeys(("cast-the", "dress", "weave", "knit", "tell"), ""),
}
"""The verbs that an ability's name may start with, and the article for the noun that follows."""
_BLOWS = "attack", "riposte", "arrow", "shot", "strike", "bash", "blow", "sweep", "trip", "bite"
_WITH_A_LIGHT = {
    "kindle": "lights {light}",
    "douse": "puts out {light}",
    "toggle": "tends {light}",
    "take": "picks up {light}",
    "place": "sets down {light}",
    "throw": "throws {light} to {at}",
    "focus": "aims {light} toward {at}",
    "unfocus": "lets {light} shine all around",
}


def action_text(event: Used, scene: Scene, lexicon: Lexicon) -> str:
    """A phrase for what an ability's user does, or "" if the name and target say it better.

    The event comes before its effects, so the scene still has the door shut and the torch unlit.
    Things are named from the scene, so the words hold nothing that the viewpoint does not know.
    """
    effects = lexicon.common_ability(event.ability).effects
    if event.prepared:
        return ""
    if event.ability in _BY_NAME or len(effects) != 1:
        return _BY_NAME.get(event.ability, "")
    (effect,) = effects
    if effect.type == "handle-light":
        return _handling(effect, event, scene, lexicon)
    if effect.type in ("operate", "shift-crate") and (tile := _tile_at(event.at, scene, lexicon)):
        if effect.type == "operate":
            return _operating(tile, lexicon.tile(tile.becomes))
        return f"pushes {_the(tile.name)}"
    if effect.type == "prize":
        return "sets its burden down" if effect.how == "drop" else "reaches for a prize"
    if effect.type == "speak":
        return "whispers" if "quiet" in event.tags else "calls out"
    return _PHRASES.get(effect.type, "")


@lru_cache(maxsize=1024)
def named_action(event: Used) -> str:
    """
    >>> [named_action(Used(1, it, None)) for it in ("drink-elixir-of-oak", "cast-gloom", "howl")]
    ['drinks an elixir of oak', 'casts Gloom', 'uses Howl']
    """
    if event.prepared:
        return f"prepares {means(event.ability, event.tags)}"
    for verb, article in _VERBS.items():
        if event.ability.startswith(f"{verb}-") and "melee" not in event.tags:
            thing = event.ability.removeprefix(f"{verb}-").replace("-", " ")
            if article and not thing.startswith(("a ", "the ")):
                thing = _a(thing) if article == "a" else f"the {thing}"
            first, *rest = verb.split("-")
            return " ".join((f"{first}{'es' if first.endswith('s') else 's'}", *rest, thing))
    is_cast = "magic" in event.tags or event.ability.startswith("cast-")
    return f"{'casts' if is_cast else 'uses'} {means(event.ability, event.tags)}"


@lru_cache(maxsize=1024)
def means(ability: str, tags: tuple[str, ...]) -> str:
    """
    >>> means("longbow", ("weapon",)), means("claws", ("weapon",)), means("open-a-vein", ())
    ('a longbow', 'claws', 'Open a vein')
    """
    if ("weapon" in tags and "martial" not in tags) or ability.rpartition("-")[2] in _BLOWS:
        return _a(ability.replace("-", " "))
    return title(ability.removeprefix("cast-").removeprefix("throw-"))


def aimed_at(event: Used, scene: Scene) -> Figure | None:
    """The figure seen in the cell aimed at, if any. A conscious one comes before a fallen one."""
    there = [f for f in scene.figures.values() if f.at == event.at] if event.at else ()
    present = (figure for figure in there if figure.state in ON_MAP and not figure.ghost)
    return max(present, key=lambda figure: figure.state == "conscious", default=None)


def _a(thing: str) -> str:
    if (noun := thing.partition(" of ")[0]).endswith("s") and not noun.endswith("ss"):
        return thing
    return f"{'an' if thing.startswith(tuple('aeiou')) else 'a'} {thing}"


def _tile_at(at: Cell | None, scene: Scene, lexicon: Lexicon) -> Entry | None:
    if at and at[1] < len(scene.rows) and at[0] < len(scene.rows[0]):
        return lexicon.tiles[scene.rows[at[1]][at[0]]]
    return None


def _operating(before: Entry, after: Entry) -> str:
    was_shut, is_shut = (tile.opaque or not tile.walk for tile in (before, after))
    if was_shut != is_shut:
        return f"opens {_the(before.name)}" if was_shut else f"closes {_the(after.name)}"
    # A fixture's two positions are two tiles, and the shorter name is the fixture's own.
    thing = min(before.name, after.name or before.name, key=len)
    return f"{'pulls' if thing.endswith('lever') else 'works'} {_the(thing)}"


def _handling(effect: Effect, event: Used, scene: Scene, lexicon: Lexicon) -> str:
    how, user = effect.how, scene.figures.get(event.creature)
    kind = user.light if user else ""
    if how in ("take", "toggle"):
        kinds = {f: lexicon.light(f.kind) for f in scene.lamps if f.at == event.at}
        there = {lamp for lamp, kind in kinds.items() if kind.portable or kind.tended}
        lamp = there.pop() if len(there) == 1 else None
        kind = lamp.kind if lamp else ""
        if lamp and how == "toggle":
            how = "douse" if lamp.lit else "kindle"
    elif how == "place" and event.at:
        how = "throw"
    return _WITH_A_LIGHT.get(how, "").format(light=_the(kind) if kind else "a light", at=event.at)


def _the(name: str) -> str:
    return f"the {name.replace('-', ' ')}"
