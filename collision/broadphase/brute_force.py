"""Brute force: test every pair. N(N − 1)/2 tests, and the measure of all the others."""

import numpy as np

from ..kernel import kernel
from .pairs import BroadPhase, Floats, Ints, is_pair, record


class BruteForce(BroadPhase):
    def search(self, out: Ints) -> tuple[int, int]:
        return self._run(_every_pair)(self._low, self._high, self._reach, out)

    def candidates(self, low: Floats, high: Floats) -> Ints:
        return np.arange(len(self._low))


@kernel
def _every_pair(low: Floats, high: Floats, reach: float, out: Ints) -> tuple[int, int]:
    found = tests = 0
    for i in range(len(low)):
        for j in range(i + 1, len(low)):
            tests += 1
            if is_pair(low, high, i, j, reach):
                found = record(out, found, i, j)
    return found, tests
