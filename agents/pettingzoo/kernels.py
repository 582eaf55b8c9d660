"""Writing light into an observation. Its planes are interleaved, which numpy is slow at."""

import numpy as np
from numpy.typing import NDArray

from ...components.content.vocabulary import BRIGHT, UNSEEN
from ...engine.rules import Levels, lean_kernel


@lean_kernel
def mark_light(light: Levels, out: NDArray[np.float32], first: int, depth: int) -> None:
    """For each cell in sight, write 1 to plane `first` and the light level to the next plane."""
    height, width = light.shape
    for y in range(height):
        for x in range(width):
            if light[y, x] != UNSEEN:
                place = (y * width + x) * depth + first
                out[place], out[place + 1] = 1, light[y, x] / BRIGHT
