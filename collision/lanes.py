"""Eight numbers that are worked on at once.

In plain Python, lanes are a numpy array. Compiled, they sit in the processor's vector registers, and each function
below is one or a few instructions. So are `abs`, and `+`, `-` and `*` with lanes on the left (see `lanes_compiler`).
There is no minus sign: multiply by -1.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

WIDTH = 8
ALL_LANES = (1 << WIDTH) - 1

Lanes = NDArray[np.float64]


def load(array: NDArray[np.floating[Any]], row: int, column: int) -> Lanes:
    """Eight neighbors in a row of a C-ordered array, from a column on. They must all be there."""
    return np.array(array[row, column : column + WIDTH], np.float64)


def gather(array: NDArray[np.float64], row: int, column: int) -> Lanes:
    """The same down a column."""
    return array[row : row + WIDTH, column].copy()


def greater(a: Lanes, b: Lanes | float) -> Lanes:
    return np.where(a > b, a, b)


def lesser(a: Lanes, b: Lanes | float) -> Lanes:
    return np.where(a < b, a, b)


def at_most(a: Lanes, b: Lanes | float) -> int:
    """A mask with bit n set where a[n] <= b[n]."""
    return int(np.packbits(a <= b, bitorder="little")[0])


def first_lane(mask: int) -> int:
    """The number of the lowest bit that is set."""
    return int(mask & -mask).bit_length() - 1
