"""Random fights, with everything that must always hold checked along the way."""

from collections import Counter
from random import Random

import numpy as np

from gloam.components.content.effects import Equip, HandlePrize
from gloam.components.content.objectives import Protect
from gloam.components.goals import Goals, Prize, Script
from gloam.engine import Concede, Encounter, Move, Turn, Use, first_difference
from gloam.engine.content import read_scenario
from gloam.engine.content.scenarios import load_blueprint
from gloam.engine.replay.file import Chose, Ending
from gloam.systems.mechanics.script import _subject
from gloam.systems.rules.objectives import is_down, named
from gloam.systems.vision import field_of_view
from gloam.systems.world.store import FIGHT
from support.drawn import drawn_scenario
from support.firing import fired_by_choice, fired_by_scenario, fired_in_replay, of_the_fight

MOST_DECISIONS = 50_000
DRAWN = "drawn"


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


def curious_choice(view, random, truth):
    """Often what a wild choice seldom comes to: prizes, zones, doors, gear and rare triggers."""
    if random.random() < 0.002:
        return Concede()
    legal = view.legal_actions
    rare = [a for a in legal.listed if isinstance(a, Use) and _is_rare(view.abilities[a.ability])]
    if rare and random.random() < 0.5:
        name = random.choice(sorted({use.ability for use in rare}))
        return random.choice([use for use in rare if use.ability == name])
    if isinstance(view.decision, Turn) and random.random() < 0.2:
        sought = [c.at for c in truth if c.prizes or "holding-door" in c.flags]
        sought += [goal.zone.last for goal in view.objectives if goal.zone]
        sought += view.prizes.values()
        if moves := [action for action in legal if isinstance(action, Move)]:
            goal = random.choice(sought)
            return min(moves, key=lambda move: _gap(move.to, goal))
    return wild_choice(view, random, truth)


def _is_rare(ability):
    return (
        ability.target in ("door", "fixture", "hidden-enemy", "ground-light")
        or ability.name.startswith(("pin", "ready-"))
        or any(isinstance(effect, Equip | HandlePrize) for effect in ability.effects)
    )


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


def check_prizes(scenario, fight, creatures):
    """Each is in just one place, and that is never the hands of the fallen."""
    if scenario.prizes:
        with fight._world as world:
            lying = [prize.name for _, prize in world.query(Prize)]
        borne = [name for c in creatures if not is_down(c) for name in c.prizes]
        assert sorted(lying + borne) == sorted(prize.name for prize in scenario.prizes)


def check_script(fight):
    """No event is left waiting once its condition holds (EVT-1)."""
    with fight._world as world:
        script = world.find(FIGHT, Script) if world.round and not fight.is_over else None
        for cue in script.cues if script else ():
            assert _subject(world, cue) is None, f"{cue.event.when} is overdue"


def check_losers(fight, opening, conceded, before, after):
    """Whoever has conceded, or failed to protect someone, is out for good (OBJ-7, OBJ-8)."""
    goals = of_the_fight(opening, Goals)
    wards = [goal for goal in (goals.goals if goals else ()) if isinstance(goal.objective, Protect)]
    out = conceded | {goal.side for goal in wards if is_down(named(after, goal.objective.who))}
    assert fight.winner not in out, "a loser has won"
    assert fight.is_over or not any(c.on_map and c.side in out for c in after), "a loser fights on"
    for old, new in zip(before, after, strict=False):
        assert not is_down(old) or new.health.state != "fled", "the fallen have fled"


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


def check_unrecorded(fight, blueprint, seed, saved_at):
    """The same choices end alike with no recorder, and with a save and a load on the way."""
    again = Encounter.start(blueprint, seed, record=False)
    for line in fight.replay.lines:
        if isinstance(line, Chose):
            if again.decisions == saved_at:
                again, saved_at = Encounter.from_json(again.to_json()), None
            again.apply(line.action)
    assert again.digest() == fight.digest()


def check_replay(fight):
    fight.replay.ending = Ending(fight.decisions, fight.digest(), b"")
    assert first_difference(fight.replay) is None
    fight.replay.ending = None


def soak_one(source, ruleset, seed, check_every):
    """Play one checked fight, of a shipped scenario or of `DRAWN`. Counts what fired in it."""
    scenario = drawn_scenario(seed) if source == DRAWN else read_scenario(source)
    choose = curious_choice if source == DRAWN else wild_choice
    blueprint = load_blueprint(scenario, ruleset, seed)
    fight, random = Encounter.start(blueprint, seed, record=True), Random(seed)
    tally, fired, truth = TurnTally(), Counter(fights=1), fight.creatures
    conceded = set()
    while not fight.is_over:
        assert fight.decisions < MOST_DECISIONS, "the fight does not end"
        view = fight.view(fight.side_to_act)
        if random.randrange(check_every) == 0:
            side = random.choice(fight.sides)
            check_sight(fight, side)
            check_sample(fight.view(side), fight.decisions)
            fired["views checked"] += 1
        action = choose(view, random, truth)
        tally.note(view, action)
        fight.apply(action)
        before, truth = truth, fight.creatures
        check_bodies(truth)
        check_prizes(scenario, fight, truth)
        check_script(fight)
        conceded |= {view.side} if isinstance(action, Concede) else set()
        check_losers(fight, blueprint.world, conceded, before, truth)
        fired.update(fired_by_choice(view, action, before, truth))
    check_replay(fight)
    if source == DRAWN:
        check_unrecorded(fight, blueprint, seed, random.randrange(fight.decisions + 1))
    fired["decisions"] = fight.decisions
    fired.update(fired_in_replay(fight))
    fired.update(fired_by_scenario(scenario, blueprint.world, fight))
    return fired
