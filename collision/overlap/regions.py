"""Which face, edge or corner of a shape is nearest to a point?

The space around a polytope falls into one region for each of these features (its Voronoi region; Ericson,
Real-Time Collision Detection, section 3.10). Within a region the distance is simple: to a plane, a line or a point.
"""

from typing import NamedTuple

from ..shapes import Aabb, Axes, Box, Polytope, Segment, Triangle
from ..vec import AXES, ZERO, Vec3
from .records import Feature


class Region(NamedTuple):
    """Measures the way from a feature to a point, in up to three directions at right angles."""

    feature: Feature
    origin: Vec3
    across: Axes
    """One direction for a face, two for an edge, three for a corner. The others are zero."""
    shift: Vec3 = ZERO
    """Where the feature is, from `origin`, along those directions."""

    def measure(self, vector: Vec3) -> Vec3:
        return Vec3(self.across[0].dot(vector), self.across[1].dot(vector), self.across[2].dot(vector))

    def offset(self, point: Vec3) -> Vec3:
        return self.measure(point - self.origin) - self.shift

    def direction(self, offset: Vec3) -> Vec3:
        """An offset's unit direction in the world."""
        return (self.across[0] * offset.x + self.across[1] * offset.y + self.across[2] * offset.z).normalized()


class Border(NamedTuple):
    """A plane between regions: the points p for which `(p - origin).dot(normal)` is `shift`."""

    origin: Vec3
    normal: Vec3
    shift: float = 0.0


def region_of(shape: Polytope, point: Vec3) -> Region:
    if isinstance(shape, Box):
        return _box_region(shape, point)
    return _triangle_region(_as_triangle(shape), point)


def borders_of(shape: Polytope) -> list[Border]:
    if isinstance(shape, Box):
        origin, low, high = box_slabs(shape)
        return [Border(origin, axis, end[i]) for i, axis in enumerate(shape.axes) for end in (low, high)]
    triangle = _as_triangle(shape)
    borders = []
    for start, end in triangle.edges():
        along = end - start
        borders += [Border(start, along), Border(end, along), Border(start, along.cross(triangle.normal))]
    return borders


def box_slabs(box: Box) -> tuple[Vec3, Vec3, Vec3]:
    """An origin, and how far the box reaches from it backward and forward along each of its axes."""
    return (ZERO, box.min, box.max) if isinstance(box, Aabb) else (box.center, -box.half, box.half)


def _box_region(box: Box, point: Vec3) -> Region:
    """A point beyond one pair of faces is nearest a face; beyond two, an edge; beyond three, a corner."""
    origin, low, high = box_slabs(box)
    across, shift, beyond = [ZERO, ZERO, ZERO], [0.0, 0.0, 0.0], 0
    for i, axis in enumerate(box.axes):
        along = (point - origin).dot(axis)
        if not low[i] <= along <= high[i]:
            across[i], shift[i] = axis, low[i] if along < low[i] else high[i]
            beyond += 1
    feature: Feature = "face" if beyond <= 1 else "edge" if beyond == 2 else "corner"
    return Region(feature, origin, (across[0], across[1], across[2]), Vec3(*shift))


def _triangle_region(triangle: Triangle, point: Vec3) -> Region:
    normal, over_face = triangle.normal, not triangle.is_sliver
    for start, end in triangle.edges():
        along = end - start
        outward = along.cross(normal)
        if triangle.is_sliver or (point - start).dot(outward) > 0:
            over_face = False
            if (point - start).dot(along) > 0 > (point - end).dot(along):
                return Region("edge", start, (normal, outward.normalized(), ZERO))
    if over_face:
        return Region("face", triangle.a, (normal, ZERO, ZERO))
    return Region("corner", min(triangle.points, key=lambda corner: (point - corner).length()), AXES)


def _as_triangle(shape: Segment | Triangle) -> Triangle:
    return shape if isinstance(shape, Triangle) else Triangle(shape.start, shape.end, shape.end)
