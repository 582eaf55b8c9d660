"""The pieces of a storyboard, as plain data. Each is listed once, and steps give its index."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from pygame import Surface, Vector2

from ....components.content.vocabulary import LEVELS, UNSEEN
from ....components.creature import ON_MAP
from ....components.record import Cell
from ....components.scene import Figure, Marker, SceneLamp
from ....engine.replay.narration import title
from ....engine.replay.passages import Tone
from ....engine.replay.scene import Scene
from ..board import figures
from ..board.effects import Effect
from ..board.lighting import palette_of, unseen_under
from ..board.sources import source_of
from ..board.zones import plots_of
from ..glossary import Glossary
from ..panels import goals
from ..panels.card import card_lines
from ..panels.log import line_of
from ..ui import art, text
from ..ui.sheet import Line, drawn
from .gallery import SIZE, Gallery

Data = dict[str, Any]
_ICON = 40


class Parts:
    def __init__(self, glossary: Glossary, gallery: Gallery) -> None:
        self.listed: list[object] = []
        self.pictures: dict[str, None] = {}
        """The names of the pictures that the storyboard shows, in order."""
        self._glossary, self._gallery = glossary, gallery
        self._places: dict[Hashable, int] = {}

    def place(self, key: Hashable, make: Callable[..., object], *given: object) -> int:
        """The index of the part with this key. A new key's part is made by `make(*given)`."""
        if (place := self._places.get(key)) is None:
            self.listed.append(make(*given))
            place = self._places[key] = len(self.listed) - 1
        return place

    def picture(self, image: Surface | None) -> str:
        if image is None:
            return ""
        self.pictures[name := self._gallery.name(image)] = None
        return name

    def line(self, line: Line, more: str = "") -> Data:
        """A line as plain data. `more` is the text that it shows when opened."""
        shown = line._replace(words=text.printable(line.words), right=text.printable(line.right))
        icon = self.picture(drawn(line.icon, _ICON)) if line.icon else ""
        keys = shown._asdict() | {"icon": icon, "more": text.printable(more)}
        return {key: value for key, value in keys.items() if value}

    def entry(self, words: str, tone: Tone, sums: Iterable[str]) -> tuple[int | str, ...]:
        """A log entry: the index of its style, its words, and the sums that it opens to show."""
        style = self.place(("tone", tone), self.line, line_of("", tone))
        return style, *map(text.printable, (words, *sums))

    def sheet(self, lines: Iterable[Line]) -> list[Data]:
        return [self.line(line) for line in lines if line.words]

    def body(self, figure: Figure) -> Data:
        """All of a creature but its place and its health."""
        glossary, side = self._glossary, self._glossary.side(figure.serves)
        sprites = [figures.sprite_of(figure, n, side, SIZE) for n in range(UNSEEN, len(LEVELS))]
        badges = [art.icon(*glossary.badge(name), _ICON) for name in figures.statuses_shown(figure)]
        lines = card_lines(figure, glossary)
        carried = figure.light and not figure.ghost
        return {
            "name": text.printable(figure.name or "Someone"),
            "side": text.printable(title(figure.side)),
            "color": side.color,
            "emblem": self.picture(art.emblem(side, _ICON)),
            "portrait": self.picture(art.icon("figures", figure.look, SIZE)),
            "sprites": list(map(self.picture, sprites)),
            "badges": list(map(self.picture, badges)),
            "lamp": self.lamp(figure.light, figure.lit) if carried else None,
            "card": [self.line(line, tip[-1].words if tip else "") for line, tip in lines],
            "most": figure.max_health,
            "present": figure.state in ON_MAP,
            "standing": figure.state == "conscious",
            "ghost": figure.ghost,
        }

    def lamp(self, name: str, lit: bool) -> Data:
        kind = self._glossary.light(name)
        seen, remembered = (figures.lamp_picture(kind, lit, old, SIZE) for old in (False, True))
        source = source_of((0, 0), kind) if lit and kind.level in LEVELS else None
        return {
            "seen": self.picture(seen),
            "remembered": self.picture(remembered),
            "halo": figures.halo_of(kind) if lit else None,
            "hue": source.hue if source and not kind.darkens else None,
            "reach": max(source.radius, source.dim_radius) if source else 0,
        }

    def lamps(self, lamps: Iterable[SceneLamp]) -> list[tuple[int, ...]]:
        return [
            (*lamp.at, self.place(key := (lamp.kind, lamp.lit), self.lamp, *key)) for lamp in lamps
        ]

    def markers(self, markers: Iterable[Marker]) -> list[tuple[int | str, ...]]:
        return [(*m.at, self.picture(art.icon("statuses", m.badge.status, SIZE))) for m in markers]

    def goals(self, scene: Scene) -> Data:
        glossary = self._glossary
        strip = [
            {
                "words": text.printable(shared[0].text),
                "sides": [self.side(goal.side, goals.progress(goal)) for goal in shared],
            }
            for shared in goals.shared_goals(scene)
        ]
        zones = [
            {"name": text.printable(title(name)), "corners": corners, "color": color}
            for name, corners, color in plots_of(scene, glossary)
        ]
        return {
            "strip": strip,
            "zones": zones,
            "sheet": self.sheet(goals.goals_sheet(scene, glossary)),
        }

    def side(self, name: str, words: str) -> Data:
        side = self._glossary.side(name)
        emblem = self.picture(art.emblem(side, _ICON))
        return {"words": text.printable(words), "color": side.color, "emblem": emblem}

    def sky(self, when: str, sky: str, ambient: int, is_a_sides: bool) -> Data:
        palette = self.place(key := (ambient, is_a_sides), _palette, *key)
        return {"when": when, "sky": text.printable(sky), "palette": palette}


def _palette(ambient: int, is_a_sides: bool) -> list[list[float]]:
    """A row for each level, from the unseen up."""
    rows = [[*unseen_under(ambient).tolist(), 0], *palette_of(ambient, is_a_sides).tolist()]
    return [[round(part, 2) for part in row] for row in rows]


def cue_data(seconds: float, focus: Cell | None, *effects: Effect) -> list[object]:
    """The time until the next step, where to look, and what to play."""
    keyed = [{"kind": type(effect).__name__, **vars(effect)} for effect in effects]
    return [seconds, focus, *({key: _plain(v) for key, v in one.items()} for one in keyed)]


def _plain(value: object) -> object:
    match value:
        case str():
            return text.printable(value)
        case float():
            return round(value, 2)
        case Vector2():
            return round(value.x, 2), round(value.y, 2)
        case dict():
            return [(*cell, round(far, 2)) for cell, far in value.items()]
    return value
