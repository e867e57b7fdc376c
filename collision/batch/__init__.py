"""The same queries over arrays, compiled from the same source. All that is tuned for speed is in this package.

The first call of each kind compiles it, which takes a few seconds once; numba then keeps the result on disk.

    compiler, simd, simd_compiler    turn kernels into machine code, eight numbers at a time
    auto                             chooses among the plain broad phases and these three:
      spatial_hash                   for points
      column_sweep                   for boxes, with columns and radix_sort
      segment_tree                   for long rods
    mesh_cast, wide_bvh, zones       segments against triangles
    obb_rows                         oriented boxes against each other
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..broadphase.pairs import Floats, Ints
from ..limits import LARGEST_COORDINATE
from ..vec import as_size
from .arrays import as_floats, as_points, check_range
from .auto import pair_search
from .compiler import compiled
from .mesh_cast import Mesh
from .obb_rows import ObbRows, each_overlap, first_skewed

__all__ = ["Mesh", "box_pairs", "close_pairs", "obb_overlaps"]

_WORTH_A_TRIAL = 1_000_000
_TRIAL_STEP = 32


def close_pairs(points: ArrayLike, radius: float, method: str = "auto") -> Ints:
    """Every pair of points at most `radius` apart, as an (M, 2) array of indices i < j, in no particular order.

    `method` is auto, brute, grid, kd-tree, sweep-and-prune or bvh. All give the same pairs.
    """
    points = as_points(points, "points")
    reach = min(as_size(radius, "radius"), 4 * LARGEST_COORDINATE)  # farther than any two points can be
    return _pairs(method, points, points, reach)


def box_pairs(mins: ArrayLike, maxs: ArrayLike, method: str = "auto") -> Ints:
    """Every pair of axis-aligned boxes that overlap or touch, in the same form as `close_pairs`."""
    low = as_points(mins, "mins")
    high = as_points(maxs, "maxs", len(low))
    if (low > high).any():
        raise ValueError(f"maxs must not be less than mins, but is in row {np.argwhere(low > high)[0, 0]}")
    return _pairs(method, low, high, 0.0)


def obb_overlaps(
    center_a: ArrayLike, half_a: ArrayLike, axes_a: ArrayLike, center_b: ArrayLike, half_b: ArrayLike, axes_b: ArrayLike
) -> NDArray[np.bool_]:
    """For each n, whether box a[n] overlaps box b[n]. Axes have shape (N, 3, 3), one axis to a row.

    Rounded axes are used as they are, where an `Obb` would first make them square.
    """
    a = _as_obbs(center_a, half_a, axes_a, "a", None)
    b = _as_obbs(center_b, half_b, axes_b, "b", len(a.center))
    answers = np.empty(len(a.center), np.bool_)
    if not compiled(each_overlap)(a, b, answers):
        _check_obbs(a, "a")
        _check_obbs(b, "b")
    return answers


def _pairs(method: str, low: Floats, high: Floats, reach: float) -> Ints:
    if len(low) > _WORTH_A_TRIAL:
        # If a sample alone has too many pairs, this refuses before anything large is built.
        sample = low[::_TRIAL_STEP].copy()
        trial = pair_search("auto", sample, sample if high is low else high[::_TRIAL_STEP].copy(), reach)
        trial.search(np.empty((0, 2), np.int64))
    return pair_search(method, low, high, reach).pairs().pairs


def _as_obbs(center: ArrayLike, half: ArrayLike, axes: ArrayLike, side: str, count: int | None) -> ObbRows:
    center = as_floats(center, f"center_{side}", count)
    half = as_floats(half, f"half_{side}", len(center))
    return ObbRows(center, half, as_floats(axes, f"axes_{side}", len(center), (3, 3)).reshape(-1, 9))


def _check_obbs(boxes: ObbRows, side: str) -> None:
    for name, array in zip(boxes._fields, boxes, strict=True):
        check_range(array, f"{name}_{side}")
    if (boxes.half < 0).any():
        raise ValueError(f"half_{side} must not be negative, but is in row {np.argwhere(boxes.half < 0)[0, 0]}")
    if (skewed := compiled(first_skewed)(boxes)) >= 0:
        raise ValueError(f"axes_{side} must have length 1 and be at right angles to each other, unlike row {skewed}")
