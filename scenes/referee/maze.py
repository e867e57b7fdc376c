"""Searches for a way between two places among obstacles that stand still."""

import itertools
from collections.abc import Sequence

from hitbench.collision import Aabb, Shape, Vec3
from hitbench.collision.impact.records import Impact
from hitbench.collision.overlap.aabb_aabb import aabbs_overlap
from hitbench.collision.response.limits import Limit, nearest_allowed
from hitbench.collision.response.surroundings import bounds_along
from hitbench.collision.vec import AXES, ZERO

from .clearance import first_hit

_MOST_SLIDES = 60
_MOST_EVEN_STEPS = 16
_MOST_JUNCTIONS = 3000


class Maze:
    """Places are offsets from where `shape` is."""

    def __init__(self, shape: Shape, obstacles: list[Shape], noise: float, tolerance: float) -> None:
        self._shape, self._obstacles, self._noise, self._tolerance = shape, obstacles, noise, tolerance

    def has_way(self, corners: Sequence[Vec3], longest: float) -> bool:
        """Any way through the corners in turn, by going round things if need be."""
        return all(
            not self._first_hit(start, end - start)
            or self._in_even_steps(start, end, 1)
            or self._by_sliding(start, end, longest)
            or self._by_sliding(end, start, longest)
            or self._in_any_steps(start, end)
            for start, end in itertools.pairwise(corners)
        )

    def has_way_unhindered(self, end: Vec3) -> bool:
        """A body that lost no motion never waited or slid, so it cannot have felt its way round anything."""
        if not self._first_hit(ZERO, end):
            return True
        return any(self._in_even_steps(ZERO, end, steps) for steps in range(1, _MOST_EVEN_STEPS + 1))

    def _first_hit(self, start: Vec3, way: Vec3) -> Impact | None:
        shape = self._shape.moved(start)
        covered = bounds_along(shape, way)
        nearby = (obstacle for obstacle in self._obstacles if aabbs_overlap(covered, obstacle.bounds))
        return first_hit(shape, way, nearby, self._noise)

    def _in_even_steps(self, start: Vec3, end: Vec3, steps: int) -> bool:
        """Each step one axis at a time, in any order of the axes."""
        stride = (end - start) / steps
        for order in itertools.permutations([AXES[axis] * part for axis, part in enumerate(stride) if part]):
            corners = itertools.accumulate(order * steps, initial=start)
            if not any(self._first_hit(here, there - here) for here, there in itertools.pairwise(corners)):
                return True
        return False

    def _by_sliding(self, start: Vec3, end: Vec3, longest: float) -> bool:
        """Head for the end, slide along whatever is met, and head for the end again."""
        here, limits, stride = start, list[Limit](), (end - start).length() / 10
        for _ in range(_MOST_SLIDES):
            way = nearest_allowed(end - here, limits, self._noise) or ZERO
            if way.length() <= self._noise:
                break
            if limits:  # a short way only, so as to keep close to a surface that curves away
                way *= min(1.0, stride / way.length())
            hit = self._first_hit(here, way)
            taken = way * hit.time if hit else way
            here, longest = here + taken, longest - taken.length()
            limits = [*limits[-2:], Limit(hit.normal)] if hit else []
        return (end - here).length() <= self._tolerance and longest >= 0

    def _in_any_steps(self, start: Vec3, end: Vec3) -> bool:
        """Any staircase that never turns back. Among boxes, it need only turn in line with one of their faces."""
        bounds = self._shape.bounds
        covered = bounds.swept(Aabb.of(start, end))
        boxes = [obstacle.bounds for obstacle in self._obstacles if aabbs_overlap(covered, obstacle.bounds)]
        stops = []
        for axis, (first, last) in enumerate(zip(start, end, strict=True)):
            flush = (at for box in boxes for at in ((box.min - bounds.max)[axis], (box.max - bounds.min)[axis]))
            within = {first, last, *(at for at in flush if min(first, last) < at < max(first, last))}
            stops.append(sorted(within, reverse=last < first))

        waiting, seen = [start], {start}
        while waiting and len(seen) < _MOST_JUNCTIONS:
            here = waiting.pop()
            if here == end:
                return True
            for axis in range(3):
                if here[axis] != end[axis]:
                    there = here.with_axis(axis, stops[axis][stops[axis].index(here[axis]) + 1])
                    if there not in seen and not self._first_hit(here, there - here):
                        seen.add(there)
                        waiting.append(there)
        return False
