"""Picks a few items to stand for many, the same few every time."""

import math

import numpy as np

from .pairs import Ints

__all__: list[str] = []

_GOLDEN = (math.sqrt(5) - 1) / 2


def scattered(count: int, wanted: int) -> Ints:
    """Numbers below `count`, spread evenly but with no period that a tile map or a lattice could share."""
    if count <= wanted:
        return np.arange(count)
    return (np.arange(wanted) * (_GOLDEN * count)).astype(np.int64) % count
