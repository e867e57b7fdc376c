"""The uniform grid: a fixed array of square cells, laid over two axes.

Each box goes in the cell under its center, and only boxes that share a cell are tested. Four times the cells means a
quarter of the tests, as long as the boxes are spread evenly. Two boxes on either side of a border are missed unless
the neighboring cells are searched too. (Ericson, Real-Time Collision Detection, section 7.1.)
"""

import math
from typing import NamedTuple

import numpy as np

from ..kernel import kernel
from ..tolerances import BOUNDS_PADDING, ROUNDING, UNDERFLOW
from .pairs import BroadPhase, Floats, Ints, Runner, is_pair, record


class Cells(NamedTuple):
    """`side` by `side` cells, each `width` wide, from a `corner` on along two `axes`."""

    axes: list[int]
    corner: Floats
    width: float
    side: int

    @staticmethod
    def around(points: Floats) -> "Cells":
        """Over the two axes on which the points are most spread out, with about four points to a cell."""
        spread, side = np.ptp(points, axis=0), math.isqrt(len(points)) // 2 + 1
        axes = spread.argsort()[1:].tolist()
        return Cells(axes, points.min(axis=0)[axes], float(spread.max()) / side + UNDERFLOW, side)

    def under(self, points: Floats) -> Ints:
        """The column and the line of each point. One that is outside the grid gets the nearest cell."""
        inside = np.clip(points[:, self.axes] - self.corner, 0, (self.side - 0.5) * self.width)
        return (inside / self.width).astype(np.int64)


class UniformGrid(BroadPhase):
    def __init__(
        self, low: Floats, high: Floats, reach: float, run: Runner, cells: Cells | None = None, neighbors: bool = True
    ) -> None:
        centers = (low + high) / 2
        self.cells = cells = cells or Cells.around(centers)
        cell = cells.under(centers) @ [1, cells.side]
        self.loads = np.bincount(cell, minlength=cells.side**2)
        """The number of boxes in each cell, line by line."""
        # Sorted by cell, the boxes of cell c are order[first[c]:first[c + 1]]. No cell needs a list of its own.
        self._order = np.argsort(cell, kind="stable")
        self._first = np.concatenate([[0], np.cumsum(self.loads)])
        super().__init__(low[self._order], high[self._order], reach, run)

        sizes = (self._high - self._low)[:, cells.axes].max(axis=1)
        self._oversized = np.flatnonzero(sizes > cells.width)
        farthest = float(reach + sizes.max(initial=0) + ROUNDING * np.abs(centers).max(initial=0))
        self.rings = math.ceil(min(farthest * BOUNDS_PADDING / cells.width, cells.side)) if neighbors else 0
        """How many cells apart the centers of a pair can be."""

    def search(self, out: Ints) -> tuple[int, int]:
        grid = self._order, self._first, self.cells.side, self.rings
        return self._run(_cell_pairs)(self._low, self._high, self._reach, *grid, out)

    def candidates(self, low: Floats, high: Floats) -> Ints:
        """Those in the cells under the box and around it, and those so large that they may reach it from anywhere."""
        first, side, width = self._first, self.cells.side, self.cells.width
        (left, top), (right, bottom) = self.cells.under(np.array([low - width, high + width])).tolist()
        lines = [np.arange(first[n * side + left], first[n * side + right + 1]) for n in range(top, bottom + 1)]
        near: Ints = np.concatenate([*lines, self._oversized])
        overlap = (self._low[near] <= high) & (low <= self._high[near])
        return self._order[near[overlap.all(axis=1)]]


@kernel
def _cell_pairs(
    low: Floats, high: Floats, reach: float, order: Ints, first: Ints, side: int, rings: int, out: Ints
) -> tuple[int, int]:
    found = tests = 0
    for cell in range(side * side):
        line, column = cell // side, cell % side
        left, right = max(column - rings, 0), min(column + rings, side - 1)
        for i in range(first[cell], first[cell + 1]):
            # Looking only at later boxes meets each pair once.
            for other in range(line, min(line + rings, side - 1) + 1):
                for j in range(max(first[other * side + left], i + 1), first[other * side + right + 1]):
                    tests += 1
                    if is_pair(low, high, i, j, reach):
                        found = record(out, found, order[i], order[j])
    return found, tests
