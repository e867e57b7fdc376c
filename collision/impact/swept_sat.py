"""The time of impact of two polytopes: the separating axis theorem, over time.

Neither shape turns, so the planes that could part them never change; only the gap to each does, as a quadratic in
time. The shapes overlap while every gap is negative. It is the slab test of `swept_aabb`, for any axes and an arc.
"""

import itertools
from typing import NamedTuple

from ..overlap.records import Feature
from ..overlap.sat import Plane, separating_planes
from ..shapes import Polytope
from ..tolerances import PARALLEL
from ..vec import Vec3
from .arc import Arc
from .records import Impact
from .roots import crossings


class _Gap(NamedTuple):
    """The gap to one plane, over time."""

    plane: Plane
    rate: float
    acceleration: float

    def at(self, time: float) -> float:
        return self.plane.gap + (self.rate + self.acceleration * time / 2) * time

    def times_at(self, level: float, until: float) -> list[float]:
        return crossings(self.plane.gap - level, self.rate, self.acceleration, until)

    def spans_below(self, level: float, until: float) -> list[tuple[float, float]]:
        cuts = [0.0, *self.times_at(level, until), until]
        return [(early, late) for early, late in itertools.pairwise(cuts) if self.at((early + late) / 2) < level]


def sweep_polytopes(shape: Polytope, obstacle: Polytope, motion: Arc, duration: float, slop: float) -> Impact | None:
    planes = separating_planes(shape, obstacle)
    gaps = [_Gap(p, p.normal.dot(motion.velocity), p.normal.dot(motion.acceleration)) for p in planes]
    sheets = [gap for i, gap in enumerate(gaps) if planes[i].gap + planes[i ^ 1].gap >= -2 * slop]
    if sheets:
        return _through_sheet(sheets, gaps, duration, slop)

    # The spans of time in which the shape is deep behind every plane so far, each with the plane passed last.
    widest = max(gaps, key=lambda gap: gap.plane.gap)
    deep = min(0.0, widest.plane.gap) - slop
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
    return _describe(max(touches, default=0.0), last.plane.normal, gaps, slop)


def _through_sheet(sheets: list[_Gap], gaps: list[_Gap], duration: float, slop: float) -> Impact | None:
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


def _describe(time: float, normal: Vec3, gaps: list[_Gap], slop: float) -> Impact:
    """Name the feature by the planes that are touched: one is a face or two crossed edges, more meet in an edge."""
    touched: list[Plane] = []
    for gap in gaps:
        if gap.at(time) >= -2 * slop and all((gap.plane.normal - p.normal).largest() > PARALLEL for p in touched):
            touched.append(gap.plane)
    if len(touched) == 1:
        return Impact(time, normal, touched[0].feature)
    first, second = (plane.normal for plane in touched[:2]) if touched else (normal, normal)
    at_a_point = any(abs(first.cross(second).dot(plane.normal)) > PARALLEL for plane in touched[2:])
    feature: Feature = "corner" if at_a_point else "edge"
    return Impact(time, normal, feature)
