"""Setting up a skirmish."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect, Surface

from ....agents import BUILT_IN
from ....components.content.kinds import Kind
from ....engine import TRUTH, GloamError, Playback
from ....engine.content import load_ruleset, ruleset_names, scenario_names
from ....engine.content.maps import GENERATORS
from ....engine.replay.narration import title
from ...records import read_records
from ...replays import HUMAN
from ...shelf import own_files
from ..control import tutorial
from ..control.setup import Setup, kinds_of, scenario_named
from ..ui import art, own_art, text, theme
from ..ui.buttons import Button
from ..ui.lists import draw_list, draw_picker
from ..ui.scale import px
from ..ui.sheet import Line, heading, note
from ..window import Window
from .lobby import Lobby, Poster

_ROW, _LABEL, _MEMBER, _IN_A_ROW = 38, 76, 40, 3
_MAP_SEEDS = 10_000
_DIFFICULTIES = {
    "random": "Harmless",
    "greedy": "Easy",
    "cast": "Normal",
    "tactician": "Hard",
    "search": "Harder",
    "champion": "Hardest",
}
_AGENTS = {name: f"{level} ({name})" for name, level in _DIFFICULTIES.items()}


class Muster(Lobby):
    subtitle = "Skirmish"

    def __init__(self, window: Window, scenario: str = "") -> None:
        super().__init__(window)
        for cached in (scenario_named, kinds_of):  # a user's file may have been edited
            cached.cache_clear()
        self.setup = Setup(scenario) if scenario else Setup()
        names = [name for name in scenario_names() if name != tutorial.SCENARIO]
        seed = secrets.randbelow(_MAP_SEEDS)
        self._scenarios = {name: scenario_named(name).name for name in names}
        self._scenarios |= {f"{name}:seed={seed}": f"A new {name}" for name in GENERATORS}
        self._scenarios |= {one.source: one.name for one in own_files() if not one.is_campaign}
        self._scenarios.setdefault(self.setup.scenario, self.setup.written.name)
        self._won: tuple[str, ...] = ()
        self._rulesets = {name: name.capitalize() for name in ruleset_names()}

    def enter(self) -> None:
        super().enter()
        try:
            self._won = read_records().won
        except GloamError as error:
            self.window.notice = str(error)

    @property
    def choice(self) -> object:
        return self.setup

    def make_poster(self) -> Callable[[], Poster]:
        return partial(_poster, self.setup)

    def _pick(self, field: str, value: object) -> None:
        anew = {"scenario": {"side": 0, "party": ()}, "side": {"party": ()}}.get(field, {})
        if value != getattr(self.setup, field):
            setup = replace(self.setup, **anew, **{field: value})
            try:
                self.setup, self.window.notice = setup.written and setup, ""
            except GloamError as error:
                self.window.notice = str(error)

    def _enlist(self, place: int, kind: str) -> None:
        self._pick("party", tuple((dict(self.setup.party) | {place: kind}).items()))

    def draw(self, surface: Surface) -> None:
        ui, setup, members = self.ui, self.setup, list(self.setup.members())
        across = max(_IN_A_ROW, (surface.width - px(400)) // px(200))
        room, foot = self.draw_lobby(surface, px(28 + _MEMBER * -(-len(members) // across)))
        pickers: dict[str, tuple[str, Mapping[Any, str]]] = {
            "Rules": ("ruleset", self._rulesets),
            "Side": ("side", dict(enumerate(map(title, setup.sides)))),
            "Played by": ("player", {HUMAN: "You"} | _AGENTS),
            "Against": ("opponent", _AGENTS | {HUMAN: "A friend (hot-seat)"}),
        }
        listing = Rect(room.topleft, (room.width, room.height - px(len(pickers) * _ROW + 58)))
        ticked = {key: name + "  ✓" * (name in self._won) for key, name in self._scenarios.items()}
        draw_list(ui, listing, ticked, setup.scenario, partial(self._pick, "scenario"))
        for place, (name, (field, labels)) in enumerate(pickers.items()):
            y, value = listing.bottom + px(10 + place * _ROW), getattr(setup, field)
            rect = Rect(room.x + px(_LABEL), y, room.width - px(_LABEL), px(_ROW - 6))
            text.write(surface, name, theme.MUTED, midleft=(room.x, rect.centery))
            about = (BUILT_IN[value].__doc__ or "").partition("\n")[0] if value in BUILT_IN else ""
            tip = (note(about, theme.TEXT),) if about else ()
            draw_picker(ui, rect, labels, value, partial(self._pick, field), tip, name)
        label = "Fight" if HUMAN in (setup.player, setup.opponent) else "Watch"
        buttons = [
            Button("Back", self.window.back, "escape"),
            Button(label, partial(self.start, setup.begin), "return", lit=True),
        ]
        ui.row(Rect(room.x, room.bottom - px(40), room.width, px(40)), buttons)
        self._draw_party(foot, members, across)

    def _draw_party(
        self, room: Rect, members: list[tuple[int, str, list[str]]], across: int
    ) -> None:
        surface, pitch = self.ui.surface, room.width // across
        own_art.admit(self.setup.written.pictures)
        text.write(surface, "Party", theme.MUTED, topleft=(room.x, room.y + px(6)))
        for number, (place, name, kinds) in enumerate(members):
            row, column = divmod(number, across)
            x, y = room.x + column * pitch, room.y + px(34 + row * _MEMBER)
            kind = kinds_of(self.setup.scenario).get(name) or Kind(name)
            surface.blit(art.icon("figures", kind.look or name, px(36)), (x, y - px(2)))
            rect = Rect(x + px(40), y, pitch - px(50), px(_MEMBER - 6))
            tip = heading(title(name), theme.GOLD), note(kind.text, theme.TEXT)
            pick = partial(self._enlist, place)
            draw_picker(
                self.ui, rect, {k: title(k) for k in kinds}, name, pick, tip, f"Member {number + 1}"
            )


def _poster(setup: Setup) -> Poster:
    sheet = (
        Line(setup.written.name, theme.TEXT, text.HUGE, True),
        Line(setup.written.text),
        note(f"{setup.ruleset.capitalize()} rules. {load_ruleset(setup.ruleset).text}", gap=6),
    )
    viewpoint = setup.sides[setup.side] if setup.player == HUMAN else TRUTH
    if setup.player != HUMAN == setup.opponent:
        viewpoint = next(side for side in setup.sides if side != setup.sides[setup.side])
    return Poster(sheet, Playback(setup.load(seed=0).replay, viewpoint))
