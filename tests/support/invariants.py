"""Random fights, with everything that must always hold checked along the way."""

from collections import Counter
from random import Random

import numpy as np

from gloam.components import events
from gloam.engine import Encounter, Move, Turn, Use, first_difference
from gloam.engine.replay.file import Ending, Fact
from gloam.systems.vision import field_of_view

MOST_DECISIONS = 50_000


def wild_choice(view, random, truth=()):
    """Each ability is as likely as the next, however many cells it can be aimed at.

    Given the true creatures, moves and areas tend toward enemies, so that sides meet.
    """
    listed, runs = view.legal_actions.listed, view.legal_actions.runs
    groups = {}
    for action in listed:
        groups.setdefault(getattr(action, "ability", type(action)), []).append(action)
    abilities, width = view.abilities, view.terrain.width
    kinds = [*groups, *range(len(runs))]
    names = [runs[kind][1] if isinstance(kind, int) else kind for kind in kinds]
    weights = [_weight(abilities.get(name), name) for name in names]
    kind = random.choices(kinds, weights)[0]
    if not isinstance(kind, int):
        return random.choice(groups[kind])
    make, name, cells = runs[kind]
    if not cells:
        return listed[0]
    foes = [c.at for c in truth if c.conscious and c.serves != view.side]
    places = [(cell % width, cell // width) for cell in cells]
    at = random.choice(places)
    if foes and random.random() < 0.85:
        foe = min(foes, key=lambda at: _gap(at, view.actor.at))
        way = view.plan(foe, name) if make is Move else []
        on_the_way = [cell for cell in way if cell in places]
        at = on_the_way[-1] if on_the_way else min(places, key=lambda at: _gap(at, foe))
    return Move(at, name) if make is Move else Use(name, at)


def _weight(ability, name):
    if ability is None:
        return 4 if isinstance(name, str) else 2
    if ability.against and ability.name != "shove":
        return 24
    return 4 if "common" not in ability.tags or ability.target in ("minion", "fixture") else 0.5


def _gap(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def check_bodies(creatures):
    cells = [c.at for c in creatures if c.on_map]
    assert len(cells) == len(set(cells)), "two creatures share a cell"
    for c in creatures:
        left = c.actions
        assert min(left.advanced, left.basic, left.action, left.minor, left.free) >= 0
        assert 0 <= left.reaction <= 1 and 0 <= left.owed <= 2
        assert 0 <= c.health.current <= c.health.maximum
        assert 0 <= c.energy.current <= c.energy.maximum
        assert 0 <= c.luck.points <= abs(c.profile.attributes.luck)
        assert not c.conscious or c.health.current > 0
        assert c.conscious or not c.statuses.active


class TurnTally:
    """Adds up what each turn spends from the choices alone, without the engine's own accounts."""

    LIMITS = {  # noqa: RUF012
        "slots": {"advanced": 1, "basic": 2, "free": 1},
        "two-actions": {"action": 2},
        "patterns": {"action": 2},
    }

    def __init__(self):
        self.spent, self.key = Counter(), None

    def note(self, view, action):
        if not isinstance(view.decision, Turn):
            return
        actor, policy = view.actor, view.rules.ruleset.turn
        key = (view.round, view.side, actor.id)
        if key != self.key:
            self.key, self.spent = key, Counter()
        if isinstance(action, Move):
            cost = actor.movement.spent
            speed = max(actor.statuses.speeds) * (2 if policy == "patterns" else 1)
            assert sum(cost) // 2 + len(view.path(action)) <= speed, "it moves past its speed"
        elif isinstance(action, Use):
            ability = view.abilities[action.ability]
            granted = sum(getattr(e, "count", 0) for e in ability.effects if _grants(e))
            self.spent.update(_price(ability, policy))
            self.spent["basic" if policy == "slots" else "action"] -= granted
            for slot, limit in self.LIMITS[policy].items():
                assert self.spent[slot] <= limit + granted, f"{slot} is overspent"


def _grants(effect):
    return effect.__struct_config__.tag == "grant-actions"


def _price(ability, policy):
    tags = set(ability.tags)
    whole = tags & {"full-turn", "roleplay", "all-actions"}
    if "costless" in tags or ("speech" in tags and policy != "patterns"):
        return {}
    if policy == "slots":
        if whole:
            return TurnTally.LIMITS["slots"]
        slot = next((tag for tag in ("advanced", "basic", "reaction") if tag in tags), "free")
        return {slot: ability.basic_actions if slot == "basic" else 1}
    if not whole and not tags & {"advanced", "basic", "reaction", "speech"}:
        return {"action": policy == "two-actions" and "free" not in tags}
    return {"action": 2 if whole else 1}


def check_sight(fight, side):
    """The view shows just what LIT-9, LIT-10, LIT-13 and HID-3 say, worked out here afresh."""
    view, truth, levels = fight.view(side), fight.creatures, fight.light_levels()
    clear = true_clear(fight)
    ys, xs = np.indices(clear.shape)
    cells, noticed = np.zeros_like(clear), {c.at for c in truth if c.on_map and c.serves == side}
    for eye in [c for c in truth if c.conscious and c.serves == side and "blind" not in c.flags]:
        squared = (xs - eye.at.x) ** 2 + (ys - eye.at.y) ** 2
        dark = eye.senses.darkvision
        dark = max(1, dark + sum(b.amount for b in eye.statuses.bonuses if b.stat == "darkvision"))
        sees = field_of_view(clear, eye.at, 1 if "near-sighted" in eye.flags else None)
        sees &= clear & ((levels >= 2) | (squared <= dark * dark + dark))
        cells |= sees
        for other in truth:
            x, y = other.at
            veiled = "invisible" in other.flags and squared[y, x] > 2
            hidden = "hidden" in other.flags and "keen" not in eye.flags
            if other.on_map and sees[y, x] and not veiled and not hidden:
                noticed.add(other.at)
    assert {c.at for c in view.creatures} == noticed
    assert (view.light[clear] == np.where(cells, levels, -1)[clear]).all()


def true_clear(fight):
    return fight._world.terrain.clear


def check_sample(view, seed):
    """A world made from the view alone gives the same view, so the view holds nothing else."""
    sample = view.sample(seed)
    afresh = Encounter(sample._world.fork())  # a sample is handed the view's own legal actions
    assert afresh.view(view.side).to_json() == sample.view(view.side).to_json() == view.to_json()


def check_replay(fight):
    fight.replay.ending = Ending(fight.decisions, fight.digest(), b"")
    assert first_difference(fight.replay) is None
    fight.replay.ending = None


def soak_one(scenario, ruleset, seed, check_every):
    """Play one checked fight. Gives a count of what fired in it."""
    fight, random = Encounter.load(scenario, seed, ruleset, record=True), Random(seed)
    tally, fired = TurnTally(), Counter(fights=1)
    while not fight.is_over:
        assert fight.decisions < MOST_DECISIONS, "the fight does not end"
        truth = fight.creatures
        check_bodies(truth)
        view = fight.view(fight.side_to_act)
        if random.randrange(check_every) == 0:
            side = random.choice(fight.sides)
            check_sight(fight, side)
            check_sample(fight.view(side), fight.decisions)
            fired["views checked"] += 1
        action = wild_choice(view, random, truth)
        tally.note(view, action)
        fight.apply(action)
    check_bodies(fight.creatures)
    check_replay(fight)
    fired["decisions"] = fight.decisions
    fired.update(_what_fired(fight))
    return fired


def _what_fired(fight):
    for line in fight.replay.lines:
        event = line.what if isinstance(line, Fact) else None
        if isinstance(event, events.Used) and not event.prepared:
            yield "ability", event.ability
        elif isinstance(event, events.Spoke):
            yield "words", event.words
        elif isinstance(event, events.StatusChanged) and event.change == "gained":
            yield "status", event.status
        elif isinstance(event, events.Rolled):
            yield from (("term", name) for name, _ in event.modifiers + event.needed)
        elif isinstance(event, events.Damaged):
            yield from (("term", name) for name, _ in event.steps)
    for creature in fight.creatures:
        yield from (("carried", item) for item in creature.profile.items)
    for creature in fight.replay.lines[0].stills["*"].figures:
        yield from (("status", badge.status) for badge in creature.badges)
