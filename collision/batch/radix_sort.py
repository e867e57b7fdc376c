"""Sorts floats without comparing them: a few passes over their bits, the lowest first.

A comparison sort keeps the processor guessing, and would take a third of the grid's time.
(Terdiman, Radix Sort Revisited.)
"""

import numpy as np
from numpy.typing import NDArray

from ..broadphase.pairs import Floats, Ints
from ..kernel import kernel
from .compiler import compiled

_BITS = 11  # in a digit
_DIGITS = 1 << _BITS
_SIGN = -(1 << 63)
_WORTHWHILE = 1000  # for fewer values, clearing the counters takes longer than comparing


def sorted_order(values: Floats) -> NDArray[np.int32]:
    """Like `values.argsort()`."""
    if len(values) < _WORTHWHILE:
        return values.argsort().astype(np.int32)
    keys = values.copy().view(np.int64)
    order, spare = np.arange(len(values), dtype=np.int32), np.empty(len(values), np.int32)
    compiled(_sort)(keys, order, np.empty_like(keys), spare, np.empty(_DIGITS, np.int64))
    return order


@kernel
def _sort(keys: Ints, order: Ints, spare_keys: Ints, spare_order: Ints, free: Ints) -> None:
    # A float's bits count up with its size. Flipped like this, they count up from the most negative float.
    for i in range(len(keys)):
        keys[i] ^= keys[i] >> 63 | _SIGN
    for shift in range(0, 64, 2 * _BITS):
        _sort_by_digit(shift, keys, order, spare_keys, spare_order, free)
        _sort_by_digit(shift + _BITS, spare_keys, spare_order, keys, order, free)


@kernel
def _sort_by_digit(shift: int, keys: Ints, order: Ints, new_keys: Ints, new_order: Ints, free: Ints) -> None:
    """A counting sort. Equal digits keep the order that the lower digits gave them."""
    free[:] = 0
    for key in keys:
        free[key >> shift & (_DIGITS - 1)] += 1
    taken = 0
    for digit in range(_DIGITS):
        free[digit], taken = taken, taken + free[digit]
    for i in range(len(keys)):
        digit = keys[i] >> shift & (_DIGITS - 1)
        place = free[digit]
        new_keys[place], new_order[place], free[digit] = keys[i], order[i], place + 1
