"""Searches for a way between two places among obstacles that stand still."""

import itertools
from collections.abc import Iterator, Sequence

from hitbench.collision import Aabb, Shape, Vec3
from hitbench.collision.impact import Arc
from hitbench.collision.response.clip_planes import ClipPlane, clip
from hitbench.collision.response.world import CastHit, World
from hitbench.collision.vec import AXES, ZERO

_MOST_SLIDES = 60
_MOST_EVEN_STEPS = 16
_MOST_JUNCTIONS = 3000


class Maze:
    """Places are offsets from where `shape` is."""

    def __init__(self, shape: Shape, obstacles: list[Shape], noise: float, tolerance: float) -> None:
        self._shape, self._noise, self._tolerance = shape, noise, tolerance
        self._world = World(obstacles, broadphase="brute")  # most mazes are asked too little to repay an index

    def has_way(self, corners: Sequence[Vec3], longest: float) -> bool:
        """Any way through the corners in turn, by going round things if need be."""
        return all(
            self._is_clear(start, end)
            or self._in_even_steps(start, end, 1)
            or self._by_sliding(start, end, longest)
            or self._by_sliding(end, start, longest)
            or self._in_any_steps(start, end)
            for start, end in itertools.pairwise(corners)
        )

    def has_way_unhindered(self, end: Vec3) -> bool:
        """A body that lost no motion never waited or slid, so it cannot have felt its way round anything."""
        if self._is_clear(ZERO, end):
            return True
        return any(self._in_even_steps(ZERO, end, steps) for steps in range(1, _MOST_EVEN_STEPS + 1))

    def _hits(self, start: Vec3, way: Vec3) -> Iterator[CastHit]:
        return self._world.cast_all(self._shape.moved(start), Arc(ZERO, way), 1.0, 0.0, self._noise)

    def _is_clear(self, start: Vec3, end: Vec3) -> bool:
        return not any(self._hits(start, end - start))

    def _in_even_steps(self, start: Vec3, end: Vec3, steps: int) -> bool:
        """Each step one axis at a time, in any order of the axes."""
        stride = (end - start) / steps
        for order in itertools.permutations([AXES[axis] * part for axis, part in enumerate(stride) if part]):
            corners = itertools.accumulate(order * steps, initial=start)
            if all(self._is_clear(here, there) for here, there in itertools.pairwise(corners)):
                return True
        return False

    def _by_sliding(self, start: Vec3, end: Vec3, longest: float) -> bool:
        """Head for the end, slide along whatever is met, and head for the end again."""
        here, planes, stride = start, list[ClipPlane](), (end - start).length() / 10
        for _ in range(_MOST_SLIDES):
            way = clip(end - here, planes, self._noise) or ZERO
            if way.length() <= self._noise:
                break
            if planes:  # a short way only, so as to keep close to a surface that curves away
                way *= min(1.0, stride / way.length())
            hit = min(self._hits(here, way), key=lambda hit: (hit.time, hit.normal), default=None)
            taken = way * hit.time if hit else way
            here, longest = here + taken, longest - taken.length()
            planes = [*planes[-2:], ClipPlane(hit.normal)] if hit else []
        return (end - here).length() <= self._tolerance and longest >= 0

    def _in_any_steps(self, start: Vec3, end: Vec3) -> bool:
        """Any staircase that never turns back. Among boxes, it need only turn in line with one of their faces."""
        bounds = self._shape.bounds
        boxes = [solid.shape.bounds for solid in self._world.near(bounds.swept(Aabb.of(start, end)))]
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
                    if there not in seen and self._is_clear(here, there):
                        seen.add(there)
                        waiting.append(there)
        return False
