"""Items, abilities, refusals and changes as lines of text."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ....components.content.abilities import Ability
from ....components.content.kinds import Item, Kind
from ....components.content.statuses import StatusKind
from ....engine.content.wording import benefit_in_words, effect_in_words, reach_in_words
from ....engine.plain_words import counted
from ....engine.replay.narration import title
from ...gauntlet import figures
from ...gauntlet.camp import is_permanent
from ...gauntlet.heroes import built
from ...gauntlet.run import Hero
from ...gauntlet.setting import Setting
from ..control.wording import ability_sheet, unhyphenated
from ..ui import text, theme
from ..ui.grid import Tile
from ..ui.sheet import Line, Sheet, heading, note


def ability_tiles(hero: Hero, setting: Setting) -> list[Tile]:
    rules, owner = setting.rules, built(hero, setting)
    return [Tile(title(a.name), a, ability_sheet(rules, a, owner)) for a in owner.profile.abilities]


def item_tiles(names: Iterable[str], setting: Setting) -> list[Tile]:
    return [item_tile(name, setting) for name in names]


def look_of(kind: str, setting: Setting) -> str:
    return setting.entry(Kind, kind).look or kind


def item_tile(name: str, setting: Setting) -> Tile:
    item = setting.entry(Item, name)
    return Tile(title(name), item, about_item(item, setting))


def _does(ability: Ability) -> str:
    parts = [*map(effect_in_words, ability.effects), reach_in_words(ability)]
    return text.sentence(unhyphenated(", ".join(filter(None, parts))))


def _gives(item: Item, setting: Setting) -> str:
    parts = [_does(setting.entry(Ability, name)) for name in item.abilities]
    if rest := benefit_in_words(replace(item, abilities=())):
        parts.append(text.sentence(unhyphenated(rest)))
    return " ".join([*parts, setting.entry(StatusKind, item.status).text] if item.status else parts)


def about_item(item: Item, setting: Setting) -> Sheet:
    place = [title(item.slot), "two hands" * (item.hands == 2), "tattoo" * item.tattoo]
    place += [f"{counted(item.attunement, 'slot')} of attunement"] * bool(item.attunement)
    return (
        heading(title(item.name), theme.GOLD),
        note(" · ".join(filter(None, place))),
        note(item.text, theme.TEXT, gap=3),
        note(_gives(item, setting), theme.MAGIC, gap=3),
        note(lasting(item), gap=3),
    )


def lasting(item: Item) -> str:
    if item.status:
        return "Once read, it lasts for the next fight and is gone."
    if item.slot == "elixir":
        return "It lasts until another elixir is drunk."
    return "Once taken, it is for good." * is_permanent(item)


def about_refusal(reason: str, setting: Setting) -> Line:
    """The engine's own words, with the items' names as the player sees them."""
    items = setting.library.names(Item)
    words = re.sub(r"[\w-]+", lambda w: title(w[0]).lower() if w[0] in items else w[0], reason)
    return note(text.sentence(words), theme.HARM)


def about_change(before: Hero, after: Hero, setting: Setting) -> Sheet:
    lines = [
        note(c.label, theme.HEAL if c.better else theme.HARM, right=f"{c.before} → {c.after}")
        for c in figures.changes(before, after, setting)
    ]
    listed = {line.words for line in lines}
    turns = ("Gains", theme.MAGIC, before, after), ("Loses", theme.HARM, after, before)
    for word, color, without, having in turns:
        abilities, flags = figures.gained(without, having, setting)
        lines += [
            Line(f"{word} {title(ability.name).lower()}", color, text.SMALL, icon=ability, gap=1)
            for ability in abilities
            if title(ability.name) not in listed
        ]
        lines += [note(f"{word}: {unhyphenated(flag)}", color) for flag in flags]
    was, will = ("{} / {}".format(*figures.attunement_of(h, setting)) for h in (before, after))
    lines += [note("Attuned", right=f"{was} → {will}")] * (was != will)
    was_idle = set(figures.idle(before, setting))
    for name in figures.idle(after, setting):
        lines += [note(f"{title(name)} will be idle.")] * (name not in was_idle)
    return tuple(lines) or (note("No number changes."),)


def about_gain(before: Hero, after: Hero, setting: Setting) -> Sheet:
    """What each new ability does."""
    abilities, _ = figures.gained(before, after, setting)
    rules, owner = setting.rules, built(after, setting)
    sheets = (ability_sheet(rules, ability, owner) for ability in abilities)
    return tuple(line for head, says, *_ in sheets for line in (head._replace(gap=5), says))
