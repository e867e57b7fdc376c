"""The solids that a body moves among."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Sequence

from ..overlap.aabb_aabb import aabbs_overlap
from ..shapes import Aabb, Shape
from ..vec import as_size
from .model import Solid

__all__ = ["World"]

_FEW = 40  # up to here, looking at each solid is quicker than asking a broad phase
_WORTH_COMPILING = 5000


class World:
    """Solids during one frame of length `dt`. Still solids are indexed once, so far ones cost a frame nothing."""

    def __init__(self, solids: Iterable[Solid | Shape], dt: float = 0.0, broadphase: str = "auto") -> None:
        self._first = [solid if isinstance(solid, Solid) else Solid(solid) for solid in solids]
        self._still = [index for index, solid in enumerate(self._first) if not solid.moves]
        self._still_bounds = [self._first[index].shape.bounds for index in self._still]
        self._candidates = _index(self._still_bounds, broadphase)
        self._moving = {index: solid for index, solid in enumerate(self._first) if solid.moves}
        self._dt = as_size(dt, "dt")

    def during(self, time: float, dt: float) -> World:
        """The same world in the frame that begins `time` after this one's first."""
        later = copy.copy(self)
        later._moving = {index: self._first[index].after(time) for index in self._moving}
        later._dt = dt
        return later

    def ended(self) -> World:
        """The world at the instant that its frame ends."""
        later = copy.copy(self)
        later._moving = {index: solid.after(self._dt) for index, solid in self._moving.items()}
        later._dt = 0.0
        return later

    @property
    def solids(self) -> list[Solid]:
        return [self._moving.get(index, solid) for index, solid in enumerate(self._first)]

    def near(self, bounds: Aabb) -> list[Solid]:
        """The solids that may meet the bounds at some time in the frame, in the scene's order."""
        return [solid for _, solid in self.numbered_near(bounds)]

    def numbered_near(self, bounds: Aabb) -> list[tuple[int, Solid]]:
        """The same, each with its place in the scene's order."""
        found = {self._still[i] for i in self._candidates(bounds) if aabbs_overlap(bounds, self._still_bounds[i])}
        found.update(i for i, solid in self._moving.items() if aabbs_overlap(bounds, solid.bounds_over(self._dt)))
        return [(index, self._moving.get(index) or self._first[index]) for index in sorted(found)]


def _index(boxes: list[Aabb], method: str) -> Callable[[Aabb], Sequence[int]]:
    if not boxes or (method == "auto" and len(boxes) <= _FEW):
        return lambda _: range(len(boxes))

    # Imported only here, so that small scenes start without numpy.
    import numpy as np

    from ..broadphase.choice import broad_phase
    from ..broadphase.pairs import interpreted
    from ..compiler import compiled

    low, high = np.array([box.min for box in boxes]), np.array([box.max for box in boxes])
    run = compiled if len(boxes) >= _WORTH_COMPILING else interpreted
    phase = broad_phase("bvh" if method == "auto" else method, low, high, 0.0, run)
    return lambda bounds: phase.candidates(np.array(bounds.min), np.array(bounds.max)).tolist()
