"""Cross-sections: convex shapes cut by a plane, as polygons. A sink of a hair shows in one, where a solid hides it."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hitbench.collision import Shape, Vec3
from hitbench.collision.shapes import sin_cos
from hitbench.collision.tolerances import PARALLEL
from hitbench.collision.vec import AXES

Point = tuple[float, float]
Polygon = list[Point]
"""Convex and counterclockwise. With fewer than three corners, it is a segment, a point or nothing."""

_CIRCLE = [sin_cos(degrees) for degrees in range(360)]  # fine enough for a close-up of a thousandth of the radius


class Plane(NamedTuple):
    origin: Vec3
    right: Vec3
    up: Vec3
    slab: float = math.inf
    """Shapes this near are cut where they come nearest. With no limit, each gives its silhouette instead."""

    @staticmethod
    def holding(origin: Vec3, vectors: Sequence[Vec3], body: Shape) -> "Plane":
        """An upright one if that will do, and along the world's axes if that will."""
        x, y, z = AXES
        level = [way for vector in vectors if (way := vector.with_axis(1, 0.0).normalized()).length()]
        ways = [vector.normalized() for vector in vectors]

        def left_out(axes: tuple[Vec3, Vec3]) -> float:
            return round(sum(abs(way.dot(axes[0].cross(axes[1]))) for way in ways), 2)

        right, up = min([(x, y), (z, y), *((way, y) for way in level), (x, -z)], key=left_out)
        return Plane(origin, right, up, body.extent(right.cross(up), body.center)[1])

    def flat(self, point: Vec3) -> Point:
        return (point - self.origin).dot(self.right), (point - self.origin).dot(self.up)

    def point(self, x: float, y: float) -> Vec3:
        return self.origin + self.right * x + self.up * y

    def section(self, shape: Shape) -> Polygon:
        normal, edges = self.right.cross(self.up), shape.core.edges()
        near, far = shape.extent(normal, self.origin)
        margin = PARALLEL * (far - near)
        if near + margin > self.slab or far - margin < -self.slab:
            return []
        cut = None if self.slab == math.inf else min(max(0.0, near + margin), far - margin)

        def height(point: Vec3) -> float:
            return 0.0 if cut is None else (point - self.origin).dot(normal) - cut

        points = [self.flat(end) for edge in edges for end in edge if not shape.margin and not height(end)]
        for start, end in edges if shape.margin == 0 else ():
            if height(start) * height(end) < 0:
                points.append(self.flat(start + (end - start) * (height(start) / (height(start) - height(end)))))
        for center in {end for edge in edges for end in edge if abs(height(end)) < shape.margin}:
            (x, y), radius = self.flat(center), math.sqrt(shape.margin**2 - height(center) ** 2)
            points += [(x + radius * cos, y + radius * sin) for sin, cos in _CIRCLE]
        return _convex_hull(points)


def clipped(polygon: Polygon, window: Polygon) -> Polygon:
    """The part of one that lies in another. (Sutherland and Hodgman, Reentrant Polygon Clipping.)"""
    for a, b in zip(window, [*window[1:], *window[:1]], strict=True):
        kept: Polygon = []
        for p, q in zip(polygon, [*polygon[1:], *polygon[:1]], strict=True):
            before, after = _turn(a, b, p), _turn(a, b, q)
            if before >= 0:
                kept.append(p)
            if before * after < 0:
                part = before / (before - after)
                kept.append((p[0] + (q[0] - p[0]) * part, p[1] + (q[1] - p[1]) * part))
        polygon = kept
    return polygon


def _convex_hull(points: Iterable[Point]) -> Polygon:
    """Andrew's monotone chain."""

    def chain(ordered: Iterable[Point]) -> Polygon:
        kept: Polygon = []
        for point in ordered:
            while len(kept) > 1 and _turn(kept[-2], kept[-1], point) <= 0:
                kept.pop()
            kept.append(point)
        return kept[:-1]

    ordered = sorted(set(points))
    return chain(ordered) + chain(reversed(ordered)) or ordered


def _turn(a: Point, b: Point, c: Point) -> float:
    """Positive if c is to the left of the way from a to b."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
