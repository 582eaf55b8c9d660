"""Writing frames to a file as they come."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

import numpy as np
import pygame
from PIL import GifImagePlugin, Image
from pygame import Surface

from ....engine import GloamError
from .film import FRAMES_A_SECOND

_CLEAR = 255
"""The palette entry that leaves a pixel as it was."""
_SAMPLED = 12_000
"""About this many pixels choose a frame's palette."""


def write_png(frame: Surface, path: Path) -> None:
    Image.fromarray(_pixels(frame)).save(path, "PNG")


def write_gif(frames: Iterator[Surface], path: Path) -> None:
    """Pillow's own `save_all` keeps every frame until the end, so this puts the parts together."""
    shown = _pixels(next(frames))
    patch, corner = _patch(shown, np.ones(shown.shape[:2], np.bool_))
    with path.open("wb") as file:
        file.writelines(GifImagePlugin.getheader(patch.copy(), info={"loop": 0})[0])
        held = 1
        for pixels in chain(map(_pixels, frames), [None]):
            if pixels is not None and np.array_equal(pixels, shown):
                held += 1
                continue
            options = {"duration": held * 1000 // FRAMES_A_SECOND, "transparency": _CLEAR}
            file.writelines(
                GifImagePlugin.getdata(
                    patch, corner, disposal=1, include_color_table=True, **options
                )
            )
            if pixels is not None:
                red, green, blue = np.moveaxis(pixels != shown, 2, 0)
                (patch, corner), shown, held = _patch(pixels, red | green | blue), pixels, 1
        file.write(b";")


def _patch(pixels: np.ndarray, changed: np.ndarray) -> tuple[Image.Image, tuple[int, int]]:
    """The changed pixels alone, in a palette of their own, and where they go."""
    rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    pixels, changed = pixels[box], changed[box]
    fresh = pixels[changed]
    sample = Image.fromarray(fresh[None, :: 1 + len(fresh) // _SAMPLED])
    palette = sample.quantize(_CLEAR, Image.Quantize.MAXCOVERAGE, kmeans=len(fresh) // 50)
    indices = np.full(changed.shape, _CLEAR, np.uint8)
    indices[changed] = np.asarray(
        Image.fromarray(fresh[None]).quantize(palette=palette, dither=Image.Dither.NONE)
    )[0]
    patch = Image.fromarray(indices)
    patch.putpalette(bytes(palette.getpalette() or ()).ljust(3 * 256, b"\0"))
    return patch, (int(columns[0]), int(rows[0]))


def write_mp4(frames: Iterator[Surface], path: Path) -> None:
    try:
        from imageio_ffmpeg import write_frames
    except ImportError:
        raise GloamError("MP4 needs the video extra: pip install 'gloam[video]'") from None
    first = next(frames)
    writer = write_frames(
        str(path.absolute()),
        first.size,
        fps=FRAMES_A_SECOND,
        quality=None,  # pyright: ignore[reportArgumentType] (it leaves the quality to -crf)
        macro_block_size=2,
        ffmpeg_log_level="error",
        output_params=["-preset", "veryfast", "-crf", "20", "-movflags", "+faststart"],
    )
    with closing(writer):
        writer.send(None)
        for frame in chain([first], frames):
            writer.send(pygame.image.tobytes(frame, "RGB"))


def _pixels(frame: Surface) -> np.ndarray:
    data = np.frombuffer(pygame.image.tobytes(frame, "RGB"), np.uint8)
    return data.reshape(frame.height, frame.width, 3)
