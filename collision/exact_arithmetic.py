"""Exact arithmetic on floats.

Every float is an integer over a power of two. Scaled by a common one, points become Python ints, whose sums and
products never round, and the same Vec3 code that was approximate is exact.
"""

import math

from .tolerances import GRID_BITS
from .vec import Vec3, new

INTEGER_AXES = (Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1))


def as_integers(*points: Vec3) -> list[Vec3]:
    ratios = [[value.as_integer_ratio() for value in point] for point in points]
    scale = max(below for point in ratios for _, below in point)
    return [Vec3(*(above * (scale // below) for above, below in point)) for point in ratios]


def grid_step(largest: float) -> float:
    """For points that come one at a time, and so cannot choose their scale together: a power of two to count in."""
    return math.ldexp(1.0, math.frexp(largest)[1] - GRID_BITS)


def on_grid(point: Vec3, step: float) -> Vec3:
    """A point as integers: its nearest whole numbers of steps."""
    return new(Vec3, (round(point.x / step), round(point.y / step), round(point.z / step)))
