"""Turns what a caller hands to `batch` into arrays of one layout, or says what is wrong with it."""

from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from ..broadphase.pairs import Floats, Ints
from ..limits import LARGEST_COORDINATE, MOST_POINTS, MOST_TRIANGLES

_LAYOUT: Final = ("C", "A", "W")  # always the same, so that one compiled version serves all


def as_points(value: ArrayLike, name: str, count: int | None = None) -> Floats:
    points = as_floats(value, name, count)
    check_range(points, name)
    return points


def as_floats(value: ArrayLike, name: str, count: int | None = None, each: tuple[int, ...] = (3,)) -> Floats:
    """Checks the shape, but not the numbers."""
    array = _as_rows(value, name, count, each)
    if len(array) > MOST_POINTS:
        raise ValueError(f"{name} has {len(array):,} rows; the limit is {MOST_POINTS:,}")
    return np.require(array, np.float64, _LAYOUT)


def check_range(floats: Floats, name: str) -> None:
    if floats.size and not (floats.min() >= -LARGEST_COORDINATE and floats.max() <= LARGEST_COORDINATE):
        bad = np.argwhere(~(np.abs(floats) <= LARGEST_COORDINATE))[0, 0]
        limit = f"finite and within the limit of {LARGEST_COORDINATE:g}"
        raise ValueError(f"{name} must be {limit}, but row {bad} is {floats[bad].tolist()}")


def as_faces(value: ArrayLike, vertices: int) -> Ints:
    faces = _as_rows(value, "faces", None, (3,))
    if len(faces) > MOST_TRIANGLES:
        raise ValueError(f"faces has {len(faces):,} triangles; the limit is {MOST_TRIANGLES:,}")
    if faces.size and (faces.dtype.kind == "f" or faces.min() < 0 or faces.max() >= vertices):
        raise ValueError(f"faces must be whole numbers, at least 0 and less than the number of vertices ({vertices})")
    return np.require(faces, np.int64, _LAYOUT)


def _as_rows(value: ArrayLike, name: str, count: int | None, each: tuple[int, ...]) -> Floats:
    wanted = (
        f"{name} must be numbers in an array of shape ({', '.join(map(str, ('N' if count is None else count, *each)))})"
    )
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{wanted}, but its rows differ in length") from None
    if array.shape == (0,):
        array = array.reshape(0, *each)
    if array.dtype.kind not in "fiu":
        raise ValueError(f"{wanted}, not {array.dtype}")
    if array.shape[1:] != each or count not in (None, len(array)):
        raise ValueError(f"{wanted}, not {array.shape}")
    return array
