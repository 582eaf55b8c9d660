"""Single events in words. `chronicle.py` joins them into the entries of a log."""

from collections.abc import Callable
from functools import partial

from ...components import events
from ...components.content.vocabulary import LEVELS
from ...components.events import AnyEvent
from ...components.fight import Outcome
from ...systems.rules.objectives import the
from ..plain_words import title as title
from .action_text import action_text, aimed_at, means, named_action
from .lexicon import Lexicon
from .roll_text import arithmetic as arithmetic
from .roll_text import roll_text, score_of
from .scene import Scene
from .status_text import status_text

UNSEEN, PUSHED = "Someone unseen", "is forced to"
_STATES = {
    "conscious": "wakes",
    "unconscious": "falls",
    "dead": "dies",
    "fled": "gets away",
    "vanished": "vanishes",
}
_MISSES = {
    "roll": "{by} misses {whom}{how}",
    "concealment": "{by} attacks {whom}{how}, but it goes astray",
    "blind": "{by} attacks blind and misses {whom}{how}",
    "defended": "{by} attacks {whom}{how}, but it is turned away",
}
_REASONS = {
    "last-standing": ", the last side standing",
    "nobody-standing": ": nobody is left standing",
    "objectives": ", with every objective met",
    "points": " on points at the round limit",
    "round-limit": " on health left at the round limit",
    "conceded": ", by concession",
    "unprotected": ": the one who had to be protected has fallen",
}
_DRAWS = _REASONS | {
    "objectives": ": more than one side has met every objective",
    "round-limit": ": the sides are level at the round limit",
    "conceded": ": the last side standing concedes",
}
_PRIZES = {"taken": "picks up", "dropped": "drops", "stolen": "steals"}
_STOPS = {"enemy-in-view": "an enemy is in sight", "way-blocked": "the way is blocked"}


def name_of(scene: Scene, entity: int) -> str:
    figure = scene.figures.get(entity)
    return f"{figure.name} ({figure.side})" if figure and figure.name else UNSEEN


def describe_outcome(outcome: Outcome) -> str:
    ending = f"Victory goes to {outcome.winner}" if outcome.winner else "It is a draw"
    reasons = _REASONS if outcome.winner else _DRAWS
    ending += reasons.get(outcome.reason, f": {outcome.reason.rstrip('.')}")
    loot = ", ".join(title(item).lower() for item in outcome.loot)
    return f"{ending}. Loot: {loot}." if loot else f"{ending}."


def describe(event: AnyEvent, scene: Scene, lexicon: Lexicon) -> str:
    """A sentence for one event, given the scene just after it. A step of a walk gives ""."""
    who = name_of(scene, event.creature)
    match event:
        case events.RoundBegan():
            return f"Round {event.round}"
        case events.SkyChanged():
            sky = [LEVELS[event.ambient], "sun" * event.sun, event.weather]
            return f"The sky turns: {', '.join(title(part).lower() for part in sky if part)}."
        case events.Rolled() if not event.creature:
            return f"{title(event.purpose)}: {score_of(event)} for {event.result}."
        case events.Missed():
            weapon = f" with {means(event.ability, ())}" if event.ability else ""
            return f"{miss_text('Someone', who, weapon, event.reason)}."
        case events.Spoke():
            return f"{who}: “{event.words}”"
        case events.Scored():
            return f"A point to {event.side} for holding {the(event.zone)}: {event.points} in all."
        case events.Said():
            return event.text
        case events.FightEnded():
            return describe_outcome(event.outcome)
    phrase = predicate(event, scene, lexicon)
    return phrase and f"{who} {phrase}."


def predicate(event: AnyEvent, scene: Scene, lexicon: Lexicon) -> str:
    """The words that follow the creature's name in an event's sentence, or "" if there are none."""
    match event:
        case events.TurnBegan():
            return "takes a turn"
        case events.StatusChanged():
            return status_text(event)
        case events.Moved(how="pushed"):
            return f"{PUSHED} {event.to}"
        case events.Moved(how="teleport"):
            return f"blinks to {event.to}"
        case events.Stopped():
            return f"stops: {_STOPS[event.reason]}"
        case events.Used():
            return deed_text(event, scene, lexicon, partial(name_of, scene))
        case events.Rolled(purpose="hit"):
            return f"rolls {score_of(event)} to hit {name_of(scene, event.target)}: {event.result}"
        case events.Rolled():
            return roll_text(event)
        case events.Damaged(lost=0):
            return f"takes no harm from {_cause(event.source, lexicon)}"
        case events.Damaged():
            return f"loses {event.lost} health to {_cause(event.source, lexicon)}"
        case events.Healed():
            return f"regains {event.gained} health"
        case events.StateChanged():
            return _STATES[event.state]
        case events.FocusEnded():
            return f"stops concentrating on {means(event.ability, ())}"
        case events.Appeared():
            return "appears"
        case events.TrapChanged():
            verb = "finds" if event.change == "found" else "springs"
            return f"{verb} a trap at {event.at}: {title(event.trap).lower()}"
        case events.PrizeChanged():
            return f"{_PRIZES[event.change]} {the(event.prize)}"
    return ""


def _cause(source: str, lexicon: Lexicon) -> str:
    if not source:
        return "something unseen"
    if lexicon.trap(source).text:
        return the(source)
    return f"{'being ' * source.endswith(('ed', 'bitten'))}{title(source).lower()}"


def deed_text(use: events.Used, scene: Scene, lexicon: Lexicon, name: Callable[[int], str]) -> str:
    if "passive" in use.tags:
        return f"sets off {title(use.ability)}"
    if told := action_text(use, scene, lexicon):
        return told
    if (target := aimed_at(use, scene)) is None:
        return named_action(use) + f" at {use.at}" * bool(use.at)
    whom = "itself" if target.id == use.creature else name(target.id)
    action = named_action(use)
    way = (
        "at" if use.area else "beside" if action.startswith(("raises", "wakes", "calls")) else "on"
    )
    return f"{action} {way} {whom}"


def miss_text(by: str, whom: str, how: str, reason: str) -> str:
    return _MISSES[reason].format(by=by, whom=whom, how=how)
