"""The time of impact of two polytopes: the separating axis theorem, over time.

Neither shape turns, so the planes that could part them never change; only the gap to each does, as a quadratic in
time. The shapes overlap while every gap is negative. It is the slab test of `swept_aabb`, for any axes and an arc.
"""

from collections.abc import Iterable
from operator import itemgetter

from ..overlap.records import Feature, Plane
from ..overlap.sat import separating_planes
from ..shapes import Polytope
from ..tolerances import PARALLEL
from .arc import Arc
from .gap import Gap
from .records import Impact


def sweep_polytopes(shape: Polytope, obstacle: Polytope, motion: Arc, duration: float, slop: float) -> Impact | None:
    planes = separating_planes(shape, obstacle)
    is_sheet = [one.gap + other.gap >= -2 * slop for one, other in zip(planes[::2], planes[1::2], strict=True)]
    if any(is_sheet):
        gaps = [Gap.along(motion, plane) for plane in planes]
        return _through_sheet([gap for i, gap in enumerate(gaps) if is_sheet[i // 2]], gaps, duration, slop)

    # Most planes are so far behind the shape that the whole move cannot bring it out in front of them.
    nearest, reach = max(planes, key=itemgetter(0)), motion.reach(duration)
    deep = min(0.0, nearest.gap) - slop
    widest = Gap.along(motion, nearest)
    gaps = [Gap.along(motion, plane) for plane in planes if plane.gap + reach >= deep - 2 * slop]

    # The spans of time in which the shape is deep behind every plane so far, each with the plane passed last.
    spans = [(0.0, duration, widest)]
    for gap in gaps:
        spans = [
            (max(enter, early), min(leave, late), gap if early > enter else last)
            for early, late in gap.spans_below(deep, duration)
            for enter, leave, last in spans
            if max(enter, early) < min(leave, late)
        ]
        if not spans:
            return None

    enter, leave, last = min(spans, key=lambda span: span[0])
    touches = [time for gap in gaps for time in gap.times_at(0.0, (enter + leave) / 2)]
    if last.rate > 0 > last.acceleration:  # a hop too low to clear the surface lands from its top
        touches.append(-last.rate / last.acceleration)
    time = max(touches, default=0.0)
    return Impact(time, last.plane.normal, feature_of(gap.plane for gap in gaps if gap.at(time) >= -2 * slop))


def _through_sheet(sheets: list[Gap], gaps: list[Gap], duration: float, slop: float) -> Impact | None:
    """A point cannot get deep into a triangle. It hits where it crosses the plane within the outline."""
    arrivals = [
        (time, sheet.plane.normal)
        for sheet in sheets
        for time in sheet.times_at(0.0, duration)
        if sheet.rate + sheet.acceleration * time < 0 and max(sheet.plane.gap, sheet.at(time / 2)) > slop
        if all(gap.at(time) <= slop for gap in gaps)
    ]
    if not arrivals:
        return None
    time, normal = min(arrivals, key=lambda arrival: arrival[0])
    on_outline = any(gap.at(time) >= -slop for gap in gaps if gap not in sheets)
    return Impact(time, normal, "edge" if on_outline else "face")


def feature_of(planes: Iterable[Plane]) -> Feature:
    """Name the feature by the planes that are touched: one is a face or two crossed edges, more meet in an edge."""
    touched: list[Plane] = []
    for plane in planes:
        if all((plane.normal - known.normal).largest() > PARALLEL for known in touched):
            touched.append(plane)
    if len(touched) == 1:
        return touched[0].feature
    at_a_point = any(abs(touched[0].normal.cross(touched[1].normal).dot(p.normal)) > PARALLEL for p in touched[2:])
    return "corner" if at_a_point else "edge"
