"""An early out for a sweep. A slanted obstacle fills little of its bounds, so most candidates are misses."""

from collections.abc import Iterator

from ..shapes import Hull, Obb, Shape, Triangle
from ..vec import Vec3
from .arc import Arc


def clearly_misses(shape: Shape, obstacle: Shape, motion: Arc, duration: float, slop: float) -> bool:
    """Whether the shape stays outside one of the obstacle's own sides the whole time."""
    if not isinstance(obstacle, Obb | Triangle | Hull):
        return False
    for gap, sign, normal, width in _gaps(shape, obstacle):
        rate, acceleration = sign * normal.dot(motion.velocity), sign * normal.dot(motion.acceleration)
        least = gap + min(0.0, rate * duration) + min(0.0, acceleration * duration * duration / 2)
        # Sliding along a face is a miss. But a point on a triangle's rim may be about to go through it.
        if least > (slop if width <= slop else -slop / 2):
            return True
    return False


def clearly_apart(shape: Shape, obstacle: Shape, by: float) -> bool:
    """Whether the shape is more than that far outside one of the obstacle's own sides."""
    return isinstance(obstacle, Obb | Triangle) and any(gap > by for gap, _, _, _ in _gaps(shape, obstacle))


def _gaps(shape: Shape, obstacle: Obb | Triangle | Hull) -> Iterator[tuple[float, int, Vec3, float]]:
    """For each side: the gap, whether the shape is in front of it or behind, its normal, and the shape's width."""
    origin = shape.center
    for normal in _sides(obstacle, origin):
        (low, high), (bottom, top) = shape.extent(normal, origin), obstacle.extent(normal, origin)
        yield (low - top, 1, normal, high - low) if low - top >= bottom - high else (bottom - high, -1, normal, high - low)


def _sides(obstacle: Obb | Triangle | Hull, seen_from: Vec3) -> tuple[Vec3, ...]:
    if isinstance(obstacle, Hull):  # it has too many to try them all
        return (obstacle.face_toward(seen_from)[1],)
    return obstacle.axes if isinstance(obstacle, Obb) else (obstacle.normal, *obstacle.rims)


def clearance(shape: Shape, hull: Hull) -> float:
    """The gap between a shape and the plane of one face of a hull. The true gap is no less."""
    center = shape.center
    height, normal = hull.face_toward(center)
    return height + shape.extent(normal, center)[0]
