"""Finds cracks in a mesh: gaps between triangles that were meant to meet. A point or a ray slips through them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hitbench.collision import Segment, Triangle, Vec3, batch, cast
from hitbench.collision.broadphase.pairs import Floats

_WIDTHS = 10.0 ** np.arange(-7, -0.9, 0.5)  # in the level's unit. A wider gap was surely meant
_DEPTH = 0.02  # how far off the surface to look for its continuation
_PLACES = (0.5, 0.2, 0.8)  # along an edge
_MOST_EDGES = 60_000
_FEW_EDGES, _FEW_TRIANGLES = 100, 2000  # up to here, the search takes less time than loading the compiler does

_Hits = Callable[[Floats, Floats], NDArray[np.bool_]]
"""Whether each segment, from a start to an end, meets the mesh."""


class Crack(NamedTuple):
    position: Vec3
    """In the middle of the gap."""
    normal: Vec3
    width: float


def find_cracks(triangles: Floats, unit: float) -> tuple[list[Crack], int]:
    """The cracks, and the number of edges that were not looked at.

    From each edge that no other triangle shares, step outward and cast across the surface. Where the cast first
    misses and a little farther out hits again, there is a crack.
    """
    if not len(triangles):
        return [], 0
    starts, ends, normals = _open_edges(triangles)
    skipped = max(0, len(starts) - _MOST_EDGES)
    starts, ends, normals = starts[:_MOST_EDGES], ends[:_MOST_EDGES], normals[:_MOST_EDGES]
    outward = _unit(np.cross(ends - starts, normals))
    hits = _compiled(triangles) if len(starts) > _FEW_EDGES or len(triangles) > _FEW_TRIANGLES else _plain(triangles)

    def is_covered(edges: NDArray[np.intp], rim: Floats, distance: Floats) -> NDArray[np.bool_]:
        at, across = rim + outward[edges] * distance[:, None], normals[edges] * (_DEPTH * unit)
        return hits(at + across, at - across)

    cracks: dict[int, Crack] = {}
    for part in _PLACES:
        edges, rim = np.arange(len(starts)), starts + (ends - starts) * part
        covered = np.array([is_covered(edges, rim, np.full(len(rim), width * unit)) for width in _WIDTHS])
        edges = np.flatnonzero(~covered[0] & covered.any(axis=0))
        rim, far = rim[edges], _WIDTHS[covered[:, edges].argmax(axis=0)] * unit
        near = far / 4
        for _ in range(12):
            middle = (near + far) / 2
            hit = is_covered(edges, rim, middle)
            near, far = np.where(hit, near, middle), np.where(hit, middle, far)
        # A floor that ends at a wall, with another floor behind the wall, has no crack.
        lift, gap = normals[edges] * (_DEPTH * unit / 4), outward[edges] * far[:, None]
        above, below = (hits(p - gap, p + gap * 0.9) for p in (rim + lift, rim - lift))
        for place in np.flatnonzero(~above & ~below).tolist():
            position, normal = (rim[place] + gap[place] / 2).tolist(), normals[edges[place]].tolist()
            cracks.setdefault(int(edges[place]), Crack(Vec3(*position), Vec3(*normal), float(far[place])))
    return list(cracks.values()), skipped


def _compiled(triangles: Floats) -> _Hits:
    mesh = batch.Mesh(triangles.reshape(-1, 3), np.arange(3 * len(triangles)).reshape(-1, 3))
    return lambda starts, ends: np.isfinite(mesh.cast(starts, ends)[0])


def _plain(triangles: Floats) -> _Hits:
    low, high = triangles.min(axis=1), triangles.max(axis=1)

    def hits(starts: Floats, ends: Floats) -> NDArray[np.bool_]:
        near = (low <= np.maximum(starts, ends)[:, None]) & (np.minimum(starts, ends)[:, None] <= high)
        found = np.zeros(len(starts), bool)
        for row, face in np.argwhere(near.all(axis=2)):
            found[row] = found[row] or bool(cast(Segment(starts[row], ends[row]), Triangle(*triangles[face].tolist())))
        return found

    return hits


def _open_edges(triangles: Floats) -> tuple[Floats, Floats, Floats]:
    """The start, end and face normal of each edge that belongs to one triangle only."""
    points = np.ascontiguousarray(triangles.reshape(-1, 3) + 0.0)
    _, corner = np.unique(points.view("V24").ravel(), return_inverse=True)
    first = corner.reshape(-1, 3)
    second = np.roll(first, -1, axis=1)
    keys = (np.minimum(first, second) * len(points) + np.maximum(first, second)).ravel()
    _, where, uses = np.unique(keys, return_index=True, return_counts=True)
    face, side = np.divmod(np.sort(where[uses == 1]), 3)
    a, b, c = triangles[face].transpose(1, 0, 2)
    return triangles[face, side], triangles[face, (side + 1) % 3], _unit(np.cross(b - a, c - a))


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), np.finfo(float).tiny)
    return units
