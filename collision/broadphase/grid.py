"""An even grid without bounds, in three dimensions, that stores only the cells in use.

Each box is listed under the key of every cell that it covers, and sorting the list brings the boxes of a cell
together. Two boxes may share several cells; the pair belongs to the lowest corner of what they share, so it is
reported once (Ericson, Real-Time Collision Detection, sections 7.1 and 7.7).
"""

import itertools

import numpy as np

from ..kernel import kernel
from ..tolerances import BOUNDS_PADDING, ROUNDING
from .pairs import Floats, Ints, Pairs, Runner, collect, record, room_for, within_reach

__all__: list[str] = []

_MOST_CELLS = 64  # a box that covers more is tested against everything instead
_KEY_BITS = 21  # three fit one int64. Cells this far apart share a key, which costs tests but no wrong pair
_FIRST_ON_ALL_AXES = 0b111


class Grid:
    def __init__(self, low: Floats, high: Floats, reach: float, run: Runner) -> None:
        self._low, self._high, self._reach, self._run = low, high, reach, run
        padded = high + reach * BOUNDS_PADDING
        self._cell = _cell_size(low, padded)
        first, last = self._cells(low), self._cells(padded)
        covered = (last - first + 1).prod(axis=1, dtype=np.float64)
        self._is_large = covered > _MOST_CELLS
        self.large = np.flatnonzero(self._is_large)

        keys, entries = np.empty((2, int(covered[~self._is_large].sum())), np.int64)
        run(_list_cells)(first, last, self._is_large, keys, entries)
        order = np.argsort(keys)
        self._keys, self._entries = keys[order], entries[order]

    def pairs(self) -> Pairs:
        arguments = self._low, self._high, self._reach, self._keys, self._entries, self._is_large
        return collect(self._run(_cell_pairs), room_for(len(self._low)), *arguments)

    def candidates(self, low: Floats, high: Floats) -> Ints:
        first, last = self._cells(low), self._cells(high)
        if (last - first + 1).prod(dtype=np.float64) > len(self._low):
            return np.arange(len(self._low))
        keys = [_key(*cell) for cell in itertools.product(*map(range, first, last + 1))]
        spans = zip(np.searchsorted(self._keys, keys), np.searchsorted(self._keys, keys, "right"), strict=True)
        return np.concatenate([self.large, *(self._entries[start:end] >> 3 for start, end in spans)])

    def _cells(self, positions: Floats) -> Ints:
        cells: Ints = np.floor(np.clip(positions / self._cell, -1 / ROUNDING, 1 / ROUNDING)).astype(np.int64)
        return cells


def _cell_size(low: Floats, high: Floats) -> float:
    """Twice a typical box, so that most boxes cover few cells and most cells hold few boxes."""
    sample = slice(None, None, len(low) // 1000 + 1)
    typical = float(np.median((high[sample] - low[sample]).max(axis=1)))
    if typical > 0:
        return 2 * typical
    return float(np.ptp(low)) / len(low) or 1.0


@kernel
def _key(x: int, y: int, z: int) -> int:
    mask = (1 << _KEY_BITS) - 1
    return (x & mask) << 2 * _KEY_BITS | (y & mask) << _KEY_BITS | z & mask


@kernel
def _list_cells(first: Ints, last: Ints, is_large: Ints, keys: Ints, entries: Ints) -> None:
    """An entry is a box's number, then a bit for each axis on which this cell is the box's first."""
    count = 0
    for i in range(len(first)):
        if is_large[i]:
            continue
        for x in range(first[i, 0], last[i, 0] + 1):
            for y in range(first[i, 1], last[i, 1] + 1):
                for z in range(first[i, 2], last[i, 2] + 1):
                    keys[count] = _key(x, y, z)
                    entries[count] = 8 * i + 4 * (x == first[i, 0]) + 2 * (y == first[i, 1]) + (z == first[i, 2])
                    count += 1


@kernel
def _cell_pairs(
    low: Floats, high: Floats, reach: float, keys: Ints, entries: Ints, is_large: Ints, out: Ints
) -> tuple[int, int]:
    found = tests = 0
    for one in range(len(keys)):
        other = one + 1
        while other < len(keys) and keys[other] == keys[one]:
            if (entries[one] | entries[other]) & _FIRST_ON_ALL_AXES == _FIRST_ON_ALL_AXES:
                i, j = entries[one] >> 3, entries[other] >> 3
                tests += 1
                if within_reach(low, high, i, j, reach):
                    found = record(out, found, i, j)
            other += 1
    for i in range(len(low)):
        if is_large[i]:
            for j in range(len(low)):
                if j > i or not is_large[j]:
                    tests += 1
                    if within_reach(low, high, i, j, reach):
                        found = record(out, found, i, j)
    return found, tests
