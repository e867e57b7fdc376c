"""A three-component vector that reads like the math: `2 * a + b`, `a.dot(b)`, `a.cross(b)`."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from .kernel import kernel

__all__ = ["AXES", "ZERO", "Vec3", "VecLike"]

new = tuple.__new__
"""`new(Vec3, (x, y, z))` is `Vec3(x, y, z)` less one Python call, which is a third of the cost of an addition."""


class Vec3(NamedTuple):
    """An immutable point or direction. It is a tuple, so it unpacks, hashes and converts to an array."""

    x: float
    y: float
    z: float

    def __add__(self, other: Vec3) -> Vec3:  # type: ignore[override]
        x, y, z = other
        return new(Vec3, (self.x + x, self.y + y, self.z + z))

    def __radd__(self, other: Vec3) -> Vec3:
        return self + other

    def __sub__(self, other: Vec3) -> Vec3:
        x, y, z = other
        return new(Vec3, (self.x - x, self.y - y, self.z - z))

    def __rsub__(self, other: Vec3) -> Vec3:
        return -self + other

    def __mul__(self, factor: float) -> Vec3:  # type: ignore[override]
        if isinstance(factor, tuple):
            raise TypeError("a Vec3 can be multiplied only by a number. For two vectors, use a.dot(b) or a.cross(b)")
        return new(Vec3, (self.x * factor, self.y * factor, self.z * factor))

    def __rmul__(self, factor: float) -> Vec3:  # type: ignore[override]
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    def __truediv__(self, divisor: float) -> Vec3:
        return new(Vec3, (self.x / divisor, self.y / divisor, self.z / divisor))

    def __neg__(self) -> Vec3:
        return new(Vec3, (-self.x, -self.y, -self.z))

    def dot(self, other: Vec3) -> float:
        x, y, z = other
        return self.x * x + self.y * y + self.z * z

    def cross(self, other: Vec3) -> Vec3:
        x, y, z = other
        return new(Vec3, (self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x))

    def length(self) -> float:
        x, y, z = self
        return math.sqrt(x * x + y * y + z * z)

    def largest(self) -> float:
        """The size of the largest component, whatever its sign."""
        return max(abs(self.x), abs(self.y), abs(self.z))

    def normalized(self) -> Vec3:
        """The same direction at length 1. The zero vector has no direction and stays as it is."""
        largest = self.largest()
        if largest == 0:
            return self
        x, y, z = self.x / largest, self.y / largest, self.z / largest  # so that no square overflows or underflows
        length = math.sqrt(x * x + y * y + z * z)
        return new(Vec3, (x / length, y / length, z / length))

    def with_axis(self, axis: int, value: float) -> Vec3:
        """A copy with one component (0, 1 or 2) replaced."""
        return Vec3(value if axis == 0 else self.x, value if axis == 1 else self.y, value if axis == 2 else self.z)


# Without this, `numpy.float64(2) * v` would come out as an array. `numpy.multiply(v, 2)` still does.
Vec3.__array_priority__ = 1.0  # type: ignore[attr-defined]

VecLike = Iterable[float]

ZERO = Vec3(0.0, 0.0, 0.0)
AXES = (Vec3(1.0, 0.0, 0.0), Vec3(0.0, 1.0, 0.0), Vec3(0.0, 0.0, 1.0))


@kernel
def lowest(a: Vec3, b: Vec3) -> Vec3:
    return new(Vec3, (b.x if b.x < a.x else a.x, b.y if b.y < a.y else a.y, b.z if b.z < a.z else a.z))


@kernel
def highest(a: Vec3, b: Vec3) -> Vec3:
    return new(Vec3, (b.x if b.x > a.x else a.x, b.y if b.y > a.y else a.y, b.z if b.z > a.z else a.z))


@kernel
def row(array: Any, index: int) -> Vec3:
    """One row of an (N, 3) array."""
    return Vec3(array[index, 0], array[index, 1], array[index, 2])


def height_of(point: Vec3, axis: Vec3, origin: Vec3) -> float:
    """`(point - origin).dot(axis)`, without making the vector between them, which is most of the cost."""
    (x, y, z), (ax, ay, az), (ox, oy, oz) = point, axis, origin
    return (x - ox) * ax + (y - oy) * ay + (z - oz) * az


def perpendicular(direction: Vec3) -> Vec3:
    """Some unit vector at a right angle to `direction`."""
    if direction == ZERO:
        return AXES[1]
    return direction.cross(min(AXES, key=lambda axis: abs(axis.dot(direction)))).normalized()


def as_vec(value: VecLike, name: str) -> Vec3:
    """Turn a caller's tuple, list or array into a Vec3 of finite floats."""
    try:
        x, y, z = value
        if math.isfinite(x) and math.isfinite(y) and math.isfinite(z):
            return new(Vec3, (float(x), float(y), float(z)))
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{name} must be three finite numbers, not {value!r}")


def as_sizes(value: VecLike, name: str) -> Vec3:
    sizes = as_vec(value, name)
    if min(sizes) < 0:
        raise ValueError(f"{name} must not be negative, but is {tuple(sizes)}")
    return sizes


def as_size(value: float, name: str) -> float:
    """Check a caller's length or duration."""
    try:
        if math.isfinite(value) and value >= 0:
            return float(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{name} must be a finite number, zero or more, not {value!r}")
