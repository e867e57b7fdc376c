"""The spatial hash, for points: a uniform grid of cubes as wide as the reach, folded into a table.

A point can pair only with points in its own cube and the 26 around it. Each pair is looked for from one side only: in
the rest of the point's own cube and the next along x, and in four of the eight rows of three cubes around. Cubes that
are side by side along x have slots side by side, so these are five unbroken runs of points.
(Teschner and others, Optimized Spatial Hashing for Collision Detection of Deformable Objects. Their hash scatters
neighbors. This one is a sum, so a neighbor's slot is always the same distance away, and memory is read in order.)
"""

import math
from typing import NamedTuple

import numpy as np

from ..broadphase.pairs import Floats, Ints, PairSearch, record
from ..kernel import kernel
from ..tolerances import ROUNDING, UNDERFLOW
from .compiler import compiled
from .sampling import trials
from .simd import WIDTH, Lanes, first_lane, load, within_reach

# The plastic number. It and its square are far from every simple fraction, so what they scale falls into no pattern.
_IRREGULAR = 1.324717957244746
_FEWEST_SLOTS = 32  # room for a cube and its 26 neighbors
_REPEATED = 2  # the first slots are stored again after the last, so that a run of three never has to wrap around


class Table(NamedTuple):
    """Cube (x, y, z) has slot x + y·y_step + z·z_step, wrapped around at `size`, a power of two.

    So the grid has no bounds, and empty space costs nothing. Far cubes that share a slot cost tests, never a pair.
    """

    size: int
    y_step: int
    z_step: int


def table_for(count: int) -> Table:
    size = max(1 << count.bit_length(), _FEWEST_SLOTS)
    y_step, z_step = int(size / _IRREGULAR), int(size / _IRREGULAR**2)
    # Like the digits of base 3, steps that end in 1, 3 and 9 give 27 neighbors 27 different slots.
    return Table(size, y_step // 32 * 32 + 3, z_step // 32 * 32 + 9)


class _Sorted(NamedTuple):
    """The points in the order of their slots. Those in slot s are at first[s]:first[s + 1]."""

    first: Ints
    number: Ints
    slot: Ints
    place: Floats
    """A row each of x, y and z, with room for a last load of eight."""


class SpatialHash(PairSearch):
    def __init__(self, points: Floats, reach: float) -> None:
        super().__init__(points, points, reach)
        self._table = table_for(len(points))
        # Wider than the reach by more than rounding, so that a pair is never two cubes apart,
        width = reach + ROUNDING * float(max(points.max(), -points.min())) + UNDERFLOW
        width *= 1 + _IRREGULAR / 100  # and never a round part of a lattice's spacing, which would crowd a few slots
        self._slots = np.empty(len(points), np.int32)
        self._loads = np.zeros(self._table.size + _REPEATED + 1, np.int32)
        compiled(_count)(self._table, points, 1 / width, self._slots, self._loads)

    def forecast(self) -> float:
        """About how many tests `pairs` would make."""
        tried = trials(len(self._slots))
        return compiled(_count_met)(self._table, self._slots, self._loads, tried) / len(tried) * len(self._slots)

    def search(self, out: Ints) -> tuple[int, int]:
        ends = self._loads.cumsum(dtype=np.int32)
        number, slot = np.empty((2, ends[-1]), np.int32)
        points = _Sorted(ends, number, slot[: len(self._slots)], np.zeros((3, ends[-1] + WIDTH)))
        compiled(_sort)(self._table, self._low, self._slots, points)
        return compiled(_pairs)(self._table, points, self._reach, out)


@kernel
def _count(table: Table, points: Floats, scale: float, slots: Ints, loads: Ints) -> None:
    """Fill in each point's slot and each slot's load."""
    wrap = table.size - 1
    for i in range(len(points)):
        x, y, z = math.floor(points[i, 0] * scale), math.floor(points[i, 1] * scale), math.floor(points[i, 2] * scale)
        slots[i] = (x + (y & wrap) * table.y_step + (z & wrap) * table.z_step) & wrap
    for slot in slots:
        loads[slot] += 1
    for slot in range(_REPEATED):
        loads[table.size + slot] = loads[slot]


@kernel
def _sort(table: Table, points: Floats, slots: Ints, into: _Sorted) -> None:
    """A counting sort. `into.first` starts out as each slot's end, and steps down as the slot fills."""
    for i in range(len(points)):
        for slot in range(slots[i], table.size + _REPEATED, table.size):  # once, or for a repeated slot twice
            into.first[slot] -= 1
            into.number[into.first[slot]] = i
    for n in range(len(into.number)):
        for axis in range(3):
            into.place[axis, n] = points[into.number[n], axis]
    for n in range(len(into.slot)):
        into.slot[n] = slots[into.number[n]]


@kernel
def _other_rows(table: Table) -> tuple[int, int, int, int]:
    """How many slots away the first cube of each of the four rows is."""
    y, z = table.y_step, table.z_step
    return y - 1, z - y - 1, z - 1, z + y - 1


@kernel
def _pairs(table: Table, points: _Sorted, reach: float, out: Ints) -> tuple[int, int]:
    found = tests = 0
    for i in range(len(points.slot)):
        end = int(points.first[points.slot[i] + 2])
        found, tests = _search_run(points, reach, i, i + 1, end, out, found), tests + end - (i + 1)
    for away in _other_rows(table):
        for i in range(len(points.slot)):
            left = (points.slot[i] + away) & (table.size - 1)
            start, end = int(points.first[left]), int(points.first[left + 3])
            found, tests = _search_run(points, reach, i, start, end, out, found), tests + end - start
    return found, tests


@kernel
def _count_met(table: Table, slots: Ints, loads: Ints, tried: Ints) -> int:
    """How many points are in the five runs of the tried ones."""
    met = 0
    for i in tried:
        met += int(loads[slots[i]]) // 2 + int(loads[slots[i] + 1])
        for away in _other_rows(table):
            left = (slots[i] + away) & (table.size - 1)
            met += int(loads[left]) + int(loads[left + 1]) + int(loads[left + 2])
    return met


@kernel
def _search_run(points: _Sorted, reach: float, i: int, ahead: int, end: int, out: Ints, found: int) -> int:
    while True:  # testing an empty run is quicker than guessing wrong whether it is empty
        x, y, z = _gaps(points.place, 0, i, ahead), _gaps(points.place, 1, i, ahead), _gaps(points.place, 2, i, ahead)
        near = within_reach(x, y, z, reach) & ((1 << min(end - ahead, WIDTH)) - 1)
        while near:
            found = record(out, found, points.number[i], points.number[ahead + first_lane(near)])
            near &= near - 1
        ahead += WIDTH
        if ahead >= end:
            return found


@kernel
def _gaps(places: Floats, axis: int, i: int, ahead: int) -> Lanes:
    """Between point i and each of the eight points from `ahead` on."""
    offsets: Lanes = load(places, axis, ahead) - places[axis, i]
    return abs(offsets)
