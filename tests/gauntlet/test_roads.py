"""What a road puts on a generated map."""

import pytest

from gloam.apps.gauntlet import fights, journey, saving
from gloam.engine import ContentError
from gloam.engine.content.campaigns import read_campaign
from gloam.engine.rules import distance

RAID = """
heroes = [{ kind = "rogue", light = "torch" }]
difficulties = [{ name = "easy", agent = "greedy" }]

[[stages]]
name = "Night"

[[stages.roads]]
name = "The raid"
map = "cave"
ambient = "darkness"
foes = ["watchman", "wolf"]
lit = false
temperaments = { watchman = "sentry" }
lamps = { middle = "beacon" }
prizes = { idol = "foes" }
zones = { home = "party", fire = "middle" }
objectives = [
    { type = "reach", side = "party", zone = "home", carrying = "idol" },
    { type = "light", side = "party", zone = "fire", lit = false },
]
"""


def raid(folder, text=RAID, seed=1):
    (path := folder / "raid.toml").write_text(text, "utf-8")
    return journey.set_out(journey.begin(None, seed, campaign=read_campaign(path)), "The raid")


@pytest.mark.parametrize("generator", ["cave", "dungeon", "field"])
def test_its_things_are_put_at_their_spots(tmp_path, generator):
    for seed in range(3):
        run = raid(tmp_path, RAID.replace("cave", generator), seed)
        scenario = fights.scenario_of(run)
        (hero, watchman, wolf), [lamp], [idol] = (
            scenario.creatures,
            scenario.lights,
            scenario.prizes,
        )
        assert hero.at in scenario.zones["home"] and lamp.at in scenario.zones["fire"]
        assert min(distance(lamp.at, one.at) for one in (hero, watchman)) > 3
        assert (idol.at, watchman.agent, wolf.agent, hero.lit) == (watchman.at, "sentry", "", False)
        assert len(fights.fight_of(run).view("party").objectives) == 2
    saving.save(run)
    assert saving.load(run.campaign) == run


def test_its_temperaments_hold_whoever_plays_the_foes(tmp_path):
    fight = fights.fight_of(run := raid(tmp_path))
    foes, notes = fights.foes_of(run)["foes"], {"watchman": set(), "wolf": set()}
    while fight.round < 2:
        view = fight.view(fight.side_to_act)
        fight.apply(foes.choose(view) if view.side == "foes" else view.legal_actions[0])
        if view.side == "foes":
            notes[view.actor.kind] |= {reason.note for reason in foes.explain()}
    assert "walks its round" in notes["watchman"] - notes["wolf"]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('zone = "home"', 'zone = "hom"', r"objectives\[#1\]\.zone.*home"),
        ('carrying = "idol"', 'carrying = "idle"', r"objectives\[#1\]\.carrying"),
        ('side = "party"', 'side = "heroes"', r"objectives\[#1\]\.side"),
        ('middle = "beacon"', 'foes = "beacon"', "no lamp in this zone"),
        ('"beacon"', '"bacon"', "lamps.*beacon"),
        ('"sentry"', '"sentri"', "temperaments.*sentry"),
        ("{ watchman =", "{ wotchman =", "temperaments.*watchman"),
        ('idol = "foes"', 'idol = "far"', "prizes"),
    ],
)
def test_its_mistakes_are_found_before_there_is_a_map(tmp_path, old, new, reason):
    with pytest.raises(ContentError, match=reason):
        raid(tmp_path, RAID.replace(old, new, 1))
