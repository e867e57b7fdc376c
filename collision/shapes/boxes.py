"""Boxes: square to the world, or turned."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce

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
        return _aabb(middle - half, middle + half)

    @staticmethod
    def of(*points: Vec3) -> Aabb:
        """The smallest box that holds the points."""
        return _aabb(reduce(lowest, points), reduce(highest, points))

    @property
    def center(self) -> Vec3:
        return (self.min + self.max) / 2

    @property
    def half(self) -> Vec3:
        return (self.max - self.min) / 2

    @property
    def bounds(self) -> Aabb:
        return self

    @property
    def slabs(self) -> tuple[Vec3, Vec3, Vec3]:
        """An origin, and how far the box reaches from it backward and forward along each of its axes."""
        return ZERO, self.min, self.max

    def moved(self, offset: Vec3) -> Aabb:
        return _aabb(self.min + offset, self.max + offset)

    def grown(self, margin: float) -> Aabb:
        pad = new(Vec3, (margin, margin, margin))
        return _aabb(self.min - pad, self.max + pad)

    def shrunk(self, by: float) -> Aabb:
        return Aabb.around(self.center, highest(self.half - Vec3(by, by, by), ZERO) * 2)

    def joined(self, other: Aabb) -> Aabb:
        return _aabb(lowest(self.min, other.min), highest(self.max, other.max))

    def swept(self, offsets: Aabb) -> Aabb:
        """The Minkowski sum: the space that this box covers when moved by any offset within `offsets`."""
        return _aabb(self.min + offsets.min, self.max + offsets.max)

    def largest(self) -> float:
        """The size of the largest coordinate, which sets the size of rounding errors."""
        return max(max(self.max), -min(self.min))

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        """The shape's projection on an axis through `origin`. An origin nearby keeps digits that a far one loses."""
        low = high = 0.0
        for near, far, start, along in zip(self.min, self.max, origin, axis, strict=False):
            low += ((near if along > 0 else far) - start) * along
            high += ((far if along > 0 else near) - start) * along
        return low, high

    def support(self, direction: Vec3) -> Vec3:
        """A point of the shape that is farthest in a direction. It is all that GJK and EPA ask of a shape."""
        low, high, (x, y, z) = self.min, self.max, direction
        return Vec3(high.x if x > 0 else low.x, high.y if y > 0 else low.y, high.z if z > 0 else low.z)

    def edges(self) -> list[Edge]:
        return _box_edges([Vec3(*corner) for corner in itertools.product(*zip(self.min, self.max, strict=True))])


def _aabb(low: Vec3, high: Vec3) -> Aabb:
    """As `unchecked` would, in half the time. A frame makes hundreds of boxes."""
    box = object.__new__(Aabb)
    fields = box.__dict__
    fields["min"], fields["max"] = low, high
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
        reach = Vec3(*(box_radius(self.half, self.axes, axis) for axis in AXES))
        return _aabb(self.center - reach, self.center + reach)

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
        x, y, z = self.center
        for axis, half in zip(self.axes, self.half, strict=True):
            reach = half if axis.dot(direction) > 0 else -half
            x, y, z = x + axis.x * reach, y + axis.y * reach, z + axis.z * reach
        return Vec3(x, y, z)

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
