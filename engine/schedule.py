"""The order of everything: which processors run in each phase, and what carries out each step."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from ..components import steps
from ..components.fight import Clock, Outcome, Phase
from ..systems.abilities import concentration, hiding, speech, using
from ..systems.combat import strikes
from ..systems.extensions import Extension, in_force
from ..systems.movement import walking
from ..systems.rounds import environment, outcome, setup
from ..systems.statuses import upkeep
from ..systems.turns import order, turn
from ..systems.turns.choices import Choices
from ..systems.turns.deciding import choices_of, close, decider, is_open
from ..systems.world import FIGHT, Processor, World

# A save holds the name of the stage that it stopped in.
PHASES: dict[Phase, dict[str, Processor]] = {
    "set-up": {
        "wanderers": setup.MeetWanderers(),
        "roll-order": order.RollForOrder(),
        "settle-order": order.SettleInitiative(),
        "ambush": setup.SpringAmbush(),
    },
    "start": {
        "begin-round": environment.BeginRound(),
        "sky": environment.ChangeSky(),
        "weather": environment.ApplyWeather(),
        "hazards": environment.ApplyHazards(),
        "sunlight": environment.ApplySunlight(),
        "sort-by-speed": order.SortBySpeed(),
        "line-up": turn.LineUp(),
    },
    # This phase runs once for each creature, in order.
    "action": {
        "begin-turn": turn.BeginTurn(),
        "tick-statuses": upkeep.TickStatuses(),
        "test-concentration": concentration.TestConcentration(),
        "take-turn": turn.TakeTurn(),
        "end-turn": turn.RestAfterTurn(),
        "age-statuses": upkeep.AgeStatuses(),
        "age-concentration": concentration.AgeConcentration(),
        "expose-hidden": hiding.ExposeTheHidden(),
    },
    "end": {
        "forget-words": speech.ForgetOldWords(),
        "speech": speech.SpeakAsTheRoundEnds(),
        "death-saves": outcome.RollDeathSaves(),
        "flight": outcome.LetFlee(),
        "round-statuses": upkeep.EndRoundStatuses(),
        "fade-lights": environment.FadeLights(),
        "outcome": outcome.SettleOutcome(),
    },
}


@lru_cache(maxsize=16)
def stages_after(
    extensions: tuple[Extension, ...],
) -> dict[tuple[Phase, str], list[tuple[str, Processor]]]:
    """For each phase and stage of it, or "" for its start, the stages that are still to come."""
    added = [stage for extension in extensions for stage in extension.stages]
    table = {}
    for phase, own in PHASES.items():
        stages = []
        for following in (*own, ""):
            stages += [stage[2:] for stage in added if stage[:2] == (phase, following)]
            stages += [(following, own[following])] if following else []
        for place, last in enumerate(("", *dict(stages))):
            table[phase, last] = stages[place:]
    return table


_USUAL_STAGES = stages_after(())

STEPS: dict[type, Callable[[World, Any], None]] = {
    steps.Walk: walking.walk,
    steps.Launch: using.launch,
    steps.Arrive: strikes.arrive,
    steps.Land: strikes.land,
    steps.Miss: strikes.miss,
    steps.Finish: using.finish,
    steps.InitiativeRoll: order.roll_initiative,
    steps.EncounterRoll: setup.roll_encounter,
    steps.ConcentrationSave: concentration.save,
    steps.StealthCheck: hiding.check_stealth,
    steps.SearchCheck: hiding.check_search,
}


def run_to_decision(world: World, earlier: Choices | None = None) -> Choices | None:
    """Run until a side has a choice to make, or give None once the fight is over."""
    while True:
        if agenda := world.steps:
            step: Any = agenda[-1]
            if run := STEPS.get(type(step)):
                world.steps = agenda[:-1]
                run(world, step)
                continue
            if is_open(world, step):
                choices = choices_of(world, decider(world, step), True, earlier)
                if len(choices.options.listed) > 1 or len(choices.options) > 1:
                    return choices
            close(world)
        elif world.find(FIGHT, Outcome):
            return None
        else:
            _run_phase(world)


def _run_phase(world: World) -> None:
    """Run the rest of the current phase, or as much of it as leaves nothing on the agenda."""
    clock = world.get(FIGHT, Clock)
    table = stages_after(in_force(world.rules)) if world.rules.ruleset.plugins else _USUAL_STAGES
    for stage, processor in table[clock.phase, clock.stage]:
        processor.process(world)
        if world.steps:
            world.set(FIGHT, replace(world.get(FIGHT, Clock), stage=stage))
            return
    following: Phase = "start"
    if clock.phase in ("start", "action"):
        following = "action" if turn.call_next(world) else "end"
    world.set(FIGHT, replace(world.get(FIGHT, Clock), phase=following, stage=""))
