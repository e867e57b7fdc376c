"""Sweeps a capsule, by handing its length to the obstacle.

Shrink the capsule to the sphere at its center, and smear the obstacle along the capsule's axis instead: they still
touch at the same times. The smeared shape is bounded by the obstacle at each end, and by the strip that each of its
edges sweeps out in between. A sphere can be swept against all of those already.
"""

from collections.abc import Iterator

from ..overlap.aabb_aabb import aabbs_overlap
from ..overlap.capsule import core_of
from ..overlap.records import Feature
from ..shapes import Aabb, Capsule, Polytope, Round, Shape, Sphere, Triangle
from ..vec import Vec3
from .arc import Arc
from .records import Impact
from .sphere import sweep_sphere

__all__: list[str] = []

_ON_A_STRIP: dict[Feature, Feature] = {"face": "edge", "edge": "corner", "corner": "corner"}


def sweep_capsule(capsule: Capsule, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
    core, radius = core_of(obstacle)
    sphere = Sphere(capsule.center, capsule.radius + radius)
    covered = sphere.bounds.swept(motion.offsets(duration))

    first = None
    for piece, is_strip in _smeared(core, (capsule.end - capsule.start) / 2, covered):
        impact = sweep_sphere(sphere, piece, motion, duration, slop)
        if impact and (first is None or impact.time < first.time):
            first = impact._replace(feature=_ON_A_STRIP[impact.feature]) if is_strip else impact
    return first._replace(feature="face") if first and isinstance(obstacle, Round) else first


def _smeared(obstacle: Polytope, half: Vec3, covered: Aabb) -> Iterator[tuple[Polytope, bool]]:
    """The pieces that lie within `covered`, each with whether it is part of a strip."""
    if isinstance(obstacle, Aabb) and sum(part != 0 for part in half) <= 1:
        yield obstacle.swept(Aabb.of(-half, half)), False  # smeared along one of its own axes, a box is still a box
        return
    yield from (
        (end, False) for end in (obstacle.moved(half), obstacle.moved(-half)) if aabbs_overlap(covered, end.bounds)
    )
    for start, end in obstacle.edges():
        a, b, c, d = start - half, start + half, end + half, end - half
        if aabbs_overlap(covered, Aabb.of(a, b, c, d)):
            yield from ((Triangle(a, b, c), True), (Triangle(c, d, a), True))
