"""The separating axis test (SAT) of two oriented boxes, over the rows of arrays.

A Vec3 whose x, y and z are SIMD lanes stands for eight vectors, so the code for one pair of boxes measures eight pairs.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernel import kernel
from ..limits import LARGEST_COORDINATE
from ..overlap.obb_obb import AXIS_COUNT, BoxPair, candidate_axis, obbs_overlap, projection_gap
from ..shapes.axes import axes_error, axes_flaws
from ..tolerances import AXES_ERROR, ROUNDING
from ..vec import Vec3, row
from .simd import ALL_LANES, WIDTH, gather, greater, lesser, mask


class ObbRows(NamedTuple):
    center: NDArray[np.float64]
    half: NDArray[np.float64]
    axes: NDArray[np.float64]
    """Nine numbers to a row."""


class _Box(NamedTuple):
    """One box, or eight in lanes."""

    center: Any
    half: Any
    axes: Any


@kernel
def each_overlap(a: ObbRows, b: ObbRows, answers: NDArray[np.bool_]) -> bool:
    """Returns whether all rows were plainly valid. Checking here saves reading every array from memory twice."""
    if len(answers) < WIDTH:
        for n in range(len(answers)):
            answers[n] = _meet(_one(a, n), _one(b, n))
        return False  # so few are checked the slow way
    valid = ALL_LANES
    for step in range(0, len(answers), WIDTH):
        first = min(step, len(answers) - WIDTH)  # the last eight may repeat a few rows
        eight_a, eight_b = _eight(a, first), _eight(b, first)
        valid &= _plainly_valid(eight_a) & _plainly_valid(eight_b)
        meet, unsure = _plainly_meet(eight_a, eight_b)
        for lane in range(WIDTH):
            n = first + lane
            answers[n] = meet >> lane & 1
            if unsure >> lane & 1:
                answers[n] = _meet(_one(a, n), _one(b, n))
    return valid == ALL_LANES


@kernel
def first_skewed(boxes: ObbRows) -> int:
    for n in range(len(boxes.axes)):
        if axes_error(_one(boxes, n).axes) > AXES_ERROR:
            return n
    return -1


@kernel
def _meet(a: _Box, b: _Box) -> bool:
    return obbs_overlap(a.center, a.half, a.axes, b.center, b.half, b.axes)


@kernel
def _plainly_meet(a: _Box, b: _Box) -> tuple[int, int]:
    """Masks of the pairs with no gap on any axis, and of those whose widest gap might be only rounding."""
    pairs = BoxPair(b.center - a.center, a.half, a.axes, b.half, b.axes)
    widest: Any = projection_gap(pairs, a.axes[0])
    for number in range(1, AXIS_COUNT):
        widest = greater(widest, projection_gap(pairs, candidate_axis(a.axes, b.axes, number)))
    size = _total(pairs.between) + _total(a.half) + _total(b.half)
    meet = mask(widest <= 0.0)
    return meet, mask(widest <= size * (2 * ROUNDING)) & ~meet


@kernel
def _plainly_valid(boxes: _Box) -> int:
    # Sums, unlike max, keep a NaN.
    (center, half, _), (skews, stretches) = boxes, axes_flaws(boxes.axes)
    in_range = _total(center) + _total(half) <= LARGEST_COORDINATE
    square = _total(skews) + _total(stretches) <= AXES_ERROR
    return mask(in_range & square & (-lesser(lesser(half.x, half.y), half.z) <= 0.0))


@kernel
def _total(vector: Vec3) -> Any:
    return abs(vector.x) + abs(vector.y) + abs(vector.z)


@kernel
def _one(boxes: ObbRows, n: int) -> _Box:
    axes = boxes.axes
    return _Box(row(boxes.center, n), row(boxes.half, n), (row(axes, n), row(axes[:, 3:], n), row(axes[:, 6:], n)))


@kernel
def _eight(boxes: ObbRows, n: int) -> _Box:
    axes = _vectors(boxes.axes, n, 0), _vectors(boxes.axes, n, 3), _vectors(boxes.axes, n, 6)
    return _Box(_vectors(boxes.center, n, 0), _vectors(boxes.half, n, 0), axes)


@kernel
def _vectors(array: NDArray[np.float64], n: int, column: int) -> Vec3:
    lanes: Any = gather(array, n, column), gather(array, n, column + 1), gather(array, n, column + 2)
    return Vec3(*lanes)
