"""Finds the still solids near a box. A frame asks about much the same place many times, so the last answer is kept."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from ..shapes import Aabb
from .model import Solid

if TYPE_CHECKING:
    from ..broadphase.pairs import Floats

_MOST_SCANNED = {"auto": 40, "brute": 3000}  # up to here, a plain loop over the solids is the quickest
_WORTH_COMPILING = 3000
_FEW, _LOOSEST = 100, 4
_FATTENING = 0.75  # of a box's largest half, on every side

Search = Callable[[Aabb], Iterable[int]]
_Entry = tuple[float, float, float, float, float, float, tuple[int, Solid]]


class Nearby:
    """It asks the broad phase about a fattened box, and answers from those solids until a box leaves that one."""

    def __init__(self, solids: Sequence[Solid], search: Search | None) -> None:
        self._solids, self._search = solids, search
        self._kept: tuple[Aabb | None, list[_Entry]] = None, [] if search else self._entries(range(len(solids)))

    def __call__(self, box: Aabb) -> list[tuple[int, Solid]]:
        """Each with its number, in that order."""
        (x0, y0, z0), (x1, y1, z1), (fat, entries) = box.min, box.max, self._kept
        if self._search and not (fat and _holds(fat, box) and (len(entries) <= _FEW or _is_snug(fat, box))):
            fat = box.grown(_FATTENING * box.half.largest())
            self._kept = _, entries = fat, self._entries(sorted(set(self._search(fat))))
        return [
            numbered
            for left, bottom, back, right, top, front, numbered in entries
            if left <= x1 and x0 <= right and bottom <= y1 and y0 <= top and back <= z1 and z0 <= front
        ]

    def _entries(self, numbers: Iterable[int]) -> list[_Entry]:
        numbered = ((number, self._solids[number]) for number in numbers)
        return [
            (*solid.shape.bounds.min, *solid.shape.bounds.max, (n, solid)) for n, solid in numbered if not solid.moves
        ]


def _holds(outer: Aabb, inner: Aabb) -> bool:
    (left, bottom, back), (right, top, front), (x0, y0, z0), (x1, y1, z1) = outer.min, outer.max, inner.min, inner.max
    return left <= x0 and x1 <= right and bottom <= y0 and y1 <= top and back <= z0 and z1 <= front


def _is_snug(fat: Aabb, box: Aabb) -> bool:
    """Or one question about a whole level would leave every later one to scan it."""
    return fat.half.largest() <= _LOOSEST * box.half.largest()


def search_among(solids: Sequence[Solid], method: str) -> Search | None:
    """None where all are simply scanned."""
    if not solids or len(solids) <= _MOST_SCANNED.get(method, 0):
        return None
    import numpy as np  # only here, so that small scenes start without it

    boxes = [solid.shape.bounds for solid in solids]
    return indexed(np.array([box.min for box in boxes]), np.array([box.max for box in boxes]), method)


def indexed(low: Floats, high: Floats, method: str) -> Search:
    import numpy as np

    from ..batch.compiler import compiled
    from ..broadphase import broad_phase
    from ..broadphase.pairs import interpreted

    phase = broad_phase(method, low, high, 0.0, compiled if len(low) >= _WORTH_COMPILING else interpreted)
    return lambda bounds: phase.candidates(np.array(bounds.min), np.array(bounds.max)).tolist()
