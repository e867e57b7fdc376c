"""The time of impact of a capsule, found by handing its length to the obstacle.

Shrink the capsule to the sphere at its center, and take the Minkowski sum of the obstacle and the capsule's axis
instead: they still touch at the same times. The sum is bounded by the obstacle at each end, and by the strip that each
of its edges sweeps out in between. A sphere can be swept against all of those already.
"""

from functools import lru_cache

from ..overlap.aabb_aabb import aabbs_overlap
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
    if isinstance(obstacle, Triangle):
        landing, is_final = _landing(capsule, obstacle, motion, duration, slop)
        if is_final:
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


def _landing(
    capsule: Capsule, triangle: Triangle, motion: Arc, duration: float, slop: float
) -> tuple[Impact | None, bool]:
    """The usual case, made quick: the sweep of the end nearer the plane, and whether no other part can come first."""
    normal, axis = triangle.normal, capsule.end - capsule.start
    normal = normal if (capsule.center - triangle.a).dot(normal) > 0 else -normal
    nearer = capsule.sphere_at(0.0 if axis.dot(normal) > 0 else 1.0)
    height = (nearer.center - triangle.a).dot(normal)
    rate, acceleration = motion.velocity.dot(normal), motion.acceleration.dot(normal)
    if height < capsule.radius - slop or acceleration > 0:
        return None, False
    if rate <= 0:  # it only nears the plane, so one quadratic gives the touch, and the time at which it is deep
        for sunk in crossings(height - (min(height, capsule.radius) - slop), rate, acceleration, duration):
            time = min(crossings(max(0.0, height - capsule.radius), rate, acceleration, sunk), default=0.0)
            if all(triangle.is_under(nearer.center + motion.offset(t)) for t in (time, sunk)):
                return Impact(time, normal, "face"), True

    impact = sweep_sphere(nearer, triangle, motion, duration, slop)
    if axis.cross(normal) == ZERO and not crossings(height, rate, acceleration, impact.time if impact else duration):
        return impact, True  # it stands square to the plane and keeps above it, so this end is always the nearest
    if impact is None or impact.feature == "face":
        return impact, impact is not None
    # Along a straight line the distance falls only once. So this touch is the first, if no other part is nearer now.
    return impact, motion.acceleration == ZERO and (capsule.center - nearer.center).dot(impact.normal) > 0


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
