"""The corners and faces of a convex hull. They are worked out once, and shared by all of its moved copies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..exact_arithmetic import grid_step, on_grid
from ..tolerances import PARALLEL, UNDERFLOW
from ..vec import ZERO, Vec3
from .base import Edge
from .boxes import Aabb
from .quickhull import quickhull

_MOST_SCANNED = 200  # past this many corners, numpy finds the farthest sooner than a plain loop


@dataclass(frozen=True)
class Facet:
    """One triangle of the surface, in the plane of the points p for which `normal.dot(p)` is `offset`."""

    corners: tuple[Vec3, Vec3, Vec3]
    """Counterclockwise, seen from outside."""
    normal: Vec3
    offset: float

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        """With their ends in order, so that two facets give their common edge alike."""
        a, b, c = sorted(self.corners)
        return (a, b), (b, c), (a, c)

    def is_under(self, point: Vec3, rounding: float) -> bool:
        """Whether the point's projection on the plane is within the triangle."""
        px, py, pz = point
        return max([x * px + y * py + z * pz - reach for (x, y, z), reach in self._walls]) <= rounding

    @cached_property
    def _walls(self) -> list[tuple[Vec3, float]]:
        """One on each edge, and one at each end: a sliver's long edges cannot tell where it stops."""
        a, b, c = self.corners
        sides = b - a, c - b, a - c
        longest = max(sides, key=Vec3.length)
        ways = map(Vec3.normalized, (*(side.cross(self.normal) for side in sides), longest, -longest))
        return [(way, max(map(way.dot, self.corners))) for way in ways]


class HullMesh:
    def __init__(self, points: Sequence[Vec3]) -> None:
        self.bounds = Aabb.of(*points)
        self.size = self.bounds.largest()
        step = grid_step(self.size + UNDERFLOW)
        given = {on_grid(point, step): point for point in points}
        self.facets = [
            Facet((given[a], given[b], given[c]), face.normal, face.normal.dot(given[a]))
            for face in quickhull(given)
            for a, b, c in [face.corners]
        ]
        if not self.facets:
            raise ValueError(
                "points must not all lie on one line: their hull has no volume, and is not even a flat face"
            )
        self.corners = list(dict.fromkeys(corner for facet in self.facets for corner in facet.corners))
        self.center = sum(self.corners, ZERO) / len(self.corners)
        self._corners = list(map(tuple, self.corners))  # plain tuples unpack three times as fast
        self._planes = [(*facet.normal, facet.offset) for facet in self.facets]
        self._last_heights: tuple[Vec3 | None, list[float]] = None, []

    def support(self, direction: Vec3) -> Vec3:
        if len(self.corners) > _MOST_SCANNED:
            return self.corners[int(self._array.dot(direction).argmax())]
        dx, dy, dz = direction
        along = [x * dx + y * dy + z * dz for x, y, z in self._corners]
        return self.corners[along.index(max(along))]

    def heights(self, point: Vec3) -> list[float]:
        """Above the plane of each facet."""
        asked, heights = self._last_heights  # a frame asks about each place several times
        if point != asked:
            px, py, pz = point
            heights = [x * px + y * py + z * pz - offset for x, y, z, offset in self._planes]
            self._last_heights = point, heights
        return heights

    @cached_property
    def creases(self) -> list[Edge]:
        """The facets' edges, less those that only cross a flat face."""
        beside = defaultdict(list)
        for facet in self.facets:
            for edge in facet.edges:
                beside[edge].append(facet.normal)
        return [
            edge
            for edge, (normal, *others) in beside.items()
            if all((normal - other).largest() > PARALLEL for other in others)
        ]

    @cached_property
    def _array(self) -> Any:
        import numpy as np  # only here, so that small scenes start without it

        return np.array(self.corners)
