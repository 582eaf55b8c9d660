"""Small scenarios drawn from a seed, crowded with objectives, events, prizes and stowed items."""

from random import Random
from typing import get_args

from msgspec import convert

from gloam.components.content.kinds import Item, Kind
from gloam.components.content.objectives import AnyObjective
from gloam.components.content.rulebook import Tile, Weather
from gloam.components.content.scenario import Scenario
from gloam.components.content.statuses import StatusKind
from gloam.components.content.vocabulary import LEVELS
from gloam.engine.content import shipped_library
from gloam.engine.content.maps import GENERATORS, read_map
from gloam.systems.rules.outfit import STOWABLE

ZONES, PRIZES, LAMPS = ("yard", "well", "gate"), ("idol", "crown"), ("beacon", "torch", "lamp")
ROUNDS, EVENTS, CELLS = 8, 8, 45


def drawn_scenario(seed):
    return convert(_Draw(seed).scenario(), Scenario)


class _Draw:
    def __init__(self, seed):
        self.random, self.library = Random(seed), shipped_library()
        self.pick = self.random.choice
        source = f"{self.pick(sorted(GENERATORS))}:seed={seed},size=16x12"
        self.rows = [list(row) for row in read_map(source).map.split()]
        floor = [(x, y) for y, row in enumerate(self.rows) for x, t in enumerate(row) if t == "."]
        # Everything is huddled around one cell, so that a few rounds are enough to meet it.
        i, j = self.pick(floor)
        self.cells = sorted(floor, key=lambda at: (at[0] - i) ** 2 + (at[1] - j) ** 2)[:CELLS]
        self.random.shuffle(self.cells)
        self.sides = ["red", "blue", "green"][: self.pick((2, 2, 3))]
        self.cast = []

    def scenario(self):
        for symbol in "++++>":
            x, y = self.cells.pop()
            self.rows[y][x] = symbol
        creatures = [self.creature(side, self.cells.pop()) for side in self.sides * 3]
        corners = {name: self.cells.pop() for name in ZONES}
        events = [self.event(number) for number in range(EVENTS)]
        return {
            "map": "\n".join(map("".join, self.rows)),
            "round_limit": ROUNDS,
            "ambient": self.pick(LEVELS[1:]),
            "creatures": creatures,
            "zones": {
                name: {"from": (max(0, x - 2), max(0, y - 1)), "to": (x, y)}
                for name, (x, y) in corners.items()
            },
            "lights": [self.lamp(at) for at in corners.values()],
            "prizes": [{"name": name, "at": self.cells.pop()} for name in PRIZES],
            "objectives": [self.objective(side) for side in self.sides * self.pick((1, 1, 2))],
            "events": events,
            "define": {"lights": {"torch": {"extends": "torch", "fuel": 3}}},
        }

    def maybe(self, chance, **keys):
        return {key: value for key, value in keys.items() if self.random.random() < chance}

    def any(self, kind):
        return self.pick(self.library.names(kind))

    def someone(self, sides=None):
        return self.pick([name for name, side in self.cast if side in (sides or [side])])

    def creature(self, side, at):
        self.cast.append((name := f"Extra {len(self.cast)}", side))
        slot = self.pick(list(STOWABLE))
        items = [i.name for i in self.library.every(Item) if i.slot == slot and not i.attunement]
        return {
            "kind": self.any(Kind),
            "side": side,
            "at": at,
            "name": name,
            **self.maybe(0.6, stowed=[self.pick(items)], health=self.random.randint(1, 8)),
            **self.maybe(0.2, statuses={"hidden": 0}, light="torch"),
        }

    def lamp(self, at):
        return {"kind": self.pick(LAMPS), "at": at, "lit": self.pick((True, False))}

    def objective(self, side):
        zone, others = self.pick(ZONES), [other for other in self.sides if other != side]
        narrowed = self.maybe(0.5, who=self.someone([side]), carrying=self.pick(PRIZES))
        keys = {
            "hold": {"zone": zone, "rounds": self.random.randint(1, 3)},
            "reach": {"zone": zone, **narrowed},
            "survive": {"rounds": self.random.randint(ROUNDS - 3, ROUNDS)},
            "defeat": {"who": self.someone(others)},
            "light": {"zone": zone, "lit": self.pick((True, False))},
            "protect": {"who": self.someone([side])},
        }
        tag = self.pick(get_args(AnyObjective)).__struct_config__.tag
        return {"type": tag, "side": side, **keys[tag]}

    def event(self, number):
        side = self.pick(self.sides)
        narrowed = self.maybe(0.3, who=self.someone([side]), side=side)
        moments = [
            {"round": self.random.randint(1, 4)},
            {"enters": self.pick(ZONES), **narrowed},
            {"taken": self.pick(PRIZES), **narrowed},
            {"falls": self.someone()},
            {"who": self.someone(), "below": self.random.randint(1, 100)},
            {"seen": self.someone()},
            *[{"after": f"cue-{n}", "rounds": self.pick((0, 1))} for n in range(number)][-2:],
        ]
        when, at = self.pick(moments), self.pick(self.cells)
        targets = [{"who": self.someone()}, {"zone": self.pick(ZONES)}]
        targets += [{}] * 2 * when.keys().isdisjoint(("round", "after"))
        where = self.pick([{"at": at}, {"zone": self.pick(ZONES)}])
        event = {"name": f"cue-{number}", "when": when, **self.pick(targets)}
        event |= self.maybe(0.5, say="Hark.", aloud=True, effects=[self.effect()])
        event |= self.maybe(
            0.2,
            tiles=[{"tile": self.any(Tile), **where}],
            lights=[self.lamp(at)],
            ambient=self.pick(LEVELS),
            sun=self.pick((True, False)),
            weather=self.pick(["", self.any(Weather)]),
            become=self.any(Kind),
        )
        if self.random.random() < 0.2:
            event["spawn"] = [self.creature(self.pick([*self.sides, "strangers"]), at)]
        return event

    def effect(self):
        return self.pick(
            [
                {"type": "damage", "dice": "3d10"},
                {"type": "heal", "dice": "2d6"},
                {"type": "restore", "energy": 2},
                {"type": "inflict", "status": self.any(StatusKind), "turns": 2},
                {"type": "cure", "statuses": [self.any(StatusKind)]},
                {"type": "table", "table": "wild-magic"},
            ]
        )
