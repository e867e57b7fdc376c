"""The closest point of a polytope to a point.

The space around a polytope falls into one Voronoi region for each face, edge and corner: the points that are closest
to that feature (Ericson, Real-Time Collision Detection, sections 3.10 and 5.1). Find the region, and the closest
point is a projection on a plane, on a line or on a point. `Region.offset` is the way from there to the given point.
"""

import math
from collections.abc import Iterable
from functools import lru_cache, singledispatch
from typing import NamedTuple

from ..shapes import Axes, Box, Edge, Flat, Hull, Polytope, Segment, Triangle
from ..shapes.hull_mesh import HullMesh
from ..tolerances import ROUNDING
from ..vec import AXES, ZERO, Vec3, height_of, new, perpendicular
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
        first, second, third = self.across
        return new(Vec3, (first.dot(vector), second.dot(vector), third.dot(vector)))

    def offset(self, point: Vec3) -> Vec3:
        return self.measure(point - self.origin) - self.shift

    def direction(self, offset: Vec3) -> Vec3:
        """An offset's unit direction in the world."""
        return (self.across[0] * offset.x + self.across[1] * offset.y + self.across[2] * offset.z).normalized()


@singledispatch
def region_of(shape: Polytope, point: Vec3) -> Region:
    raise TypeError(f"there is no closest point test for {type(shape).__name__}")


@region_of.register
def _box_region(box: Box, point: Vec3) -> Region:
    """A point beyond one pair of faces is nearest a face; beyond two, an edge; beyond three, a corner."""
    origin, low, high = box.slabs
    across, shift, beyond = [ZERO, ZERO, ZERO], [0.0, 0.0, 0.0], 0
    for i, axis in enumerate(box.axes):
        along = height_of(point, axis, origin)
        if not low[i] <= along <= high[i]:
            across[i], shift[i] = axis, low[i] if along < low[i] else high[i]
            beyond += 1
    feature: Feature = "face" if beyond <= 1 else "edge" if beyond == 2 else "corner"
    return Region(feature, origin, (across[0], across[1], across[2]), Vec3(*shift))


@region_of.register
def _triangle_region(shape: Flat, point: Vec3) -> Region:
    """A point within all three edges is nearest the face; outside one and between its ends, that edge."""
    triangle = _as_triangle(shape)
    normal, over_face = triangle.normal, not triangle.is_sliver
    for start, end, along, outward in triangle.sides:
        if triangle.is_sliver or height_of(point, outward, start) > 0:
            over_face = False
            if height_of(point, along, start) > 0 > height_of(point, along, end):
                return Region("edge", start, (normal, outward.normalized(), ZERO))
    if over_face:
        return Region("face", triangle.a, (normal, ZERO, ZERO))
    return Region("corner", min(triangle.points, key=lambda corner: (point - corner).length()), AXES)


@region_of.register
def _hull_region(hull: Hull, point: Vec3) -> Region:
    feature, across, shift = _mesh_region(hull.mesh, point - hull.anchor)
    return Region(feature, hull.anchor, across, shift)


@lru_cache(maxsize=64)  # a frame asks about each place several times
def _mesh_region(mesh: HullMesh, point: Vec3) -> tuple[Feature, Axes, Vec3]:
    """Only the face that a point is highest above can be nearest. Otherwise it is an edge of a face that it sees."""
    heights, rounding = mesh.heights(point), ROUNDING * (point.largest() + mesh.size)
    top = max(heights)
    lowest = min(top, 0.0) - rounding
    seen = [number for number, height in enumerate(heights) if height >= lowest]
    for number in seen:
        if heights[number] >= top - rounding and (facet := mesh.facets[number]).is_under(point, rounding):
            if heights[number] <= 0:
                return "face", (ZERO, ZERO, ZERO), ZERO
            return "face", (facet.normal, ZERO, ZERO), Vec3(facet.offset, 0.0, 0.0)
    part, (start, end) = _nearest_edge(point, {edge for number in seen for edge in mesh.facets[number].edges}, rounding)
    if part in (0, 1):
        return "corner", AXES, end if part else start
    return "edge", *_across_edge(start, end)


@lru_cache(maxsize=64)
def _across_edge(start: Vec3, end: Vec3) -> tuple[Axes, Vec3]:
    first = perpendicular(end - start)
    second = first.cross(end - start).normalized()
    return (first, second, ZERO), Vec3(first.dot(start), second.dot(start), 0.0)


def _nearest_edge(point: Vec3, edges: Iterable[Edge], rounding: float) -> tuple[float, Edge]:
    """With how far along it the closest point is. A ball among hulls spends its time here, so this is unrolled."""
    px, py, pz = point
    ranked = []
    for edge in edges:
        (ax, ay, az), (bx, by, bz) = edge
        ex, ey, ez, wx, wy, wz = bx - ax, by - ay, bz - az, px - ax, py - ay, pz - az
        along, whole = wx * ex + wy * ey + wz * ez, ex * ex + ey * ey + ez * ez
        part = 0.0 if along <= 0 else 1.0 if along >= whole else along / whole
        distance = math.hypot(wx - ex * part, wy - ey * part, wz - ez * part)
        # Just past a corner, an edge is nearer than the corner by less than rounding. Let the edge win.
        ranked.append((distance - rounding if 0 < part < 1 else distance, part, edge))
    return min(ranked)[1:]


def _as_triangle(shape: Flat) -> Triangle:
    return Triangle(shape.start, shape.end, shape.end) if isinstance(shape, Segment) else shape


class Border(NamedTuple):
    """A plane between regions: the points p for which `(p - origin).dot(normal)` is `shift`."""

    origin: Vec3
    normal: Vec3
    shift: float = 0.0


@singledispatch
def borders_of(shape: Polytope) -> list[Border]:
    raise TypeError(f"there are no Voronoi regions for {type(shape).__name__}")


@borders_of.register
def _box_borders(box: Box) -> list[Border]:
    origin, low, high = box.slabs
    return [Border(origin, axis, end[i]) for i, axis in enumerate(box.axes) for end in (low, high)]


@borders_of.register(Flat)
@lru_cache(maxsize=256)
def _triangle_borders(shape: Flat) -> list[Border]:
    triangle, borders = _as_triangle(shape), []
    for start, end, along, outward in triangle.sides:
        borders += [Border(start, along), Border(end, along), Border(start, outward)]
    return borders
