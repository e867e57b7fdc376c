"""The time of impact of a sphere with a sphere or a polytope.

The sphere touches when its center enters their Minkowski sum: the obstacle, grown by the radius. Around a face, that
surface is a plane; around an edge, a cylinder; around a corner, a sphere. Instead of trying all 26 of a box's, follow
the center from one Voronoi region to the next. In each, the way from the feature to the center is itself an arc, and
the question is the same for all three: when does that arc come within a radius of the origin?

That is a quartic, and the closed formula for quartics loses most of its digits on a graze or a tiny acceleration.
So the arc is cut wherever the distance turns round. On each piece there is one root at most, safely bracketed.
"""

import itertools
from collections.abc import Iterator

from ..overlap.closest_point import Region, borders_of, region_of
from ..shapes import Polytope, Sphere
from ..vec import AXES, height_of
from .arc import Arc
from .records import Impact
from .roots import crossings, root_between


def sweep_sphere(
    sphere: Sphere, obstacle: Sphere | Polytope, motion: Arc, duration: float, slop: float
) -> Impact | None:
    radius = sphere.radius + obstacle.margin
    deep = None
    for early, late, region in _regions_visited(motion._replace(start=sphere.center), obstacle, duration):
        way = Arc(region.offset(sphere.center), region.measure(motion.velocity), region.measure(motion.acceleration))
        if deep is None:
            deep = min(radius, way.start.length()) - slop
        for before, after in itertools.pairwise([early, *way.turning_times(early, late), late]):
            if way.at(after).length() < deep:
                time = _time_at_distance(way, radius, before, after)
                return Impact(time, region.direction(way.at(time)), region.feature)
    return None


def _regions_visited(
    center: Arc, obstacle: Sphere | Polytope, duration: float
) -> Iterator[tuple[float, float, Region]]:
    if isinstance(obstacle, Sphere):
        yield 0.0, duration, Region("face", obstacle.center, AXES)
        return
    cuts = {0.0, duration}
    start, velocity, acceleration = center
    for origin, normal, shift in borders_of(obstacle):
        side = height_of(start, normal, origin) - shift
        cuts.update(crossings(side, velocity.dot(normal), acceleration.dot(normal), duration))
    for early, late in itertools.pairwise(sorted(cuts)):
        yield early, late, region_of(obstacle, center.at((early + late) / 2))


def _time_at_distance(way: Arc, radius: float, early: float, late: float) -> float:
    """The distance only falls between the two times."""

    def clearance(time: float) -> tuple[float, float]:
        offset = way.at(time)
        return offset.length() - radius, offset.normalized().dot(way.velocity_at(time))

    return early if clearance(early)[0] <= 0 else root_between(clearance, early, late)
