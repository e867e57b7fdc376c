"""Puts segments that start near each other next to each other.

Neighbors meet the same nodes of a tree. Cast one after another, they find those nodes in the processor's cache.
"""

import numpy as np

from ..broadphase.pairs import Floats, Ints
from ..kernel import kernel
from ..vec import Vec3
from .compiler import compiled

_ZONES = 32  # along the longest side of the bounds
_WORTHWHILE = 4096  # fewer segments than this have few neighbors


def by_zone(chosen: Ints, starts: Floats, ends: Floats, low: Vec3, high: Vec3) -> tuple[Ints, Floats, Floats]:
    """The chosen segments in a new order: their numbers, starts and ends."""
    if len(chosen) < _WORTHWHILE:
        return chosen, starts[chosen], ends[chosen]
    zones, free = np.empty(len(chosen), np.int32), np.zeros(_ZONES**3 + 1, np.int32)
    compiled(_count)(chosen, starts, low, _ZONES / (high - low).largest(), zones, free[1:])
    order, (new_starts, new_ends) = np.empty_like(chosen), np.empty((2, len(chosen), 3))
    compiled(_deal)(chosen, zones, free.cumsum(dtype=np.int32), starts, ends, order, new_starts, new_ends)
    return order, new_starts, new_ends


@kernel
def _count(chosen: Ints, starts: Floats, low: Vec3, scale: float, zones: Ints, loads: Ints) -> None:
    for n, i in enumerate(chosen):
        zone = 0
        for axis in range(3):
            zone = zone * _ZONES + int(min(max((starts[i, axis] - low[axis]) * scale, 0.0), _ZONES - 1.0))
        zones[n] = zone
        loads[zone] += 1


@kernel
def _deal(
    chosen: Ints, zones: Ints, free: Ints, starts: Floats, ends: Floats,
    order: Ints, new_starts: Floats, new_ends: Floats,
) -> None:  # fmt: skip
    for n, i in enumerate(chosen):
        place = free[zones[n]]
        order[place], free[zones[n]] = i, place + 1
        for axis in range(3):
            new_starts[place, axis], new_ends[place, axis] = starts[i, axis], ends[i, axis]
