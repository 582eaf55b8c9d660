"""Gathering how a map looks, layer by layer. Pictures that cannot be read are left out."""

import zlib
from functools import cache
from pathlib import Path

import numpy as np
from PIL.ImageColor import getrgb

from .....components.content import backdrop as stored
from .....components.content.backdrop import TILE_NUMBER, Backdrop, Decal, Picture, Sprite
from ....errors import ContentError
from ...pictures import Pictures, read_picture
from ..grid import Grid
from ..pictures import measure_picture
from .cells import Numbers, Tiles
from .document import Document, Leaf
from .frame import Frame
from .records import Object, Pictured
from .shapes import SQUARE, Points


class Collage:
    def __init__(self, document: Document, frame: Frame) -> None:
        self._document, self._frame = document, frame
        self._blank = np.zeros((frame.height, frame.width), np.uint32)
        self.files = Pictures()
        self._pictures: list[Picture] = []
        self._sprites: dict[int, Sprite] = {}
        self._decals: list[Decal] = []
        self._planes: list[Numbers] = []
        self._opacities: list[int] = []
        self._index, self._tile = cache(self._index_of), cache(self._note_tile)

    def depth(self, leaf: Leaf) -> int:
        """How many layers would lie beneath this one if it were added next; the limit if hidden."""
        return len(self._planes) if _byte(leaf.opacity) else stored.MAX_LAYERS

    def add_tiles(self, leaf: Leaf, tiles: Tiles) -> None:
        """Add a layer of tiles. Those that do not exactly fill their cells become decals, unless
        that would pass the limit on decals."""
        if not _byte(leaf.opacity):
            return
        plane, (x, y, gids, which) = self._blank.copy(), tiles
        plane[y, x] = np.array(gids, np.uint32)[which]
        boxes = self._frame.tile_boxes(gids)
        boxes[:, :2] += self._frame.slip(leaf)
        pictured = np.array([self._tile(gid & TILE_NUMBER) for gid in gids], bool)
        (misfits,) = (pictured & ~np.isclose(boxes, (0, 0, 1, 1)).all(axis=1))[which].nonzero()
        if len(self._decals) + len(misfits) <= stored.MAX_DECALS:
            plane[y[misfits], x[misfits]] = 0
            order = self._document.map.renderorder
            across, down = -1 if "left" in order else 1, -1 if "up" in order else 1
            for one in misfits[np.lexsort((across * x[misfits], down * y[misfits]))]:
                box = boxes[which[one]]
                self._add_decal(gids[which[one]], SQUARE * box[2:] + box[:2] + (x[one], y[one]))
        self._add_layer(leaf, plane)

    def add_objects(self, leaf: Leaf, things: list[Object]) -> None:
        if not (things and _byte(leaf.opacity)):
            return
        if leaf.layer.draworder == "topdown":
            things = sorted(things, key=lambda thing: thing.y)
        for thing in things:
            if self._tile(thing.gid & TILE_NUMBER):
                self._add_decal(thing.gid, self._frame.outline(leaf, thing), thing.opacity)
        self._add_layer(leaf, self._blank)

    def add_image(self, leaf: Leaf, corners: Points) -> None:
        layer, file = leaf.layer, self._document.path
        number = TILE_NUMBER - len(self._planes)  # a number too high for any tileset to use
        size = measure_picture(file.parent / layer.image)
        if size and self._note(number, file, layer, (0, 0, *size)):
            # A picture that has been resized since the map was saved is shown at its true size.
            stated = (layer.imagewidth, layer.imageheight)
            scale = np.divide(size, stated) if all(stated) else 1
            corners = corners[0] + (corners - corners[0]) * scale
            self._add_decal(number, corners, repeat=(layer.repeatx, layer.repeaty))
            self._add_layer(leaf, self._blank)

    def backdrop(self, grid: Grid, depths: Numbers) -> Backdrop | None:
        if not self._sprites:
            return None
        planes = np.stack([grid, depths, *self._planes]).astype("<u4", copy=False)
        packed, decals = zlib.compress(planes.data, 1), tuple(self._decals[: stored.MAX_DECALS])
        return Backdrop(
            tuple(self._pictures), self._sprites, tuple(self._opacities), packed, decals
        )

    def _add_layer(self, leaf: Leaf, plane: Numbers) -> None:
        self._planes.append(plane)
        self._opacities.append(_byte(leaf.opacity))

    def _add_decal(
        self,
        gid: int,
        corners: Points,
        opacity: float = 1,
        repeat: tuple[bool, bool] = (False, False),
    ) -> None:
        for flip, order in (
            (stored.FLIPPED_ACROSS, [1, 0, 3, 2]),
            (stored.FLIPPED_DOWN, [3, 2, 1, 0]),
            (stored.TRANSPOSED, [0, 3, 2, 1]),
        ):
            corners = corners[order] if gid & flip else corners
        vectors = np.array([corners[0], corners[1] - corners[0], corners[3] - corners[0]])
        if (np.abs(vectors) <= stored.MAX_REACH).all():
            place = map(tuple, vectors.round(6).tolist())
            layer = len(self._planes)
            self._decals.append(
                Decal(gid & TILE_NUMBER, layer, *place, opacity=_byte(opacity), repeat=repeat)
            )

    def _note_tile(self, number: int) -> bool:
        sheet = self._document.sheet(number)
        return self._note(number, sheet.file, *crop) if (crop := sheet.crop(number)) else False

    def _note(
        self, number: int, file: Path, part: Pictured, box: tuple[int, int, int, int]
    ) -> bool:
        """Record the sprite for a tile number. Returns whether the number now has one."""
        index = self._index((file.parent / part.image).resolve(), part.transparentcolor)
        if index is not None and max(box) <= stored.MAX_PIXELS:
            self._sprites[number] = Sprite(index, box)
        return number in self._sprites

    def _index_of(self, path: Path, see_through: str) -> int | None:
        try:
            digest = self.files.add(read_picture(path))
        except ContentError:
            return None
        try:
            red, green, blue, *_ = getrgb(f"#{see_through.lstrip('#')[-6:]}")
            picture = Picture(digest, (red, green, blue))
        except ValueError:
            picture = Picture(digest)
        if picture not in self._pictures:
            self._pictures.append(picture)
        return self._pictures.index(picture)


def _byte(share: float) -> int:
    return max(0, min(255, round(255 * share)))
