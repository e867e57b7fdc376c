"""Moves, resizes and turns a shape of any kind. Results are rounded, so that a saved file reads as if typed."""

from collections.abc import Callable, Iterable

from hitbench.collision import Aabb, Capsule, Hull, Obb, Segment, Shape, Sphere, Triangle, Vec3, turned_axes
from hitbench.collision.shapes import Axes, Box
from hitbench.collision.vec import AXES, ZERO, perpendicular

from ..formats.shape_forms import read_shape
from ..model.aim import rotation_of

_DECIMALS = 9


def tidy(values: Iterable[float]) -> Vec3:
    return Vec3(*(round(value, _DECIMALS) + 0.0 for value in values))


def snapped(value: float, step: float) -> float:
    """A step of 0 leaves it as it is."""
    return round(value / step) * step if step else value


def snapped_way(offset: Vec3, step: float) -> Vec3:
    return Vec3(*(snapped(part, step) for part in offset))


def center_of(shape: Shape) -> Vec3:
    """What it is resized about. It is turned about its own `center`, which for a hull no turn can shift."""
    return shape.center if isinstance(shape, Obb | Sphere) else shape.bounds.center


def axes_of(shape: Shape) -> Axes:
    """Those along which its size is measured."""
    if isinstance(shape, Capsule) and shape.bounds.half.x + shape.bounds.half.z > 2 * shape.radius:
        along = (shape.end - shape.start).normalized()
        return perpendicular(along), along, perpendicular(along).cross(along)
    return shape.axes if isinstance(shape, Obb) else AXES


def size_of(shape: Shape) -> Vec3:
    if isinstance(shape, Capsule):
        return tidy((2 * shape.radius, (shape.end - shape.start).length() + 2 * shape.radius, 2 * shape.radius))
    return tidy((shape.half if isinstance(shape, Obb) else shape.bounds.half) * 2)


def moved(shape: Shape, offset: Vec3) -> Shape:
    if isinstance(shape, Aabb):
        return Aabb.around(tidy(shape.center + offset), size_of(shape))
    if isinstance(shape, Obb):
        return Obb(tidy(shape.center + offset), shape.half, shape.axes)
    return _mapped(shape, lambda point: point + offset)


def resized(shape: Shape, axis: int, length: float) -> Shape:
    """About its center. A round shape stays round, and one with no length on that axis stays as it is."""
    center, old = tidy(center_of(shape)), size_of(shape)
    size = tidy(old.with_axis(axis, length))
    if isinstance(shape, Box):
        return Aabb.around(center, size) if isinstance(shape, Aabb) else Obb(center, size / 2, shape.axes)
    if isinstance(shape, Sphere):
        return Sphere(center, size[axis] / 2)
    if isinstance(shape, Capsule):
        radius = min(size[axis], old.x if axis == 1 else size[axis]) / 2
        reach = axes_of(shape)[1] * max(0.0, size.y / 2 - radius)
        return Capsule(tidy(center - reach), tidy(center + reach), radius)
    factor = length / old[axis] if old[axis] else 1.0
    return _mapped(shape, lambda point: point.with_axis(axis, center[axis] + (point - center)[axis] * factor))


def stretched(shape: Shape, axis: int, side: int, length: float) -> Shape:
    """Resized by moving one side, 1 or -1, while the other stays."""
    new = resized(shape, axis, length)
    return moved(new, axes_of(shape)[axis] * (side * (size_of(new)[axis] - size_of(shape)[axis]) / 2))


def turned(shape: Shape, axis: int, degrees: float) -> Shape:
    """About one of the world's axes through its center."""
    x, y, z = turned_axes(ZERO.with_axis(axis, degrees))

    def turn(vector: Vec3) -> Vec3:
        return x * vector.x + y * vector.y + z * vector.z

    if isinstance(shape, Box):
        return with_rotation(shape, rotation_of(map(turn, shape.axes)))
    center = shape.center
    return _mapped(shape, lambda point: center + turn(point - center))


def with_rotation(box: Box, degrees: Vec3) -> Shape:
    return read_shape("box", {"center": tidy(box.center), "size": size_of(box), "rotation": degrees})


def with_corner(shape: Triangle | Segment, number: int, place: Vec3) -> Shape:
    return type(shape)(*(tidy(place) if each == number else point for each, point in enumerate(shape.points)))


def _mapped(shape: Shape, change: Callable[[Vec3], Vec3]) -> Shape:
    """Any shape but a box is made from points."""
    if isinstance(shape, Sphere):
        return Sphere(tidy(change(shape.center)), shape.radius)
    if isinstance(shape, Capsule):
        return Capsule(tidy(change(shape.start)), tidy(change(shape.end)), shape.radius)
    assert not isinstance(shape, Box)
    points = [tidy(change(point)) for point in shape.points]
    return Hull(points) if isinstance(shape, Hull) else type(shape)(*points)
