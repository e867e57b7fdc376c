"""Tells a changed picture from the same picture drawn by another driver.

Drivers disagree slightly about edges. So a pixel counts as bad only when a channel lies well outside the range that
the other picture has in the 3×3 pixels around it, taken both ways. A shift of one pixel passes; the numbers catch that.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

__all__: list[str] = []

LEVELS = 16
"""Of 255. Less, and shading differs between drivers; more, and a slight change of color passes."""

BAD_PIXELS_ALLOWED = 5
"""A count, not a share: a share of a large picture could hide a small ball."""


def bad_pixels(one: Image.Image, other: Image.Image) -> NDArray[np.bool_]:
    a, b = (np.asarray(image.convert("RGB"), np.int16) for image in (one, other))
    return _outside(a, b) | _outside(b, a)


def _outside(picture: NDArray[np.int16], other: NDArray[np.int16]) -> NDArray[np.bool_]:
    low = high = np.pad(other, ((1, 1), (1, 1), (0, 0)), "edge")
    for _ in range(2):  # down the columns, then along the rows
        low = np.minimum(np.minimum(low[:-2], low[1:-1]), low[2:]).swapaxes(0, 1)
        high = np.maximum(np.maximum(high[:-2], high[1:-1]), high[2:]).swapaxes(0, 1)
    return np.asarray(((picture < low - LEVELS) | (picture > high + LEVELS)).any(axis=2))


def difference(baseline: Image.Image, new: Image.Image) -> Image.Image:
    """The baseline, dimmed, with slight changes in yellow and bad pixels in magenta."""
    old, bad = np.asarray(baseline.convert("RGB")), bad_pixels(baseline, new)
    picture = np.asarray(baseline.convert("L").convert("RGB")) // 3
    picture[(old != np.asarray(new.convert("RGB"))).any(axis=2)] = (150, 130, 40)
    picture[bad] = (255, 40, 220)
    return Image.fromarray(picture)
