"""The shapes. Each checks its arguments once, so that the queries need not."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, TypeVar

from .kernel import kernel
from .tolerances import AXES_ERROR, ROUNDING, SLIVER
from .vec import AXES, ZERO, Vec3, VecLike, as_size, as_vec, highest, lowest, perpendicular

__all__ = ["Aabb", "Capsule", "Obb", "Segment", "Shape", "Sphere", "Triangle", "turned_axes"]

Axes = tuple[Vec3, Vec3, Vec3]
Edge = tuple[Vec3, Vec3]
_S = TypeVar("_S")


def _fill(shape: _S, **fields: Any) -> _S:
    """Set the fields of a frozen shape."""
    shape.__dict__.update(fields)
    return shape


def _unchecked(kind: type[_S], **fields: Any) -> _S:
    """Make a shape from values known to be good. A simulation makes thousands a second."""
    return _fill(object.__new__(kind), **fields)


@dataclass(frozen=True, init=False)
class Aabb:
    """A box whose faces are square to the world's axes."""

    min: Vec3
    max: Vec3

    def __init__(self, min: VecLike, max: VecLike) -> None:
        low, high = as_vec(min, "min"), as_vec(max, "max")
        if low.x > high.x or low.y > high.y or low.z > high.z:
            raise ValueError(f"max must not be less than min on any axis, but min is {low} and max is {high}")
        _fill(self, min=low, max=high)

    @staticmethod
    def around(center: VecLike, size: VecLike) -> Aabb:
        middle, half = as_vec(center, "center"), _as_sizes(size, "size") / 2
        return _unchecked(Aabb, min=middle - half, max=middle + half)

    @staticmethod
    def of(*points: Vec3) -> Aabb:
        """The smallest box that holds the points."""
        return _unchecked(Aabb, min=reduce(lowest, points), max=reduce(highest, points))

    @property
    def center(self) -> Vec3:
        return (self.min + self.max) / 2

    @property
    def half(self) -> Vec3:
        return (self.max - self.min) / 2

    @property
    def axes(self) -> Axes:
        return AXES

    @property
    def bounds(self) -> Aabb:
        return self

    def moved(self, offset: Vec3) -> Aabb:
        return _unchecked(Aabb, min=self.min + offset, max=self.max + offset)

    def grown(self, margin: float) -> Aabb:
        pad = Vec3(margin, margin, margin)
        return _unchecked(Aabb, min=self.min - pad, max=self.max + pad)

    def joined(self, other: Aabb) -> Aabb:
        return _unchecked(Aabb, min=lowest(self.min, other.min), max=highest(self.max, other.max))

    def swept(self, offsets: Aabb) -> Aabb:
        """The space that this box covers when moved by any offset within `offsets`."""
        return _unchecked(Aabb, min=self.min + offsets.min, max=self.max + offsets.max)

    def largest(self) -> float:
        """The size of the largest coordinate, which sets the size of rounding errors."""
        return max(self.min.largest(), self.max.largest())

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        """The shape's shadow on an axis through `origin`. An origin nearby keeps digits that a far one loses."""
        low = high = 0.0
        for near, far, along in zip(self.min - origin, self.max - origin, axis, strict=True):
            low += (near if along > 0 else far) * along
            high += (far if along > 0 else near) * along
        return low, high

    def edges(self) -> list[Edge]:
        return _box_edges([Vec3(*corner) for corner in itertools.product(*zip(self.min, self.max, strict=True))])


@dataclass(frozen=True, init=False)
class Obb:
    """A box turned any way. It reaches `half[i]` from its center along `axes[i]`."""

    center: Vec3
    half: Vec3
    axes: Axes

    def __init__(self, center: VecLike, half: VecLike, axes: Iterable[VecLike] = AXES) -> None:
        _fill(self, center=as_vec(center, "center"), half=_as_sizes(half, "half"), axes=_as_axes(axes))

    @cached_property
    def bounds(self) -> Aabb:
        reach = Vec3(*(box_radius(self.half, self.axes, axis) for axis in AXES))
        return _unchecked(Aabb, min=self.center - reach, max=self.center + reach)

    def moved(self, offset: Vec3) -> Obb:
        return _unchecked(Obb, center=self.center + offset, half=self.half, axes=self.axes)

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        middle, radius = (self.center - origin).dot(axis), box_radius(self.half, self.axes, axis)
        return middle - radius, middle + radius

    def edges(self) -> list[Edge]:
        x, y, z = (axis * half for axis, half in zip(self.axes, self.half, strict=True))
        return _box_edges([self.center + i + j + k for i in (-x, x) for j in (-y, y) for k in (-z, z)])


@dataclass(frozen=True, init=False)
class Sphere:
    """A solid ball. With radius 0 it is a point."""

    center: Vec3
    radius: float

    def __init__(self, center: VecLike, radius: float) -> None:
        _fill(self, center=as_vec(center, "center"), radius=as_size(radius, "radius"))

    @property
    def bounds(self) -> Aabb:
        return Aabb.of(self.center).grown(self.radius)

    def moved(self, offset: Vec3) -> Sphere:
        return _unchecked(Sphere, center=self.center + offset, radius=self.radius)

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        middle, radius = (self.center - origin).dot(axis), self.radius * axis.length()
        return middle - radius, middle + radius


@dataclass(frozen=True, init=False)
class Segment:
    start: Vec3
    end: Vec3

    def __init__(self, start: VecLike, end: VecLike) -> None:
        _fill(self, start=as_vec(start, "start"), end=as_vec(end, "end"))

    @property
    def center(self) -> Vec3:
        return (self.start + self.end) / 2

    @property
    def points(self) -> tuple[Vec3, ...]:
        return self.start, self.end

    @property
    def bounds(self) -> Aabb:
        return Aabb.of(self.start, self.end)

    def moved(self, offset: Vec3) -> Segment:
        return _unchecked(Segment, start=self.start + offset, end=self.end + offset)

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        return _shadow(self.points, axis, origin)

    def edges(self) -> list[Edge]:
        return [(self.start, self.end)]


@dataclass(frozen=True, init=False)
class Triangle:
    """A triangle with two sides and no thickness."""

    a: Vec3
    b: Vec3
    c: Vec3

    def __init__(self, a: VecLike, b: VecLike, c: VecLike) -> None:
        _fill(self, a=as_vec(a, "a"), b=as_vec(b, "b"), c=as_vec(c, "c"))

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
        return tuple((end - start).cross(self.normal).normalized() for start, end in self.edges() if start != end)

    def moved(self, offset: Vec3) -> Triangle:
        return _unchecked(Triangle, a=self.a + offset, b=self.b + offset, c=self.c + offset)

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        return _shadow(self.points, axis, origin)

    def edges(self) -> list[Edge]:
        return [(self.a, self.b), (self.b, self.c), (self.c, self.a)]

    def _longest_side(self) -> Vec3:
        return max((end - start for start, end in self.edges()), key=Vec3.length)


@dataclass(frozen=True, init=False)
class Capsule:
    """All that lies within `radius` of a segment: a cylinder with round ends."""

    start: Vec3
    end: Vec3
    radius: float

    def __init__(self, start: VecLike, end: VecLike, radius: float) -> None:
        _fill(self, start=as_vec(start, "start"), end=as_vec(end, "end"), radius=as_size(radius, "radius"))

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
        return _unchecked(Segment, start=self.start, end=self.end)

    @property
    def bounds(self) -> Aabb:
        return Aabb.of(self.start, self.end).grown(self.radius)

    def sphere_at(self, part: float) -> Sphere:
        """The sphere a part of the way from start to end."""
        return _unchecked(Sphere, center=self.start + (self.end - self.start) * part, radius=self.radius)

    def moved(self, offset: Vec3) -> Capsule:
        return _unchecked(Capsule, start=self.start + offset, end=self.end + offset, radius=self.radius)

    def extent(self, axis: Vec3, origin: Vec3 = ZERO) -> tuple[float, float]:
        (low, high), radius = _shadow((self.start, self.end), axis, origin), self.radius * axis.length()
        return low - radius, high + radius


Box = Aabb | Obb
Round = Sphere | Capsule
Polytope = Aabb | Obb | Segment | Triangle
Shape = Aabb | Obb | Sphere | Segment | Triangle | Capsule


@kernel
def box_radius(half: Vec3, axes: Axes, axis: Vec3) -> float:
    """Half the length of a box's shadow on an axis."""
    return half.x * abs(axes[0].dot(axis)) + half.y * abs(axes[1].dot(axis)) + half.z * abs(axes[2].dot(axis))


@kernel
def axes_error(axes: Axes) -> float:
    """How far three axes are from unit length and right angles."""
    skews, stretches = axes_flaws(axes)
    return max(skews.largest(), stretches.largest())


@kernel
def axes_flaws(axes: Axes) -> tuple[Vec3, Vec3]:
    """Six numbers that are zero for true axes."""
    x, y, z = axes
    return Vec3(x.dot(y), y.dot(z), z.dot(x)), Vec3(x.dot(x) - 1.0, y.dot(y) - 1.0, z.dot(z) - 1.0)


def turned_axes(degrees: VecLike) -> Axes:
    """The axes of a box turned about the world's x, then y, then z."""
    axes = list(AXES)
    for pivot, angle in zip(AXES, as_vec(degrees, "degrees"), strict=True):
        sin, cos = sin_cos(angle)
        axes = [v * cos + pivot.cross(v) * sin + pivot * (pivot.dot(v) * (1 - cos)) for v in axes]
    return axes[0], axes[1], axes[2]


def sin_cos(degrees: float) -> tuple[float, float]:
    """Exact at right angles, so that a move along y has no stray 1e-17 along x."""
    if degrees % 90 == 0:
        return ((0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0))[int(degrees // 90) % 4]
    return math.sin(math.radians(degrees)), math.cos(math.radians(degrees))


def as_shape(value: Shape | VecLike, name: str) -> Shape:
    """Let a caller pass a bare point wherever a shape is wanted."""
    if isinstance(value, Shape):
        return value
    try:
        return Sphere(value, 0.0)
    except ValueError:
        raise ValueError(f"{name} must be a shape or a point of three finite numbers, not {value!r}") from None


def _shadow(points: tuple[Vec3, ...], axis: Vec3, origin: Vec3) -> tuple[float, float]:
    along = [(point - origin).dot(axis) for point in points]
    return min(along), max(along)


def _box_edges(corners: list[Vec3]) -> list[Edge]:
    """Corners are numbered in binary, a bit for each axis; an edge joins two that differ in one bit."""
    return [(corners[i], corners[i | bit]) for i in range(8) for bit in (1, 2, 4) if not i & bit]


def _as_sizes(value: VecLike, name: str) -> Vec3:
    sizes = as_vec(value, name)
    if min(sizes) < 0:
        raise ValueError(f"{name} must not be negative, but is {tuple(sizes)}")
    return sizes


def _as_axes(value: Iterable[VecLike]) -> Axes:
    try:
        x, y, z = (as_vec(axis, "axes") for axis in value)
    except (TypeError, ValueError):
        raise ValueError(f"axes must be three vectors of three finite numbers, not {value!r}") from None
    error = axes_error((x, y, z))
    if not error <= AXES_ERROR:
        raise ValueError(f"axes must have length 1 and be at right angles to each other, not {value!r}")
    if error > ROUNDING:
        x = x.normalized()
        y = (y - x * y.dot(x)).normalized()
        z = x.cross(y) * math.copysign(1.0, x.cross(y).dot(z))
    return x, y, z
