"""Any two convex shapes, by GJK and EPA.

Both run on the shapes' cores. A sphere is a point with a margin around it, and a capsule is a segment with one.
Taking the margins off afterward is exact, where closing in on a curved surface would never quite end.
"""

import itertools

from ..shapes import Hull, Polytope, Round, Shape, Sphere
from ..tolerances import ROUNDING
from ..vec import ZERO, Vec3
from .epa import epa
from .gjk import Ending, gjk
from .minkowski import Difference
from .records import Distance, Plane, Separation
from .simplex import closest_on_a
from .sphere_sphere import spheres_point, spheres_separation


def convex_overlap(a: Shape, b: Shape) -> bool:
    difference = Difference(a.core, b.core)
    reach = (a.margin + b.margin) * (1 + ROUNDING) + difference.rounding
    return gjk(difference, enough=reach).closest.length() <= reach


def convex_distance(a: Shape, b: Shape) -> Distance:
    """For shapes that are apart."""
    difference = Difference(a.core, b.core)
    nearest = gjk(difference)
    on_a, normal = difference.anchor + closest_on_a(nearest.simplex), nearest.closest.normalized()
    gap = max(0.0, nearest.closest.length() - a.margin - b.margin)
    return Distance(gap, on_a - normal * a.margin, on_a - nearest.closest + normal * b.margin)


def convex_separation(a: Shape, b: Shape) -> Separation:
    difference = Difference(a.core, b.core)
    nearest = gjk(difference)
    if nearest.ending is Ending.ENCLOSED:
        _, depth, outward = next(epa(difference, nearest.simplex))
        gap, normal = -depth, ZERO - outward
    else:
        gap, normal = nearest.closest.length(), nearest.closest.normalized()
    return Separation(gap - a.margin - b.margin, normal, curved=isinstance(a, Round) or isinstance(b, Round))


def convex_point(a: Shape, b: Shape, _: Separation) -> Vec3:
    """Each shape holds the ball of its margin around its core's closest point, so a point of both balls will do."""
    difference = Difference(a.core, b.core)
    nearest = gjk(difference)
    on_a = difference.anchor + closest_on_a(nearest.simplex)
    balls = Sphere(on_a, a.margin), Sphere(on_a - nearest.closest, b.margin)
    return spheres_point(*balls, spheres_separation(*balls))


def convex_planes(a: Polytope, b: Polytope, least: float) -> list[Plane]:
    """The faces of the Minkowski difference whose gap is `least` or more."""
    difference = Difference(a, b)
    near = itertools.takewhile(lambda face: -face.depth >= least, epa(difference, gjk(difference).simplex))
    return [
        Plane(-depth, ZERO - outward, "face" if has_face(a, outward) or has_face(b, -outward) else "edge")
        for _, depth, outward in near
    ]


def has_face(shape: Polytope, outward: Vec3) -> bool:
    """Whether a face looks that way. A box's or a triangle's normals stand for both of its sides."""
    cosines = map(outward.dot, shape.face_normals)
    return max(cosines if isinstance(shape, Hull) else map(abs, cosines), default=0.0) >= 1 - ROUNDING
