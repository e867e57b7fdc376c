"""Where the columns of the column sweep lie, and how wide they should be for a given set of boxes."""

import math
from typing import NamedTuple

import numpy as np

from ..broadphase.pairs import Floats
from ..kernel import kernel
from ..tolerances import BOUNDS_PADDING, ROUNDING, UNDERFLOW
from .sampling import scattered

_SAMPLE = 64  # boxes looked at to plan the columns
_BOXES_WIDE = 4  # narrower columns list each box more often; wider ones test more boxes that are far apart


class Ruler(NamedTuple):
    """Numbers the columns across one axis."""

    axis: int
    origin: float
    width: float


class Columns(NamedTuple):
    """Columns that run `along` one axis, and are numbered by `u` and `v` across the other two.

    After `side` columns, a power of two, the numbers wrap around. So the grid has no bounds, and empty space costs
    nothing. Far columns that share a slot cost tests, but never a wrong pair.
    """

    along: int
    u: Ruler
    v: Ruler
    side: int

    def coarser(self) -> "Columns":
        u, v = (ruler._replace(width=2 * ruler.width) for ruler in (self.u, self.v))
        return Columns(self.along, u, v, self.side // 2)


def plan_columns(low: Floats, high: Floats, reach: float) -> Columns:
    """Columns a few typical boxes wide, along the axis on which the boxes are most spread out for their size."""
    side = 1 << max(0, len(low).bit_length() // 2 - 1)  # about half the square root
    sample = scattered(len(low), _SAMPLE)
    corners = low.take(sample, axis=0)
    sizes = np.sort(high.take(sample, axis=0) - corners, axis=0)[len(sample) * 3 // 4].tolist()
    corners.sort(axis=0)
    gaps = np.sort(corners[1:] - corners[:-1], axis=0)

    rulers, room = [], []
    for axis in range(3):
        # Judged by the median gap, the spread leaves out strays and the space between clusters.
        steps = gaps[gaps[:, axis].searchsorted(0.0, "right") :, axis]
        spread = float(steps[len(steps) // 2]) * len(steps) if len(steps) else 0.0
        size = sizes[axis] + reach + UNDERFLOW
        rulers.append(Ruler(axis, float(corners[0, axis]), max(_BOXES_WIDE * size, spread / side)))
        room.append(spread / size)
    along = rulers.pop(room.index(max(room))).axis
    return Columns(along, rulers[0], rulers[1], side)


@kernel
def column_at(ruler: Ruler, position: float) -> int:
    """Never less for a greater position, whatever the rounding. That is all that the right answer depends on."""
    return math.floor(min(max((position - ruler.origin) * (1 / ruler.width), -1 / ROUNDING), 1 / ROUNDING))


@kernel
def span(ruler: Ruler, side: int, low: Floats, high: Floats, i: int, reach: float) -> tuple[int, int]:
    """The range of columns from box i to the end of its reach, once around at most. It starts below `side`."""
    first = column_at(ruler, low[i, ruler.axis])
    last = column_at(ruler, high[i, ruler.axis] + reach * BOUNDS_PADDING)
    wrapped = first & (side - 1)
    return wrapped, wrapped + min(last - first + 1, side)


@kernel
def slot(side: int, u: int, v: int) -> int:
    return (u & (side - 1)) * side + (v & (side - 1))
