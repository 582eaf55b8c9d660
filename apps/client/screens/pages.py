"""The menu's two pages: what each lets the player choose, shows of the choice, and starts."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from ....agents import BUILT_IN
from ....engine import TRUTH, Encounter, Playback, Replay
from ....engine.content import load_ruleset, read_scenario, ruleset_names, scenario_names
from ....engine.replay.narration import describe_outcome, title
from ..control import saves
from ..control.match import HUMAN, Match
from ..control.reel import Reel
from ..ui import text, theme
from ..ui.lists import Lists
from ..ui.sheet import Line, Sheet, note

Work = Callable[[], Match | Reel]
Labels = list[tuple[str, Rect]]

_FIRST_SCENARIO, _FIRST_RULESET, _FIRST_OPPONENT = "crypt", "standard", "cast"
_ROW, _LABEL = 40, 92
_MOST_REPLAYS = 200


class Poster(NamedTuple):
    sheet: Sheet
    playback: Playback | None
    unfinished: bool = False


class SkirmishPage:
    def __init__(self) -> None:
        self._scenarios = {}
        self.picked = {
            "Scenario": _FIRST_SCENARIO,
            "Rules": _FIRST_RULESET,
            "Side": "",
            "Played by": HUMAN,
            "Against": _FIRST_OPPONENT,
        }

    def refresh(self) -> None:
        self._scenarios = {name: read_scenario(name) for name in scenario_names()}
        self._pick("Scenario", self.picked["Scenario"])

    @property
    def _sides(self) -> list[str]:
        placed = self._scenarios[self.picked["Scenario"]].creatures
        return list(dict.fromkeys(creature.side for creature in placed))

    @property
    def choice(self) -> object:
        return tuple(self.picked.values())

    @property
    def layout_key(self) -> object:
        return self._sides

    def _pick(self, what: str, value: str) -> None:
        self.picked[what] = value
        if self.picked["Side"] not in self._sides:
            self.picked["Side"] = self._sides[0]

    def lay_out(self, lists: Lists, room: Rect) -> Labels:
        menus = {
            "Rules": _titled(ruleset_names()),
            "Side": _titled(self._sides),
            "Played by": {HUMAN: "You"} | _titled(BUILT_IN),
            "Against": _titled(BUILT_IN),
        }
        labels = []
        for place, (what, options) in enumerate(menus.items()):
            row = Rect(room.x, room.y + place * _ROW, room.width, _ROW - 8)
            field = Rect(row.x + _LABEL, row.y, row.width - _LABEL, row.height)
            lists.add_menu(field, options, self.picked[what], partial(self._pick, what))
            labels.append((what, row))
        top = len(menus) * _ROW + 10
        names = {name: scenario.name for name, scenario in self._scenarios.items()}
        rest = Rect(room.x, room.y + top, room.width, room.height - top)
        lists.add_list(rest, names, self.picked["Scenario"], partial(self._pick, "Scenario"))
        return labels

    def poster(self) -> Callable[[], Poster]:
        name, rules, side, player, _ = self.picked.values()
        return partial(_scenario_poster, name, rules, side if player == HUMAN else TRUTH)

    def starts(self, _: Poster | None) -> dict[str, Work | None]:
        label = "Fight" if self.picked["Played by"] == HUMAN else "Watch the agents"
        return {label: partial(saves.begin, *self.picked.values())}


class ReplayPage:
    layout_key = None

    def __init__(self) -> None:
        self._paths: list[Path] = []
        self.choice = ""

    def refresh(self) -> None:
        self._paths = saves.saved_replays()[:_MOST_REPLAYS]
        self.choice = str(self._paths[0]) if self._paths else ""

    def _pick(self, path: str) -> None:
        self.choice = path

    def lay_out(self, lists: Lists, room: Rect) -> Labels:
        names = {str(path): _replay_label(path) for path in self._paths}
        lists.add_list(room, names, self.choice, self._pick)
        return []

    def poster(self) -> Callable[[], Poster]:
        return partial(_replay_poster, self.choice)

    def starts(self, poster: Poster | None) -> dict[str, Work | None]:
        """`poster` is None until the chosen file has been read."""
        playback = poster.playback if poster else None
        watch = playback and partial(Reel, playback.replay, playback.viewpoint)
        resume = partial(saves.resume, Path(self.choice), _FIRST_OPPONENT)
        return {"Watch": watch, "Continue": resume if poster and poster.unfinished else None}


Page = SkirmishPage | ReplayPage


def _titled(names: Iterable[str]) -> dict[str, str]:
    return {name: title(name) for name in names}


def _replay_label(path: Path) -> str:
    stamped = re.fullmatch(r"(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)\d\d-(.*)", path.stem)
    return (
        "{}  {}:{}   {}".format(*stamped.groups()[:3], title(stamped[4])) if stamped else path.stem
    )


def _scenario_poster(name: str, rules: str, viewpoint: str) -> Poster:
    scenario = read_scenario(name)
    sheet = (
        Line(scenario.name, theme.TEXT, text.HUGE, True),
        Line(scenario.text),
        note(f"{title(rules)} rules. {load_ruleset(rules).text}", gap=6),
    )
    fight = Encounter.load(name, seed=0, ruleset=rules, record=True)
    return Poster(sheet, Playback(fight.replay, viewpoint))


def _replay_poster(path: str) -> Poster:
    if not path:
        return Poster((Line("No replays yet. Every fight saves one.", theme.MUTED),), None)
    replay = Replay.read(path)
    header, outcome = replay.header, saves.outcome_of(replay)
    # The whole truth would spoil a fight that is still to be continued.
    playback = Playback(replay, TRUTH if outcome else saves.player_of(replay) or TRUTH)
    playback.seek(len(playback.beats))
    unfinished = "Unfinished." if replay.ending else "The file is cut off."
    state = describe_outcome(outcome) if outcome else unfinished
    players = ", ".join(f"{side}: {name}" for side, name in header.agents.items())
    sheet = (
        Line(header.scenario or "A fight", theme.TEXT, text.HUGE, True),
        Line(f"Round {playback.scene.moment.round}. {state}"),
        note(f"{title(header.ruleset)} rules. {players}", gap=6),
    )
    return Poster(sheet, playback, replay.ending is not None and outcome is None)
