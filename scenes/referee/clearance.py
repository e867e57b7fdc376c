"""Is there room for a shape, where it stands or along a straight way?"""

from collections.abc import Iterable

from hitbench.collision import Shape, Vec3
from hitbench.collision.impact import Arc
from hitbench.collision.impact.records import Impact
from hitbench.collision.impact.time_of_impact import time_of_impact
from hitbench.collision.overlap.narrow_phase import separation
from hitbench.collision.vec import ZERO


def fits(shape: Shape, obstacles: Iterable[Shape], slop: float) -> bool:
    return all(separation(shape, obstacle).gap >= -slop for obstacle in obstacles)


def first_hit(shape: Shape, way: Vec3, obstacles: Iterable[Shape], slop: float) -> Impact | None:
    """Its time is a part of the way."""
    hits = (time_of_impact(shape, obstacle, Arc(ZERO, way), 1.0, slop) for obstacle in obstacles)
    return min(filter(None, hits), default=None)
