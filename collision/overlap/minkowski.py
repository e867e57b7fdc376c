"""The Minkowski difference of two shapes: every point of the first, less every point of the second.

It is convex, and it turns questions about two shapes into questions about one shape and the origin. They meet if it
holds the origin. Otherwise they are as far apart as it is from the origin. It is never built: its farthest point in a
direction is the first shape's farthest that way, less the second's farthest the other way.
"""

from typing import NamedTuple, Protocol, Self

from ..exact_arithmetic import grid_step, on_grid
from ..shapes import Aabb
from ..tolerances import ROUNDING, UNDERFLOW
from ..vec import Vec3, new


class Convex(Protocol):
    """All that is asked of a shape. It must have only so many support points, as a polytope does."""

    def support(self, direction: Vec3) -> Vec3: ...

    def moved(self, offset: Vec3) -> Self: ...

    @property
    def bounds(self) -> Aabb: ...


class Vertex(NamedTuple):
    """A corner of the difference."""

    point: Vec3
    on_a: Vec3
    """The point of the first shape that it came from, measured from the difference's `anchor`."""
    exact: Vec3
    """`point` in integers, for the tests that must not round."""


class Difference:
    def __init__(self, a: Convex, b: Convex) -> None:
        bounds, other = a.bounds, b.bounds
        self.anchor = bounds.center
        self._a, self._b = a.moved(-self.anchor), b.moved(-self.anchor)  # far from the origin, this keeps the digits
        size = max((bounds.max - other.min).largest(), (bounds.min - other.max).largest()) + UNDERFLOW
        self.rounding, self.step = ROUNDING * size, grid_step(size)
        self.center = bounds.center - other.center

    def support(self, direction: Vec3) -> Vertex:
        on_a = self._a.support(direction)
        point = on_a - self._b.support(-direction)
        return new(Vertex, (point, on_a, on_grid(point, self.step)))
