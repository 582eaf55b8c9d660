"""A small campaign in a folder, with every kind of key."""

from gloam.apps.gauntlet import journey
from gloam.engine.content.campaigns import read_campaign
from support.gauntlet import fought, on_the_road

CONTENT = """
[define.items.bell]
slot = "neck"
text = "It rings by itself."
modifiers = [{ stat = "precision", amount = 1 }]

[define.creatures.toad]
extends = "goblin"
health = 9
"""
FIGHT = """
include = "content.toml"
text = "Toads."
round_limit = 12
map = '''
........
........
........
'''
creatures = [
    { kind = "knight", side = "heroes", at = [0, 0] },
    { kind = "archer", side = "heroes", at = [0, 1], name = "Wren", statuses = { hidden = 0 } },
    { kind = "knight", side = "heroes", at = [0, 2] },
    { kind = "bard", side = "heroes", at = [1, 2], name = "Envoy" },
    { kind = "toad", side = "toads", at = [7, 0] },
    { kind = "knight", side = "toads", at = [7, 2], health = 1 },
]
"""
CAMPAIGN = """
name = "The Bell"
text = "It has stopped."
include = ["content.toml"]
heroes = [{ kind = "mage", name = "Aldith" }, { kind = "archer", name = "Wren" }]
victory = { name = "It rings", text = "All is well." }

[[stages]]
name = "The ford"
text = "First, the river."
scenario = "fight.toml"
tiers = 1
items = ["bell"]
skills = { linguistics = 2 }
won = { text = "Across." }
lost = { text = "Caught.", next = "The cells" }

[[stages]]
name = "The tower"
scenario = "fight.toml"
won = { next = "victory" }

[[stages]]
name = "The cells"
scenario = "fight.toml"
won = { next = "The tower" }
lost = { next = "again" }
"""


def written(folder, campaign=CAMPAIGN, fight=FIGHT):
    folder.mkdir(exist_ok=True)
    for name, text in (("campaign", campaign), ("content", CONTENT), ("fight", fight)):
        (folder / f"{name}.toml").write_text(text, "utf-8")
    return folder / "campaign.toml"


def begun(folder, *texts):
    return journey.begin(None, 1, campaign=read_campaign(written(folder, *texts)))


def played(run, *, wins):
    """The next fight, which the party wins or else concedes."""
    run = on_the_road(journey.make_camp(run) if run.phase == "spoils" else run)
    return journey.settle(run, fought(run, "tactician" if wins else "quitter"))
