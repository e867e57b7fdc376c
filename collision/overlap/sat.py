"""The separating axis theorem (SAT), for any two polytopes.

Convex shapes are apart exactly when their projections on some axis are apart. The axes worth trying are the face
normals of each shape, and the cross products of an edge of one with an edge of the other: these are the face normals
of their Minkowski difference (Ericson, Real-Time Collision Detection, section 5.2.1). If no axis parts them, the one
of least overlap gives the penetration depth and the contact normal.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from ..exact_arithmetic import INTEGER_AXES, as_integers
from ..shapes import Aabb, Flat, Polytope
from ..tolerances import ROUNDING, SLOP_ROUNDING
from ..vec import AXES, ZERO, Vec3
from .aabb_aabb import aabbs_overlap
from .records import Feature, Plane, Separation


def candidate_axes(a: Polytope, b: Polytope) -> Iterable[tuple[Vec3, Feature]]:
    are_flat = isinstance(a, Flat) and isinstance(b, Flat)
    return _axes_from((*b.face_normals, *a.face_normals), a.edge_directions, b.edge_directions, are_flat)


@lru_cache(maxsize=1024)  # they stay the same while the shapes move
def _axes_from(
    normals: Sequence[Vec3], edges_a: Sequence[Vec3], edges_b: Sequence[Vec3], are_flat: bool
) -> Iterable[tuple[Vec3, Feature]]:
    """Each once. Two boxes have 6 normals and 9 cross products, but if both are upright, those are only 3 axes."""
    pairs = _flat_edge_pairs([*edges_a, *edges_b], AXES) if are_flat else itertools.product(edges_a, edges_b)
    crossed = [one.cross(other).normalized() for one, other in pairs]
    axes: dict[Vec3, Feature] = {}
    for number, axis in enumerate([*normals, *crossed]):
        if axis != ZERO and axis not in axes and -axis not in axes:
            axes[axis] = "face" if number < len(normals) else "edge"
    return axes.items()


def _flat_edge_pairs(edges: Sequence[Vec3], world_axes: Sequence[Vec3]) -> Iterator[tuple[Vec3, Vec3]]:
    """Shapes in one plane, or on one line, have too few normals to part them. Adding the edges of a box of no size
    changes neither shape and supplies the rest."""
    return itertools.combinations([*edges, *world_axes], 2)


@lru_cache(maxsize=64)  # a frame asks about the same pair several times
def separating_planes(a: Polytope, b: Polytope) -> Sequence[Plane]:
    """Two for each axis, one on either side, faces first. The shapes overlap if every gap is negative."""
    origin = a.center
    planes = []
    for axis, feature in candidate_axes(a, b):
        (low_a, high_a), (low_b, high_b) = a.extent(axis, origin), b.extent(axis, origin)
        planes += [Plane(low_a - high_b, axis, feature), Plane(low_b - high_a, -axis, feature)]
    return planes


def polytopes_separation(a: Polytope, b: Polytope) -> Separation:
    gap, normal, _ = max(separating_planes(a, b), key=itemgetter(0))
    return Separation(gap, normal)


def polytopes_overlap(a: Polytope, b: Polytope) -> bool:
    return polytopes_separation(a, b).gap <= 2 * ROUNDING * a.bounds.joined(b.bounds).half.largest()


def flats_overlap(a: Flat, b: Flat) -> bool:
    """Segments and triangles have no thickness to absorb a rounding error, so this is in exact arithmetic."""
    if not aabbs_overlap(a.bounds, b.bounds):
        return False
    points = as_integers(*a.points, *b.points)
    points_a, points_b = points[: len(a.points)], points[len(a.points) :]
    edges = [q - p for corners in (points_a, points_b) for p, q in itertools.combinations(corners, 2)]
    for one, other in _flat_edge_pairs(edges, INTEGER_AXES):
        axis = one.cross(other)
        along_a, along_b = [axis.dot(p) for p in points_a], [axis.dot(p) for p in points_b]
        if max(along_a) < min(along_b) or max(along_b) < min(along_a):
            return False
    return True


def polytopes_point(a: Polytope, b: Polytope, found: Separation) -> Vec3:
    """The middle of what two shapes share, found by clipping each one's edges to the other."""
    margin = 2 * max(0.0, found.gap) + SLOP_ROUNDING * a.bounds.joined(b.bounds).largest()
    ends = [*_clipped_edges(a, b, margin), *_clipped_edges(b, a, margin)]
    return sum(ends, ZERO) / len(ends) if ends else (a.center + b.center) / 2


def _clipped_edges(shape: Polytope, other: Polytope, margin: float) -> Iterator[Vec3]:
    origin = other.center
    walls = separating_planes(Aabb.of(origin), other)
    for start, end in shape.edges():
        enter, leave, near, far = 0.0, 1.0, start - origin, end - origin
        for gap, normal, _ in walls:
            first, last = gap - margin + near.dot(normal), gap - margin + far.dot(normal)
            if first > 0 and last > 0:
                break
            if first > 0:
                enter = max(enter, first / (first - last))
            elif last > 0:
                leave = min(leave, first / (first - last))
        else:
            if enter <= leave:
                yield from (start + (end - start) * enter, start + (end - start) * leave)
