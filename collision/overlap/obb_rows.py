"""The test of two turned boxes, over the rows of arrays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernel import kernel
from ..limits import LARGEST_COORDINATE
from ..shapes import Axes, axes_error
from ..tolerances import AXES_ERROR
from ..vec import row
from .obb_obb import obbs_overlap

__all__: list[str] = []


class ObbRows(NamedTuple):
    center: NDArray[np.float64]
    half: NDArray[np.float64]
    axes: NDArray[np.float64]
    """Shape (N, 3, 3)."""


@kernel
def each_overlap(a: ObbRows, b: ObbRows, answers: NDArray[np.bool_]) -> bool:
    """Returns whether all rows were plainly valid. Checking here saves reading every array from memory twice."""
    valid = True
    for n in range(len(answers)):
        valid &= _plainly_valid(a, n) & _plainly_valid(b, n)
        answers[n] = obbs_overlap(
            row(a.center, n), row(a.half, n), _axes(a, n), row(b.center, n), row(b.half, n), _axes(b, n)
        )
    return valid


@kernel
def first_skewed(boxes: ObbRows) -> int:
    for n in range(len(boxes.axes)):
        if axes_error(_axes(boxes, n)) > AXES_ERROR:
            return n
    return -1


@kernel
def _plainly_valid(boxes: ObbRows, n: int) -> bool:
    center, half, (x, y, z) = row(boxes.center, n), row(boxes.half, n), _axes(boxes, n)
    squares = center.dot(center) + half.dot(half) + x.dot(x) + y.dot(y) + z.dot(z)  # a sum, unlike max, keeps a NaN
    in_range = squares < LARGEST_COORDINATE * LARGEST_COORDINATE
    return in_range & (min(half.x, half.y, half.z) >= 0) & (axes_error((x, y, z)) <= AXES_ERROR)


@kernel
def _axes(boxes: ObbRows, n: int) -> Axes:
    axes = boxes.axes[n]
    return row(axes, 0), row(axes, 1), row(axes, 2)
