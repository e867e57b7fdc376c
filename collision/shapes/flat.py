"""Shapes with no thickness."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from ..tolerances import SLIVER
from ..vec import ZERO, Vec3, VecLike, as_vec, height_of, perpendicular
from .base import Edge, FlatSided, fill, project, unchecked
from .boxes import Aabb


@dataclass(frozen=True, init=False)
class Segment(FlatSided):
    start: Vec3
    end: Vec3

    kind = "segment"
    face_normals = ()

    def __init__(self, start: VecLike, end: VecLike) -> None:
        fill(self, start=as_vec(start, "start"), end=as_vec(end, "end"))

    @property
    def center(self) -> Vec3:
        return (self.start + self.end) / 2

    @property
    def points(self) -> tuple[Vec3, ...]:
        return self.start, self.end

    @property
    def bounds(self) -> Aabb:
        return Aabb.of(self.start, self.end)

    @property
    def edge_directions(self) -> tuple[Vec3, ...]:
        return (self.end - self.start,)

    def moved(self, offset: Vec3) -> Segment:
        return unchecked(Segment, start=self.start + offset, end=self.end + offset)

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        return project(self.points, axis, origin)

    def support(self, direction: Vec3) -> Vec3:
        return max(self.points, key=direction.dot)

    def edges(self) -> list[Edge]:
        return [(self.start, self.end)]


@dataclass(frozen=True, init=False)
class Triangle(FlatSided):
    """A triangle with two sides and no thickness."""

    a: Vec3
    b: Vec3
    c: Vec3

    kind = "triangle"

    def __init__(self, a: VecLike, b: VecLike, c: VecLike) -> None:
        fill(self, a=as_vec(a, "a"), b=as_vec(b, "b"), c=as_vec(c, "c"))

    @property
    def center(self) -> Vec3:
        return (self.a + self.b + self.c) / 3

    @property
    def points(self) -> tuple[Vec3, ...]:
        return self.a, self.b, self.c

    @cached_property
    def bounds(self) -> Aabb:
        return Aabb.of(self.a, self.b, self.c)

    @cached_property
    def is_sliver(self) -> bool:
        longest = self._longest_side()
        return (self.b - self.a).cross(self.c - self.a).length() <= SLIVER * longest.dot(longest)

    @cached_property
    def normal(self) -> Vec3:
        """Unit length, on the side from which a, b, c run counterclockwise."""
        along = self._longest_side().normalized()
        if self.is_sliver:
            return perpendicular(along)
        normal = (self.b - self.a).cross(self.c - self.a).normalized()
        # Rounding tilts a thin triangle's normal, and a tilt along its length would lift the far end off the plane.
        return (normal - along * normal.dot(along)).normalized()

    @cached_property
    def rims(self) -> tuple[Vec3, ...]:
        """For each edge, the unit direction in the triangle's plane that leads straight out across it."""
        return tuple(outward.normalized() for start, end, _, outward in self.sides if start != end)

    @cached_property
    def projections(self) -> list[tuple[Vec3, float, float]]:
        """On its normal and on each of its rims, measured from `a`."""
        return [(way, *self.extent(way, self.a)) for way in (self.normal, *self.rims)]

    @cached_property
    def sides(self) -> tuple[tuple[Vec3, Vec3, Vec3, Vec3], ...]:
        """Each edge's start and end, the way along it, and a way straight out across it."""
        return tuple((start, end, end - start, (end - start).cross(self.normal)) for start, end in self.edges())

    @property
    def face_normals(self) -> tuple[Vec3, ...]:
        return (self.normal,)

    @cached_property
    def edge_directions(self) -> tuple[Vec3, ...]:
        return self.b - self.a, self.c - self.b, self.a - self.c

    def moved(self, offset: Vec3) -> Triangle:
        return unchecked(Triangle, a=self.a + offset, b=self.b + offset, c=self.c + offset)

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        return project(self.points, axis, origin)

    def support(self, direction: Vec3) -> Vec3:
        return max(self.points, key=direction.dot)

    def edges(self) -> list[Edge]:
        return [(self.a, self.b), (self.b, self.c), (self.c, self.a)]

    def has_in_outline(self, point: Vec3) -> bool:
        """Whether a point is within all three edges, seen along the normal."""
        return not self.is_sliver and all(height_of(point, outward, start) <= 0 for start, _, _, outward in self.sides)

    def _longest_side(self) -> Vec3:
        return max(self.edge_directions, key=Vec3.length)
