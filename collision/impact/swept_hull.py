"""The time of impact of a hull and any other shape, by conservative advancement.

It advances twice: to find whether the shape gets deeper than the slop, and then to the touch that led there.
"""

from collections.abc import Iterator

from ..overlap.convex import convex_planes, has_face
from ..overlap.records import Feature
from ..shapes import Hull, Round, Shape
from ..tolerances import ARRIVED, SLOP_ROUNDING
from ..vec import Vec3
from .advancement import Stop, advance, stop_at
from .arc import Arc
from .records import Impact
from .roots import crossings
from .swept_sat import feature_of


def sweep_hull(shape: Shape, obstacle: Shape, motion: Arc, duration: float, slop: float) -> Impact | None:
    origin = shape.bounds.center  # far from the origin, small steps would be lost in rounding
    shape, obstacle = shape.moved(-origin), obstacle.moved(-origin)
    slop = max(slop, SLOP_ROUNDING * shape.bounds.joined(obstacle.bounds).largest())
    start = stop_at(0.0, shape, obstacle, motion)
    deep, stops = min(0.0, start.gap) - slop, list[Stop]()
    for stop in advance(shape, obstacle, motion, start, deep, duration):
        stops.append(stop)
        if stop.gap <= deep + ARRIVED * slop:
            break
        if start.gap > slop and stop.gap <= 2 * slop and _is_sheet(shape, obstacle, stops[-2:][0].normal, slop):
            stops.pop()  # it has passed through, and sees the other side
            break
    else:
        return None

    is_round = isinstance(shape, Round) or isinstance(obstacle, Round)
    # The touch is no earlier than any crossing of the planes met. A hop too low to cross lands from its top.
    times = [time for each in stops for time in _crossings(each, motion, stop.time)]
    normal = (start if is_round else stops[-1]).normal
    if (rate := normal.dot(motion.velocity)) > 0 > (acceleration := normal.dot(motion.acceleration)):
        times.append(min(stop.time, -rate / acceleration))
    touch = stop_at(max(times), shape, obstacle, motion) if times else start
    for touch in advance(shape, obstacle, motion, touch, 0.0, stop.time):  # noqa: B020
        if touch.gap <= ARRIVED * slop:
            break
    if is_round:
        return Impact(touch.time, touch.normal, _feature_facing(obstacle, touch.normal, slop))
    there = shape.moved(motion.offset(touch.time))
    return Impact(touch.time, normal, feature_of(convex_planes(there, obstacle, min(0, touch.gap) - 2 * slop)))


def _crossings(stop: Stop, motion: Arc, until: float) -> list[float]:
    rate, acceleration = stop.normal.dot(motion.velocity), stop.normal.dot(motion.acceleration)
    return crossings(stop.gap - stop.normal.dot(motion.offset(stop.time)), rate, acceleration, until)


def _is_sheet(shape: Shape, obstacle: Shape, normal: Vec3, slop: float) -> bool:
    """A point cannot get deep into a flat hull. It hits where it crosses."""
    return sum(high - low for low, high in (shape.extent(normal), obstacle.extent(normal))) <= 2 * slop


def _feature_facing(hull: Hull, normal: Vec3, slop: float) -> Feature:
    if has_face(hull, normal):
        return "face"
    *_, second, first = sorted(map(normal.dot, hull.mesh.corners))
    return "edge" if first - second <= slop else "corner"
