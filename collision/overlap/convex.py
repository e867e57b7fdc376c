"""Any two convex shapes, by GJK and EPA.

Both run on the shapes' cores. A sphere is a point with a margin around it, and a capsule is a segment with one.
Taking the margins off afterward is exact, where closing in on a curved surface would never quite end.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from ..shapes import Hull, Polytope, Round, Shape, Sphere
from ..tolerances import ROUNDING
from ..vec import ZERO, Vec3
from .epa import epa
from .gjk import Ending, Nearest, gjk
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
    on_a, on_b, between = _cores(a, b).closest_points
    gap, normal = max(0.0, between.length() - a.margin - b.margin), between.normalized()
    return Distance(gap, on_a - normal * a.margin, on_b + normal * b.margin)


def convex_separation(a: Shape, b: Shape) -> Separation:
    gap, normal = _cores(a, b).separation
    return Separation(gap - a.margin - b.margin, normal, curved=isinstance(a, Round) or isinstance(b, Round))


def convex_point(a: Shape, b: Shape, _: Separation) -> Vec3:
    """Each shape holds the ball of its margin around its core's closest point, so a point of both balls will do."""
    on_a, on_b, _between = _cores(a, b).closest_points
    balls = Sphere(on_a, a.margin), Sphere(on_b, b.margin)
    return spheres_point(*balls, spheres_separation(*balls))


def convex_planes(a: Polytope, b: Polytope, least: float) -> list[Plane]:
    """The faces of the Minkowski difference whose gap is `least` or more."""
    difference, nearest = _cores(a, b).search
    return [
        Plane(-depth, ZERO - outward, "face" if has_face(a, outward) or has_face(b, -outward) else "edge")
        for _, depth, outward in epa(difference, nearest.simplex, deepest=-least)
        if depth <= -least
    ]


def has_face(shape: Polytope, outward: Vec3) -> bool:
    """Whether a face looks that way. A box's or a triangle's normals stand for both of its sides."""
    cosines = map(outward.dot, shape.face_normals)
    return max(cosines if isinstance(shape, Hull) else map(abs, cosines), default=0.0) >= 1 - ROUNDING


@dataclass(frozen=True)
class Cores:
    """What GJK and EPA find of two polytopes, each part worked out when it is first wanted."""

    a: Polytope = field(compare=False)
    b: Polytope = field(compare=False)
    key: Hashable = None

    @cached_property
    def search(self) -> tuple[Difference, Nearest]:
        difference = Difference(self.a, self.b)
        return difference, gjk(difference)

    @cached_property
    def separation(self) -> tuple[float, Vec3]:
        difference, nearest = self.search
        if nearest.ending is not Ending.ENCLOSED:
            return nearest.closest.length(), nearest.closest.normalized()
        _, depth, outward = next(epa(difference, nearest.simplex))
        return -depth, ZERO - outward

    @property
    def closest_points(self) -> tuple[Vec3, Vec3, Vec3]:
        """On each, and the way between them, which keeps the digits that they lose far from the origin."""
        difference, nearest = self.search
        on_a = difference.anchor + closest_on_a(nearest.simplex)
        return on_a, on_a - nearest.closest, nearest.closest


def _cores(a: Shape, b: Shape) -> Cores:
    """A frame asks about each place several times, so the last pairs are kept with their answers."""
    cores = a.core, b.core
    return _kept(Cores(*cores, key=tuple((c.mesh, c.anchor) if isinstance(c, Hull) else c for c in cores)))


@lru_cache(maxsize=32)
def _kept(cores: Cores) -> Cores:
    return cores
