"""The narrow phase: the table at the end of this file gives each pair of shapes its test."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..shapes import Aabb, Box, Capsule, Flat, Hull, Polytope, Shape, Sphere, Triangle, as_shape, by_pair
from ..vec import Vec3, VecLike
from .aabb_aabb import aabbs_overlap, aabbs_point, aabbs_separation
from .capsule_triangle import capsule_triangle_point, capsule_triangle_separation
from .convex import convex_distance, convex_overlap, convex_planes, convex_point, convex_separation
from .obb_obb import obbs_overlap
from .records import Contact, Distance, Plane, Separation
from .sat import flats_overlap, polytopes_overlap, polytopes_point, polytopes_separation, separating_planes
from .sphere_polytope import sphere_polytope_overlap, sphere_polytope_point, sphere_polytope_separation
from .sphere_sphere import spheres_overlap, spheres_point, spheres_separation


def overlaps(a: Shape | VecLike, b: Shape | VecLike) -> bool:
    """Whether two shapes share at least one point. They may be any two shapes, in either order."""
    a, b = as_shape(a, "a"), as_shape(b, "b")
    return _test_for(type(a), type(b)).overlap(a, b)


def contact(a: Shape | VecLike, b: Shape | VecLike) -> Contact | None:
    """The penetration depth of two shapes, the normal that `a` leaves by, and a point of both. None if apart."""
    a, b = as_shape(a, "a"), as_shape(b, "b")
    return contact_at(a, b) if overlaps(a, b) else None


def distance(a: Shape | VecLike, b: Shape | VecLike) -> Distance:
    """How far apart any two shapes are, and the closest point of each. If they meet, 0 and a point of both."""
    a, b = as_shape(a, "a"), as_shape(b, "b")
    return Distance(0.0, found.point, found.point) if (found := contact(a, b)) else convex_distance(a, b)


def separation(a: Shape, b: Shape) -> Separation:
    return _test_for(type(a), type(b)).separation(a, b)


def contact_at(a: Shape, b: Shape, normal: Vec3 | None = None) -> Contact:
    """The contact of shapes that overlap or all but touch. A caller that knows the normal gives it."""
    test = _test_for(type(a), type(b))
    found = test.separation(a, b)
    return Contact(max(0.0, -found.gap), normal or found.normal, test.point(a, b, found))


def contact_planes(a: Polytope, b: Polytope, least: float) -> list[Plane]:
    """The ways to part two polytopes whose gap is `least` or more. Where edges or corners touch, there are several."""
    if isinstance(a, Hull) or isinstance(b, Hull):
        return convex_planes(a, b, least)
    return [plane for plane in separating_planes(a, b) if plane.gap >= least]


class _Test(NamedTuple):
    overlap: Callable[[Any, Any], bool]
    separation: Callable[[Any, Any], Separation]
    point: Callable[[Any, Any, Separation], Vec3]

    def swapped(self) -> "_Test":
        """The same test, for shapes that come in the other order."""
        return _Test(
            lambda a, b: self.overlap(b, a),
            lambda a, b: self.separation(b, a).reversed(),
            lambda a, b, found: self.point(b, a, found.reversed()),
        )


def _boxes_overlap(a: Box, b: Box) -> bool:
    return obbs_overlap(a.center, a.half, a.axes, b.center, b.half, b.axes)


_SPHERE = _Test(sphere_polytope_overlap, sphere_polytope_separation, sphere_polytope_point)
_SAT = _Test(polytopes_overlap, polytopes_separation, polytopes_point)
_GJK = _Test(convex_overlap, convex_separation, convex_point)

_test_for = by_pair(
    (Sphere, Sphere, _Test(spheres_overlap, spheres_separation, spheres_point)),
    (Sphere, Polytope, _SPHERE),
    (Polytope, Sphere, _SPHERE.swapped()),
    (Capsule, Triangle, _Test(convex_overlap, capsule_triangle_separation, capsule_triangle_point)),
    (Hull | Capsule, Shape, _GJK),
    (Shape, Hull | Capsule, _GJK),
    (Aabb, Aabb, _Test(aabbs_overlap, aabbs_separation, aabbs_point)),
    (Box, Box, _SAT._replace(overlap=_boxes_overlap)),
    (Flat, Flat, _SAT._replace(overlap=flats_overlap)),
    (Polytope, Polytope, _SAT),
)
