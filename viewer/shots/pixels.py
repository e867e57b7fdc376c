"""Tells a changed picture from the same picture drawn by another driver.

Drivers disagree slightly about edges. So a pixel counts as bad only when a channel lies well outside the range that
the other picture has in the 3×3 pixels around it, taken both ways. A shift of one pixel passes; the numbers catch that.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

LEVELS = 16
"""Of 255. Less, and shading differs between drivers; more, and a slight change of color passes."""

BAD_PIXELS_ALLOWED = 5
"""A count, not a share: a share of a large picture could hide a small ball."""

_ROWS = 256  # compared at a time: the largest picture, all at once, would take gigabytes


def bad_pixels(one: Image.Image, other: Image.Image) -> NDArray[np.bool_]:
    return np.concatenate([_bad_rows(one, other, top) for top in range(0, one.height, _ROWS)])


def _bad_rows(one: Image.Image, other: Image.Image, top: int) -> NDArray[np.bool_]:
    above = max(0, top - 1)  # with a row of neighbors on each side
    a, b = (np.asarray(_rows(image, above, top + _ROWS + 1), np.int16) for image in (one, other))
    return (_outside(a, b) | _outside(b, a))[top - above :][:_ROWS]


def _rows(image: Image.Image, top: int, bottom: int) -> Image.Image:
    return image.crop((0, top, image.width, min(bottom, image.height))).convert("RGB")


def _outside(picture: NDArray[np.int16], other: NDArray[np.int16]) -> NDArray[np.bool_]:
    low = high = np.pad(other, ((1, 1), (1, 1), (0, 0)), "edge")
    for _ in range(2):  # down the columns, then along the rows
        low = np.minimum(np.minimum(low[:-2], low[1:-1]), low[2:]).swapaxes(0, 1)
        high = np.maximum(np.maximum(high[:-2], high[1:-1]), high[2:]).swapaxes(0, 1)
    return np.asarray(((picture < low - LEVELS) | (picture > high + LEVELS)).any(axis=2))


def difference(baseline: Image.Image, new: Image.Image) -> Image.Image:
    """The baseline, dimmed, with slight changes in yellow and bad pixels in magenta."""
    whole = Image.new("RGB", baseline.size)
    for top in range(0, baseline.height, _ROWS):
        old, now = (_rows(image, top, top + _ROWS) for image in (baseline, new))
        picture = np.asarray(old.convert("L").convert("RGB")) // 3
        picture[(np.asarray(old) != np.asarray(now)).any(axis=2)] = (150, 130, 40)
        picture[_bad_rows(baseline, new, top)] = (255, 40, 220)
        whole.paste(Image.fromarray(picture), (0, top))
    return whole
