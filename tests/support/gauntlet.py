"""Runs to start from, and fights that end as a test wants."""

import shutil
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from gloam.agents import Agent, make_agent, play_out
from gloam.apps.gauntlet import fights, journey, saving
from gloam.components.content.kinds import Item, Kind
from gloam.components.content.rulebook import Table
from gloam.engine import Concede
from gloam.engine.content.campaigns import read_campaign
from gloam.engine.content.library import shipped_entries, shipped_library
from support.helpers import ROOT

KNIGHT, ROGUE, CLERIC, BARD = range(4)
SAMPLES = sorted(
    path for path in ROOT.glob("tests/samples/*/gauntlet/*.json") if path.stem != "expected"
)


class Idle(Agent):
    def choose(self, view):
        return view.legal_actions[0]


class Quitter(Agent):
    def choose(self, view):
        return Concede()


def new_run(seed=1, ruleset="standard", **changes):
    run = journey.begin(["knight", "rogue", "cleric", "bard"], seed, "steady", ruleset)
    return replace(run, **changes)


def on_the_road(run, swaying=()):
    return journey.set_out(run, journey.roads_ahead(run)[0].name, swaying)


def fought(run, party="tactician", foes="idle", record=False):
    fight = fights.fight_of(run, record=record)
    names = dict.fromkeys(fight.sides, foes) | {fight.sides[0]: party}
    own = {"idle": Idle, "quitter": Quitter}
    play_out(fight, {s: own[n]() if n in own else make_agent(n, 1) for s, n in names.items()})
    return fight


def install(sample):
    """Make a sample the saved run."""
    shutil.rmtree(folder := saving.run_path().parent, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.copy(sample, saving.run_path())
    for fight in sample.parent.glob(f"{sample.stem}-*.gloam"):
        shutil.copy(fight, folder)


_PLAN = """
name = "The Gauntlet"
party = 4
recover = 50
heroes = ["knight", "archer", "mage", "cleric", "rogue", "bard", "druid"]
difficulties = [{ name = "new", agent = "random", rests = 0, text = "" }]
"""
_STAGE = """
[[stages]]
name = "Stage {0}"
encounters = "roadside"
lights = ["torch"]
[[stages.roads]]
name = "Road {0}"
text = ""
map = "field"
ambient = "normal"
foes = ["wolf"]
loot = []
"""
_GONE = {
    Table: ("borderland", "underways", "necropolis", "reliquary", "scriptorium", "apothecary"),
    Kind: ("stone-golem", "ember-imp", "lich"),
    Item: ("storm-glass", "tiger-tattoo", "elixir-of-quicksilver"),
}


@contextmanager
def rewritten(folder, stages):
    """A later Gloam: no road, stage or difficulty is left, and much else is gone or edited."""
    text = _PLAN + "".join(map(_STAGE.format, range(stages)))
    (folder / "campaign.toml").write_text(text)
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(shipped_entries(Table), "armory", shipped_entries(Table)["bandit-purse"])
            for kind, names in _GONE.items():
                for name in names:
                    patch.delitem(shipped_entries(kind), name)
            shipped_library.cache_clear()
            yield read_campaign(folder)
    finally:
        for cache in (shipped_library, shipped_entries):
            cache.cache_clear()
