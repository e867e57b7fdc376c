"""Any two convex shapes, by GJK and EPA.

Both run on the shapes' cores. A sphere is a point with a margin around it, and a capsule is a segment with one.
Taking the margins off afterward is exact, where closing in on a curved surface would never quite end.
"""

import itertools

from ..shapes import Hull, Polytope, Round, Shape
from ..tolerances import ROUNDING
from ..vec import ZERO, Vec3
from .epa import epa
from .gjk import Ending, Nearest, gjk
from .minkowski import Difference
from .records import Distance, Plane, Separation


def convex_overlap(a: Shape, b: Shape) -> bool:
    difference = Difference(a.core, b.core)
    reach = (a.margin + b.margin) * (1 + ROUNDING) + difference.rounding
    return gjk(difference, enough=reach).closest.length() <= reach


def convex_distance(a: Shape, b: Shape) -> Distance:
    """For shapes that are apart."""
    difference = Difference(a.core, b.core)
    nearest = gjk(difference)
    on_a, normal = _on_a(difference, nearest), nearest.closest.normalized()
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


def convex_point(a: Hull, b: Shape, _: Separation) -> Vec3:
    """The hull's closest point to the other's core. If the shapes meet, it is in both."""
    difference = Difference(a, b.core)
    return _on_a(difference, gjk(difference))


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


def _on_a(difference: Difference, nearest: Nearest) -> Vec3:
    """The closest point is a blend of corners of the difference. The same blend of where they came from is on `a`."""
    blend = (vertex.on_a * weight for vertex, weight in zip(nearest.simplex, nearest.weights, strict=True))
    return difference.anchor + sum(blend, ZERO)
