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

    time = max(time for each in stops for time in _landings(each, motion, stop.time))
    touch = stop_at(time, shape, obstacle, motion) if time else start
    for touch in advance(shape, obstacle, motion, touch, 0.0, stop.time):  # noqa: B020
        if touch.gap <= ARRIVED * slop:
            break
    there = shape.moved(motion.offset(touch.time))
    if isinstance(there, Round) or isinstance(obstacle, Round):
        assert isinstance(obstacle, Hull)
        return Impact(touch.time, touch.normal, _feature_facing(obstacle, touch.normal, slop))
    return Impact(
        touch.time, stops[-1].normal, feature_of(convex_planes(there, obstacle, min(0, touch.gap) - 2 * slop))
    )


def _landings(stop: Stop, motion: Arc, until: float) -> Iterator[float]:
    """The times at which the shape crosses a stop's plane. The touch is no earlier than any of them."""
    rate, acceleration = stop.normal.dot(motion.velocity), stop.normal.dot(motion.acceleration)
    yield 0.0
    yield from crossings(stop.gap - stop.normal.dot(motion.offset(stop.time)), rate, acceleration, until)
    if rate > 0 > acceleration:  # a hop too low to clear the surface lands from its top
        yield min(until, -rate / acceleration)


def _is_sheet(shape: Shape, obstacle: Shape, normal: Vec3, slop: float) -> bool:
    """A point cannot get deep into a flat hull. It hits where it crosses."""
    return sum(high - low for low, high in (shape.extent(normal), obstacle.extent(normal))) <= 2 * slop


def _feature_facing(hull: Hull, normal: Vec3, slop: float) -> Feature:
    if has_face(hull, normal):
        return "face"
    *_, second, first = sorted(map(normal.dot, hull.mesh.corners))
    return "edge" if first - second <= slop else "corner"
