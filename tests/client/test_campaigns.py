"""A user's campaign, played through input events."""

import pygame
import pytest
from msgspec.structs import replace

from gloam.agents import make_agent
from gloam.apps import shelf
from gloam.apps.client.campaign import CampaignScreen
from gloam.apps.client.screens.menu import Menu
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.gauntlet import journey, saving
from gloam.engine import Concede
from gloam.engine.content import packs, read_scenario
from gloam.engine.content.campaigns import read_campaign
from support import campaigns
from support.gauntlet import new_run, on_the_road


@pytest.fixture
def menu(player, tmp_path, monkeypatch):
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    player.window.push(Menu(player.window))
    player.frame()
    return player


def drop(player, path):
    player.frame(pygame.Event(pygame.DROPFILE, file=str(path)))


def fight(player, *, wins):
    def wait():
        stops = {"Continue", "To the fight"}
        player.until(
            lambda: (
                isinstance(player.screen, Skirmish)
                and (player.screen.orders or stops & {*player.labels})
            )
        )

    player.wait, adviser = wait, make_agent("greedy", 1)
    player.press("Set out")
    wait()
    player.press("To the fight")
    wait()
    while orders := player.screen.orders:
        player.perform(adviser.choose(orders.view)) if wins else player.screen.submit(Concede())
        wait()
    player.press("Continue")


def test_a_dropped_pack_is_kept_and_played_to_its_end_with_its_story(menu, written, tmp_path):
    easy = campaigns.FIGHT.replace("at = [7, 0] }", "at = [7, 0], health = 1 }")
    campaign = read_campaign(campaigns.written(tmp_path / "bell", fight=easy))
    (path := tmp_path / "bell.gloampack").write_bytes(packs.packed(campaign))
    drop(menu, path)
    assert (shelf.library_folder() / path.name).read_bytes() == path.read_bytes()
    menu.press("Begin")
    for wins, onward in ((False, "Go on"), (False, "Try again"), (True, "Go on")):
        fight(menu, wins=wins)
        menu.press(onward)
    fight(menu, wins=True)
    assert saving.load(campaign).phase == "won"
    story = "It has stopped.", "First, the river.", "Toads.", "Caught.", "It rings", "All is well."
    assert set(story) <= set(written)


def test_a_users_files_are_in_the_menus_and_a_broken_one_says_why(menu, written, tmp_path):
    campaigns.written(tmp_path / "empty")
    (tmp_path / "empty" / "bad.toml").write_text(campaigns.FIGHT.replace('"toad"', '"tod"'))
    menu.press("Skirmish")
    menu.screen._pick("scenario", str(tmp_path / "empty" / "bad.toml"))
    assert "unknown creature 'tod'" in menu.window.notice
    assert {"bad", "fight"} <= set(menu.screen._scenarios.values())
    for label in ("Back", "Campaigns", "The Bell", "Play"):
        menu.press(label)
    assert isinstance(menu.screen, CampaignScreen) and "Aldith" in written


def test_a_dropped_scenario_is_chosen_and_anything_else_is_told(menu, tmp_path):
    scenario = read_scenario(campaigns.written(tmp_path / "bell").with_name("fight.toml"))
    (path := tmp_path / "one.gloampack").write_bytes(packs.packed(scenario))
    drop(menu, path)
    assert menu.screen.setup.written == scenario
    path.write_bytes(b"nonsense")
    drop(menu, path)
    assert isinstance(menu.screen, Menu) and "not a Gloam pack" in menu.window.notice
    assert len(list(shelf.library_folder().iterdir())) == 1


def test_continue_takes_up_a_fight_of_the_gauntlet(menu):
    saving.save(run := on_the_road(new_run()))
    menu.screen.enter()
    menu.until(lambda: "Continue" in menu.labels)
    menu.press("Continue")
    menu.until(lambda: isinstance(menu.screen, Skirmish))
    assert menu.screen.match.autosave.path == saving.fight_path(run)
    assert isinstance(menu.window.screens[-2], CampaignScreen)


@pytest.mark.parametrize("rounds", [2, 3])
def test_a_puzzle_that_was_won_over_par_can_be_tried_again(player, rounds):
    start = journey.begin(None, 1, campaign=read_campaign("puzzles"))
    (leg,) = (run := on_the_road(start)).legs
    won = replace(leg, won=True, rounds=rounds)
    saving.save(replace(run, phase="spoils", stage=run.campaign.stages[1].name, legs=(won,)))
    player.window.push(screen := CampaignScreen(player.window, run.campaign))
    player.frame()
    assert ("Try for par" in player.labels) == (rounds > leg.road.par)
    player.key("a")
    assert (screen.run == replace(start, retries=1)) == (rounds > leg.road.par)
