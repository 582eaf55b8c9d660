"""The order of everything: the processors of each phase, the mechanics, and the loop."""

from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from ..components.fight import Clock, Phase
from ..components.steps import Decision
from ..systems.mechanics import (
    abilities,
    auras,
    boosts,
    charm,
    concentration,
    environment,
    equipping,
    fuel,
    hiding,
    lights,
    objectives,
    offers,
    order,
    outcome,
    passives,
    prizes,
    relocation,
    script,
    setup,
    speech,
    statuses,
    strikes,
    summons,
    tiles,
    traps,
    turns,
    walking,
)
from ..systems.mechanics.deciding import choices_of, close, open_to
from ..systems.rules.legality import Choices
from ..systems.rules.rulebook import Rules
from ..systems.world import caches, perception
from ..systems.world.hooks import LOADED, Mechanic, hooks_of
from ..systems.world.store import FIGHT, Entities, Hooks, Processor, World

MAX_LINKS, MAX_EVENTS_A_LINK = 8, 10_000
"""Limits on events that listeners cause: the links in a chain, and the events in one link."""

# Observers and listeners run in this order, and then the plug-ins' in the order of their names.
_OBSERVING = (caches, perception, concentration, charm, prizes, summons, offers, fuel)
_LISTENING = (script, abilities, traps, passives, auras, outcome)
_HANDLING = (strikes, boosts, walking, relocation, tiles, lights, hiding, speech, statuses, order)
MECHANICS = tuple(
    module.mechanic for module in (*_OBSERVING, *_LISTENING, *_HANDLING, equipping, setup)
)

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
        "events": script.RunScript(),
        "fill-lights": fuel.FillLights(),
        "weather": environment.ApplyWeather(),
        "hazards": environment.ApplyHazards(),
        "sunlight": environment.ApplySunlight(),
        "sort-by-speed": order.SortBySpeed(),
        "line-up": turns.LineUp(),
    },
    # This phase runs once for each creature, in order.
    "action": {
        "begin-turn": turns.BeginTurn(),
        "tick-statuses": statuses.TickStatuses(),
        "test-concentration": concentration.TestConcentration(),
        "take-turn": turns.TakeTurn(),
        "end-turn": turns.RestAfterTurn(),
        "status-saves": statuses.SaveAgainstStatuses(),
        "age-statuses": statuses.AgeStatuses(),
        "age-concentration": concentration.AgeConcentration(),
        "expose-hidden": hiding.ExposeTheHidden(),
    },
    "end": {
        "forget-words": speech.ForgetOldWords(),
        "speech": speech.SpeakAsTheRoundEnds(),
        "death-saves": outcome.RollDeathSaves(),
        "score": objectives.ScoreZones(),
        "flight": outcome.LetFlee(),
        "round-statuses": statuses.EndRoundStatuses(),
        "burn-fuel": fuel.BurnFuel(),
        "fade-lights": environment.FadeLights(),
        "outcome": outcome.SettleOutcome(),
    },
}


def hooks_for(rules: Rules) -> Hooks:
    return _indexed(tuple(map(LOADED.__getitem__, rules.ruleset.plugins)))


@lru_cache(maxsize=16)
def _indexed(plugins: tuple[Mechanic, ...]) -> Hooks:
    return hooks_of((*MECHANICS, *plugins), PHASES)


def build_world(rules: Rules, entities: Entities) -> World:
    with World(rules, hooks_for(rules), entities) as world:
        caches.fill_caches(world)
    return world


def run_to_decision(world: World, earlier: Choices | None = None) -> Choices | None:
    """Run until a side has a choice to make, and return its choices; None if the fight is over."""
    handlers = world.hooks.handlers
    while True:
        if world.announced:
            _run_listeners(world)
        if world.is_over:
            world.steps = ()
            return None
        if not (agenda := world.steps):
            _run_phase(world)
        elif handle := handlers.get(type(agenda[-1])):
            world.steps = agenda[:-1]
            handle(world, agenda[-1])
        else:
            if side := open_to(world, cast(Decision, agenda[-1])):
                choices = choices_of(world, side, True, earlier)
                if len(choices.options.listed) > 1 or len(choices.options) > 1:
                    return choices
            close(world)


def _run_listeners(world: World) -> None:
    for _ in range(MAX_LINKS):
        events, world.announced = world.announced[:MAX_EVENTS_A_LINK], []
        for event in events:
            for listener in world.hooks.listeners[type(event)]:
                listener(world, event)
        if not world.announced:
            return
    world.announced = []


def _run_phase(world: World) -> None:
    """Run the rest of the current phase, stopping early if a stage leaves steps on the agenda."""
    clock = world.get(FIGHT, Clock)
    for stage, processor in world.hooks.stages[clock.phase, clock.stage]:
        processor.process(world)
        if world.announced:
            _run_listeners(world)
        # What plug-ins add to the end phase runs even after its `outcome`.
        if world.steps or (world.is_over and clock.phase != "end"):
            world.set(FIGHT, replace(world.get(FIGHT, Clock), stage=stage))
            return
    following: Phase = "start"
    if clock.phase in ("start", "action"):
        following = "action" if turns.call_next(world) else "end"
    world.set(FIGHT, replace(world.get(FIGHT, Clock), phase=following, stage=""))
