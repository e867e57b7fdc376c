"""A sphere meets a polytope when its center is within a radius of the closest point."""

from ..shapes import Box, Hull, Polytope, Sphere
from ..tolerances import ROUNDING
from ..vec import ZERO, Vec3
from .closest_point import region_of
from .records import Separation


def sphere_polytope_overlap(sphere: Sphere, shape: Polytope) -> bool:
    distance = region_of(shape, sphere.center).offset(sphere.center).length()
    return distance <= sphere.radius + ROUNDING * (sphere.radius + shape.bounds.half.largest())


def sphere_polytope_separation(sphere: Sphere, shape: Polytope) -> Separation:
    region = region_of(shape, sphere.center)
    offset = region.offset(sphere.center)
    if offset != ZERO:
        return Separation(offset.length() - sphere.radius, region.direction(offset), region.feature != "face")
    if isinstance(shape, Box | Hull):
        gap, normal = (
            _nearest_face(shape, sphere.center) if isinstance(shape, Box) else shape.face_toward(sphere.center)
        )
        return Separation(gap - sphere.radius, normal)
    return Separation(-sphere.radius, region_of(shape, shape.center).across[0])  # on the sheet: either side will do


def sphere_polytope_point(sphere: Sphere, _: Polytope, found: Separation) -> Vec3:
    return sphere.center - found.normal * max(0.0, sphere.radius + found.gap)


def _nearest_face(box: Box, inside: Vec3) -> tuple[float, Vec3]:
    origin, low, high = box.slabs
    faces = []
    for i, axis in enumerate(box.axes):
        along = (inside - origin).dot(axis)
        faces += [(along - high[i], axis), (low[i] - along, -axis)]
    return max(faces, key=lambda face: face[0])
