"""A readied shot and a torch's fuel in the window, and a road's goal on its page."""

from msgspec.structs import replace

from gloam.agents import Agent
from gloam.apps.client.campaign.screen import CampaignScreen
from gloam.apps.gauntlet import journey, saving
from gloam.engine import EndTurn, Move, Offer, Use
from support.gauntlet import new_run

ALLEY = """
ambient = "darkness"
map = "................"
lights = [{ kind = "glowstone", at = [6, 0] }]
creatures = [
    { kind = "archer", side = "red", at = [0, 0], light = "torch", lit = false, luck = 0 },
    { kind = "zombie", side = "blue", at = [12, 0] },
]

[define.lights.torch]
extends = "torch"
fuel = 5

[define.creatures.zombie]
extends = "zombie"
modifiers = [{ stat = "initiative", amount = -99 }]
"""


class Walker(Agent):
    def choose(self, view):
        return Move((9, 0)) if Move((9, 0)) in view.legal_actions else view.legal_actions[0]


def test_a_shot_is_readied_and_loosed_by_clicks(player, written):
    fight = player.start(scenario=ALLEY, agents={"blue": Walker()})
    player.frame()
    assert "Light for 5 rounds" in written
    for action in (Use("ready-shot"), EndTurn()):
        player.perform(action)
        player.wait()
    assert isinstance(player.screen.orders.view.decision, Offer)
    player.frame()
    assert "has come into the sights of" in " ".join(written)
    player.perform(Use("ready-shot", (10, 0)))
    player.wait()
    assert not fight.creatures[0].prepared and fight.round == 2


def test_a_roads_page_tells_its_goal_and_that_the_party_comes_unseen(player, written):
    runs = (new_run(seed, stage="nightfall") for seed in range(20))
    run = next(run for run in runs if any(road.prizes for road in journey.roads_ahead(run)))
    saving.save(replace(run, tiers=0))
    player.window.push(CampaignScreen(player.window, run.campaign))
    player.frame()
    player.key("n")
    player.frame()
    words = " ".join(written)
    assert "Goal: Reach the road with the strongbox." in words and "your lights out" in words
