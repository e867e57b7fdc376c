"""Picks a few items to stand for many, the same few every time."""

import math
from functools import lru_cache

import numpy as np

from .pairs import Ints

__all__: list[str] = []

_FEWEST_TRIALS = 24
_GOLDEN = (math.sqrt(5) - 1) / 2


def trials(count: int) -> Ints:
    """Items to forecast a search by. A group so small that these miss it has only about `count` pairs."""
    return scattered(count, max(_FEWEST_TRIALS, math.isqrt(count)))


@lru_cache(maxsize=8)  # in a small search, this would be a tenth of the time
def scattered(count: int, wanted: int) -> Ints:
    """Numbers below `count`, spread evenly but with no period that a tile map or a lattice could share."""
    if count <= wanted:
        return np.arange(count)
    return (np.arange(1, wanted + 1) * (_GOLDEN * count)).astype(np.int64) % count
