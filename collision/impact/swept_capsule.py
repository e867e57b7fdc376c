"""The time of impact of a capsule, found by handing its length to the obstacle.

Shrink the capsule to the sphere at its center, and take the Minkowski sum of the obstacle and the capsule's axis
instead: they still touch at the same times. The sum is bounded by the obstacle at each end, and by the strip that each
of its edges sweeps out in between. A sphere can be swept against all of those already.
"""

from functools import lru_cache
from typing import NamedTuple

from ..overlap.aabb_aabb import aabbs_overlap
from ..overlap.records import Feature, Plane
from ..shapes import Aabb, Capsule, Polytope, Round, Shape, Sphere, Triangle
from ..vec import ZERO, Vec3, height_of
from .arc import Arc
from .early_out import clearly_misses
from .gap import Gap
from .records import Impact
from .swept_sphere import sweep_sphere

_ON_A_STRIP: dict[Feature, Feature] = {"face": "edge", "edge": "corner", "corner": "corner"}


def sweep_capsule(capsule: Capsule, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
    # The usual case, made quick: one end meets a triangle, and the rest of the capsule plays no part.
    if isinstance(obstacle, Triangle):
        foot = _foot(capsule, obstacle, motion)
        is_over = foot.height.plane.gap >= capsule.radius - slop and foot.height.acceleration <= 0
        if is_over and (landing := _on_the_face(foot, obstacle, motion, duration, slop)):
            return landing
        if is_over or _leads(foot, obstacle, motion, 0.0):
            impact = sweep_sphere(foot.sphere, obstacle, motion, duration, slop)
            if _leads(foot, obstacle, motion, impact.time if impact else duration):
                return impact
            if is_over and impact and _comes_first(foot, impact, motion):
                return impact

    sphere = Sphere(capsule.center, capsule.radius + obstacle.margin)
    covered = sphere.bounds.swept(motion.offsets(duration))

    first: Impact | None = None
    for piece, is_strip in _minkowski_sum(obstacle.core, (capsule.end - capsule.start) / 2):
        if not aabbs_overlap(covered, piece.bounds):
            continue
        if clearly_misses(sphere, piece, motion, first.time if first and is_strip else duration, slop):
            continue
        impact = sweep_sphere(sphere, piece, motion, duration, slop)
        if impact and (first is None or impact.time < first.time):
            first = impact._replace(feature=_ON_A_STRIP[impact.feature]) if is_strip else impact
    return first._replace(feature="face") if first and isinstance(obstacle, Round) else first


class _Foot(NamedTuple):
    """The end of a capsule that is nearer a triangle's plane."""

    sphere: Sphere
    leg: Vec3
    """From there to the capsule's center."""
    height: Gap
    """Of the sphere's center over the plane."""


def _foot(capsule: Capsule, triangle: Triangle, motion: Arc) -> _Foot:
    center, start, end = capsule.center, capsule.start, capsule.end
    normal = triangle.normal if height_of(center, triangle.normal, triangle.a) > 0 else -triangle.normal
    # Beside a wall both ends are as near its plane, so take the one nearer its middle.
    rise = height_of(end, normal, start) or height_of(center, end - start, triangle.center)
    sphere = capsule.sphere_at(0.0 if rise > 0 else 1.0)
    height = Gap.along(motion, Plane(height_of(sphere.center, normal, triangle.a), normal, "face"))
    return _Foot(sphere, center - sphere.center, height)


def _on_the_face(foot: _Foot, triangle: Triangle, motion: Arc, duration: float, slop: float) -> Impact | None:
    """While the foot only nears the plane, one quadratic gives the touch, and the time at which it is deep."""
    sphere, height = foot.sphere, foot.height
    level = min(height.plane.gap, sphere.radius)
    for sunk in height.times_at(level - slop, duration) if height.rate <= 0 else ():
        time = min(height.times_at(level, sunk), default=0.0)
        if all(triangle.has_in_outline(sphere.center + motion.offset(t)) for t in (time, sunk)):
            return Impact(time, height.plane.normal, "face")
    return None


def _leads(foot: _Foot, triangle: Triangle, motion: Arc, until: float) -> bool:
    """Whether all of the triangle stays beyond that end of the axis. The foot is then nearest to every point of it."""
    beyond = Gap.along(motion, Plane(-triangle.extent(foot.leg, foot.sphere.center)[1], foot.leg, "face"))
    return beyond.plane.gap > 0 and not beyond.times_at(0.0, until)


def _comes_first(foot: _Foot, impact: Impact, motion: Arc) -> bool:
    """Along a straight line the distance falls only once, so it is enough that no other part is nearer now."""
    return impact.feature == "face" or (motion.acceleration == ZERO and foot.leg.dot(impact.normal) > 0)


@lru_cache(maxsize=1024)  # a body meets the same obstacles frame after frame, and the pieces keep their normals
def _minkowski_sum(obstacle: Polytope, half: Vec3) -> list[tuple[Polytope, bool]]:
    """Its pieces, each with whether it is part of a strip."""
    if isinstance(obstacle, Aabb) and sum(part != 0 for part in half) <= 1:
        return [(obstacle.swept(Aabb.of(-half, half)), False)]  # along one of its own axes, it is still a box
    pieces: list[tuple[Polytope, bool]] = [(obstacle.moved(half), False), (obstacle.moved(-half), False)]
    edges = obstacle.edges()
    if isinstance(obstacle, Triangle) and half.dot(obstacle.normal) == 0 and not obstacle.is_sliver:
        # The sum is flat, as for an upright capsule and a wall, and the widest strip fills it.
        edges = [max(edges, key=lambda edge: (edge[1] - edge[0]).cross(half).length())]
    for start, end in edges:
        a, b, c, d = start - half, start + half, end + half, end - half
        pieces += [(Triangle(a, b, c), True), (Triangle(c, d, a), True)]
    return pieces
