"""What has fired in soaked fights, against all that the types and the shipped content declare."""

from collections import defaultdict
from functools import cache
from typing import get_args, get_type_hints

from msgspec.structs import fields

from gloam.components import events
from gloam.components.actions import Action
from gloam.components.content.abilities import Ability
from gloam.components.content.effects import Equip, HandlePrize, Inflict, Speak
from gloam.components.content.kinds import Item
from gloam.components.content.objectives import AnyObjective, Protect
from gloam.components.content.scenario import ScenarioEvent, When
from gloam.components.content.statuses import StatusKind
from gloam.components.goals import Goals, Script
from gloam.engine.content import shipped_library
from gloam.engine.replay.file import Fact
from gloam.systems.rules.objectives import is_down
from gloam.systems.rules.outfit import STOWABLE
from gloam.systems.world.store import FIGHT


def tag_of(record):
    return record.__struct_config__.tag


def keys_given(record):
    return [key.name for key in fields(record) if getattr(record, key.name) != key.default]


def of_the_fight(world, component):
    with world:
        return world.find(FIGHT, component)


def fired_by_choice(view, action, before, after):
    """What no event tells. `before` and `after` are the true creatures."""
    yield "action", tag_of(action)
    ability = view.abilities.get(getattr(action, "ability", ""))
    for effect in ability.effects if ability else ():
        if isinstance(effect, Equip):
            yield "brought out", shipped_library().get(Item, effect.item).slot
        elif isinstance(effect, HandlePrize):
            yield "prize", effect.how
    for old, new in zip(before, after, strict=False):  # there may be newcomers
        if old.prizes and is_down(new):
            yield "prize", "dropped on falling"
        elif old.prizes and new.prizes and old.at != new.at:
            yield "prize", "carried"
        yield from (("aura", status.kind) for status in new.statuses.active if status.aura)


@cache
def _words():
    every = shipped_library().every(Ability)
    return {a.name: e.words for a in every for e in a.effects if isinstance(e, Speak)}


def fired_in_replay(fight):
    ready = defaultdict(list)  # prepared speech is heard, but is not told of as a use
    for line in fight.replay.lines:
        event = line.what if isinstance(line, Fact) else None
        if isinstance(event, events.Used) and not event.prepared:
            yield "ability", event.ability
        elif isinstance(event, events.Used):
            ready[event.creature, _words().get(event.ability.split("-on-")[0])].append(
                event.ability
            )
        elif isinstance(event, events.TurnBegan):
            for words in _words().values():
                ready.pop((event.creature, words), None)
        elif isinstance(event, events.Spoke):
            if len(names := ready[event.creature, event.words]) == 1:
                yield "ability", names.pop()
        elif isinstance(event, events.StatusChanged) and event.change == "gained":
            yield from (("status", event.status), ("label", event.label))
        elif isinstance(event, events.Rolled):
            yield "roll", event.purpose, event.result
            yield from (("term", name) for name, _ in event.modifiers + event.needed)
        elif isinstance(event, events.Damaged):
            yield "harm", event.source
            yield from (("term", name) for name, _ in event.steps)
        elif isinstance(event, events.PrizeChanged):
            yield "prize", event.change
    for creature in fight.creatures:
        yield from (("carried", item) for item in creature.profile.items)
    for creature in fight.replay.lines[0].stills["*"].figures:
        yield from (("status", badge.status) for badge in creature.badges)


def fired_by_scenario(scenario, opening, fight):
    """The events that happened, and the objectives that ended the fight."""
    scripts = [of_the_fight(world, Script) for world in (opening, fight._world)]
    cues, left = ([cue.event for cue in s.cues] if s else [] for s in scripts)
    for event, cue in zip(scenario.events, cues, strict=True):
        if cue not in left:
            yield from (("when", key) for key in keys_given(event.when))
            yield from (("event", key) for key in keys_given(event))
    outcome, goals = fight.outcome, of_the_fight(fight._world, Goals)
    if outcome.reason == "unprotected":
        yield "objective", tag_of(Protect)
    for goal in goals.goals if outcome.reason == "objectives" else ():
        if goal.side == outcome.winner and not isinstance(goal.objective, Protect):
            yield "objective", tag_of(goal.objective)


def rules_fired(fired):
    """By section, how often each thing did. A new type, key or slot is listed by itself."""

    def counts(kind, names):
        return {name: fired[kind, name] for name in names}

    def choices(record, key):
        return get_args(get_type_hints(record)[key])

    handlings = *choices(HandlePrize, "how"), *choices(events.PrizeChanged, "change")
    forms = [
        f"{ability.name}-on-{trigger}"
        for ability in shipped_library().every(Ability)
        for trigger in ability.other_triggers
    ]
    return {
        "objectives": counts("objective", map(tag_of, get_args(AnyObjective))),
        "keys of when": counts("when", When.__struct_fields__),
        "keys of events": counts("event", ScenarioEvent.__struct_fields__),
        "handlings of prizes": counts("prize", (*handlings, "carried", "dropped on falling")),
        "actions": counts("action", map(tag_of, get_args(Action))),
        "stowed items": counts("brought out", STOWABLE),
        "chosen triggers": counts("ability", forms),
        "holds": {
            "pinned": fired["label", "Pinned"],
            "door held": fired["roll", "forcing a held door", "failure"],
            "door forced": fired["roll", "forcing a held door", "success"],
        },
    }


def content_fired(fired):
    """For each status, ability and item. An item with neither an ability nor a bonus that rolls
    name (armor, an attribute, a flag) works all the time, and counts once for each bearer."""
    library = shipped_library()

    def uses(ability):
        if ability.passive == "aura":  # it is never used, so it is known by what it does
            held = [fired["aura", e.status] for e in ability.effects if isinstance(e, Inflict)]
            return fired["harm", ability.name] + sum(held)
        return fired["ability", ability.name]

    def works(item):
        if item.abilities:
            return sum(fired["ability", name] for name in item.abilities)
        named = {"precision", "damage", "initiative", "armor-bonus", "shield-bonus"}
        in_rolls = all(modifier.stat in named for modifier in item.modifiers) and item.modifiers
        return fired["term" if in_rolls else "carried", item.name]

    return {
        "statuses": {name: fired["status", name] for name in library.names(StatusKind)},
        "abilities": {ability.name: uses(ability) for ability in library.every(Ability)},
        "items": {item.name: works(item) for item in library.every(Item)},
    }


def never_fired(sections):
    return [
        f"{name} ({section})"
        for section, counts in sections.items()
        for name, count in counts.items()
        if not count
    ]
