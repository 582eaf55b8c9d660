"""The whole board, layer by layer."""

import dataclasses
import math
from collections.abc import Callable

import pygame
from msgspec.structs import replace
from pygame import Surface, Vector2

from ....components.content.vocabulary import UNSEEN
from ....components.scene import SceneLamp
from ....engine import Playback
from ....engine.foresight import Relighting
from ....engine.replay.scene import Scene
from ..glossary import Glossary
from ..sound import sound_of
from ..ui import art, theme
from .animation import Animator
from .camera import Camera
from .figures import draw_figure, draw_lamp, draw_marker, figure_at, standing_order
from .ground import Ground
from .lit_ground import LitGround
from .marks import Marks, draw_marks, draw_warnings
from .zones import Plot, draw_zones, plots_of

_NO_MARKS = Marks()


class Board:
    def __init__(self, playback: Playback, sound: Callable[[str], None] | None = None) -> None:
        """`sound` is given the name of each sound that the viewpoint hears."""
        self.glossary = Glossary(playback.replay)
        self.animator = Animator(playback, self.glossary)
        self.camera = Camera(*reversed(playback.scene.light.shape))
        self.clock = 0.0
        self.other_zones: list[Plot] = []
        """Zones to draw besides the objectives'. A scene omits other zones, which are secret."""
        self._sound = sound
        ground = Ground(self.glossary, playback.replay.header.backdrop)
        self._ground = LitGround(self.glossary, ground)
        if figures := standing_order(playback.scene):
            self.camera.centre_on(figures[-1].at)

    @property
    def playback(self) -> Playback:
        return self.animator.playback

    @property
    def scene(self) -> Scene:
        return self.playback.scene

    def watch(self, playback: Playback) -> None:
        """Show the same map from another viewpoint."""
        self.animator = Animator(playback, self.glossary)

    def update(self, seconds: float, speed: float = 1, playing: bool = True) -> None:
        self.clock += seconds
        self.animator.update(seconds, speed, playing)
        if self.animator.focus:
            self.camera.follow(self.animator.focus)
            self.animator.focus = None
        self.camera.update(seconds)
        heard, self.animator.witnessed = self.animator.witnessed, []
        if self._sound:
            for name in dict.fromkeys(filter(None, map(sound_of, heard))):
                self._sound(name)

    def draw(self, surface: Surface, marks: Marks = _NO_MARKS) -> None:
        surface.set_clip(self.camera.viewport)
        scene = _relit(self.scene, marks.light) if marks.light else self.scene
        self._ground.draw(surface, self.camera, scene, self.playback.viewpoint, self.clock)
        draw_zones(surface, self.camera, [*self.other_zones, *plots_of(self.scene, self.glossary)])
        draw_marks(surface, self.camera, marks)
        for lamp in scene.lamps:
            x, y = lamp.at
            rect = self.camera.rect(lamp.at)
            if self.camera.map.collidepoint(x, y) and rect.colliderect(self.camera.viewport):
                clock = None if scene.light[y, x] == UNSEEN else self.clock
                draw_lamp(surface, rect, self.glossary.light(lamp.kind), lamp.lit, clock)
        self._draw_figures(surface, scene)
        things = (*standing_order(self.scene), *self.scene.lamps) if self.scene.markers else ()
        taken = {thing.at for thing in things}
        for marker in self.scene.markers:
            if (rect := self.camera.rect(marker.at)).colliderect(self.camera.viewport):
                draw_marker(surface, rect, marker.badge, marker.at in taken)
        draw_warnings(surface, self.camera, marks)
        for effect in self.animator.effects:
            if effect.age >= 0:
                effect.draw(surface, self.camera)
        surface.set_clip(None)

    def _draw_figures(self, surface: Surface, scene: Scene) -> None:
        camera, offsets = self.camera, self.animator.offsets()
        active = None
        for figure in standing_order(scene):
            x, y = figure.at
            rect = camera.rect(offsets.get(figure.id, Vector2()) + figure.at)
            if not rect.colliderect(camera.viewport):
                continue
            if figure.id == scene.moment.active and not scene.moment.outcome:
                active = rect
            draw_figure(surface, rect, figure, int(scene.light[y, x]), self.glossary)
            if figure.light and not figure.ghost:
                hand = rect.scale_by(0.6).move(rect.w * 2 // 5, -rect.h // 6)
                draw_lamp(surface, hand, self.glossary.light(figure.light), figure.lit, self.clock)
        if active:
            size = max(14, camera.size // 2)
            arrow = pygame.transform.flip(
                art.polygon(size, 3, theme.NIGHT, theme.TEXT), False, True
            )
            lift = camera.size // 6 + round(2 * math.sin(4 * self.clock))
            surface.blit(arrow, arrow.get_rect(midbottom=(active.centerx, active.top - lift)))


def _relit(scene: Scene, after: Relighting) -> Scene:
    lamps = tuple(SceneLamp(lamp.at, lamp.light.kind, lamp.light.lit) for lamp in after.lamps)
    figures, carried = dict(scene.figures), after.bearer.light
    if bearer := figure_at(scene, after.bearer.at):
        figures[bearer.id] = replace(bearer, light=carried.kind, lit=carried.lit)
    return dataclasses.replace(scene, light=after.light, lamps=lamps, figures=figures)
