"""Sweep and prune, or sort and sweep: sort by left edge, and move a line across from left to right.

A box is *active* from its left edge to its right edge, and only boxes that are active together can meet. In sorted
order, the boxes that become active while box i is are simply those that follow it, up to the first one that starts
past its right edge. The cost is N log N for the sort, plus the pairs that overlap on that one axis.
(Ericson, Real-Time Collision Detection, section 7.5.)
"""

import numpy as np

from ..kernel import kernel
from .pairs import BroadPhase, Floats, Ints, Runner, is_pair, record


class SweepAndPrune(BroadPhase):
    def __init__(self, low: Floats, high: Floats, reach: float, run: Runner, axis: int | None = None) -> None:
        # The axis along which things are most spread out prunes the most.
        self._axis = int(low.var(axis=0).argmax()) if axis is None else axis
        self.order = np.argsort(low[:, self._axis], kind="stable")
        super().__init__(low[self.order], high[self.order], reach, run)
        self._lefts = self._low[:, self._axis].copy()
        self._farthest_right = np.maximum.accumulate(self._high[:, self._axis])

    def search(self, out: Ints) -> tuple[int, int]:
        return self._run(_sweep)(self._low, self._high, self._reach, self.order, self._axis, out)

    def candidates(self, low: Floats, high: Floats) -> Ints:
        first = np.searchsorted(self._farthest_right, low[self._axis])
        return self.order[first : np.searchsorted(self._lefts, high[self._axis], "right")]


@kernel
def _sweep(low: Floats, high: Floats, reach: float, order: Ints, axis: int, out: Ints) -> tuple[int, int]:
    found = tests = 0
    for i in range(len(low)):
        for j in range(i + 1, len(low)):
            if low[j, axis] - high[i, axis] > reach:
                break
            tests += 1
            if is_pair(low, high, i, j, reach):
                found = record(out, found, order[i], order[j])
    return found, tests
