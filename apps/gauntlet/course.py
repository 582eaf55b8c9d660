"""The order of a campaign's stages, and where a run is among them."""

from ...components.content.campaign import AGAIN, DEFEAT, VICTORY, Campaign, Road, Stage
from ...engine.content.files import canonical
from .run import Run


def stage_named(campaign: Campaign, name: str, otherwise: int) -> Stage:
    """The stage of this name. If it is gone, the stage at index `otherwise`, or else the last."""
    stages = campaign.stages
    named = (stage for stage in stages if canonical(stage.name) == canonical(name))
    return next(named, stages[min(otherwise, len(stages) - 1)])


def stage_ahead(run: Run) -> Stage:
    """The next stage, or the one that is being fought."""
    return stage_named(run.campaign, run.stage, len(run.legs) - (run.phase == "fight"))


def after(campaign: Campaign, stage: Stage, road: Road, *, won: bool) -> str:
    """The name of the stage that follows, or one of `ENDS`."""
    if not won:
        return stage.lost.next or DEFEAT
    later = campaign.stages[campaign.stages.index(stage) + 1 :]
    return road.next or stage.won.next or (canonical(later[0].name) if later else VICTORY)


def course_of(campaign: Campaign, run: Run | None) -> tuple[list[tuple[str, Road]], int]:
    """The stages played and those that victories would lead to, and the present one's index.

    Each stage is given as its name and a road.
    """
    legs = list(run.legs if run else ())
    course, met = [(leg.stage, leg.road) for leg in legs], set[str]()
    name = run.stage if run else campaign.stages[0].name
    if run and (run.phase in ("fight", "lost") or name == AGAIN):
        stage = stage_named(campaign, legs[-1].stage, len(legs) - 1)
        present, name = len(legs) - 1, after(campaign, stage, legs[-1].road, won=True)
    else:
        present = len(legs) if run else -1
    while name not in (VICTORY, DEFEAT, AGAIN):
        if (stage := stage_named(campaign, name, len(course))).name in met:
            break
        met.add(stage.name)
        course.append((stage.name, stage.roads[0]))
        name = after(campaign, stage, stage.roads[0], won=True)
    return course, present
