"""The solids that a body moves among."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from ..overlap.aabb_aabb import aabbs_overlap
from ..shapes import Aabb, Shape
from ..vec import as_size
from .model import Body, Solid

if TYPE_CHECKING:
    from ..broadphase.pairs import Floats

__all__ = ["World"]

_FEW = 40  # up to here, looking at each solid is quicker than asking a broad phase
_WORTH_COMPILING = 3000

_Search = Callable[[Aabb], Iterable[int]]


class World:
    """Solids during one frame of length `dt`. Still solids are indexed once, so far ones cost a frame nothing."""

    def __init__(self, solids: Iterable[Solid | Shape], dt: float = 0.0, broadphase: str = "auto") -> None:
        self._first: Sequence[Solid] = [solid if isinstance(solid, Solid) else Solid(solid) for solid in solids]
        self._moving = {index: solid for index, solid in enumerate(self._first) if solid.moves}
        self._search = _search_among([solid.shape.bounds for solid in self._first], broadphase)
        self._dt = as_size(dt, "dt")
        self._visitor: Body | None = None

    @staticmethod
    def of_many(solids: Sequence[Solid], low: Floats, high: Floats, broadphase: str = "auto") -> World:
        """Still solids with their bounds as arrays. `solids` may make each one only when it is asked for."""
        world = World(())
        world._first, world._search = solids, _indexed(low, high, broadphase)
        return world

    def during(self, time: float, dt: float) -> World:
        """The same world in the frame that begins `time` after this one's first."""
        return self._with({index: self._first[index].after(time) for index in self._moving}, dt, None)

    def later(self, time: float, dt: float) -> World:
        """The same world in a frame that begins `time` after this one."""
        return self._with({index: solid.after(time) for index, solid in self._moving.items()}, dt, self._visitor)

    def ended(self) -> World:
        """The world at the instant that its frame ends."""
        return self.later(self._dt, 0.0)

    def as_met_by(self, body: Body) -> World:
        """Without the one-way solids that the body does not come down on in this frame."""
        return self._with(self._moving, self._dt, body)

    @property
    def count(self) -> int:
        return len(self._first)

    @property
    def moves(self) -> bool:
        return bool(self._moving)

    @property
    def solids(self) -> list[Solid]:
        return [self._moving.get(index, solid) for index, solid in enumerate(self._first)]

    def near(self, bounds: Aabb) -> list[Solid]:
        """The solids that may meet the bounds at some time in the frame, in the scene's order."""
        return [solid for _, solid in self.numbered_near(bounds)]

    def numbered_near(self, bounds: Aabb) -> list[tuple[int, Solid]]:
        """The same, each with its place in the scene's order."""
        numbers = sorted({*self._search(bounds), *self._moving})
        candidates = ((index, self._moving.get(index) or self._first[index]) for index in numbers)
        return [
            (index, solid)
            for index, solid in candidates
            if aabbs_overlap(bounds, solid.bounds_over(self._dt))
            and (self._visitor is None or solid.stops(self._visitor))
        ]

    def _with(self, moving: dict[int, Solid], dt: float, visitor: Body | None) -> World:
        other = copy.copy(self)
        other._moving, other._dt, other._visitor = moving, dt, visitor
        return other


def _search_among(boxes: list[Aabb], method: str) -> _Search:
    if not boxes or (method == "auto" and len(boxes) <= _FEW):
        return lambda bounds: (index for index, box in enumerate(boxes) if aabbs_overlap(bounds, box))
    import numpy as np  # only here, so that small scenes start without it

    return _indexed(np.array([box.min for box in boxes]), np.array([box.max for box in boxes]), method)


def _indexed(low: Floats, high: Floats, method: str) -> _Search:
    import numpy as np

    from ..broadphase.choice import broad_phase
    from ..broadphase.pairs import interpreted
    from ..compiler import compiled

    phase = broad_phase(method, low, high, 0.0, compiled if len(low) >= _WORTH_COMPILING else interpreted)
    return lambda bounds: phase.candidates(np.array(bounds.min), np.array(bounds.max)).tolist()
