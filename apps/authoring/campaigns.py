"""The mistakes in a campaign that show only when its fights are set up."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...components.content.campaign import VICTORY, Campaign
from ...components.content.scenario import Scenario
from ...engine import GloamError
from ...engine.content.faults import SCENARIO, Faults, Place
from ...engine.content.files import canonical
from ..gauntlet import fights, journey
from ..gauntlet.course import after
from ..gauntlet.run import Leg, Roll


def fights_of(campaign: Campaign, faults: Faults) -> Iterator[tuple[Place, Scenario]]:
    """The fight on each road, with a fresh party and the most crowded encounter it can roll."""
    start = journey.begin(None, 0, campaign=campaign)
    for number, stage in enumerate(campaign.stages):
        run = replace(start, stage=stage.name)
        table = journey.encounters_ahead(run)
        roll = table and Roll(table, max(table.rows, key=lambda row: len(row.creatures)).up_to)
        for index, road in enumerate(stage.roads):
            place = SCENARIO / "stages" / number
            place = place / "scenario" if stage.scenario else place / "roads" / index
            try:
                leg = Leg(stage.name, road, roll)
                yield place, fights.scenario_of(replace(run, phase="fight", legs=(leg,)))
            except GloamError as error:
                faults.add(place, str(error))


def check_course(campaign: Campaign, faults: Faults) -> None:
    """Report each stage that cannot be reached, and a campaign that cannot be won."""
    stages = {canonical(stage.name): stage for stage in campaign.stages}
    reached = [next(iter(stages))]
    for name in reached:
        for road in stages[name].roads if name in stages else ():
            onward = (after(campaign, stages[name], road, won=won) for won in (True, False))
            reached += [name for name in dict.fromkeys(onward) if name not in reached]
    for number, name in enumerate(stages):
        if name not in reached:
            faults.add(SCENARIO / "stages" / number, "no `next` leads to it, so it is never played")
    if VICTORY not in reached:
        faults.add(
            SCENARIO / "stages", 'no fight ends it in victory; give one won.next = "victory"'
        )
