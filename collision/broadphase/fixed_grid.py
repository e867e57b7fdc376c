"""The simplest spatial split: a fixed array of square cells over x and z.

Each point goes in the cell under it, and only points that share a cell are tested. Four times the cells means a
quarter of the tests, as long as the points are spread evenly. Two points on either side of a border are missed
unless neighboring cells are searched too.
"""

import math

import numpy as np

from ..kernel import kernel
from ..tolerances import BOUNDS_PADDING
from .pairs import Floats, Ints, Pairs, Runner, collect, record, room_for, within_reach


class FixedGrid:
    """`side` by `side` cells over a square `width` wide, centered on the origin. Strays go in the nearest cell."""

    def __init__(self, low: Floats, high: Floats, width: float, side: int, run: Runner) -> None:
        self._low, self._high, self._side, self._cell_width, self._run = low, high, side, width / side, run
        centers = (low[:, ::2] + high[:, ::2]) / 2
        column, line = np.clip(np.floor((centers + width / 2) / self._cell_width), 0, side - 1).T
        cell = (line * side + column).astype(np.int64)
        self.loads = np.bincount(cell, minlength=side * side)
        """The number of points in each cell, line by line."""
        # Sorted by cell, the points of cell c are order[first[c]:first[c + 1]]. No cell needs a list of its own.
        self._order = np.argsort(cell, kind="stable")
        self._first = np.concatenate([[0], np.cumsum(self.loads)])

    def pairs(self, reach: float, neighbors: bool) -> Pairs:
        rings = self._rings(reach, neighbors)
        arguments = self._low[self._order], self._high[self._order], self._order, self._first, self._side, rings, reach
        return collect(self._run(_cell_pairs), room_for(len(self._low)), *arguments)

    def tests(self, reach: float, neighbors: bool) -> int:
        """How many tests `pairs` makes: each point against each other one in its cell, and in the rings around."""
        loads, rings = self.loads.reshape(self._side, self._side), self._rings(reach, neighbors)
        near = (abs(np.arange(self._side)[:, None] - np.arange(self._side)) <= rings).astype(np.int64)
        return (int((loads * (near @ loads @ near)).sum()) - len(self._low)) // 2

    def _rings(self, reach: float, neighbors: bool) -> int:
        widest = float((self._high - self._low)[:, ::2].max(initial=0.0))
        return math.ceil((reach + widest) * BOUNDS_PADDING / self._cell_width) if neighbors else 0


@kernel
def _cell_pairs(
    low: Floats, high: Floats, order: Ints, first: Ints, side: int, rings: int, reach: float, out: Ints
) -> tuple[int, int]:
    found = tests = 0
    for cell in range(side * side):
        line, column = cell // side, cell % side
        left, right = max(column - rings, 0), min(column + rings, side - 1)
        for i in range(first[cell], first[cell + 1]):
            # Looking only at later points meets each pair once.
            for other in range(line, min(line + rings, side - 1) + 1):
                for j in range(max(first[other * side + left], i + 1), first[other * side + right + 1]):
                    tests += 1
                    if within_reach(low, high, i, j, reach):
                        found = record(out, found, order[i], order[j])
    return found, tests
