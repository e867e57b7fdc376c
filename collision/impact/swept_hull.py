"""The time of impact of a hull and any other shape, by conservative advancement.

It advances twice: to find whether the shape gets deeper than the slop, and then to the touch that led there.
"""

from ..overlap.closest_point import region_of
from ..overlap.convex import convex_planes, has_face
from ..overlap.records import Feature
from ..shapes import Hull, Polytope, Round, Shape, Sphere
from ..tolerances import ARRIVED, SLOP_ROUNDING
from ..vec import Vec3
from .advancement import Stop, advance, stop_at
from .arc import Arc
from .records import Impact
from .roots import crossings
from .swept_sat import feature_of


def sweep_hull(shape: Shape, obstacle: Polytope, motion: Arc, duration: float, slop: float) -> Impact | None:
    start, origin = stop_at(0.0, shape, obstacle, motion), shape.center
    given = shape, obstacle
    shape, obstacle = shape.moved(-origin), obstacle.moved(-origin)  # far from the origin, small steps would be lost
    slop = max(slop, SLOP_ROUNDING * shape.bounds.joined(obstacle.bounds).largest())
    if not (found := _way_in(shape, obstacle, motion, start, duration, slop)):
        return None
    stops, deep_time = found
    normal = stops[0 if isinstance(shape, Round) else -1].normal

    # The touch is no earlier than any crossing of the planes met. A hop too low to cross lands from its top.
    times = [time for stop in stops for time in _crossings(stop, motion, deep_time)]
    if (rate := normal.dot(motion.velocity)) > 0 > (acceleration := normal.dot(motion.acceleration)):
        times.append(min(deep_time, -rate / acceleration))
    touch = stop_at(max(times), shape, obstacle, motion) if times else stops[0]
    for stop in advance(shape, obstacle, motion, touch, 0.0, deep_time):
        if (touch := stop).gap <= ARRIVED * slop:
            break

    there, obstacle = (shape.moved(motion.offset(touch.time)), obstacle) if touch.time else given  # asked before
    if isinstance(there, Round):
        assert isinstance(obstacle, Hull)
        return Impact(touch.time, touch.normal, _feature_touched(there, obstacle, touch.normal, slop))
    planes = convex_planes(there, obstacle, min(0.0, touch.gap) - 2 * slop)
    return Impact(touch.time, normal, feature_of(planes))


def _way_in(
    shape: Shape, obstacle: Shape, motion: Arc, start: Stop, until: float, slop: float
) -> tuple[list[Stop], float] | None:
    """The stops on the way to `slop` deeper than the shape starts, and when it is there. None if it never is."""
    deep, stops = min(0.0, start.gap) - slop, list[Stop]()
    for stop in advance(shape, obstacle, motion, start, deep, until):
        # A point cannot get deep into a flat hull. It passes through, and then sees the other side.
        if stop.gap <= 2 * slop and start.gap > slop and stops and stop.normal.dot(stops[-1].normal) < -1 / 2:
            return stops, stop.time
        stops.append(stop)
        if stop.gap <= deep + ARRIVED * slop:
            return stops, stop.time
    return None


def _crossings(stop: Stop, motion: Arc, until: float) -> list[float]:
    rate, acceleration = stop.normal.dot(motion.velocity), stop.normal.dot(motion.acceleration)
    return crossings(stop.gap - stop.normal.dot(motion.offset(stop.time)), rate, acceleration, until)


def _feature_touched(shape: Round, hull: Hull, normal: Vec3, slop: float) -> Feature:
    if isinstance(shape, Sphere):
        return region_of(hull, shape.center).feature
    if has_face(hull, normal):
        return "face"
    *_, second, first = sorted(map(normal.dot, hull.mesh.corners))
    return "edge" if first - second <= slop else "corner"
