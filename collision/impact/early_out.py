"""An early out for a sweep. A slanted obstacle fills little of its bounds, so most candidates are misses."""

import math
from collections.abc import Iterable

from ..shapes import Hull, Obb, Shape, Triangle
from ..vec import Vec3
from .arc import Arc


def clearly_misses(shape: Shape, obstacle: Shape, motion: Arc, duration: float, slop: float) -> bool:
    """Whether the shape stays outside one of the obstacle's own sides the whole time."""
    if not isinstance(obstacle, Obb | Triangle | Hull):
        return False
    origin, sides = _sides(obstacle, shape)
    for normal, bottom, top in sides:
        low, high = shape.extent(normal, origin)
        gap, sign = (low - top, 1) if low - top >= bottom - high else (bottom - high, -1)
        if gap < -slop:
            continue
        rate, acceleration = sign * normal.dot(motion.velocity), sign * normal.dot(motion.acceleration)
        least = gap + min(0.0, rate * duration) + min(0.0, acceleration * duration * duration / 2)
        # Sliding along a face is a miss. But a point on a triangle's rim may be about to go through it.
        if least > (slop if high - low <= slop else -slop / 2):
            return True
    return False


def clearly_apart(shape: Shape, obstacle: Shape, by: float) -> bool:
    """Whether the shape is more than that far outside one of the obstacle's own sides."""
    if not isinstance(obstacle, Obb | Triangle | Hull):
        return False
    origin, sides = _sides(obstacle, shape)
    for normal, bottom, top in sides:
        low, high = shape.extent(normal, origin)
        if low - top > by or bottom - high > by:
            return True
    return False


def _sides(obstacle: Obb | Triangle | Hull, shape: Shape) -> tuple[Vec3, Iterable[tuple[Vec3, float, float]]]:
    """An origin, and each side's normal with the obstacle's projection on that."""
    if isinstance(obstacle, Triangle):
        return obstacle.a, obstacle.projections
    if isinstance(obstacle, Obb):
        return obstacle.center, zip(obstacle.axes, -obstacle.half, obstacle.half, strict=True)
    origin = shape.center
    height, normal = obstacle.face_toward(origin)  # a hull has too many to try them all
    return origin, [(normal, -math.inf, -height)]
