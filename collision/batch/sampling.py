"""Picks a few items to stand for many, the same few every time."""

import math
from functools import lru_cache

import numpy as np

from ..broadphase.pairs import Ints

_FEWEST_TRIALS = 24


def trials(count: int) -> Ints:
    """Items to forecast a search by: so few that trying every pair of them costs less than one pass over all."""
    return scattered(count, max(_FEWEST_TRIALS, math.isqrt(count)))


@lru_cache(maxsize=8)  # in a small search, this would take longer than all the rest
def scattered(count: int, wanted: int) -> Ints:
    """Different numbers below `count`, in no pattern. Evenly spaced ones would never be neighbors in a tile map.

    (The generator is from Park and Miller, Random Number Generators: Good Ones Are Hard to Find.)
    """
    picked, state = set[int](), 1
    while len(picked) < min(wanted, count):
        state = state * 16807 % (2**31 - 1)
        picked.add(state % count)
    return np.array(sorted(picked), np.int64)
