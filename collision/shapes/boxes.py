"""Boxes: square to the world, or turned."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..kernel import kernel
from ..vec import AXES, ZERO, Vec3, VecLike, as_sizes, as_vec, highest, lowest, new
from .axes import Axes, as_axes
from .base import Edge, FlatSided, fill, unchecked


@dataclass(frozen=True, init=False)
class Aabb(FlatSided):
    """An axis-aligned bounding box: its faces are square to the world's axes."""

    min: Vec3
    max: Vec3

    kind = "box"
    axes = face_normals = edge_directions = AXES

    def __init__(self, min: VecLike, max: VecLike) -> None:
        low, high = as_vec(min, "min"), as_vec(max, "max")
        if low.x > high.x or low.y > high.y or low.z > high.z:
            raise ValueError(f"max must not be less than min on any axis, but min is {low} and max is {high}")
        fill(self, min=low, max=high)

    @staticmethod
    def around(center: VecLike, size: VecLike) -> Aabb:
        middle, half = as_vec(center, "center"), as_sizes(size, "size") / 2
        return aabb(*(middle - half), *(middle + half))

    @staticmethod
    def of(*points: Vec3) -> Aabb:
        """The smallest box that holds the points."""
        x0, y0, z0 = x1, y1, z1 = points[0]
        for x, y, z in points[1:]:  # a call of `min` or `max` costs more than a whole line here
            x0, x1 = (x, x1) if x < x0 else (x0, x if x > x1 else x1)
            y0, y1 = (y, y1) if y < y0 else (y0, y if y > y1 else y1)
            z0, z1 = (z, z1) if z < z0 else (z0, z if z > z1 else z1)
        return aabb(x0, y0, z0, x1, y1, z1)

    @property
    def center(self) -> Vec3:
        (x0, y0, z0), (x1, y1, z1) = self.min, self.max
        return new(Vec3, ((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2))

    @property
    def half(self) -> Vec3:
        (x0, y0, z0), (x1, y1, z1) = self.min, self.max
        return new(Vec3, ((x1 - x0) / 2, (y1 - y0) / 2, (z1 - z0) / 2))

    @property
    def bounds(self) -> Aabb:
        return self

    @property
    def slabs(self) -> tuple[Vec3, Vec3, Vec3]:
        """An origin, and how far the box reaches from it backward and forward along each of its axes."""
        return ZERO, self.min, self.max

    def moved(self, offset: Vec3) -> Aabb:
        (x0, y0, z0), (x1, y1, z1), (x, y, z) = self.min, self.max, offset
        return aabb(x0 + x, y0 + y, z0 + z, x1 + x, y1 + y, z1 + z)

    def grown(self, margin: float) -> Aabb:
        (x0, y0, z0), (x1, y1, z1) = self.min, self.max
        return aabb(x0 - margin, y0 - margin, z0 - margin, x1 + margin, y1 + margin, z1 + margin)

    def shrunk(self, by: float) -> Aabb:
        center, half = self.center, highest(self.half - Vec3(by, by, by), ZERO)
        return aabb(*(center - half), *(center + half))

    def joined(self, other: Aabb) -> Aabb:
        return aabb(*lowest(self.min, other.min), *highest(self.max, other.max))

    def swept(self, offsets: Aabb, margin: float = 0.0) -> Aabb:
        """The Minkowski sum: the space that this box covers when moved by any offset within `offsets`."""
        (x0, y0, z0), (x1, y1, z1), (a0, b0, c0), (a1, b1, c1) = self.min, self.max, offsets.min, offsets.max
        return aabb(
            x0 + a0 - margin, y0 + b0 - margin, z0 + c0 - margin, x1 + a1 + margin, y1 + b1 + margin, z1 + c1 + margin
        )

    def largest(self) -> float:
        """The size of the largest coordinate, which sets the size of rounding errors."""
        (x0, y0, z0), (x1, y1, z1) = self.min, self.max
        return max(x1, y1, z1, -x0, -y0, -z0)

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        """The shape's projection on an axis through `origin`. An origin nearby keeps digits that a far one loses."""
        (x0, y0, z0), (x1, y1, z1), (x, y, z), (ox, oy, oz) = self.min, self.max, axis, origin
        x0, x1 = (x0, x1) if x > 0 else (x1, x0)  # the corners that come first and last along the axis
        y0, y1 = (y0, y1) if y > 0 else (y1, y0)
        z0, z1 = (z0, z1) if z > 0 else (z1, z0)
        return (x0 - ox) * x + (y0 - oy) * y + (z0 - oz) * z, (x1 - ox) * x + (y1 - oy) * y + (z1 - oz) * z

    def support(self, direction: Vec3) -> Vec3:
        """A point of the shape that is farthest in a direction. It is all that GJK and EPA ask of a shape."""
        low, high, (x, y, z) = self.min, self.max, direction
        return new(Vec3, (high.x if x > 0 else low.x, high.y if y > 0 else low.y, high.z if z > 0 else low.z))

    def edges(self) -> list[Edge]:
        return _box_edges([Vec3(*corner) for corner in itertools.product(*zip(self.min, self.max, strict=True))])


def aabb(x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> Aabb:
    """As `unchecked` would make it, in half the time. A frame makes hundreds of boxes."""
    box = object.__new__(Aabb)
    fields = box.__dict__
    fields["min"], fields["max"] = new(Vec3, (x0, y0, z0)), new(Vec3, (x1, y1, z1))
    return box


@dataclass(frozen=True, init=False)
class Obb(FlatSided):
    """An oriented bounding box, turned any way. It reaches `half[i]` from its center along `axes[i]`."""

    center: Vec3
    half: Vec3
    axes: Axes

    kind = "box"

    def __init__(self, center: VecLike, half: VecLike, axes: Iterable[VecLike] = AXES) -> None:
        fill(self, center=as_vec(center, "center"), half=as_sizes(half, "half"), axes=as_axes(axes))

    @cached_property
    def bounds(self) -> Aabb:
        x, y, z = self.half
        reach = new(Vec3, [x * abs(i) + y * abs(j) + z * abs(k) for i, j, k in zip(*self.axes, strict=True)])
        return aabb(*(self.center - reach), *(self.center + reach))

    @property
    def face_normals(self) -> Axes:
        return self.axes

    edge_directions = face_normals

    @property
    def slabs(self) -> tuple[Vec3, Vec3, Vec3]:
        return self.center, -self.half, self.half

    def shrunk(self, by: float) -> Obb:
        return Obb(self.center, highest(self.half - Vec3(by, by, by), ZERO), self.axes)

    def moved(self, offset: Vec3) -> Obb:
        return unchecked(Obb, center=self.center + offset, half=self.half, axes=self.axes)

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        middle, radius = (self.center - origin).dot(axis), box_radius(self.half, self.axes, axis)
        return middle - radius, middle + radius

    def support(self, direction: Vec3) -> Vec3:
        (x, y, z), (dx, dy, dz) = self.center, direction
        for (ax, ay, az), half in zip(self.axes, self.half, strict=True):
            reach = half if ax * dx + ay * dy + az * dz > 0 else -half
            x, y, z = x + ax * reach, y + ay * reach, z + az * reach
        return new(Vec3, (x, y, z))

    def edges(self) -> list[Edge]:
        x, y, z = (axis * half for axis, half in zip(self.axes, self.half, strict=True))
        return _box_edges([self.center + i + j + k for i in (-x, x) for j in (-y, y) for k in (-z, z)])


@kernel
def box_radius(half: Vec3, axes: Axes, axis: Vec3) -> float:
    """Half the length of a box's projection on an axis."""
    return half.x * abs(axes[0].dot(axis)) + half.y * abs(axes[1].dot(axis)) + half.z * abs(axes[2].dot(axis))


def _box_edges(corners: list[Vec3]) -> list[Edge]:
    """Corners are numbered in binary, a bit for each axis; an edge joins two that differ in one bit."""
    return [(corners[i], corners[i | bit]) for i in range(8) for bit in (1, 2, 4) if not i & bit]
