"""The time of impact of a capsule, found by handing its length to the obstacle.

Shrink the capsule to the sphere at its center, and take the Minkowski sum of the obstacle and the capsule's axis
instead: they still touch at the same times. The sum is bounded by the obstacle at each end, and by the strip that each
of its edges sweeps out in between. A sphere can be swept against all of those already.
"""

from collections.abc import Iterator

from ..overlap.aabb_aabb import aabbs_overlap
from ..overlap.records import Feature
from ..shapes import Aabb, Capsule, Polytope, Round, Shape, Sphere, Triangle
from ..vec import Vec3
from .arc import Arc
from .early_out import clearly_misses
from .records import Impact
from .swept_sphere import sweep_sphere

_ON_A_STRIP: dict[Feature, Feature] = {"face": "edge", "edge": "corner", "corner": "corner"}


def sweep_capsule(capsule: Capsule, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
    if isinstance(obstacle, Triangle) and (landing := _landing(capsule, obstacle, motion, duration, slop)):
        return landing
    sphere = Sphere(capsule.center, capsule.radius + obstacle.margin)
    covered = sphere.bounds.swept(motion.offsets(duration))

    first: Impact | None = None
    for piece, is_strip in _minkowski_sum(obstacle.core, (capsule.end - capsule.start) / 2, covered):
        if is_strip and clearly_misses(sphere, piece, motion, first.time if first else duration, slop):
            continue
        impact = sweep_sphere(sphere, piece, motion, duration, slop)
        if impact and (first is None or impact.time < first.time):
            first = impact._replace(feature=_ON_A_STRIP[impact.feature]) if is_strip else impact
    return first._replace(feature="face") if first and isinstance(obstacle, Round) else first


def _landing(capsule: Capsule, triangle: Triangle, motion: Arc, duration: float, slop: float) -> Impact | None:
    """The usual case, made quick: the end nearer the plane comes down on the face, so nothing else can come first."""
    normal = triangle.normal if (capsule.center - triangle.a).dot(triangle.normal) > 0 else -triangle.normal
    if capsule.extent(normal, triangle.a)[0] < -slop or normal.dot(motion.acceleration) > 0:
        return None
    nearer = capsule.sphere_at(0.0 if (capsule.end - capsule.start).dot(normal) > 0 else 1.0)
    impact = sweep_sphere(nearer, triangle, motion, duration, slop)
    return impact if impact and impact.feature == "face" else None


def _minkowski_sum(obstacle: Polytope, half: Vec3, covered: Aabb) -> Iterator[tuple[Polytope, bool]]:
    """The pieces that lie within `covered`, each with whether it is part of a strip."""
    if isinstance(obstacle, Aabb) and sum(part != 0 for part in half) <= 1:
        yield obstacle.swept(Aabb.of(-half, half)), False  # along one of its own axes, it is still a box
        return
    yield from (
        (end, False) for end in (obstacle.moved(half), obstacle.moved(-half)) if aabbs_overlap(covered, end.bounds)
    )
    for start, end in obstacle.edges():
        a, b, c, d = start - half, start + half, end + half, end - half
        if aabbs_overlap(covered, Aabb.of(a, b, c, d)):
            yield from ((Triangle(a, b, c), True), (Triangle(c, d, a), True))
