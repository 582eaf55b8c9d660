"""Writing frames to a file as they come."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryFile

import numpy as np
import pygame
from PIL import GifImagePlugin, Image
from PIL.PngImagePlugin import PngInfo
from pygame import Surface

from ....engine import GloamError
from ...marks import Mark
from .film import FRAMES_A_SECOND

_CLEAR = 255
"""The palette entry that leaves a pixel as it was."""
_LARGE = 12_000
"""A patch of this many pixels is worth a finer palette, which is far slower to choose."""


def write_png(frame: Surface, path: Path, mark: Mark) -> None:
    (texts := PngInfo()).add_text("Software", mark.words)
    image = Image.frombytes("RGB", frame.size, pygame.image.tobytes(frame, "RGB"))
    image.save(path, "PNG", pnginfo=texts)


def write_gif(frames: Iterator[Surface], path: Path, mark: Mark) -> None:
    """Write a GIF piece by piece, since Pillow's `save_all` keeps every frame until the end."""
    shown = _pixels(next(frames))
    patch, corner = _patch(shown, np.ones(shown.shape, np.bool_))
    with path.open("wb") as file:
        info = {"loop": 0, "comment": mark.words}
        file.writelines(GifImagePlugin.getheader(patch.copy(), info=info)[0])
        held = 1
        for pixels in map(_pixels, frames):
            if (changed := pixels != shown).any():
                file.writelines(_gif_frame(patch, corner, held))
                (patch, corner), shown, held = _patch(pixels, changed), pixels, 0
            held += 1
        file.writelines([*_gif_frame(patch, corner, held), b";"])


def _gif_frame(patch: Image.Image, corner: tuple[int, int], held: int) -> list[bytes]:
    duration = held * 1000 // FRAMES_A_SECOND
    return GifImagePlugin.getdata(
        patch, corner, duration=duration, transparency=_CLEAR, disposal=1, include_color_table=True
    )


def _patch(pixels: np.ndarray, changed: np.ndarray) -> tuple[Image.Image, tuple[int, int]]:
    """The changed pixels alone, in a palette of their own, and where they go."""
    rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    pixels, changed = pixels[box], changed[box]
    fresh = _quantized(pixels[changed])
    indices = np.full(changed.shape, _CLEAR, np.uint8)
    indices[changed] = np.asarray(fresh)[0]
    patch = Image.fromarray(indices)
    patch.putpalette(bytes(fresh.getpalette() or ()).ljust(3 * 256, b"\0"))
    return patch, (int(columns[0]), int(rows[0]))


def _quantized(pixels: np.ndarray) -> Image.Image:
    def strip(some: np.ndarray) -> Image.Image:
        return Image.frombytes("RGB", (len(some), 1), some.tobytes(), "raw", "RGBX")

    if len(pixels) < _LARGE:
        return strip(pixels).quantize(_CLEAR, Image.Quantize.FASTOCTREE)
    sample = strip(pixels[:: 1 + len(pixels) // _LARGE])
    palette = sample.quantize(_CLEAR, Image.Quantize.MAXCOVERAGE, kmeans=len(pixels) // 50)
    return strip(pixels).quantize(palette=palette, dither=Image.Dither.NONE)


def write_mp4(frames: Iterator[Surface], path: Path, mark: Mark) -> None:
    """Run ffmpeg directly, since imageio-ffmpeg's writer never tells whether it succeeded."""
    first = next(frames)
    command = [
        *(_ffmpeg(), "-y", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb24"),
        *("-s", f"{first.width}x{first.height}", "-r", str(FRAMES_A_SECOND), "-i", "-"),
        *("-vcodec", "h264", "-pix_fmt", "yuv420p", "-preset", "veryfast", "-crf", "20"),
        *("-movflags", "+faststart", "-metadata", f"comment={mark.words}", path.absolute()),
    ]
    with TemporaryFile() as log:
        # Keep Python's signal settings, so that ffmpeg reports a file size limit and is not killed.
        ffmpeg = Popen(command, stdin=PIPE, stdout=log, stderr=log, restore_signals=False)
        assert ffmpeg.stdin
        try:
            for frame in chain([first], frames):
                pixels = pygame.image.tobytes(frame, "RGB")
                try:
                    ffmpeg.stdin.write(pixels)
                except OSError:  # ffmpeg has stopped, and its log says why
                    break
            ffmpeg.communicate()
        finally:
            ffmpeg.kill()
            ffmpeg.wait()
        log.seek(0)
        # Some versions of ffmpeg log a failure to finish the file, and then exit with 0.
        if (error := log.readline().decode(errors="replace").strip()) or ffmpeg.returncode:
            raise OSError(f"ffmpeg failed: {error or f'status {ffmpeg.returncode}'}")


def _ffmpeg() -> str:
    try:
        from imageio_ffmpeg import get_ffmpeg_exe

        return get_ffmpeg_exe()
    except ImportError:
        raise GloamError("MP4 needs the video extra: pip install 'gloam[video]'") from None
    except RuntimeError as error:
        raise GloamError(str(error)) from None


def _pixels(frame: Surface) -> np.ndarray:
    """A frame with one number for each pixel, so that comparing two frames takes one pass."""
    data = np.frombuffer(pygame.image.tobytes(frame, "RGBX"), np.uint32)
    return data.reshape(frame.height, frame.width)
