"""Shapes with a radius."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from ..vec import AXES, ZERO, Vec3, VecLike, as_size, as_vec
from .base import fill, unchecked
from .boxes import Aabb
from .flat import Segment


class _Rounded:
    radius: float

    face_normals = ()

    @property
    def margin(self) -> float:
        return self.radius


@dataclass(frozen=True, init=False)
class Sphere(_Rounded):
    """A solid ball. With radius 0 it is a point."""

    center: Vec3
    radius: float

    def __init__(self, center: VecLike, radius: float) -> None:
        fill(self, center=as_vec(center, "center"), radius=as_size(radius, "radius"))

    @property
    def kind(self) -> str:
        return "sphere" if self.radius else "point"

    @property
    def core(self) -> Segment:
        return unchecked(Segment, start=self.center, end=self.center)

    @property
    def bounds(self) -> Aabb:
        return Aabb.of(self.center).grown(self.radius)

    def support(self, direction: Vec3) -> Vec3:
        return self.center + direction.normalized() * self.radius

    def shrunk(self, by: float) -> Sphere:
        return unchecked(Sphere, center=self.center, radius=max(0.0, self.radius - by))

    def moved(self, offset: Vec3) -> Sphere:
        return unchecked(Sphere, center=self.center + offset, radius=self.radius)

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        (cx, cy, cz), (x, y, z), (ox, oy, oz) = self.center, axis, origin
        middle, radius = (cx - ox) * x + (cy - oy) * y + (cz - oz) * z, self.radius * axis.length()
        return middle - radius, middle + radius


@dataclass(frozen=True, init=False)
class Capsule(_Rounded):
    """All that lies within `radius` of a segment: a cylinder with round ends."""

    start: Vec3
    end: Vec3
    radius: float

    kind = "capsule"

    def __init__(self, start: VecLike, end: VecLike, radius: float) -> None:
        fill(self, start=as_vec(start, "start"), end=as_vec(end, "end"), radius=as_size(radius, "radius"))

    @staticmethod
    def upright(center: VecLike, radius: float, height: float) -> Capsule:
        """`height` is from tip to tip."""
        middle, radius = as_vec(center, "center"), as_size(radius, "radius")
        if as_size(height, "height") < 2 * radius:
            raise ValueError(f"height is from tip to tip, so it must be at least twice the radius, not {height!r}")
        half = AXES[1] * (height / 2 - radius)
        return Capsule(middle - half, middle + half, radius)

    @property
    def center(self) -> Vec3:
        return (self.start + self.end) / 2

    @property
    def axis(self) -> Segment:
        return unchecked(Segment, start=self.start, end=self.end)

    core = axis

    @cached_property
    def bounds(self) -> Aabb:
        return Aabb.of(self.start, self.end).grown(self.radius)

    def sphere_at(self, part: float) -> Sphere:
        """The sphere a part of the way from start to end."""
        return unchecked(Sphere, center=self.start + (self.end - self.start) * part, radius=self.radius)

    def support(self, direction: Vec3) -> Vec3:
        return self.axis.support(direction) + direction.normalized() * self.radius

    def shrunk(self, by: float) -> Capsule:
        return unchecked(Capsule, start=self.start, end=self.end, radius=max(0.0, self.radius - by))

    def moved(self, offset: Vec3) -> Capsule:
        return unchecked(Capsule, start=self.start + offset, end=self.end + offset, radius=self.radius)

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        (x0, y0, z0), (x1, y1, z1), (x, y, z), (ox, oy, oz) = self.start, self.end, axis, origin
        one, other = (x0 - ox) * x + (y0 - oy) * y + (z0 - oz) * z, (x1 - ox) * x + (y1 - oy) * y + (z1 - oz) * z
        radius = self.radius * axis.length()
        return (one - radius, other + radius) if one <= other else (other - radius, one + radius)
