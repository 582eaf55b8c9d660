"""Every ability and item has an icon of its own, and users' content gets a fitting one."""

import pygame
import pytest
from msgspec.structs import replace

from gloam.apps.client.ui import art, icons
from gloam.components.content.abilities import Ability
from gloam.components.content.kinds import CreatureClass, Item, Kind
from gloam.engine.content import shipped_library

LIBRARY = shipped_library()


def test_every_shipped_ability_and_item_is_listed_and_nothing_else():
    assert set(icons.listed().abilities) == set(LIBRARY.names(Ability))
    assert set(icons.listed().items) == set(LIBRARY.names(Item))


def test_every_icon_is_drawn_whether_it_is_listed_or_chosen():
    shipped = [*LIBRARY.every(Ability), *LIBRARY.every(Item)]
    for thing in [*shipped, *(replace(thing, name="home-made") for thing in shipped)]:
        glyph = art.picture("glyphs", icons.look_of(thing)[0], 24)
        assert glyph and pygame.mask.from_surface(glyph).count() > 40, thing
        assert icons.icon_of(thing, 24).size == (24, 24)


def test_no_two_abilities_of_a_creature_look_alike():
    common = [a.name for a in LIBRARY.every(Ability) if "common" in a.tags]
    tiers = {calling.name: calling.tiers for calling in LIBRARY.every(CreatureClass)}
    items = {item.name: item for item in LIBRARY.every(Item)}
    for kind in LIBRARY.every(Kind):
        sources = [kind, *(items[name] for name in kind.items)]
        sources += [tier for name in kind.classes for tier in tiers[name]]
        names = {*common, *(name for source in sources for name in source.abilities)}
        assert len({icons.listed().abilities[name] for name in names}) == len(names), kind.name


@pytest.mark.parametrize(
    ("kind", "like", "look"),
    [
        (Ability, "rime-fan", ("snowflake", "cold")),
        (Ability, "longbow", ("arrow", "steel")),
        (Ability, "mend", ("heart", "life")),
        (Ability, "lullaby", ("spiral", "venom")),
        (Item, "kite-shield", ("shield", "steel")),
        (Item, "gamblers-ring", ("ring", "arcane")),
    ],
)
def test_a_users_own_content_is_pictured_by_what_it_does(kind, like, look):
    shipped = next(thing for thing in LIBRARY.every(kind) if thing.name == like)
    assert icons.look_of(replace(shipped, name="home-made")) == look
