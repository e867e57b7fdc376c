"""The grid for boxes: even columns over two axes, with sweep and prune along the third.

The boxes are sorted along the columns, then dealt out in that order to every column that they cover, so each column
comes out sorted. Against a grid of cubes, a box is listed less often, and no neighbors need looking up. Against one
sweep over everything, a box meets only the few that are also near it on the other two axes.
(Ericson, Real-Time Collision Detection, sections 7.1 and 7.5.)
"""

from functools import cached_property

import numpy as np

from ..kernel import kernel
from ..lanes import WIDTH
from .column_sweep import sweep_columns
from .columns import Columns, plan_columns, slot, span
from .pairs import BroadPhase, Floats, Ints, Runner, collect_items, record_item
from .radix_sort import sorted_order
from .sampling import trials

_MOST_LISTINGS = 6  # for each box, on average. With more, the columns are too narrow for the larger boxes
_FINDS = 256


class Grid(BroadPhase):
    def __init__(self, low: Floats, high: Floats, reach: float, run: Runner) -> None:
        super().__init__(low, high, reach, run)
        columns = plan_columns(low, high, reach)
        spans = np.empty((len(low), 4), np.int16)
        while run(_find_spans)(columns, low, high, reach, spans) > _MOST_LISTINGS * len(low):
            columns = columns.coarser()
        self._columns, self._spans = columns, spans

    def search(self, out: Ints) -> tuple[int, int]:
        fullest = int(np.diff(self._lists[0]).max())
        sides, finds = np.zeros((6, fullest + WIDTH)), np.empty((_FINDS, 3), np.int64)
        arguments = self._columns, *self._lists, self._low, self._high, self._reach, sides, finds
        return self._run(sweep_columns)(*arguments, out)

    def candidates(self, low: Floats, high: Floats) -> Ints:
        arguments = self._columns, *self._lists, self._low, self._longest, low[None], high[None]
        return collect_items(self._run(_in_columns), *arguments)

    def forecast(self) -> float:
        """About how many tests `pairs` would make."""
        tried = trials(len(self._low))
        tests = self._run(_count_tests)(self._columns, self._spans, self._low, self._high, self._reach, tried)
        return int(tests) * (len(self._low) / len(tried)) ** 2

    @cached_property
    def _lists(self) -> tuple[Ints, Ints]:
        """`first` and `members`. Slot s has the boxes members[first[s]:first[s + 1]], not a list of its own."""
        side = self._columns.side
        loads = np.zeros(side * side + 1, np.int64)
        self._run(_count)(side, self._spans, loads[1:])
        first = loads.cumsum()
        members = np.empty(first[-1], np.int32)
        order = sorted_order(self._low[:, self._columns.along], self._run)
        self._run(_deal)(side, self._spans.take(order, axis=0), order, first.copy(), members)
        return first, members

    @cached_property
    def _longest(self) -> Floats:
        """For each slot, the length of its longest box along the column."""
        (first, members), along = self._lists, self._columns.along
        lengths = self._high[:, along] - self._low[:, along]
        return np.maximum.reduceat(np.append(lengths[members], 0.0), first[:-1])


@kernel
def _find_spans(columns: Columns, low: Floats, high: Floats, reach: float, spans: Ints) -> int:
    """Fill in the columns that each box covers, and return how many that makes in all."""
    listings = 0
    for i in range(len(low)):
        u_first, u_end = span(columns.u, columns.side, low, high, i, reach)
        v_first, v_end = span(columns.v, columns.side, low, high, i, reach)
        spans[i, 0], spans[i, 1], spans[i, 2], spans[i, 3] = u_first, u_end, v_first, v_end
        listings += (u_end - u_first) * (v_end - v_first)
    return listings


@kernel
def _count(side: int, spans: Ints, loads: Ints) -> None:
    for i in range(len(spans)):
        for u in range(spans[i, 0], spans[i, 1]):
            for v in range(spans[i, 2], spans[i, 3]):
                loads[slot(side, u, v)] += 1


@kernel
def _deal(side: int, spans: Ints, order: Ints, free: Ints, members: Ints) -> None:
    for i in range(len(spans)):
        for u in range(spans[i, 0], spans[i, 1]):
            for v in range(spans[i, 2], spans[i, 3]):
                members[free[slot(side, u, v)]] = order[i]
                free[slot(side, u, v)] += 1


@kernel
def _in_columns(
    columns: Columns, first: Ints, members: Ints, all_low: Floats, longest: Floats, low: Floats, high: Floats, out: Ints
) -> int:
    found = 0
    u_first, u_end = span(columns.u, columns.side, low, high, 0, 0.0)
    v_first, v_end = span(columns.v, columns.side, low, high, 0, 0.0)
    for u in range(u_first, u_end):
        for v in range(v_first, v_end):
            here = slot(columns.side, u, v)
            boxes = members[first[here] : first[here + 1]]
            for i in range(_begun_by(all_low, boxes, columns.along, high[0, columns.along]) - 1, -1, -1):
                if low[0, columns.along] - all_low[boxes[i], columns.along] > longest[here]:
                    break
                found = record_item(out, found, boxes[i])
    return found


@kernel
def _count_tests(columns: Columns, spans: Ints, low: Floats, high: Floats, reach: float, boxes: Ints) -> int:
    """Two boxes that overlap along the columns are tested once in each slot that they share."""
    tests, along = 0, columns.along
    for n in range(len(boxes)):
        i = boxes[n]
        for j in boxes[:n]:
            if max(low[i, along] - high[j, along], low[j, along] - high[i, along]) <= reach:
                tests += _shared(columns.side, spans, i, j, 0) * _shared(columns.side, spans, i, j, 2)
    return tests


@kernel
def _shared(side: int, spans: Ints, i: int, j: int, at: int) -> int:
    """How many columns two spans have in common, once they are wrapped around."""
    first, end, shared = int(spans[i, at]), int(spans[i, at + 1]), 0
    for turn in -side, 0, side:
        shared += max(0, min(end + turn, int(spans[j, at + 1])) - max(first + turn, int(spans[j, at])))
    return shared


@kernel
def _begun_by(low: Floats, boxes: Ints, axis: int, position: float) -> int:
    """How many of these sorted boxes begin at or before a position, by bisection."""
    least, most = 0, len(boxes)
    while least < most:
        middle = (least + most) // 2
        if low[boxes[middle], axis] <= position:
            least = middle + 1
        else:
            most = middle
    return least
