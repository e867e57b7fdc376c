"""An even grid of columns over two axes, with sweep and prune along the third.

The boxes are sorted along the columns, then dealt out in that order to every column that they cover, so each column
comes out sorted. Against a grid of cubes, a box is listed less often, and no neighbors need looking up. Against one
sweep over everything, a box meets only the few that are also near it on the other two axes.

Two boxes may share several columns. The pair belongs to the one at the lowest corner of what they share, so it is
reported once (Ericson, Real-Time Collision Detection, sections 7.1, 7.5 and 7.7).
"""

from functools import cached_property

import numpy as np

from ..kernel import kernel
from .columns import Columns, column_at, plan_columns, scattered, slot, span
from .pairs import Floats, Ints, Pairs, Runner, collect, collect_items, record, record_item, room_for, within_reach

__all__: list[str] = []

_MOST_LISTINGS = 6  # for each box, on average. With more, the columns are too narrow for the larger boxes
_TRIALS = 256


class Grid:
    def __init__(self, low: Floats, high: Floats, reach: float, run: Runner) -> None:
        self._low, self._high, self._reach, self._run = low, high, reach, run
        columns = plan_columns(low, high, reach)
        while True:
            loads = np.zeros(columns.side * columns.side + 1, np.int64)
            if run(_count)(columns, low, high, reach, loads[1:]):
                break
            columns = columns.coarser()
        self._columns, self._fullest = columns, int(loads.max())
        # The boxes in slot s are members[first[s]:first[s + 1]]. No slot needs a list of its own.
        self._first = loads.cumsum()
        self._members = np.empty(self._first[-1], np.int64)
        run(_deal)(columns, low, high, reach, low[:, columns.along].argsort(), self._first.copy(), self._members)

    def pairs(self) -> Pairs:
        scratch = np.empty((self._fullest, 3)), np.empty((self._fullest, 3)), np.empty((self._fullest, 2), np.int64)
        arguments = self._columns, self._first, self._members, self._low, self._high, self._reach, *scratch
        return collect(self._run(_sweep_columns), room_for(len(self._low)), *arguments)

    def candidates(self, low: Floats, high: Floats) -> Ints:
        arguments = self._columns, self._first, self._members, self._low, self._longest, low[None], high[None]
        return collect_items(self._run(_in_columns), *arguments)

    def forecast(self) -> tuple[float, float]:
        """About how many tests `pairs` would make, and how many of those would find boxes within reach."""
        trials = scattered(len(self._members), _TRIALS)
        arguments = self._columns.along, self._first, self._members, self._low, self._high, self._reach, trials
        tests, hits = self._run(_try_out)(*arguments, self._first.searchsorted(trials, "right"))
        return tests * len(self._members) / len(trials), hits * len(self._members) / len(trials)

    @cached_property
    def _longest(self) -> Floats:
        """For each slot, the length of its longest box along the column."""
        lengths = self._high[:, self._columns.along] - self._low[:, self._columns.along]
        return np.maximum.reduceat(np.append(lengths[self._members], 0.0), self._first[:-1])


@kernel
def _count(columns: Columns, low: Floats, high: Floats, reach: float, loads: Ints) -> bool:
    """Count the boxes in each slot. Gives up and returns False once they are too many."""
    left = _MOST_LISTINGS * len(low)
    for i in range(len(low)):
        u_first, u_end = span(columns.u, columns.side, low, high, i, reach)
        v_first, v_end = span(columns.v, columns.side, low, high, i, reach)
        left -= (u_end - u_first) * (v_end - v_first)
        if left < 0:
            return False
        for u in range(u_first, u_end):
            for v in range(v_first, v_end):
                loads[slot(columns.side, u, v)] += 1
    return True


@kernel
def _deal(columns: Columns, low: Floats, high: Floats, reach: float, order: Ints, free: Ints, members: Ints) -> None:
    for i in order:
        u_first, u_end = span(columns.u, columns.side, low, high, i, reach)
        v_first, v_end = span(columns.v, columns.side, low, high, i, reach)
        for u in range(u_first, u_end):
            for v in range(v_first, v_end):
                here = slot(columns.side, u, v)
                members[free[here]] = i
                free[here] += 1


@kernel
def _sweep_columns(
    columns: Columns, first: Ints, members: Ints, all_low: Floats, all_high: Floats, reach: float,
    low: Floats, high: Floats, home: Ints, out: Ints,
) -> tuple[int, int]:  # fmt: skip
    """`low`, `high` and `home` are room for the boxes of one slot. Side by side, they stay in the processor's cache."""
    found = tests = 0
    for here in range(len(first) - 1):
        boxes = members[first[here] : first[here + 1]]
        for i in range(len(boxes)):
            for axis in range(3):
                low[i, axis], high[i, axis] = all_low[boxes[i], axis], all_high[boxes[i], axis]
        for i in range(len(boxes)):
            home[i, 0] = column_at(columns.u, low[i, columns.u.axis])
            home[i, 1] = column_at(columns.v, low[i, columns.v.axis])
        for i in range(len(boxes)):
            for j in range(i + 1, len(boxes)):
                if low[j, columns.along] - high[i, columns.along] > reach:
                    break
                tests += 1
                if within_reach(low, high, i, j, reach):
                    owner = slot(columns.side, max(home[i, 0], home[j, 0]), max(home[i, 1], home[j, 1]))
                    if owner == here:
                        found = record(out, found, boxes[i], boxes[j])
    return found, tests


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
def _try_out(
    along: int, first: Ints, members: Ints, low: Floats, high: Floats, reach: float, trials: Ints, next_slots: Ints
) -> tuple[int, int]:
    """Count the boxes that each trial's sweep would meet, and let one of them stand for all."""
    tests = hits = 0
    for trial in range(len(trials)):
        box, later = members[trials[trial]], members[trials[trial] + 1 : first[next_slots[trial]]]
        met = _begun_by(low, later, along, high[box, along] + reach)
        tests += met
        if met and within_reach(low, high, box, later[met * trial // len(trials)], reach):
            hits += met
    return tests, hits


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
