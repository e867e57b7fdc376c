"""The column sweep, for boxes: a uniform grid over two axes, with sweep and prune along the third, by SIMD.

The boxes are sorted along the columns, then dealt out in that order to every column that they cover, so each column
comes out sorted. Against a grid of cubes, a box is listed less often, and no neighbors need looking up. Against one
sweep over everything, a box meets only the few that are also near it on the other two axes.
Two boxes may share several columns. The pair belongs to the one at the lowest corner of what they share, so it is
reported once. (Ericson, Real-Time Collision Detection, sections 7.1, 7.5 and 7.7.)
"""

import numpy as np

from ..broadphase.pairs import Floats, Ints, PairSearch, record
from ..kernel import kernel
from .columns import Columns, column_at, plan_columns, slot, span
from .compiler import compiled
from .radix_sort import sorted_order
from .sampling import trials
from .simd import WIDTH, Lanes, first_lane, greater, load, within_reach

_MOST_LISTINGS = 6  # for each box, on average. With more, the columns are too narrow for the larger boxes
_FINDS = 256


class ColumnSweep(PairSearch):
    def __init__(self, low: Floats, high: Floats, reach: float) -> None:
        super().__init__(low, high, reach)
        columns = plan_columns(low, high, reach)
        spans = np.empty((len(low), 4), np.int16)
        while compiled(_find_spans)(columns, low, high, reach, spans) > _MOST_LISTINGS * len(low):
            columns = columns.coarser()
        self._columns, self._spans = columns, spans

    def search(self, out: Ints) -> tuple[int, int]:
        first, members = self._deal_out()
        sides, finds = np.zeros((6, int(np.diff(first).max()) + WIDTH)), np.empty((_FINDS, 3), np.int64)
        boxes = self._low, self._high, self._reach
        return compiled(_sweep_columns)(self._columns, first, members, *boxes, sides, finds, out)

    def forecast(self) -> float:
        """About how many tests `pairs` would make."""
        tried = trials(len(self._low))
        tests = compiled(_count_tests)(self._columns, self._spans, self._low, self._high, self._reach, tried)
        return int(tests) * (len(self._low) / len(tried)) ** 2

    def _deal_out(self) -> tuple[Ints, Ints]:
        """`first` and `members`. Slot s has the boxes members[first[s]:first[s + 1]], not a list of its own."""
        side = self._columns.side
        loads = np.zeros(side * side + 1, np.int64)
        compiled(_count)(side, self._spans, loads[1:])
        first = loads.cumsum()
        members = np.empty(first[-1], np.int32)
        order = sorted_order(self._low[:, self._columns.along])
        compiled(_deal)(side, self._spans.take(order, axis=0), order, first.copy(), members)
        return first, members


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
def _sweep_columns(
    columns: Columns, first: Ints, members: Ints, low: Floats, high: Floats, reach: float,
    sides: Floats, finds: Ints, out: Ints,
) -> tuple[int, int]:  # fmt: skip
    """`sides` is room for the boxes of the fullest slot and eight more, and `finds` for some rows of `_sweep`."""
    found = tests = 0
    for here in range(len(first) - 1):
        boxes = members[first[here] : first[here + 1]]
        if len(boxes) > 1:
            _lay_out(low, high, boxes, sides)
        box, ahead = 0, 1
        while ahead < len(boxes):
            box, ahead, count, steps = _sweep(sides, len(boxes), columns.along, reach, box, ahead, finds)
            tests += steps * WIDTH
            for n in range(count):
                i, near = finds[n, 0], finds[n, 2]
                while near:
                    j = finds[n, 1] + first_lane(near)
                    near &= near - 1
                    # Storing every pair and keeping some is quicker than a branch that cannot be predicted.
                    found = record(out, found, boxes[i], boxes[j], _owner(columns, sides, i, j) == here)
    return found, tests


@kernel
def _sweep(
    sides: Floats, boxes: int, along: int, reach: float, box: int, ahead: int, finds: Ints
) -> tuple[int, int, int, int]:
    """Sweep on until `finds` is full or the column ends. Returns where it stopped, its finds and its steps.

    A find is a box, the first of eight boxes ahead of it, and a mask of those that it pairs with. Leaving the pairs
    for later gives this loop no branch that the processor could guess wrong.
    """
    count = steps = 0
    while ahead < boxes and count < len(finds):
        x, y, z = _gaps(sides, 0, box, ahead), _gaps(sides, 1, box, ahead), _gaps(sides, 2, box, ahead)
        near = within_reach(x, y, z, reach)
        finds[count, 0], finds[count, 1], finds[count, 2] = box, ahead, near
        count += near != 0
        steps += 1
        ahead += WIDTH
        still_active = (ahead < boxes) & (sides[along, ahead] - sides[3 + along, box] <= reach)
        box, ahead = (box, ahead) if still_active else (box + 1, box + 2)
    return box, ahead, count, steps


@kernel
def _lay_out(low: Floats, high: Floats, boxes: Ints, sides: Floats) -> None:
    """Make a row each of low x, y, z and high x, y, z. Lanes past the last box find boxes that are out of reach."""
    for i in range(len(boxes)):
        box = boxes[i]
        for axis in range(3):
            sides[axis, i], sides[3 + axis, i] = low[box, axis], high[box, axis]
    for lane in range(WIDTH):
        sides[0, len(boxes) + lane] = np.inf


@kernel
def _gaps(sides: Floats, axis: int, i: int, ahead: int) -> Lanes:
    """Between box i and each of the eight boxes from `ahead` on."""
    above = load(sides, axis, ahead) - sides[3 + axis, i]
    below = -(load(sides, 3 + axis, ahead) - sides[axis, i])
    return greater(greater(above, below), 0.0)


@kernel
def _owner(columns: Columns, sides: Floats, i: int, j: int) -> int:
    u = column_at(columns.u, max(sides[columns.u.axis, i], sides[columns.u.axis, j]))
    v = column_at(columns.v, max(sides[columns.v.axis, i], sides[columns.v.axis, j]))
    return slot(columns.side, u, v)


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
