"""Campaigns from users' files: their course, their party and what carries over."""

import json
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from gloam.apps.authoring.checking import check_file
from gloam.apps.gauntlet import camp, fights, journey, saving
from gloam.apps.gauntlet.course import course_of
from gloam.apps.gauntlet.heroes import built
from gloam.apps.gauntlet.toll import carried_over
from gloam.engine import ContentError, Encounter
from gloam.engine.content.campaigns import campaign_names, read_campaign
from gloam.engine.content.faults import reasons_of
from support.campaigns import CAMPAIGN, FIGHT, begun, played, written
from support.gauntlet import on_the_road
from support.helpers import gloam


@pytest.mark.parametrize(
    ("results", "stages", "phase"),
    [
        ("WW", ["The ford", "The tower"], "won"),
        ("WL", ["The ford", "The tower"], "lost"),
        ("LWW", ["The ford", "The cells", "The tower"], "won"),
        ("LLLWW", ["The ford", "The cells", "The tower"], "won"),
    ],
)
def test_it_branches_by_outcome(tmp_path, results, stages, phase):
    run = begun(tmp_path)
    for result in results:
        run = played(run, wins=result == "W")
        saving.save(run)
        assert saving.load(run.campaign) == run
    assert ([leg.stage for leg in run.legs], run.phase) == (stages, phase)
    assert run.legs[0].text == ("Across." if results[0] == "W" else "Caught.")
    assert [name for name, _ in course_of(run.campaign, run)[0]] == stages


def test_another_try_has_other_dice_and_the_same_party(tmp_path):
    first = journey.make_camp(played(begun(tmp_path), wins=False))
    second = journey.make_camp(played(first, wins=False))
    assert replace(second, retries=0) == first
    assert len({fights.fight_of(on_the_road(run)).digest() for run in (first, second)}) == 2


def test_heroes_take_their_own_places_and_then_unnamed_ones_and_allies_stay(tmp_path):
    fight = fights.fight_of(on_the_road(begun(tmp_path)))
    assert [(c.name, c.kind, c.side, c.at[:2]) for c in fight.creatures[:3]] == [
        ("Aldith", "mage", "heroes", (0, 0)),
        ("Wren", "archer", "heroes", (0, 1)),
        ("Envoy", "bard", "heroes", (1, 2)),
    ]
    assert "hidden" in fight.creatures[1].flags
    assert "longsword" in fight.creatures[-1].profile.items  # a foe of a hero's kind keeps its gear


@pytest.mark.parametrize("is_needed", [False, True])
def test_a_dead_heros_place_goes_empty_unless_the_story_needs_it(tmp_path, is_needed):
    goal = 'objectives = [{ type = "protect", side = "heroes", who = "wren" }]' * is_needed
    run = begun(tmp_path, CAMPAIGN, FIGHT + goal)
    run = on_the_road(run.with_hero(1, replace(run.heroes[1], dead=True)))
    assert ("Wren" in [c.name for c in fights.fight_of(run).creatures]) == is_needed


def test_rewards_reach_the_next_fight(tmp_path):
    run = journey.make_camp(played(begun(tmp_path), wins=True))
    run = camp.train(camp.give(run, 0, "bell"), 0, "mage")
    aldith = fights.scenario_of(on_the_road(run)).creatures[0]
    assert ("bell" in aldith.items, aldith.classes, aldith.skills["linguistics"]) == (
        True,
        {"mage": 2},
        2,
    )


KEPT = {
    "health": lambda hero: hero.wounds == 15,
    "energy": lambda hero: hero.energy_spent == 3,
    "items": lambda hero: "bell" in hero.items,
    "tiers": lambda hero: len(hero.tiers) == 2,
    "skills": lambda hero: hero.ranks == ("linguistics",),
}


@pytest.mark.parametrize("carried", [*KEPT, "dead"])
def test_only_what_the_campaign_names_carries_over(tmp_path, carried):
    run = begun(tmp_path, f"carry = {json.dumps([carried])}\nrecover = 25\n{CAMPAIGN}")
    mage = replace(run.heroes[0], items=("bell",), tiers=("mage",) * 2, ranks=("linguistics",))
    run, full = run.with_hero(0, mage), built(mage, run.setting)
    worn = replace(
        full,
        health=replace(full.health, current=full.health.maximum - 20),
        energy=replace(full.energy, current=full.energy.maximum - 4),
    )
    dead = SimpleNamespace(
        health=replace(full.health, current=0, state="dead"), energy=full.energy, luck=full.luck
    )
    after = carried_over(run, {0: worn, 1: dead}, {}, is_beaten=False)
    assert [name for name, holds in KEPT.items() if holds(after.heroes[0])] == [carried] * (
        carried in KEPT
    )
    assert after.heroes[1].dead == (carried == "dead")
    start = fights.fight_of(on_the_road(after)).creatures[0]
    assert start.energy.maximum - start.energy.current == 3 * (carried == "energy")


def test_without_heroes_each_fight_is_played_as_it_is_written(tmp_path):
    stage = (
        '[[stages]]\nname = "One"\nroads = [{ name = "One", scenario = "fight.toml", seed = 7 }]'
    )
    run = on_the_road(begun(tmp_path, stage))
    assert fights.fight_of(run).digest() == Encounter.load(tmp_path / "fight.toml", 7).digest()


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace('"fight.toml"', '"Fight.TOML"').replace('"mage"', '"MAGE"'),
        lambda text: text.replace('= "The cells" }', '= "the_Cells " }').replace(
            '"bell"', '"Bell"'
        ),
    ],
)
def test_a_file_as_people_save_it_plays_the_same(tmp_path, resave):
    def facts(run):
        run = played(played(run, wins=False), wins=True)
        return run.heroes, run.stage, fights.fight_of(on_the_road(journey.make_camp(run))).digest()

    (path := written(tmp_path / "saved")).write_bytes(resave(CAMPAIGN).encode())
    assert facts(journey.begin(None, 1, campaign=read_campaign(path))) == facts(begun(tmp_path))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            'next = "The cells"',
            'next = "The cell"',
            "campaign.toml:16: stages[#1].lost.next: unknown stage",
        ),
        ('"bell"', '"bel"', "campaign.toml:13: stages[#1].items[#1]: unknown item 'bel'"),
        ('"mage"', '"mgae"', "campaign.toml:5: heroes[#1].kind: unknown creature"),
        ('"Aldith"', '"wren"', "each needs a name of its own"),
        (
            '"The tower"\nscenario = "fight',
            '"The tower"\nscenario = "fihgt',
            "did you mean 'fight.toml'",
        ),
        (
            '"The tower"\nscenario = "fight.toml"',
            '"The tower"',
            "it needs a `scenario` or some `roads`",
        ),
        ("heroes = [", 'heroes = ["knight", "bard", ', "needs 1 more creature"),
        ('next = "The cells"', 'next = "again"', "stages[#3]: no `next` leads to it"),
        ('"victory" }', '"The ford" }', "no fight ends it in victory"),
        ("tiers = 1", "tier = 1", "unknown key 'tier'"),
        ("tiers = 1", "tiers = 1\nrecover = 50", "recover"),
    ],
)
def test_a_mistake_is_told_with_its_line(tmp_path, old, new, words):
    with pytest.raises(ContentError) as caught:
        check_file(str(written(tmp_path, CAMPAIGN.replace(old, new, 1))))
    assert words in "\n".join(reasons_of(caught.value))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "creatures = [",
            'creatures = [{ kind = "toad", side = "toads", at = [6, 1] },',
            "Wren is on heroes, but",
        ),
        (
            '{ kind = "knight", side = "heroes", at = [0, 2] },',
            "",
            "no place for Wren, but one for Wern",
        ),
    ],
)
def test_heroes_are_never_put_in_the_wrong_places(tmp_path, old, new, words):
    fight = FIGHT.replace(old, new) if new else FIGHT.replace(old, new).replace("Wren", "Wern")
    with pytest.raises(ContentError, match=words):
        read_campaign(written(tmp_path, CAMPAIGN, fight))


def test_a_name_that_is_defined_twice_is_told_with_both_files(tmp_path):
    with pytest.raises(ContentError, match=r"campaign.toml:\d+.*twice, here and in .*content.toml"):
        read_campaign(written(tmp_path, f"{CAMPAIGN}[define.creatures.toad]"))


def test_a_mistake_in_a_fight_is_told_with_that_files_line(tmp_path):
    with pytest.raises(ContentError, match=r"fight.toml:15: creatures.*unknown creature 'tod'"):
        check_file(str(written(tmp_path, CAMPAIGN, FIGHT.replace('"toad"', '"tod"'))))


@pytest.mark.parametrize("name", campaign_names())
def test_a_shipped_campaign_is_sound(name):
    assert check_file(name).kind == "campaign"


def test_a_new_campaign_is_sound_and_can_be_weighed(tmp_path):
    assert gloam("new", "campaign", "tale", cwd=tmp_path).returncode == 0
    assert check_file(str(tmp_path / "tale.toml")).kind == "campaign"
    weighed = gloam("balance", "tale", "--games", 2, "--workers", 1, "--json", cwd=tmp_path)
    first, *_ = (balance := json.loads(weighed.stdout))["roads"]
    assert (balance["campaign"], first["stage"], first["fights"]) == ("Tale", "The road", 2)
    assert balance["wins"]["count"] + sum(road["ended"] for road in balance["roads"]) == 2
