"""SIMD (single instruction, multiple data): eight numbers, each in a *lane*, that are worked on at once.

In plain Python, lanes are a numpy array. Compiled, they sit in the processor's vector registers, and each function
below is one or a few instructions. So are `abs`, the minus sign, and `+`, `-`, `*` and `<=` with lanes on the left
(see `simd_compiler`).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernel import kernel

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


def mask(truths: NDArray[np.bool_]) -> int:
    """A comparison of lanes as a number, with bit n set where lane n is true."""
    return int(np.packbits(truths, bitorder="little")[0])


def first_lane(bits: int) -> int:
    """The number of the lowest bit that is set."""
    return int(bits & -bits).bit_length() - 1


@kernel
def within_reach(x: Lanes, y: Lanes, z: Lanes, reach: float) -> int:
    """The verdict of `is_pair` on eight pairs' gaps, as a mask."""
    return mask((greater(greater(x, y), z) <= reach) & (x * x + y * y + z * z <= reach * reach))
