"""An icon for every ability and item: a glyph and a tint, listed in assets/art/icons.toml."""

from functools import cache, lru_cache

import msgspec
import pygame
from pygame import Surface

from ....components.content import effects as fx
from ....components.content.abilities import Ability
from ....components.content.kinds import Item
from ....components.scene import ItemNote
from ....engine.content.files import ASSETS
from . import art, own_art, theme
from .theme import Color

Look = tuple[str, str]
"""The names of a glyph and of a tint."""

_OVERSAMPLING = 3
_BY_ELEMENT: dict[str, Look] = {
    "fire": ("flame", "fire"),
    "cold": ("snowflake", "cold"),
    "lightning": ("bolt", "storm"),
    "acid": ("splash", "venom"),
    "radiant": ("sun", "light"),
    "shadow": ("moon", "shadow"),
}
_BY_EFFECT: dict[type, Look] = {
    fx.Heal: ("heart", "life"),
    fx.Cure: ("drop", "life"),
    fx.Restore: ("sparkle", "ward"),
    fx.Push: ("shove", "steel"),
    fx.RollTable: ("die", "arcane"),
    fx.Conjure: ("lantern", "light"),
    fx.HandleLight: ("torch", "light"),
    fx.Reshape: ("quake", "earth"),
    fx.Teleport: ("portal", "arcane"),
    fx.Summon: ("paw", "arcane"),
    fx.Hide: ("hood", "shadow"),
    fx.Search: ("lens", "light"),
    fx.Speak: ("horn", "plain"),
    fx.GrantActions: ("haste", "light"),
    fx.Boost: ("die", "luck"),
    fx.Negate: ("shield", "ward"),
    fx.Reroll: ("reroll", "luck"),
}
_BY_SLOT = {
    "armor": "mail",
    "belt": "belt",
    "body": "robe",
    "book": "book",
    "brooch": "brooch",
    "earrings": "earrings",
    "elixir": "vial",
    "eyes": "goggles",
    "face": "beak",
    "feet": "boot",
    "focus": "rune",
    "hands": "fist",
    "head": "helm",
    "headband": "circlet",
    "ioun-stone": "gem",
    "legs": "greaves",
    "neck": "amulet",
    "ring": "ring",
    "shoulder": "cloak",
    "tool": "hammer",
    "wrist": "bracer",
}


class Listed(msgspec.Struct):
    tints: dict[str, Color]
    abilities: dict[str, Look]
    items: dict[str, Look]


@cache
def listed() -> Listed:
    return msgspec.toml.decode((ASSETS / "art" / "icons.toml").read_bytes(), type=Listed)


def icon_of(thing: Ability | Item | ItemNote | str, size: int) -> Surface:
    """A bare name is an item's. The picture is shared, so copy it before changing it."""
    glyph, tint = look_of(thing)
    glyph = glyph if isinstance(thing, str) else art.chosen("glyphs", thing.icon, glyph)
    return _drawn((glyph, tint), size, isinstance(thing, Ability))


def look_of(thing: Ability | Item | ItemNote | str) -> Look:
    if isinstance(thing, Ability):
        plain = thing.name.removesuffix(f"-on-{thing.trigger}")  # one look, whatever the trigger
        return listed().abilities.get(plain) or _by_deed(thing)
    if isinstance(thing, Item):
        return listed().items.get(thing.name) or _by_slot(thing)
    return listed().items.get(thing if isinstance(thing, str) else thing.name, ("pouch", "plain"))


def _by_deed(ability: Ability) -> Look:
    school = "arcane" if "magic" in ability.tags else "steel"
    first = next(iter(ability.effects), None)
    if isinstance(first, fx.Equip):
        return look_of(first.item)
    if isinstance(first, fx.Damage) and first.element in _BY_ELEMENT:
        return _BY_ELEMENT[first.element]
    if isinstance(first, fx.Damage) and ability.passive and not ability.area:
        return "thorns", school
    if isinstance(first, fx.Damage) or ability.with_weapon:
        missile = "dart" if "magic" in ability.tags else "arrow"
        near = ability.with_weapon or "melee" in ability.tags or ability.range <= 1
        return "burst" if ability.area else "sword" if near else missile, school
    if isinstance(first, fx.Inflict):
        # A passive has no `against`, so its targets show whether it is hostile.
        whom = ability.area.affects if ability.area else ability.target
        for_foes = whom in ("enemy", "enemies", "all-enemies")
        return ("spiral", "venom") if ability.against or for_foes else ("ward", "ward")
    return _BY_EFFECT.get(type(first), ("sparkle", school))


def _by_slot(item: Item) -> Look:
    tint = "arcane" if item.attunement else "steel"
    if item.slot == "weapon":
        return "sword" if item.abilities else "shield", tint
    return "stripes" if item.tattoo else _BY_SLOT.get(item.slot, "pouch"), tint


@lru_cache(maxsize=512)
def _drawn(look: Look, size: int, filled: bool) -> Surface:
    """An ability is a pale glyph on a coloured tile, and an item a coloured one on a dark tile."""
    glyph, tint = look[0], listed().tints[look[1]]
    big = size * _OVERSAMPLING
    fill, edge = (0.72, 1.0) if filled else (0.14, 0.5)
    image = Surface((big, big), pygame.SRCALPHA)
    image.fill((*theme.mix(theme.NIGHT, tint, edge), 0))
    for share, rim in ((edge, 0), (fill, max(_OVERSAMPLING, big // 28))):
        tile, color = (
            image.get_rect().inflate(-2 * rim, -2 * rim),
            theme.mix(theme.NIGHT, tint, share),
        )
        pygame.draw.rect(image, color, tile, border_radius=big // 6 - rim)
    image = pygame.transform.smoothscale(image, (size, size))
    picture = art.icon("glyphs", glyph, size - 2 * round(size / 10))
    if not filled and glyph not in own_art.files:
        picture = art.tinted(picture, theme.mix(tint, (255, 255, 255), 0.42))
    image.blit(picture, picture.get_rect(center=image.get_rect().center))
    return image
