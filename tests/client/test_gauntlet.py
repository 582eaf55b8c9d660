"""The gauntlet, played through input events."""

import gc
import random
from contextlib import nullcontext
from itertools import pairwise

import pytest
from msgspec.structs import replace

from gloam.agents import make_agent
from gloam.apps.client.campaign import CampaignScreen, seeds
from gloam.apps.client.control.saves import saved_replays
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.gauntlet import journey, saving
from gloam.components.content.kinds import Item
from gloam.components.content.rulebook import Table
from gloam.engine import Encounter
from gloam.engine.content import shipped_library
from gloam.engine.content.campaigns import read_campaign
from gloam.engine.replay.narration import title
from support.gauntlet import KNIGHT, SAMPLES, fought, install, new_run, on_the_road, rewritten

SHORT = """
name = "The Gauntlet"
party = 4
recover = 100
heroes = ["knight", "archer", "mage", "cleric", "rogue", "bard", "druid"]
difficulties = [{ name = "steady", agent = "greedy", rests = 1, text = "Short." }]
""" + "".join(
    f"""
[[stages]]
name = "{name}"
encounters = "borderland"
lights = ["torch"]
tiers = 1
[[stages.roads]]
name = "{name}"
text = "A goblin."
map = "field"
ambient = "normal"
foes = ["goblin"]
loot = ["armory"]
"""
    for name in ("Near", "Far")
)


@pytest.fixture
def short(tmp_path):
    (tmp_path / "campaign.toml").write_text(SHORT)
    return read_campaign(tmp_path)


@pytest.fixture(autouse=True)
def fixed_seed(monkeypatch):
    monkeypatch.setattr(seeds, "new_seed", lambda: 5)


def opened(player, run=None, campaign=None):
    player.window.close()
    if run:
        saving.save(run)
    player.window.push(
        screen := CampaignScreen(player.window, campaign or read_campaign("gauntlet"))
    )
    player.frame()
    return screen


def in_the_fight(player):
    def ready():
        screen = player.screen
        return isinstance(screen, Skirmish) and (screen.orders or "Continue" in player.labels)

    player.until(ready)


def steer_to(player, label):
    """Tab there, and press Enter."""
    for _ in range(120):
        player.key("tab")
        ui = player.screen.ui
        if any(s.label.startswith(label) and s.rect.center == ui.focus for s in ui.spots):
            return player.key("return")
    raise AssertionError(f"the keyboard never reaches {label}")


def test_a_run_is_won_by_mouse_alone(player, short):
    gauntlet, adviser = opened(player, None, short), make_agent("greedy", 1)
    player.wait = lambda: in_the_fight(player)
    for label in ("Knight", "Archer", "Mage", "Rogue", "Begin"):
        player.press(label)
    for stage in range(2):
        for label in ("Set out", "Rogue +2", "Roll", "Fight"):
            player.press(label)
        player.wait()
        while player.screen.orders:
            player.perform(adviser.choose(player.screen.orders.view))
        player.press("Continue")
        if stage == 0:
            player.press("Make camp")
            player.press("Mage 2")
            player.press(next(w for w in player.labels if w.startswith(("Swap", "We", "Carry"))))
            player.press("Go on")
    run = saving.load(short)
    assert run == gauntlet.run
    assert (run.phase, run.heroes[2].tiers) == ("won", ("mage", "mage"))
    assert run.legs[0].encounter.shifts == (("Rogue", 2),)
    assert any(name in hero.items for hero in run.heroes for name in journey.finds(run.legs[0]))
    assert len(saved_replays()) == 2
    player.press("New run")
    assert "Begin" in player.labels


def test_the_whole_gauntlet_is_played_through_input_events(player):
    gauntlet = opened(player)

    def wait():
        player.until(lambda: isinstance(player.screen, Skirmish))
        player.until(
            lambda: player.screen.orders or {"Continue", "To the fight"} & {*player.labels}
        )
        if "To the fight" in player.labels:
            player.press("To the fight")
            wait()

    player.wait = wait
    for label in ("Brannoch", "Wren", "Ysolde", "Osric", "Gentle", "Begin"):
        player.press(label)
    while not gauntlet.run.is_over:
        for _ in range(gauntlet.run.tiers):
            tiers = [label for label in player.labels if label[-1].isdigit()]
            player.press(min(tiers, key=lambda label: "231".index(label[-1])))
        player.key("r")
        while gauntlet.run.victories > 4 and (
            flames := {"No light", "Torch", "Lantern"} & {*player.labels}
        ):
            player.press(min(flames))
        player.key("n")
        player.key("1" if "Take this road" in player.labels else "return")
        player.keys("return return")
        wait()
        adviser, fight = make_agent("tactician", 1), player.screen.match
        while orders := player.screen.orders:
            player.perform(action := adviser.choose(orders.view))
            assert player.screen.orders is not orders, action
        player.press("Continue")
        if not gauntlet.run.is_over:
            player.press("Make camp")
    assert (saving.load().phase, fight.replay.header.scenario) == ("won", "The Pale Throne")
    assert len(saved_replays()) == 7


def test_every_stage_is_passed_by_keyboard_alone(player):
    """Each fight is found saved at its end, as after a kill on the last blow."""
    gauntlet = opened(player)
    for key in ("1", "2", "4", "5", "return"):
        player.key(key)
    while True:
        player.key("1" if "Take this road" in player.labels else "return")
        player.key("return")
        fought(gauntlet.run, record=True).save(saving.fight_path(gauntlet.run))
        player.key("return")
        in_the_fight(player)
        player.key("return")
        if gauntlet.run.is_over:
            break
        player.key("return")
        if gauntlet.run.victories == 1:
            steer_to(player, "Archer 2")
            steer_to(player, "Chain mail")
            steer_to(player, "Put in the pack")
        player.key("n")
    run = saving.load()
    assert (run.phase, run.victories, run.heroes[1].tiers) == ("won", 7, ("archer", "archer"))
    assert "chain-mail" in run.pack


def test_a_fight_is_taken_up_where_a_kill_left_it(player):
    run = on_the_road(new_run())
    opened(player, run)
    player.wait = lambda: in_the_fight(player)
    player.press("Fight on")
    player.wait()
    for _ in range(3):
        player.perform(player.screen.orders.view.legal_actions[0])
    seen = player.screen.orders.view.to_json()
    player.screen.match.autosave.wait()
    player.window.screens.clear()  # nobody is told that it ends
    gc.collect()  # which frees its locks, as the system would
    opened(player)
    player.press("Fight on")
    player.wait()
    assert player.screen.orders.view.to_json() == seen


def test_a_gentle_run_starts_in_camp_and_an_abandoned_fight_is_kept_as_a_replay(player):
    run = on_the_road(new_run())
    opened(player, run)
    fought(run, record=True).save(saving.fight_path(run))
    for label in ("Abandon", "Choose a new party", "Gentle"):
        player.press(label)
    assert saving.load() == run
    player.press("Begin")
    assert "Knight 2" in player.labels
    assert (saving.load().tiers, len(saved_replays())) == (4, 1)


def test_a_damaged_fight_is_reported_kept_and_begun_anew(player, written):
    run = on_the_road(new_run())
    saving.save(run)
    saving.fight_path(run).write_bytes(b"ruined")
    gauntlet = opened(player)
    player.press("Fight on")
    player.until(lambda: player.screen is gauntlet)
    player.frame()
    assert any("The fight starts anew" in words for words in written)
    assert [p.read_bytes() for p in saving.run_path().parent.glob("*unreadable*")] == [b"ruined"]
    player.press("Fight")
    in_the_fight(player)
    player.screen.match.autosave.wait()
    assert Encounter.resume(saving.fight_path(run)).replay.header.scenario == run.legs[0].road.name


def test_a_newer_run_is_named_and_kept(player, written):
    saving.save(replace(new_run(), version=9))
    newer = saving.run_path().read_bytes()
    opened(player)
    assert "format version 9" in " ".join(written)
    assert player.labels == ["Leave", "Set it aside"]
    for label in ("Set it aside", "Brannoch", "Wren", "Ysolde", "Tamsin", "Begin"):
        player.press(label)
    assert saving.load().seed == 5
    assert [p.read_bytes() for p in saving.run_path().parent.glob("*unreadable*")] == [newer]


def test_a_refusal_and_the_numbers_are_shown_and_a_choice_can_be_undone(player, written):
    run = new_run(pack=("plate-armor",))
    opened(player, run)
    player.press("Plate armor")
    assert "Chain mail, plate armor do not fit in 1 armor slot (ITM-1)." in " ".join(written)
    assert "14 → 15" in written
    player.press("Swap for chain mail")
    assert "plate-armor" in saving.load().heroes[KNIGHT].items
    player.press("Undo")
    assert saving.load() == run


def test_nothing_before_the_roll_depends_on_the_dice_or_on_unseen_foes(player, monkeypatch):
    def pictures(run):
        opened(player, run)
        return [player.key(key) or player.picture() for key in ("n", "1")]

    first = new_run(1)
    roads = journey.roads_ahead(first)
    other = next(r for r in map(new_run, range(2, 99)) if journey.roads_ahead(r) == roads)
    assert on_the_road(other).legs != on_the_road(first).legs
    before = pictures(first)
    crowded = [replace(road, foes=(*road.foes, "lich")) for road in roads]
    monkeypatch.setattr("gloam.apps.client.campaign.crossroads.roads_ahead", lambda _: crowded)
    assert pictures(other) == before


def test_random_input_breaks_nothing_and_every_choice_is_saved(player):
    dice, pages = random.Random(1), set()
    keys = ["tab", "up", "down", "left", "right", "return", "escape", *"1234567urtn"]
    rich = new_run(pack=tuple(shipped_library().names(Item)), tiers=20)
    fighting = on_the_road(rich)
    won = journey.settle(fighting, fought(fighting))
    lost = journey.settle(fighting, fought(fighting, "idle", "tactician"))
    for run in (rich, rich, won, lost):
        gauntlet = opened(player, run)
        for _ in range(200):
            spots = [s for s in gauntlet.ui.spots if s.label not in ("Leave", "Abandon")]
            if (chance := dice.random()) < 0.3:
                player.key(dice.choice(keys))
            elif chance < 0.4:
                player.click((dice.randrange(960), dice.randrange(600)), dice.randint(1, 3))
            else:
                player.click(dice.choice(spots).rect.center)
            player.frame(seconds=1)
            pages.add(type(gauntlet.page).__name__)
            assert gauntlet.run in (None, saving.load())
            if not player.window.screens or player.screen is not gauntlet:
                gauntlet = opened(player, run)
    assert pages >= {"Camp", "Crossroads", "Sway", "Met", "Spoils", "Muster"}


def test_two_loot_tables_are_read_in_full_in_the_smallest_window(player, written):
    fighting = on_the_road(new_run())
    won = journey.settle(fighting, fought(fighting))
    (leg,) = won.legs
    roads = [road for stage in won.campaign.stages for road in stage.roads]
    for name in sorted({table for road in roads for table in road.loot}):
        for die in (1, 55, 100):
            loot = (replace(leg.loot[0], table=won.setting.entry(Table, name), die=die),) * 2
            opened(player, replace(won, legs=(replace(leg, loot=loot),)))
            player.frame(seconds=5)
            for row in won.setting.entry(Table, name).rows:
                halves = [f"{a} {b}" for a, b in pairwise(written)]
                assert row.text in written or row.text in halves
            assert not [words for words in written if words.endswith("…")]
            written.clear()


@pytest.mark.parametrize("stages", [None, 2, 9])
def test_every_sample_is_shown_and_played_on_whatever_became_of_the_content(
    player, written, tmp_path, stages
):
    with rewritten(tmp_path, stages) if stages else nullcontext() as later:
        for sample in SAMPLES:
            player.window.close()
            install(sample)
            gauntlet = opened(player, None, later)
            run = gauntlet.run or gauntlet._last
            written.clear()
            if run.is_over:
                gauntlet.run = run  # as after its last fight
                gauntlet._turn_to_phase(run)
            player.frame(seconds=5)
            if run.is_over:
                assert {leg.road.name for leg in run.legs} <= set(written)
                assert any(words.startswith(f"{run.victories} of ") for words in written)
                player.key("return")
                player.keys("return" if "Begin" in player.labels else "1 2 3 4 return")
                assert saving.load(later).victories == 0
            elif run.phase == "fight":
                assert journey.row_of(run.legs[-1].encounter).text in written
                player.press("Fight on")
                in_the_fight(player)
                assert player.screen.match.replay.header.scenario == run.legs[-1].road.name
            else:
                if run.phase == "spoils":
                    player.press("Make camp")
                for name in run.pack[-3:]:
                    player.press(title(name))
                player.keys("n 1 return" if not stages else "n return return")
                assert saving.load(later).legs[:-1] == run.legs
                assert saving.fight_path(gauntlet.run).exists()
