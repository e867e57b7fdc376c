"""Puts segments that start near each other next to each other.

Neighbors meet the same nodes of a tree. Cast one after another, they find those nodes in the processor's cache.
"""

import numpy as np

from ..kernel import kernel
from ..vec import Vec3
from .pairs import Floats, Ints, Runner

__all__: list[str] = []

_ZONES = 32  # along the longest side of the bounds
_WORTHWHILE = 4096  # fewer segments than this have few neighbors


def by_zone(starts: Floats, ends: Floats, low: Vec3, high: Vec3, run: Runner) -> tuple[Ints, Floats, Floats]:
    """An order for the segments, and their starts and ends in that order."""
    if len(starts) < _WORTHWHILE:
        return np.arange(len(starts)), starts, ends
    zones, free = np.empty(len(starts), np.int32), np.zeros(_ZONES**3 + 1, np.int32)
    run(_count)(starts, low, _ZONES / (high - low).largest(), zones, free[1:])
    order, (new_starts, new_ends) = np.empty(len(starts), np.int64), np.empty((2, len(starts), 3))
    run(_deal)(zones, free.cumsum(dtype=np.int32), starts, ends, order, new_starts, new_ends)
    return order, new_starts, new_ends


@kernel
def _count(starts: Floats, low: Vec3, scale: float, zones: Ints, loads: Ints) -> None:
    for i in range(len(starts)):
        zone = 0
        for axis in range(3):
            zone = zone * _ZONES + int(min(max((starts[i, axis] - low[axis]) * scale, 0.0), _ZONES - 1.0))
        zones[i] = zone
        loads[zone] += 1


@kernel
def _deal(
    zones: Ints, free: Ints, starts: Floats, ends: Floats, order: Ints, new_starts: Floats, new_ends: Floats
) -> None:
    for i in range(len(zones)):
        place = free[zones[i]]
        order[place], free[zones[i]] = i, place + 1
        for axis in range(3):
            new_starts[place, axis], new_ends[place, axis] = starts[i, axis], ends[i, axis]
