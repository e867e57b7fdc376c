"""Cuts polygons into triangles, and tells which triangles have no area."""

import mapbox_earcut
import numpy as np
from numpy.typing import NDArray

from hitbench.collision.tolerances import SLIVER

Floats = NDArray[np.float64]


def triangulate(polygons: Floats) -> Floats:
    """From (N, K, 3) corners to (N, K - 2, 3, 3) triangles with the same winding. Some may have no area."""
    count = polygons.shape[1]
    fan = np.column_stack([np.zeros(count - 2, int), np.arange(1, count - 1), np.arange(2, count)])
    triangles: Floats = polygons[:, fan]
    if count == 3:
        return triangles
    # A fan covers just the polygon unless one of its triangles is turned over. Only then is more work needed.
    normals = doubled_areas(triangles)
    whole = normals.sum(axis=1)
    concave = np.flatnonzero((np.einsum("nkc,nc->nk", normals, whole) < 0).any(axis=1))
    if count == 4:  # the other diagonal is the only other way
        triangles[concave] = polygons[concave][:, (fan + 1) % 4]
    else:
        for index in concave:
            triangles[index] = _clip_ears(polygons[index], whole[index])
    return triangles


def _clip_ears(corners: Floats, normal: Floats) -> Floats:
    in_plane = np.ascontiguousarray(np.delete(corners - corners[0], np.abs(normal).argmax(), axis=1))
    ears = mapbox_earcut.triangulate_float64(in_plane, np.array([len(corners)], np.uint32)).reshape(-1, 3)
    indices = np.zeros((len(corners) - 2, 3), int)  # corners in a straight line leave rows over
    indices[: len(ears)] = ears
    triangles: Floats = corners[indices]
    return triangles if doubled_areas(triangles).sum(axis=0) @ normal > 0 else triangles[:, ::-1]


def doubled_areas(triangles: Floats) -> Floats:
    """Along each triangle's normal, twice as long as its area."""
    first = triangles[..., 0, :]
    return np.cross(triangles[..., 1, :] - first, triangles[..., 2, :] - first)


def has_area(triangles: Floats) -> NDArray[np.bool_]:
    """The opposite of `Triangle.is_sliver`, for (N, 3, 3) corners."""
    sides = triangles - np.roll(triangles, 1, axis=1)
    longest_squared = np.einsum("nkc,nkc->nk", sides, sides).max(axis=1)
    return np.asarray(np.linalg.norm(doubled_areas(triangles), axis=1) > SLIVER * longest_squared)


def total_area(triangles: Floats) -> float:
    return float(np.linalg.norm(doubled_areas(triangles), axis=1).sum() / 2)
