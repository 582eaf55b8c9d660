"""What there is to draw, kept up to date by folding changes into it. It needs no rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...components.scene import (
    AnyChange,
    Figure,
    FigureChanged,
    GoalsChanged,
    LampsChanged,
    LightChanged,
    LightPacked,
    Marker,
    MarkersChanged,
    Moment,
    MomentChanged,
    RowsChanged,
    SceneGoal,
    SceneLamp,
    SceneSnapshot,
)
from ...systems.vision.kernels import Levels
from ..levels import levels_to_rows, rows_to_levels
from .light_changes import cells_and_levels, light_change


@dataclass(slots=True, eq=False)
class Scene:
    rows: tuple[str, ...]
    light: Levels
    """Indexed `[y, x]`, with -1 for what the viewpoint does not see."""
    figures: dict[int, Figure]
    """Everyone the viewpoint has known of. The dead and the departed stay, with their `state`."""
    lamps: tuple[SceneLamp, ...]
    moment: Moment
    markers: tuple[Marker, ...] = ()
    goals: tuple[SceneGoal, ...] = ()

    @classmethod
    def of(cls, still: SceneSnapshot) -> Scene:
        figures = {figure.id: figure for figure in still.figures}
        light = rows_to_levels(still.light, still.rows)
        return cls(
            still.rows, light, figures, still.lamps, still.moment, still.markers, still.goals
        )

    def still(self) -> SceneSnapshot:
        figures = tuple(self.figures[entity] for entity in sorted(self.figures))
        light = levels_to_rows(self.light)
        return SceneSnapshot(
            self.rows, light, figures, self.lamps, self.moment, self.markers, self.goals
        )

    def fold(self, change: AnyChange) -> None:
        match change:
            case FigureChanged(figure):
                self.figures[figure.id] = figure
            case LightChanged(cells, levels):
                np.put(self.light, cells, levels)
            case LightPacked():
                np.put(self.light, *cells_and_levels(change))
            case RowsChanged(rows):
                changed = dict(rows)
                self.rows = tuple(changed.get(y, row) for y, row in enumerate(self.rows))
            case LampsChanged(lamps):
                self.lamps = lamps
            case MarkersChanged(markers):
                self.markers = markers
            case GoalsChanged(goals):
                self.goals = goals
            case MomentChanged(moment):
                self.moment = moment

    def changes_to(self, later: Scene) -> Iterator[AnyChange]:
        """What `fold` needs to turn this scene into a later one."""
        if later.rows != self.rows:
            yield RowsChanged(
                tuple((y, row) for y, row in enumerate(later.rows) if row != self.rows[y])
            )
        if later.light is not self.light and (change := light_change(self.light, later.light)):
            yield change
        if later.lamps != self.lamps:
            yield LampsChanged(later.lamps)
        if later.markers != self.markers:
            yield MarkersChanged(later.markers)
        if later.figures is not self.figures:
            for entity, figure in later.figures.items():
                if figure is not (old := self.figures.get(entity)) and figure != old:
                    yield FigureChanged(figure)
        if later.goals != self.goals:
            yield GoalsChanged(later.goals)
        if later.moment != self.moment:
            yield MomentChanged(later.moment)
