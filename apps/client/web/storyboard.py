"""A replay as the steps that a page shows: one for each position of each viewpoint's playback.

A step holds only what changes, so the page reaches any moment by laying steps over one another.
"""

import zlib
from base64 import b64encode
from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from operator import sub

import msgspec
import pygame
from msgspec.structs import replace

from ....components import scene as changes
from ....components.record import NOBODY, Cell
from ....components.scene import TRUTH, Figure
from ....engine import Playback, Replay
from ....engine.replay.chronicle import Chronicle
from ....engine.replay.history import History
from ....engine.replay.light_changes import cells_and_levels
from ....engine.replay.redaction import as_known_by
from ..board import tiles
from ..board.animation import Animator
from ..board.effects import Effect
from ..board.ground import Ground
from ..board.sources import FIRE
from ..control.reel import CUT_OFF, Reel, side_label, viewpoint_name
from ..glossary import Glossary
from ..panels.order import moment_in_words
from ..panels.reasons import reasons_sheet
from ..panels.timeline import fall_in_words
from ..ui import text
from .gallery import SIZE, Gallery
from .parts import Data, Parts, cue_data


def storyboard(replay: Replay, gallery: Gallery, side: str = TRUTH) -> str:
    """The storyboard as compressed JSON in base64. A side's holds only what that side knew."""
    pygame.font.init()  # a tile with no picture shows its symbol
    secret = side != TRUTH
    reel = Reel(as_known_by(replay, side) if secret else replay, side, secret=secret)
    artist = _Artist(reel, gallery)
    data = {
        "title": text.printable(replay.header.scenario or "A fight"),
        "credits": text.printable(reel.credits.removeprefix(f"{replay.header.scenario} · ")),
        "text": text.printable(replay.header.text),
        "views": [artist.view(playback) for playback in reel.playbacks.values()],
        "colors": {"rock": tiles.ROCK, "fire": FIRE},
        "parts": artist.parts.listed,
        "pictures": list(artist.parts.pictures),
    }
    return b64encode(zlib.compress(msgspec.json.encode(data), 5)).decode()


class _Artist:
    def __init__(self, reel: Reel, gallery: Gallery) -> None:
        self._reel, self._glossary = reel, Glossary(reel.replay)
        self.parts = Parts(self._glossary, gallery)
        self._ground = Ground(self._glossary, reel.replay.header.backdrop)
        self._figures: dict[Figure, tuple[int, ...]] = {}

    def view(self, playback: Playback) -> Data:
        reel, parts, viewpoint = self._reel, self.parts, playback.viewpoint
        playback.lexicon = self._glossary  # or each viewpoint would read the rulebook again
        history, (height, width) = History(playback), playback.scene.light.shape
        ground = parts.place(playback.scene.rows, self._whole_ground, playback.scene.rows)
        steps = self._steps(playback)
        for position, *told in Chronicle(playback).read():
            steps[position].setdefault("log", []).append(parts.place((*told,), parts.entry, *told))
        for position, choice in playback.choices() if reel.explained else ():
            sheet = reasons_sheet(choice, side_label(reel.replay.header, choice.side))
            shown = sheet if choice.reasons else ()
            steps[min(position + 1, len(steps) - 1)]["reasons"] = parts.place(
                shown, parts.sheet, shown
            )
        outcome, is_whole = playback.scene.moment.outcome, reel.replay.ending
        return {
            "id": viewpoint,
            "name": text.printable(viewpoint_name(viewpoint)),
            "size": (width, height),
            "ground": ground,
            "steps": steps,
            "truth": [] if reel.secret else _gaps(reel.true_positions(playback)),
            "rounds": history.rounds,
            "falls": [(at, parts.side(f.side, fall_in_words(f))) for at, f in history.falls],
            "totals": [(parts.side(s, s), readings) for s, readings in history.totals.items()],
            "health": list(history.health.items()),
            "ending": text.printable(reel.last_words(outcome) if is_whole else CUT_OFF),
        }

    def _steps(self, playback: Playback) -> list[Data]:
        scene, animator = playback.scene, Animator(playback, self._glossary)
        everything = [
            changes.LightChanged(
                tuple(range(scene.light.size)), tuple(scene.light.ravel().tolist())
            ),
            changes.LampsChanged(scene.lamps),
            changes.MarkersChanged(scene.markers),
            changes.GoalsChanged(scene.goals),
            changes.MomentChanged(scene.moment),
            *map(changes.FigureChanged, scene.figures.values()),
        ]
        steps = [self._step(playback, everything, scene.rows)]
        for changed, _ in playback.beats:
            rows, (effects, seconds) = scene.rows, animator.cue()
            steps.append(step := self._step(playback, changed, rows) if changed else {})
            if effects or seconds:
                cue = round(seconds, 2), animator.focus, *effects
                key = *cue[:2], *map(_key_of, effects)
                step["cue"] = self.parts.place(key, cue_data, *cue)
            animator.focus = None
        return steps

    def _step(
        self, playback: Playback, changed: Iterable[changes.AnyChange], rows: tuple[str, ...]
    ) -> Data:
        """The step for changes that the playback has just applied. `rows` is the earlier map."""
        step, parts, scene = Data(), self.parts, playback.scene
        for change in changed:
            match change:
                case changes.FigureChanged(figure):
                    step.setdefault("figures", []).append(self._figure(figure))
                case changes.LightChanged() | changes.LightPacked():
                    cells, levels = (part.tolist() for part in cells_and_levels(change))
                    step.setdefault("light", []).append((_gaps(cells), levels))
                case changes.MomentChanged(moment):
                    given = *moment_in_words(scene, self._glossary), moment.ambient
                    given = *given, playback.viewpoint != TRUTH
                    step["sky"] = parts.place(given, parts.sky, *given)
                    step["order"] = parts.place(("order", moment.order), list, moment.order)
                    step["active"] = NOBODY if moment.outcome else moment.active
                case changes.LampsChanged(lamps):
                    step["lamps"] = parts.place(change, parts.lamps, lamps)
                case changes.MarkersChanged(markers):
                    step["markers"] = parts.place(change, parts.markers, markers)
                case changes.GoalsChanged():
                    step["goals"] = parts.place(scene.goals or change, parts.goals, scene)
                case changes.RowsChanged():
                    cells = _cells_touched(rows, scene.rows)
                    step["ground"] = [(*at, self._tile(scene.rows, *at)) for at in cells]
        return step

    def _figure(self, figure: Figure) -> tuple[int, ...]:
        if (made := self._figures.get(figure)) is None:
            body = replace(figure, id=0, at=(0, 0), health=0)
            place = self.parts.place(body, self.parts.body, body)
            made = self._figures[figure] = figure.id, *figure.at, figure.health, place
        return made

    def _whole_ground(self, rows: tuple[str, ...]) -> Data:
        cells = product(range(len(rows)), range(len(rows[0])))
        tiles = dict[tuple[str, bool], int]()
        numbers = [tiles.setdefault(self._tile(rows, x, y), len(tiles)) for y, x in cells]
        return {"tiles": list(tiles), "cells": numbers}

    def _tile(self, rows: tuple[str, ...], x: int, y: int) -> tuple[str, bool]:
        """A cell's picture, and whether the cell stops light."""
        image = self._ground.picture(rows, x, y, SIZE)
        return self.parts.picture(image), self._glossary.tiles[rows[y][x]].opaque


def _key_of(effect: Effect) -> Hashable:
    values = vars(effect).values()
    return type(effect), *[v if type(v) in (int, float, str, tuple) else str(v) for v in values]


def _cells_touched(before: tuple[str, ...], after: tuple[str, ...]) -> list[Cell]:
    """The changed cells and their neighbours, since a tile's picture depends on those around."""
    rows = [
        (y, old, new) for y, (old, new) in enumerate(zip(before, after, strict=True)) if old != new
    ]
    changed = [(x, y) for y, old, new in rows for x in range(len(old)) if old[x] != new[x]]
    around = {(x + i, y + j) for x, y in changed for i, j in product((-1, 0, 1), repeat=2)}
    return sorted((x, y) for x, y in around if 0 <= x < len(after[0]) and 0 <= y < len(after))


def _gaps(numbers: Sequence[int]) -> list[int]:
    """The differences between successive numbers, starting from 0, which compress far better."""
    return list(map(sub, numbers, (0, *numbers)))
