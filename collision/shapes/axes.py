"""The three axes of a turned box."""

import math
from collections.abc import Iterable

from ..kernel import kernel
from ..tolerances import AXES_ERROR, ROUNDING
from ..vec import AXES, Vec3, VecLike, as_vec

Axes = tuple[Vec3, Vec3, Vec3]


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


def as_axes(value: Iterable[VecLike]) -> Axes:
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
