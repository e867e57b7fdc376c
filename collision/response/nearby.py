"""Finds the still solids near a box. Bodies keep asking about the same places, so the answers are kept.

They are kept by cell, as in a loose octree: cells come in sizes that are powers of two, and each overlaps half of its
neighbors, so that every box lies wholly in one of about its own size (Ulrich, Loose Octrees, Game Programming Gems).
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import floor, frexp
from typing import TYPE_CHECKING

from ..shapes import Aabb
from ..vec import Vec3
from .model import Solid

if TYPE_CHECKING:
    from ..broadphase.pairs import Floats

_MOST_SCANNED = {"auto": 40, "brute": 3000}  # up to here, a plain loop over the solids is the quickest
_WORTH_COMPILING = 3000
_MOST_CELLS, _MOST_IN_A_CELL = 2000, 150
_NARROWEST, _FARTHEST = 1e-6, 1e100  # within these, a cell's number is finite

Search = Callable[[Vec3, Vec3], Sequence[int]]
"""A broad phase: the numbers of the solids that may lie between two corners."""
_Entry = tuple[float, float, float, float, float, float, tuple[int, Solid]]


class Nearby:
    def __init__(self, solids: Sequence[Solid], search: Search | None, largest: float) -> None:
        """With no search, all the solids are scanned."""
        self._solids, self._search = solids, search
        self._all = [] if search else self._entries(range(len(solids)))
        if search:
            self._in_cell = lru_cache(_MOST_CELLS)(self._search_cell)
        self.largest = largest
        """The size of the solids' largest coordinate."""

    @staticmethod
    def among(solids: Sequence[Solid], method: str) -> Nearby:
        boxes = [solid.shape.bounds for solid in solids]
        if not solids or len(solids) <= _MOST_SCANNED.get(method, 0):
            return Nearby(solids, None, max(map(Aabb.largest, boxes), default=0.0))
        import numpy as np  # only here, so that small scenes start without it

        low, high = np.array([box.min for box in boxes]), np.array([box.max for box in boxes])
        return Nearby.indexed(solids, low, high, method)

    @staticmethod
    def indexed(solids: Sequence[Solid], low: Floats, high: Floats, method: str) -> Nearby:
        import numpy as np

        from ..batch.compiler import compiled
        from ..broadphase import broad_phase
        from ..broadphase.pairs import interpreted

        phase = broad_phase(method, low, high, 0.0, compiled if len(low) >= _WORTH_COMPILING else interpreted)
        largest = float(max(high.max(initial=0.0), -low.min(initial=0.0)))
        return Nearby(solids, lambda least, most: phase.candidates(np.array(least), np.array(most)).tolist(), largest)

    def find(self, box: Aabb) -> list[tuple[int, Solid]]:
        """Each with its number, in that order."""
        (x0, y0, z0), (x1, y1, z1) = box.min, box.max
        return [
            numbered
            for left, bottom, back, right, top, front, numbered in self._around(box)
            if left <= x1 and x0 <= right and bottom <= y1 and y0 <= top and back <= z1 and z0 <= front
        ]

    def _around(self, box: Aabb) -> list[_Entry]:
        if not self._search:
            return self._all
        (x0, y0, z0), (x1, y1, z1) = box.min, box.max
        width = max(x1 - x0, y1 - y0, z1 - z0, _NARROWEST)
        if width + abs(x0) + abs(y0) + abs(z0) < _FARTHEST:
            side = 2.0 ** frexp(width)[1]  # the next power of two
            if (kept := self._in_cell(floor(x0 / side), floor(y0 / side), floor(z0 / side), side)) is not None:
                return kept
        return self._entries(self._search(box.min, box.max))

    def _search_cell(self, column: int, row: int, layer: int, side: float) -> list[_Entry] | None:
        """None if it is crowded. A search for the box itself is then quicker than a scan."""
        assert self._search
        numbers = self._search(Vec3(column, row, layer) * side, Vec3(column + 2, row + 2, layer + 2) * side)
        return self._entries(numbers) if len(numbers) <= _MOST_IN_A_CELL else None

    def _entries(self, numbers: Iterable[int]) -> list[_Entry]:
        numbered = ((number, self._solids[number]) for number in sorted(set(numbers)))
        return [
            (*solid.shape.bounds.min, *solid.shape.bounds.max, (n, solid)) for n, solid in numbered if not solid.moves
        ]
