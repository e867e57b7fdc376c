"""The grid for points: cubes as wide as the reach, folded into a table.

A point can pair only with points in its own cube and the 26 around it. Each pair is looked for from one side, which
leaves 13 neighbors. Cubes that are side by side along x have slots side by side, so these are five runs of points.
(Teschner and others, Optimized Spatial Hashing for Collision Detection of Deformable Objects. Their hash scatters
neighbors. This one is a sum, so a neighbor's slot is always the same distance away, and memory is read in order.)
"""

import math
from typing import NamedTuple

import numpy as np

from ..kernel import kernel
from ..lanes import WIDTH, at_most, first_lane, greater, load
from ..tolerances import ROUNDING, UNDERFLOW
from .pairs import Floats, Ints, Pairs, Runner, collect, record, room_for

__all__: list[str] = []

# Far from every simple fraction, so that points on a lattice do not all fall into a few slots.
_PLASTIC = 1.324717957244746
_WIDENING = 1 + _PLASTIC / 100
_FEWEST_SLOTS = 256  # enough for 27 neighbors to have 27 different slots


class Table(NamedTuple):
    """Cube (x, y, z) has slot x + y·y_step + z·z_step, wrapped around at `size`, a power of two.

    So the grid has no bounds, and empty space costs nothing. Far cubes that share a slot cost tests, never a pair.
    """

    size: int
    y_step: int
    z_step: int


def table_for(count: int) -> Table:
    size = max(1 << count.bit_length(), _FEWEST_SLOTS)
    return Table(size, int(size / _PLASTIC) | 1, int(size / _PLASTIC**2) | 1)


class _Sorted(NamedTuple):
    """The points in the order of their slots. Those in slot s are at first[s]:first[s + 1]."""

    first: Ints
    number: Ints
    slot: Ints
    place: Floats
    """A row each of x, y and z, with room for a last load of eight."""


class SpatialHash:
    def __init__(self, points: Floats, reach: float, run: Runner) -> None:
        self._points, self._reach, self._run = points, reach, run
        self._table = table_for(len(points))
        # Wider than the reach by more than rounding, so that a pair is never two cubes apart.
        width = (reach + ROUNDING * float(max(points.max(), -points.min())) + UNDERFLOW) * _WIDENING
        self._slots, self._loads = np.empty(len(points), np.int32), np.zeros(self._table.size + 3, np.int32)
        self._sharing = run(_count)(self._table, points, 1 / width, self._slots, self._loads)

    def forecast(self) -> float:
        """About how many tests `pairs` would make, if neighboring slots are as full as a point's own."""
        return min(27 * int(self._sharing), len(self._points) ** 2 / 2)

    def pairs(self) -> Pairs:
        ends = self._loads.cumsum(dtype=np.int32)
        number, slot = np.empty((2, ends[-1]), np.int32)
        points = _Sorted(ends, number, slot[: len(self._points)], np.zeros((3, ends[-1] + WIDTH)))
        self._run(_sort)(self._table, self._points, self._slots, points)
        return collect(self._run(_pairs), room_for(len(self._points)), self._table, points, self._reach)


@kernel
def _count(table: Table, points: Floats, scale: float, slots: Ints, loads: Ints) -> int:
    """Fill in each point's slot and each slot's load. Returns how many pairs share a slot."""
    wrap, sharing = table.size - 1, 0
    for i in range(len(points)):
        x, y, z = math.floor(points[i, 0] * scale), math.floor(points[i, 1] * scale), math.floor(points[i, 2] * scale)
        slots[i] = (x + (y & wrap) * table.y_step + (z & wrap) * table.z_step) & wrap
    for slot in slots:
        sharing += int(loads[slot])
        loads[slot] += 1
    # The first two slots are repeated after the last, so that a run of three never has to wrap around.
    loads[table.size], loads[table.size + 1] = loads[0], loads[1]
    return sharing


@kernel
def _sort(table: Table, points: Floats, slots: Ints, into: _Sorted) -> None:
    """A counting sort. `into.first` starts out as each slot's end, and steps down as the slot fills."""
    for i in range(len(points)):
        for slot in range(slots[i], table.size + 2, table.size):
            into.first[slot] -= 1
            into.number[into.first[slot]] = i
    for n in range(len(into.number)):
        for axis in range(3):
            into.place[axis, n] = points[into.number[n], axis]
    for n in range(len(into.slot)):
        into.slot[n] = slots[into.number[n]]


@kernel
def _pairs(table: Table, points: _Sorted, reach: float, out: Ints) -> tuple[int, int]:
    found = tests = 0
    for row in 0, table.y_step, table.z_step - table.y_step, table.z_step, table.z_step + table.y_step:
        for i in range(len(points.slot)):
            if row:
                left = (points.slot[i] + row - 1) & (table.size - 1)
                start, end = int(points.first[left]), int(points.first[left + 3])
            else:  # in its own row, a point looks only at those that come after it
                start, end = i + 1, int(points.first[points.slot[i] + 2])
            tests += end - start
            found = _search_run(points, reach, i, start, end, out, found)
    return found, tests


@kernel
def _search_run(points: _Sorted, reach: float, i: int, ahead: int, end: int, out: Ints, found: int) -> int:
    while True:  # testing an empty run is quicker than guessing wrong whether it is empty
        near = _within_reach(points.place, i, ahead, reach) & ((1 << min(end - ahead, WIDTH)) - 1)
        while near:
            found = record(out, found, points.number[i], points.number[ahead + first_lane(near)])
            near &= near - 1
        ahead += WIDTH
        if ahead >= end:
            return found


@kernel
def _within_reach(places: Floats, i: int, ahead: int, reach: float) -> int:
    """`pairs.within_reach` in lanes: a mask of the eight points from `ahead` on that pair with point i."""
    x = abs(load(places, 0, ahead) - places[0, i])
    y = abs(load(places, 1, ahead) - places[1, i])
    z = abs(load(places, 2, ahead) - places[2, i])
    return at_most(greater(greater(x, y), z), reach) & at_most(x * x + y * y + z * z, reach * reach)
