"""A capsule and a triangle. GJK serves any such pair, but a character spends most of its life standing on a face."""

from functools import lru_cache

from ..shapes import Capsule, Triangle
from ..vec import Vec3
from .closest_point import region_of
from .convex import convex_point, convex_separation
from .records import Separation


@lru_cache(maxsize=64)  # a frame asks about the same pair several times
def capsule_triangle_separation(capsule: Capsule, triangle: Triangle) -> Separation:
    if (found := end_over_face(capsule, triangle)) is None:
        return convex_separation(capsule, triangle)
    _, height, normal = found
    return Separation(height - capsule.radius, normal, curved=True)


def capsule_triangle_point(capsule: Capsule, triangle: Triangle, separation: Separation) -> Vec3:
    if (found := end_over_face(capsule, triangle)) is None:
        return convex_point(capsule, triangle, separation)
    end, height, normal = found
    return end - normal * height


def end_over_face(capsule: Capsule, triangle: Triangle) -> tuple[Vec3, float, Vec3] | None:
    """The end of the axis that is nearer the plane, its height, and which way is up. None unless over the face."""
    normal = triangle.normal
    one, other = (capsule.start - triangle.a).dot(normal), (capsule.end - triangle.a).dot(normal)
    end, height = (capsule.start, one) if abs(one) < abs(other) else (capsule.end, other)
    if one * other <= 0 or region_of(triangle, end).feature != "face":
        return None
    return end, abs(height), normal if height > 0 else -normal
