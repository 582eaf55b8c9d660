"""A whole run played by an agent, with a simple policy for the choices in camp."""

from collections.abc import Callable
from random import Random
from statistics import fmean

from ...agents import Agent, play_out
from ...components.content.rulebook import LightKind
from . import camp, fights, journey, options
from .course import course_of, stage_ahead
from .figures import attacks_of, figures_of
from .heroes import built, health_of
from .run import Leg, Run

MOST_FIGHTS, MOST_TRIES = 200, 5
_WEIGHTS = {"Health": 0.2, "Miss chance": 0.1, "Fortification": 0.02, "Darkvision": 0.4}
_REST_BELOW = 0.72


def play_run(run: Run, player: Callable[[], Agent]) -> tuple[Run, list[Leg]]:
    """Play a run down random roads, and return it with a leg for every try at a fight.

    The run is given up after `MOST_TRIES` defeats at one stage.
    """
    dice, legs = Random(run.seed), list[Leg]()
    while not run.is_over and len(legs) < MOST_FIGHTS:
        run = outfitted(run)
        lucky = [who for who, hero in enumerate(run.heroes) if journey.sway_of(hero, run.setting)]
        run = journey.set_out(run, dice.choice(journey.roads_ahead(run)).name, lucky)
        fight = fights.fight_of(run)
        play_out(fight, {fight.sides[0]: player(), **fights.foes_of(run, fight)})
        run = journey.settle(run, fight)
        legs.append(run.legs[-1])
        if sum(leg.stage == legs[-1].stage and not leg.won for leg in legs) == MOST_TRIES:
            break
        run = journey.make_camp(run) if run.phase == "spoils" else run
    return run, legs


def outfitted(run: Run) -> Run:
    """Rest if worn, give tiers to the hero with fewest, and put each item where it adds most."""
    if not run.heroes:
        return run
    course, present = course_of(run.campaign, run)
    if present == len(course) - 1 or _vigour(run) < _REST_BELOW or any(h.dead for h in run.heroes):
        run = options.tried("", camp.rest, run).after or run
    living = [who for who, hero in enumerate(run.heroes) if not hero.dead]
    for _ in range(run.tiers):
        who = min(living, key=lambda who: len(run.heroes[who].tiers))
        run = next((way.after for way in options.for_tier(run, who).values() if way.after), run)
    for name in run.pack:
        ways = [way for who in living for way in options.for_pack_item(run, who, name)]
        run = max([run, *(way.after for way in ways if way.after)], key=_strength)
    for light in stage_ahead(run).lights[-1:]:
        # Where flames give nothing, every hero carries a magical light. Elsewhere one light does.
        for who in living if run.setting.entry(LightKind, light).tier else living[:1]:
            run = camp.carry(run, who, light)
    return run


def _strength(run: Run) -> float:
    """A rough sum of the party's numbers."""
    points = 0.0
    for hero in run.heroes:
        figures = figures_of(hero, run.setting)
        points += sum(figure.worth * _WEIGHTS.get(label, 1) for label, figure in figures.items())
        points += 2 * max((a.worth for a in attacks_of(hero, run.setting).values()), default=0)
        points += len(built(hero, run.setting).profile.abilities)
    return points


def _vigour(run: Run) -> float:
    return fmean(
        health_of(h, run.setting) / built(h, run.setting).health.maximum for h in run.heroes
    )
