"""A campaign's content under one ruleset: all that a hero's numbers depend on."""

from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from ...components.content.campaign import Campaign
from ...components.content.kinds import Item, Kind
from ...components.content.rulebook import Ruleset
from ...components.content.statuses import StatusKind
from ...engine.content import Library, ruleset_names, shipped_library
from ...engine.content.campaigns import read_campaign
from ...engine.content.files import Place
from ...engine.content.rulesets import rulebook_for, with_plugins
from ...engine.rules import Rules, rules_of

T = TypeVar("T")

_BLANKS: dict[type, Any] = {Item: Item("", "slotless"), Kind: Kind(""), StatusKind: StatusKind("")}


class Setting(NamedTuple):
    campaign: Campaign
    ruleset: str

    @property
    def library(self) -> Library:
        return _library(self.campaign)

    @property
    def rules(self) -> Rules:
        return _rules(self)

    def entry(self, kind: type[T], name: str) -> T:
        """An item, kind or status that no longer exists is returned as a blank of that name."""
        if kind in _BLANKS and name not in self.library.names(kind):
            return replace(_BLANKS[kind], name=name)
        return self.library.get(kind, name, Place(""))


def gauntlet() -> Campaign:
    return read_campaign("gauntlet")


def rulesets_of(campaign: Campaign) -> list[str]:
    """The rulesets that a run of this campaign may use."""
    return [campaign.ruleset] if campaign.ruleset else ruleset_names()


@lru_cache(maxsize=16)
def _library(campaign: Campaign) -> Library:
    return shipped_library().extended(campaign.define, Place(""))


@lru_cache(maxsize=16)
def _rules(setting: Setting) -> Rules:
    ruleset = with_plugins(setting.entry(Ruleset, setting.ruleset))
    return rules_of(rulebook_for(ruleset, setting.library, Place("")))
