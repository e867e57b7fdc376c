"""A streamed segment tree: the last resort, for boxes that defeat every way of dividing space.

Long rods along all three axes are such boxes. This takes N log² N steps plus the pairs, whatever the boxes are.

Two boxes overlap on an axis when one of them, the *holder*, holds the place where the other, the *starter*, starts.
Take a group of starters. A holder that holds them all overlaps each of them on this axis, which leaves only the lower
axes to settle. For the other holders, halve the group and ask again. No tree is kept: it is the shape of the calls.
(Zomorodian and Edelsbrunner, Fast Software for Box Intersections. They break ties as they go; ranks have none.)
"""

from collections.abc import Iterator

import numpy as np

from ..broadphase.pairs import Floats, Ints, PairSearch, is_pair, record
from ..kernel import kernel
from ..tolerances import BOUNDS_PADDING
from .compiler import compiled

_FEW = 256  # a group this small is swept, which is quicker than halving it further


class SegmentTree(PairSearch):
    def __init__(self, low: Floats, high: Floats, reach: float) -> None:
        # Boxes are renumbered along x, so any selection of them is ready to be swept.
        self._order = low[:, 0].argsort()
        super().__init__(low[self._order], high[self._order], reach)
        # On each axis, box i holds the boxes whose rank is above rank[i] and below end[i].
        self._rank, self._end = np.empty((2, 3, len(low)), np.int32)
        for axis in range(3):
            order = self._low[:, axis].argsort() if axis else np.arange(len(low))
            starts, ends = self._low[order, axis], self._high[order, axis] + reach * BOUNDS_PADDING
            self._rank[axis, order], self._end[axis, order] = np.arange(len(low)), starts.searchsorted(ends, "right")

    def search(self, out: Ints) -> tuple[int, int]:
        found = tests = 0
        boxes = self._low, self._high, self._reach, self._order, self._end[0]
        for holders, starters, axis in self._groups(np.arange(len(self._low)), np.arange(len(self._low)), 2):
            found, more = compiled(_sweep)(*boxes, self._rank[axis], holders, starters, out, found)
            tests += more
        return found, tests

    def _groups(self, holders: Ints, starters: Ints, axis: int) -> Iterator[tuple[Ints, Ints, int]]:
        """Groups to sweep. A holder that holds a starter, and overlaps it on the lower axes, meets it in just one."""
        if not len(holders) or not len(starters):
            return
        if axis == 0 or min(len(holders), len(starters)) <= _FEW:
            yield holders, starters, axis
            return
        ranks, after, before = self._rank[axis][starters], self._rank[axis][holders], self._end[axis][holders]
        first, last = ranks.min(), ranks.max()
        hold_all = (after < first) & (last < before)
        # On the next axis, either box of such a pair may be the holder.
        yield from self._groups(holders[hold_all], starters, axis - 1)
        yield from self._groups(starters, holders[hold_all], axis - 1)
        middle = (first + last) // 2
        for least, most in (first, middle), (middle + 1, last):
            hold_some = ~hold_all & (after < most) & (least < before)
            yield from self._groups(holders[hold_some], starters[(least <= ranks) & (ranks <= most)], axis)


@kernel
def _sweep(
    low: Floats, high: Floats, reach: float, order: Ints, x_end: Ints, rank: Ints,
    holders: Ints, starters: Ints, out: Ints, found: int,
) -> tuple[int, int]:  # fmt: skip
    """Sweep and prune along x between two groups: each box is tested against those of the other group that it holds."""
    tests = 0
    for boxes, others, holding in (holders, starters, True), (starters, holders, False):
        ahead = 0
        for i in boxes:
            while ahead < len(others) and others[ahead] <= i:
                ahead += 1
            for j in others[ahead:]:
                if j >= x_end[i]:
                    break
                tests += 1
                # Were the starter the first to start on the group's axis, the pair would belong to another group.
                if is_pair(low, high, i, j, reach) and (rank[i] < rank[j]) == holding:
                    found = record(out, found, order[i], order[j])
    return found, tests
