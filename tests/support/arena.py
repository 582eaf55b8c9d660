"""Small staged fights, played through the public surface.

    fight = Arena(ann(), bob(modifiers=stats(physical_armor=3)))
    assert fight.use("sword", "bob").damage == [7]

Creatures act in the order given (by speed: red, then blue, then green). Each has a sword and a bow
that deal 10, and resistances so low that any roll hits, unless the test states them.

Dice are never faked. A command says what it wants of them (by default: no natural 1 or 20, and no
miss for concealment), and the arena plays the fight again from other seeds until that comes true.
"""

from dataclasses import dataclass
from functools import partial

import pytest
import tomli_w

from gloam.components.content.vocabulary import LEVELS
from gloam.components.events import Damaged, Event, Missed, Rolled, TurnBegan
from gloam.engine import Decline, Encounter, EndTurn, Move, Offer, Use

RULESETS = ("standard", "two-action", "precision")
SLOTS = (
    *("armor", "belt", "body", "brooch", "earrings", "eyes", "face", "feet", "hands", "head"),
    *("headband", "ioun-stone", "legs", "neck", "shoulder", "wrist"),
)
HELPLESS = -50
MOST_SEEDS = 5000


def under(*rulesets):
    """Run a test under each of these rulesets, or under all three."""
    return pytest.mark.parametrize("ruleset", rulesets or RULESETS)


# Content.


@dataclass(eq=False)
class Entry:
    """Wherever one stands in a scenario, its name is written and it goes under `[define]`."""

    section: str
    name: str
    keys: dict


def define(section, name, /, **keys):
    return Entry(section, name, keys)


def stats(**amounts):
    return [{"stat": stat, "amount": amount} for stat, amount in amounts.items()]


def effect(type_, /, **keys):
    return {"type": type_, **keys}


def damage(dice, kind="physical", **keys):
    return effect("damage", dice=str(dice), kind=kind, **keys)


def inflict(status, turns=0, **keys):
    return effect("inflict", status=status, turns=turns, **keys)


def ability(name, tags, *effects, **keys):
    return define("abilities", name, tags=tags.split(), effects=effects, **keys)


def weapon(name, dice, *, tags="basic weapon melee", blow=(), **keys):
    """`blow` holds further keys of its Attack Damage."""
    keys = {"target": "enemy", "against": "parry"} | keys
    return ability(name, tags, damage(dice, attack=True, **dict(blow)), **keys)


def bolt(name, *effects, tags="costless", **keys):
    """A hostile ability with a long range."""
    keys = {"target": "enemy", "against": "warding", "range": 24} | keys
    return ability(name, tags, *effects, **keys)


def spell(name, *effects, tags="costless", **keys):
    """It works at any cell, on whoever is there, with no roll."""
    return ability(name, tags, *effects, **{"target": "cell", "range": 24} | keys)


def gives(status, turns=0, *, name=None, **keys):
    """A spell that applies a status, and is called after it."""
    return spell(name or status, inflict(status, turns, **keys))


def item(name, slot, **keys):
    return define("items", name, slot=slot, **keys)


def table(name, *rows):
    return define("tables", name, rows=rows)


SWORD = weapon("sword", 10)
BOW = weapon("bow", 10, tags="basic weapon projectile", range=24)
SLAY = bolt("slay", damage(1000, "armor-ignoring"), tags="costless undefendable")
MEND = spell("mend", effect("heal", dice="5"))
CLEANSE = spell("cleanse", effect("cure", statuses=["condition", "debilitating", "harmful"]))

_GROUPS = {
    "attributes": ("strength", "dexterity", "wisdom", "perception", "spirit", "luck", "potency"),
    "resistances": ("parry", "warding", "constitution", "evasion"),
    "speed": ("walk", "fly", "swim"),
}
_PLACING = ("player", "light", "lit", "statuses", "master")


def kind(name, *abilities, armed=True, **keys):
    """Attributes, resistances and speeds are given by their own names."""
    keys = dict.fromkeys(_GROUPS["resistances"], HELPLESS) | keys
    for group, names in _GROUPS.items():
        keys[group] = {key: keys.pop(key) for key in names if key in keys}
    return define("creatures", name, abilities=[*abilities, *(SWORD, BOW) * armed], **keys)


def creature(name, *abilities, side, at, wounded_to=None, **keys):
    placed = {key: keys.pop(key) for key in _PLACING if key in keys}
    if wounded_to:
        placed["health"] = wounded_to
    return {"kind": kind(name, *abilities, **keys), "name": name, "side": side, "at": at, **placed}


ann = partial(creature, "ann", side="red", at=(1, 1))
amy = partial(creature, "amy", side="red", at=(1, 6))
bob = partial(creature, "bob", side="blue", at=(2, 1))
ben = partial(creature, "ben", side="blue", at=(20, 6))
cat = partial(creature, "cat", side="green", at=(24, 3))


def scenario_text(*creatures, size=(30, 8), tiles=(), extra=(), ordered=True, **keys):
    """Open floor, but for the symbols that `tiles` gives by cell. `extra` entries are defined."""
    defined, tiles = {}, dict(tiles)

    def written(value):
        if isinstance(value, Entry):
            body = written(value.keys)
            known = defined.setdefault(value.section, {}).setdefault(value.name, body)
            assert known == body, f"two different {value.section} are called {value.name}"
            return value.name
        if isinstance(value, dict):
            return {written(key): written(part) for key, part in value.items()}
        return [written(part) for part in value] if isinstance(value, list | tuple) else value

    rows = ["".join(tiles.get((x, y), ".") for x in range(size[0])) for y in range(size[1])]
    scenario = written({"map": "\n".join(rows), "creatures": creatures, **keys})
    written(extra)
    for place, placed in enumerate(reversed(scenario["creatures"]) if ordered else ()):
        haste = stats(initiative=100 * place)
        defined["creatures"][placed["kind"]].setdefault("modifiers", []).extend(haste)
    return tomli_w.dumps(scenario | {"define": defined})


def column(x, symbol="#", height=8):
    return {(x, y): symbol for y in range(height)}


# What a command can want of the dice.


def any_dice(_):
    return True


def plain_dice(fight):
    freak = any(roll.sides == 20 and roll.kept in (1, 20) for roll in fight.rolls("hit"))
    return not freak and "concealment" not in fight.misses


def natural(number, purpose="hit"):
    """The first roll of this purpose shows this number."""

    def shows(fight):
        rolls = fight.rolls(purpose)
        assert rolls, f"no {purpose} roll was made"
        return rolls[0].kept == number

    return shows


def total(terms):
    return sum(amount for _, amount in terms)


class Arena:
    """Commands return the arena. Offers are declined, but for one of each named in `taking`."""

    def __init__(self, *creatures, ruleset="standard", seed=0, taking=(), when=any_dice, **keys):
        self._text, self._ruleset = scenario_text(*creatures, **keys), ruleset
        self._seeds = iter(range(seed * MOST_SEEDS, (seed + 1) * MOST_SEEDS))
        ordered = keys.get("ordered", True)

        def starts_well(fight):
            rolls = [roll.kept for roll in fight.rolls("side order")] if ordered else []
            return rolls == sorted(rolls, reverse=True) and when(fight)

        self._script = [(self._start, taking, starts_well)]
        self._reseed()

    # Commands.

    def use(self, name, at=None, **how):
        """`at` is a cell or a creature's name."""
        return self.apply(Use(name, self._cell(at)), **how)

    def move(self, to, mode="walk", **how):
        return self.apply(Move(to, mode), **how)

    def end_turn(self, **how):
        return self.apply(EndTurn(), **how)

    def apply(self, action, **how):
        return self._command(lambda: self._apply(action), **how)

    def turn_of(self, name, **how):
        """End turns until this creature has its next one."""
        return self._command(lambda: self._wait(lambda: self.actor == name), **how)

    def to_round(self, number, **how):
        return self._command(lambda: self._wait(lambda: self.round >= number), **how)

    def finish(self, **how):
        return self._command(lambda: self._wait(lambda: self.encounter.is_over), **how)

    # How things stand.

    def __getitem__(self, name):
        [found] = self.all(name)
        return found

    def all(self, kind):
        return [c for c in self.encounter.creatures if c.kind == kind]

    def view(self, side=None):
        return self.encounter.view(side or self.encounter.side_to_act)

    @property
    def round(self):
        return self.encounter.round

    @property
    def actor(self):
        return None if self.encounter.is_over else self.view().actor.kind

    def can(self, name, at=None):
        assert name in self.view().abilities, f"{self.actor} has no {name}"
        return Use(name, self._cell(at)) in self.view().legal_actions

    def can_move(self, to, mode="walk"):
        return Move(to, mode) in self.view().legal_actions

    def stride(self, mode="walk"):
        """The most cells that the actor can still move."""
        (x, y), legal = self.view().actor.at, self.view().legal_actions
        ends = [a.to for a in legal if isinstance(a, Move) and a.mode == mode]
        return max((max(abs(to[0] - x), abs(to[1] - y)) for to in ends), default=0)

    def health(self, name):
        return self[name].health.current

    def state(self, name):
        return self[name].health.state

    def statuses(self, name):
        return {status.kind: status for status in self[name].statuses.active}

    def has(self, name, status):
        return status in self.statuses(name)

    def light(self, x, y):
        return LEVELS[self.encounter.light_levels()[y, x]]

    def sees(self, side, name):
        return any(c.kind == name for c in self.view(side).creatures)

    def remembered(self, side):
        return [memory.at for memory in self.view(side).memories]

    # What the last command brought about.

    def events(self, type_=Event, seen_by="*"):
        facts = [
            line for line in self.encounter.replay.lines[self._mark :] if hasattr(line, "what")
        ]
        return [f.what for f in facts if isinstance(f.what, type_) and seen_by in f.seen_by]

    def rolls(self, purpose, name=None):
        rolls = [roll for roll in self.events(Rolled) if roll.purpose == purpose]
        return [roll for roll in rolls if name is None or roll.creature == self[name].id]

    def roll(self, purpose="hit", name=None):
        [roll] = self.rolls(purpose, name)
        return roll

    @property
    def bonus(self):
        """All that was added to the hit roll."""
        return total(self.roll().modifiers)

    @property
    def needed(self):
        return total(self.roll().needed)

    @property
    def miss_chance(self):
        rolls = self.rolls("miss chance")
        return 101 - total(rolls[0].needed) if rolls else 0

    @property
    def damage(self):
        return [event.lost for event in self.events(Damaged)]

    @property
    def misses(self):
        return [event.reason for event in self.events(Missed)]

    @property
    def turns(self):
        kinds = {c.id: c.kind for c in self.encounter.creatures}
        return [kinds[event.creature] for event in self.events(TurnBegan)]

    def offered(self, name):
        return {ability for kind, ability in self._offers if kind == name}

    # The machinery.

    def _cell(self, at):
        return tuple(self[at].at) if isinstance(at, str) else at

    def _command(self, run, taking=(), when=plain_dice):
        self._script.append((run, taking, when))
        if not self._play(run, taking, when):
            self._reseed()
        return self

    def _reseed(self):
        for seed in self._seeds:
            self._seed = seed
            if all(self._play(*step) for step in self._script):
                return
        pytest.fail(f"none of {MOST_SEEDS} seeds gives the dice that the test wants")

    def _play(self, run, taking, when):
        self._mark = 0 if run == self._start else len(self.encounter.replay.lines)
        self._taking, self._offers = list(taking), []
        run()
        return when(self)

    def _start(self):
        self.encounter = Encounter.from_toml(self._text, self._seed, self._ruleset, record=True)
        self._answer_offers()

    def _apply(self, action):
        self.encounter.apply(action)
        self._answer_offers()

    def _answer_offers(self):
        while not self.encounter.is_over and isinstance((view := self.view()).decision, Offer):
            answers = {a.ability if isinstance(a, Use) else a: a for a in view.legal_actions}
            self._offers += [(view.actor.kind, name) for name in answers if isinstance(name, str)]
            wanted = next((name for name in self._taking if name in answers), None)
            if wanted:
                self._taking.remove(wanted)
            self.encounter.apply(answers[wanted] if wanted else Decline())

    def _wait(self, done):
        self._apply(EndTurn())
        while not done():
            assert not self.encounter.is_over, "the fight ended first"
            self._apply(EndTurn())
