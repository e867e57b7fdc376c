"""The time of impact of a capsule, found by handing its length to the obstacle.

Shrink the capsule to the sphere at its center, and take the Minkowski sum of the obstacle and the capsule's axis
instead: they still touch at the same times. The sum is bounded by the obstacle at each end, and by the strip that each
of its edges sweeps out in between. A sphere can be swept against all of those already.
"""

from functools import lru_cache

from ..overlap.aabb_aabb import aabbs_overlap
from ..overlap.closest_point import region_of
from ..overlap.records import Feature
from ..shapes import Aabb, Capsule, Polytope, Round, Shape, Sphere, Triangle
from ..vec import ZERO, Vec3
from .arc import Arc
from .early_out import clearly_misses
from .records import Impact
from .roots import crossings
from .swept_sphere import sweep_sphere

_ON_A_STRIP: dict[Feature, Feature] = {"face": "edge", "edge": "corner", "corner": "corner"}


def sweep_capsule(capsule: Capsule, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
    if isinstance(obstacle, Triangle) and (landing := _landing(capsule, obstacle, motion, duration, slop)):
        return landing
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


def _landing(capsule: Capsule, triangle: Triangle, motion: Arc, duration: float, slop: float) -> Impact | None:
    """The usual case, made quick: the end nearer the plane comes down on the triangle before any other part."""
    normal = triangle.normal if (capsule.center - triangle.a).dot(triangle.normal) > 0 else -triangle.normal
    if capsule.extent(normal, triangle.a)[0] < -slop or normal.dot(motion.acceleration) > 0:
        return None
    nearer = capsule.sphere_at(0.0 if (capsule.end - capsule.start).dot(normal) > 0 else 1.0)
    height, rate = (nearer.center - triangle.a).dot(normal), motion.velocity.dot(normal)
    if rate <= 0:  # it only nears the plane, so one quadratic gives the touch, and the time at which it is deep
        acceleration, deep = motion.acceleration.dot(normal), min(height, capsule.radius) - slop
        for sunk in crossings(height - deep, rate, acceleration, duration):
            time = min(crossings(max(0.0, height - capsule.radius), rate, acceleration, sunk), default=0.0)
            if all(region_of(triangle, nearer.center + motion.offset(t)).feature == "face" for t in (time, sunk)):
                return Impact(time, normal, "face")
    impact = sweep_sphere(nearer, triangle, motion, duration, slop)
    if impact is None or impact.feature == "face":
        return impact
    # Along a straight line the distance falls only once. So this touch is the first, if no other part is nearer now.
    return impact if motion.acceleration == ZERO and (capsule.center - nearer.center).dot(impact.normal) > 0 else None


@lru_cache(maxsize=1024)  # a body meets the same obstacles frame after frame, and the pieces keep their normals
def _minkowski_sum(obstacle: Polytope, half: Vec3) -> list[tuple[Polytope, bool]]:
    """Its pieces, each with whether it is part of a strip."""
    if isinstance(obstacle, Aabb) and sum(part != 0 for part in half) <= 1:
        return [(obstacle.swept(Aabb.of(-half, half)), False)]  # along one of its own axes, it is still a box
    pieces: list[tuple[Polytope, bool]] = [(obstacle.moved(half), False), (obstacle.moved(-half), False)]
    for start, end in obstacle.edges():
        a, b, c, d = start - half, start + half, end + half, end - half
        pieces += [(Triangle(a, b, c), True), (Triangle(c, d, a), True)]
    return pieces
