"""A capsule and a triangle. GJK serves any such pair, but a character spends most of its life standing on one."""

from functools import lru_cache

from ..shapes import Capsule, Triangle
from ..vec import Vec3, height_of
from .closest_point import region_of
from .convex import convex_point, convex_separation
from .records import Separation


@lru_cache(maxsize=64)  # a frame asks about the same pair several times
def capsule_triangle_separation(capsule: Capsule, triangle: Triangle) -> Separation:
    if (found := closest_end(capsule, triangle)) is None:
        return convex_separation(capsule, triangle)
    _, distance, normal = found
    return Separation(distance - capsule.radius, normal, curved=True)


def capsule_triangle_point(capsule: Capsule, triangle: Triangle, separation: Separation) -> Vec3:
    if (found := closest_end(capsule, triangle)) is None:
        return convex_point(capsule, triangle, separation)
    end, distance, normal = found
    return end - normal * distance


def closest_end(capsule: Capsule, triangle: Triangle) -> tuple[Vec3, float, Vec3] | None:
    """An end of the axis, its distance, and the direction to it. None unless it is the closest point of the axis."""
    normal = triangle.normal
    one, other = height_of(capsule.start, normal, triangle.a), height_of(capsule.end, normal, triangle.a)
    if one * other <= 0:
        return None
    end, height = (capsule.start, one) if abs(one) < abs(other) else (capsule.end, other)
    if triangle.has_in_outline(end):
        return end, abs(height), normal if height > 0 else -normal
    region = region_of(triangle, end)
    offset = region.offset(end)
    away = region.direction(offset)
    return (end, offset.length(), away) if (capsule.center - end).dot(away) > 0 else None
