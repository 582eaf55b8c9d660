"""The shipped puzzles, played through input events from the first page to the last."""

from gloam.apps.client.screens.menu import Menu
from gloam.apps.client.screens.skirmish import Skirmish
from gloam.apps.gauntlet import saving
from gloam.engine.content.campaigns import read_campaign
from support.puzzles import NO, SOLUTIONS


def solve(player, actions):
    def wait():
        player.until(
            lambda: (
                isinstance(player.screen, Skirmish)
                and (player.screen.orders or {"Continue", "To the fight"} & {*player.labels})
            )
        )

    player.wait = wait
    player.press("Set out")
    wait()
    player.press("To the fight")
    wait()
    for action in actions:
        player.perform(action)
    player.press("Continue")


def test_every_puzzle_is_won_at_par_and_a_defeat_gives_a_hint(
    player, written, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    campaign = read_campaign("puzzles")
    player.window.push(Menu(player.window))
    player.frame()
    for label in ("Puzzles", "Begin"):
        player.press(label)
    for stage in campaign.stages:
        if stage.name == "Luck":
            solve(player, [NO])
            assert stage.lost.text in " ".join(written)
            player.press("Try again")
        solve(player, SOLUTIONS[stage.name])
        if stage is not campaign.stages[-1]:
            player.press("Go on")
    run = saving.load(campaign)
    assert run.phase == "won" and campaign.victory.name in written
    assert [leg.rounds for leg in run.legs] == [stage.roads[0].par for stage in campaign.stages]
