"""The same queries over arrays, compiled from the same source.

The first call of each kind compiles it, which takes a few seconds once; numba then keeps the result on disk.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .broadphase.choice import broad_phase
from .broadphase.mesh_cast import TriangleTree
from .broadphase.pairs import Floats, Ints
from .compiler import compiled
from .kernel import kernel
from .limits import LARGEST_COORDINATE, MOST_POINTS, MOST_TRIANGLES
from .overlap.obb_obb import obbs_overlap
from .shapes import Axes, axes_error
from .tolerances import AXES_ERROR
from .vec import as_size, row

__all__ = ["Mesh", "box_pairs", "close_pairs", "obb_overlaps"]


def close_pairs(points: ArrayLike, radius: float, method: str = "auto") -> Ints:
    """Every pair of points at most `radius` apart, as an (M, 2) array of indices i < j, in no particular order.

    `method` is auto, brute, grid, kd-tree, sweep-and-prune or bvh. All give the same pairs.
    """
    points = _as_array(points, "points")
    reach = min(as_size(radius, "radius"), 4 * LARGEST_COORDINATE)  # farther than any two points can be
    return broad_phase(method, points, points, reach, compiled).pairs().pairs


def box_pairs(mins: ArrayLike, maxs: ArrayLike, method: str = "auto") -> Ints:
    """Every pair of axis-aligned boxes that overlap or touch, in the same form as `close_pairs`."""
    low = _as_array(mins, "mins")
    high = _as_array(maxs, "maxs", len(low))
    if (low > high).any():
        raise ValueError(f"maxs must not be less than mins, but is in row {np.argwhere(low > high)[0, 0]}")
    return broad_phase(method, low, high, 0.0, compiled).pairs().pairs


def obb_overlaps(
    center_a: ArrayLike, half_a: ArrayLike, axes_a: ArrayLike, center_b: ArrayLike, half_b: ArrayLike, axes_b: ArrayLike
) -> NDArray[np.bool_]:
    """For each n, whether box a[n] overlaps box b[n]. Axes have shape (N, 3, 3), one axis to a row."""
    a = _as_boxes(center_a, half_a, axes_a, "a", None)
    b = _as_boxes(center_b, half_b, axes_b, "b", len(a[0]))
    answers = np.empty(len(a[0]), np.bool_)
    compiled(_each_obb_pair)(*a, *b, answers)
    return answers


class Mesh:
    """Triangles in a BVH. `faces` has three indices into `vertices` for each."""

    def __init__(self, vertices: ArrayLike, faces: ArrayLike) -> None:
        vertices = _as_array(vertices, "vertices")
        self._tree = TriangleTree(vertices, _as_faces(faces, len(vertices)), compiled)

    def cast(self, starts: ArrayLike, ends: ArrayLike) -> tuple[Floats, Ints]:
        """For each segment, `t` and the face of its first hit; inf and -1 on a miss. Hit or miss is exact."""
        starts = _as_array(starts, "starts")
        return self._tree.cast(starts, _as_array(ends, "ends", len(starts)))


@kernel
def _axes(array: Floats, index: int) -> Axes:
    return row(array, 3 * index), row(array, 3 * index + 1), row(array, 3 * index + 2)


@kernel
def _each_obb_pair(
    center_a: Floats, half_a: Floats, axes_a: Floats, center_b: Floats, half_b: Floats, axes_b: Floats,
    answers: NDArray[np.bool_],
) -> None:  # fmt: skip
    for n in range(len(answers)):
        answers[n] = obbs_overlap(
            row(center_a, n), row(half_a, n), _axes(axes_a, n), row(center_b, n), row(half_b, n), _axes(axes_b, n)
        )


@kernel
def _first_skewed(axes: Floats) -> int:
    for n in range(len(axes) // 3):
        if axes_error(_axes(axes, n)) > AXES_ERROR:
            return n
    return -1


def _as_boxes(
    center: ArrayLike, half: ArrayLike, axes: ArrayLike, side: str, count: int | None
) -> tuple[Floats, Floats, Floats]:
    center = _as_array(center, f"center_{side}", count)
    half = _as_array(half, f"half_{side}", len(center))
    axes = _as_array(axes, f"axes_{side}", len(center), (3, 3)).reshape(-1, 3)
    if (half < 0).any():
        raise ValueError(f"half_{side} must not be negative, but is in row {np.argwhere(half < 0)[0, 0]}")
    if (skewed := compiled(_first_skewed)(axes)) >= 0:
        raise ValueError(f"axes_{side} must have length 1 and be at right angles to each other, unlike row {skewed}")
    return center, half, axes


def _as_array(value: ArrayLike, name: str, count: int | None = None, each: tuple[int, ...] = (3,)) -> Floats:
    array = _as_rows(value, name, count, each)
    if len(array) > MOST_POINTS:
        raise ValueError(f"{name} has {len(array):,} rows; the limit is {MOST_POINTS:,}")
    floats = np.require(array, np.float64, ["C", "W"])  # one layout, so that one compiled version serves all
    if floats.size and not (floats.min() >= -LARGEST_COORDINATE and floats.max() <= LARGEST_COORDINATE):
        bad = np.argwhere(~(np.abs(floats) <= LARGEST_COORDINATE))[0, 0]
        limit = f"finite and within the limit of {LARGEST_COORDINATE:g}"
        raise ValueError(f"{name} must be {limit}, but row {bad} is {floats[bad].tolist()}")
    return floats


def _as_faces(value: ArrayLike, vertices: int) -> Ints:
    faces = _as_rows(value, "faces", None, (3,))
    if len(faces) > MOST_TRIANGLES:
        raise ValueError(f"faces has {len(faces):,} triangles; the limit is {MOST_TRIANGLES:,}")
    if faces.size and (faces.dtype.kind == "f" or faces.min() < 0 or faces.max() >= vertices):
        raise ValueError(f"faces must be whole numbers, at least 0 and less than the number of vertices ({vertices})")
    return np.require(faces, np.int64, ["C", "W"])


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
