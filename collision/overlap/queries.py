"""Picks the test that suits a pair of shapes."""

from ..shapes import Aabb, Box, Capsule, Segment, Shape, Sphere, Triangle, as_shape
from ..vec import Vec3, VecLike
from .aabb_aabb import aabbs_overlap, aabbs_separation
from .capsule import nearest_sphere, pierced, pierced_point
from .flat_flat import flats_overlap
from .obb_obb import obbs_overlap
from .polytopes import polytopes_overlap, polytopes_point, polytopes_separation
from .records import Contact, Separation
from .sphere_polytope import sphere_polytope_overlap, sphere_polytope_separation
from .sphere_sphere import spheres_overlap, spheres_separation

__all__ = ["contact", "overlaps"]


def overlaps(a: Shape | VecLike, b: Shape | VecLike) -> bool:
    """Whether two shapes share at least one point. They may be any two shapes, in either order."""
    a, b = as_shape(a, "a"), as_shape(b, "b")
    if isinstance(a, Capsule):
        return pierced(a, b) is not None or overlaps(nearest_sphere(a, b), b)
    if isinstance(b, Capsule):
        return overlaps(b, a)
    if isinstance(a, Sphere):
        return spheres_overlap(a, b) if isinstance(b, Sphere) else sphere_polytope_overlap(a, b)
    if isinstance(b, Sphere):
        return sphere_polytope_overlap(b, a)
    if isinstance(a, Aabb) and isinstance(b, Aabb):
        return aabbs_overlap(a, b)
    if isinstance(a, Box) and isinstance(b, Box):
        return obbs_overlap(a.center, a.half, a.axes, b.center, b.half, b.axes)
    if isinstance(a, Segment | Triangle) and isinstance(b, Segment | Triangle):
        return flats_overlap(a, b)
    return polytopes_overlap(a, b)


def contact(a: Shape | VecLike, b: Shape | VecLike) -> Contact | None:
    """The shortest move of `a` that parts two shapes, and a point where they meet. None if they do not."""
    a, b = as_shape(a, "a"), as_shape(b, "b")
    if not overlaps(a, b):
        return None
    found = separation(a, b)
    return Contact(max(0.0, -found.gap), found.normal, meeting_point(a, b, found))


def separation(a: Shape, b: Shape) -> Separation:
    if isinstance(a, Capsule):
        return pierced(a, b) or separation(nearest_sphere(a, b), b)._replace(curved=True)
    if isinstance(b, Capsule):
        return _reversed(separation(b, a))
    if isinstance(a, Sphere):
        return spheres_separation(a, b) if isinstance(b, Sphere) else sphere_polytope_separation(a, b)
    if isinstance(b, Sphere):
        return _reversed(sphere_polytope_separation(b, a))
    if isinstance(a, Aabb) and isinstance(b, Aabb):
        return aabbs_separation(a, b)
    return polytopes_separation(a, b)


def meeting_point(a: Shape, b: Shape, found: Separation) -> Vec3:
    """A point of both shapes, which overlap or all but touch."""
    if isinstance(a, Capsule):
        if pierced(a, b):
            return pierced_point(a, b)
        return meeting_point(nearest_sphere(a, b), b, found)
    if isinstance(b, Capsule):
        return meeting_point(b, a, _reversed(found))
    if isinstance(a, Sphere) and isinstance(b, Sphere):
        between = a.radius + b.radius + found.gap
        near, far = max(between - a.radius, -b.radius), min(between + a.radius, b.radius)
        return b.center + found.normal * ((near + far) / 2)
    if isinstance(a, Sphere):
        return a.center - found.normal * max(0.0, a.radius + found.gap)
    if isinstance(b, Sphere):
        return b.center + found.normal * max(0.0, b.radius + found.gap)
    return polytopes_point(a, b, max(0.0, found.gap))


def _reversed(found: Separation) -> Separation:
    return found._replace(normal=-found.normal)
