"""Any two flat-sided shapes, by the separating axis theorem.

The axes worth trying are the face normals of each shape, and the cross products of an edge of one with an edge of
the other (Ericson, Real-Time Collision Detection, section 5.2.1). Each axis gives two planes, one on either side,
and the shapes overlap exactly when the first is behind them all.
"""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from ..shapes import Aabb, Box, Polytope, Segment
from ..tolerances import ROUNDING, SLOP_ROUNDING
from ..vec import AXES, ZERO, Vec3, highest, lowest
from .records import Feature, Separation


class Plane(NamedTuple):
    """One way to part two shapes: the first is `gap` clear of the second along `normal`."""

    gap: float
    normal: Vec3
    feature: Feature


def separating_planes(a: Polytope, b: Polytope) -> list[Plane]:
    """The candidates in opposite pairs, faces first."""
    origin = a.center
    planes = []
    for axis, feature in _candidate_axes(a, b):
        (low_a, high_a), (low_b, high_b) = a.extent(axis, origin), b.extent(axis, origin)
        planes += [Plane(low_a - high_b, axis, feature), Plane(low_b - high_a, -axis, feature)]
    return planes


def polytopes_separation(a: Polytope, b: Polytope) -> Separation:
    gap, normal, _ = max(separating_planes(a, b), key=lambda plane: plane.gap)
    return Separation(gap, normal)


def polytopes_overlap(a: Polytope, b: Polytope) -> bool:
    return polytopes_separation(a, b).gap <= 2 * ROUNDING * a.bounds.joined(b.bounds).half.largest()


def polytopes_point(a: Polytope, b: Polytope, gap: float) -> Vec3:
    """The middle of what two shapes share, taken from the parts of each one's edges that lie in the other."""
    if isinstance(a, Aabb) and isinstance(b, Aabb):
        return (highest(a.min, b.min) + lowest(a.max, b.max)) / 2
    margin = 2 * gap + SLOP_ROUNDING * a.bounds.joined(b.bounds).largest()
    ends = [*_edges_within(a, b, margin), *_edges_within(b, a, margin)]
    return sum(ends, ZERO) / len(ends) if ends else (a.center + b.center) / 2


def _edges_within(shape: Polytope, other: Polytope, margin: float) -> Iterator[Vec3]:
    origin = other.center
    walls = separating_planes(Aabb.of(origin), other)
    for start, end in shape.edges():
        enter, leave = 0.0, 1.0
        for gap, normal, _ in walls:
            first, last = (gap - margin + (point - origin).dot(normal) for point in (start, end))
            if first > 0 and last > 0:
                break
            if first > 0:
                enter = max(enter, first / (first - last))
            elif last > 0:
                leave = min(leave, first / (first - last))
        else:
            if enter <= leave:
                yield from (start + (end - start) * enter, start + (end - start) * leave)


def _candidate_axes(a: Polytope, b: Polytope) -> Iterator[tuple[Vec3, Feature]]:
    if isinstance(a, Aabb) and isinstance(b, Aabb):
        yield from ((axis, "face") for axis in AXES)
        return
    yield from ((normal, "face") for normal in (*face_normals(b), *face_normals(a)))
    if isinstance(a, Box) or isinstance(b, Box):
        pairs = list(itertools.product(_edge_directions(a), _edge_directions(b)))
    else:
        pairs = flat_edge_pairs([*_edge_directions(a), *_edge_directions(b)], AXES)
    for one, other in pairs:
        axis = one.cross(other)
        if axis != ZERO:
            yield axis.normalized(), "edge"


def flat_edge_pairs(edges: list[Vec3], world_axes: tuple[Vec3, ...]) -> list[tuple[Vec3, Vec3]]:
    """Shapes in one plane, or on one line, have too few normals to part them. Adding the edges of a box of no size
    changes neither shape and supplies the rest."""
    return list(itertools.combinations([*edges, *world_axes], 2))


def face_normals(shape: Polytope) -> tuple[Vec3, ...]:
    if isinstance(shape, Box):
        return shape.axes
    return () if isinstance(shape, Segment) else (shape.normal,)


def _edge_directions(shape: Polytope) -> tuple[Vec3, ...]:
    return shape.axes if isinstance(shape, Box) else tuple(end - start for start, end in shape.edges())
