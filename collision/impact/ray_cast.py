"""Ray casts: where origin + direction·t first meets a shape, for t from 0 up.

A box has the slab test, and a sphere a quadratic. Any other shape is closed in on by conservative advancement.
"""

import math

from ..overlap.narrow_phase import overlaps, separation
from ..shapes import Box, Shape, Sphere, as_shape
from ..tolerances import ROUNDING
from ..vec import ZERO, Vec3, VecLike, as_vec
from .advancement import advance, stop_at
from .arc import Arc
from .records import RayHit
from .slab_test import slab_test


def raycast(origin: VecLike, direction: VecLike, shape: Shape | VecLike) -> RayHit | None:
    """The first point of a shape on a ray, or None. Touching counts, and a ray that starts inside hits at time 0."""
    origin, direction, shape = as_vec(origin, "origin"), as_vec(direction, "direction"), as_shape(shape, "shape")
    if overlaps(start := Sphere(origin, 0.0), shape):
        return RayHit(0.0, origin, separation(start, shape).normal)
    if direction == ZERO:
        return None
    if isinstance(shape, Box):
        return ray_box(origin, direction, shape)
    if isinstance(shape, Sphere) and shape.radius > 0:
        return ray_sphere(origin, direction, shape)
    return ray_convex(origin, direction, shape)


def ray_box(origin: Vec3, direction: Vec3, box: Box) -> RayHit | None:
    """Along its own axes, a turned box is square too."""
    middle, low, high = box.slabs
    x, y, z = box.axes
    start, way = (Vec3(vector.dot(x), vector.dot(y), vector.dot(z)) for vector in (origin - middle, direction))
    enter, leave, face = slab_test(low - start, high - start, way, touching=True)
    if not 0 <= enter <= leave:
        return None
    return RayHit(enter, origin + direction * enter, x * face.x + y * face.y + z * face.z)


def ray_sphere(origin: Vec3, direction: Vec3, sphere: Sphere) -> RayHit | None:
    """Go to where the ray passes the center, and back by half a chord. From afar, the usual formula loses the chord."""
    way, to_center = direction.normalized(), sphere.center - origin
    passing = to_center.dot(way)
    aside = way * passing - to_center
    half_chord_squared = sphere.radius * sphere.radius - aside.dot(aside)
    if passing < 0 or half_chord_squared < 0:
        return None
    half_chord = math.sqrt(half_chord_squared)
    time = max(0.0, passing - half_chord) / direction.dot(way)
    return RayHit(time, origin + direction * time, (aside - way * half_chord).normalized())


def ray_convex(origin: Vec3, direction: Vec3, shape: Shape) -> RayHit | None:
    """It aims a hair short of the surface. At a glancing angle, rounding would carry it past an edge."""
    point, shape, way = Sphere(ZERO, 0.0), shape.moved(-origin), direction.normalized()
    size, ray = shape.bounds.largest(), Arc(ZERO, way)
    hair, before = ROUNDING * size, stop_at(0.0, point, shape, ray)
    for stop in advance(point, shape, ray, before, hair, until=2 * size):  # all of the shape is nearer than that
        if stop.gap <= 2 * hair:
            break
        before = stop
    else:
        return None
    # Right on a flat surface there is no telling its sides apart, so take the plane that led there.
    last = stop if shape.margin else before
    on_plane = last.time + last.gap / max(-last.normal.dot(way), ROUNDING)
    length = on_plane if abs(stop_at(on_plane, point, shape, ray).gap) <= 2 * hair else stop.time
    time = max(0.0, length) / direction.dot(way)
    return RayHit(time, origin + direction * time, last.normal)
