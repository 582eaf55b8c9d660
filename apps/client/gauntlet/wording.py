"""Items, abilities, refusals and changes as lines of text."""

import re

from msgspec.structs import replace

from ....components.content.abilities import Ability
from ....components.content.kinds import Item
from ....components.content.statuses import StatusKind
from ....engine.content import shipped_library
from ....engine.content.wording import benefit_in_words, effect_in_words, reach_in_words
from ....engine.plain_words import counted
from ....engine.replay.narration import title
from ...gauntlet import figures
from ...gauntlet.camp import is_permanent
from ...gauntlet.heroes import built, rules_named
from ...gauntlet.plan import entry
from ...gauntlet.run import Hero
from ..control.wording import ability_sheet, unhyphenated
from ..ui import text, theme
from ..ui.grid import Tile
from ..ui.sheet import Line, Sheet, heading, note


def ability_tiles(hero: Hero, ruleset: str) -> list[Tile]:
    rules, owner = rules_named(ruleset), built(hero, ruleset)
    return [Tile(title(a.name), a, ability_sheet(rules, a, owner)) for a in owner.profile.abilities]


def item_tile(name: str) -> Tile:
    item = entry(Item, name)
    return Tile(title(name), item, about_item(item))


def _does(ability: Ability) -> str:
    parts = [*map(effect_in_words, ability.effects), reach_in_words(ability)]
    return text.sentence(unhyphenated(", ".join(filter(None, parts))))


def _gives(item: Item) -> str:
    parts = [_does(entry(Ability, name)) for name in item.abilities]
    if rest := benefit_in_words(replace(item, abilities=())):
        parts.append(text.sentence(unhyphenated(rest)))
    return " ".join([*parts, entry(StatusKind, item.status).text] if item.status else parts)


def about_item(item: Item) -> Sheet:
    place = [title(item.slot), "two hands" * (item.hands == 2), "tattoo" * item.tattoo]
    place += [f"{counted(item.attunement, 'slot')} of attunement"] * bool(item.attunement)
    return (
        heading(title(item.name), theme.GOLD),
        note(" · ".join(filter(None, place))),
        note(item.text, theme.TEXT, gap=3),
        note(_gives(item), theme.MAGIC, gap=3),
        note(lasting(item), gap=3),
    )


def lasting(item: Item) -> str:
    if item.status:
        return "Once read, it lasts for the next fight and is gone."
    if item.slot == "elixir":
        return "It lasts until another elixir is drunk."
    return "Once taken, it is for good." * is_permanent(item)


def about_refusal(reason: str) -> Line:
    """The engine's own words, with the items' names as the player sees them."""
    items = shipped_library().names(Item)
    words = re.sub(r"[\w-]+", lambda w: title(w[0]).lower() if w[0] in items else w[0], reason)
    return note(text.sentence(words), theme.HARM)


def about_change(before: Hero, after: Hero, ruleset: str) -> Sheet:
    lines = [
        note(c.label, theme.HEAL if c.better else theme.HARM, right=f"{c.before} → {c.after}")
        for c in figures.changes(before, after, ruleset)
    ]
    listed = {line.words for line in lines}
    turns = ("Gains", theme.MAGIC, before, after), ("Loses", theme.HARM, after, before)
    for word, color, without, having in turns:
        abilities, flags = figures.gained(without, having, ruleset)
        lines += [
            Line(f"{word} {title(ability.name).lower()}", color, text.SMALL, icon=ability, gap=1)
            for ability in abilities
            if title(ability.name) not in listed
        ]
        lines += [note(f"{word}: {unhyphenated(flag)}", color) for flag in flags]
    was, will = ("{} / {}".format(*figures.attunement_of(h, ruleset)) for h in (before, after))
    lines += [note("Attuned", right=f"{was} → {will}")] * (was != will)
    was_idle = set(figures.idle(before, ruleset))
    for name in figures.idle(after, ruleset):
        lines += [note(f"{title(name)} will be idle.")] * (name not in was_idle)
    return tuple(lines) or (note("No number changes."),)


def about_gain(before: Hero, after: Hero, ruleset: str) -> Sheet:
    """What each new ability does."""
    abilities, _ = figures.gained(before, after, ruleset)
    rules, owner = rules_named(ruleset), built(after, ruleset)
    sheets = (ability_sheet(rules, ability, owner) for ability in abilities)
    return tuple(line for head, says, *_ in sheets for line in (head._replace(gap=5), says))
