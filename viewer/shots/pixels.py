"""Tells a changed picture from the same picture drawn by another driver.

Drivers disagree slightly about edges. So a pixel counts as bad only when a channel lies well outside the range that
the other picture has in the 3×3 pixels around it, taken both ways. A shift of one pixel passes; the numbers catch that.
"""

from functools import reduce

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

__all__: list[str] = []

LEVELS = 16
"""Of 255. Less, and shading differs between drivers; more, and a slight change of color passes."""

BAD_PIXELS_ALLOWED = 5
"""A count, not a share: a share of a large picture could hide a small ball."""

_ROWS = 256  # compared at a time: the largest picture, all at once, would take 3 GB


def bad_pixels(one: Image.Image, other: Image.Image) -> NDArray[np.bool_]:
    return np.concatenate([_bad_rows(one, other, top) for top in range(0, one.height, _ROWS)])


def _bad_rows(one: Image.Image, other: Image.Image, top: int) -> NDArray[np.bool_]:
    above, below = max(0, top - 1), min(one.height, top + _ROWS + 1)  # with a row of neighbors on each side
    a, b = (np.asarray(image.crop((0, above, one.width, below)).convert("RGB"), np.int16) for image in (one, other))
    return (_outside(a, b) | _outside(b, a))[top - above :][:_ROWS]


def _outside(picture: NDArray[np.int16], other: NDArray[np.int16]) -> NDArray[np.bool_]:
    low = high = np.pad(other, ((1, 1), (1, 1), (0, 0)), "edge")
    for _ in range(2):  # down the columns, then along the rows
        low = np.minimum(np.minimum(low[:-2], low[1:-1]), low[2:]).swapaxes(0, 1)
        high = np.maximum(np.maximum(high[:-2], high[1:-1]), high[2:]).swapaxes(0, 1)
    return np.asarray(((picture < low - LEVELS) | (picture > high + LEVELS)).any(axis=2))


def difference(baseline: Image.Image, new: Image.Image) -> Image.Image:
    """The baseline, dimmed, with slight changes in yellow and bad pixels in magenta."""
    picture = baseline.convert("L").point(lambda level: level // 3).convert("RGB")
    changed = reduce(ImageChops.lighter, ImageChops.difference(baseline, new).split())
    picture.paste((150, 130, 40), mask=changed.point(lambda level: 255 * (level > 0)))
    picture.paste((255, 40, 220), mask=Image.fromarray(bad_pixels(baseline, new)))
    return picture
