"""The shapes. Each checks its arguments once, so that the queries need not.

Every shape has a `kind`, a `center`, `bounds`, `moved` and `shrunk` copies, an `extent`, which is its projection on an
axis, and a `support` point in each direction. It is a polytope, its `core`, with a round `margin`. A polytope has
`edges`, `edge_directions` and `face_normals`.

To add a shape, write its class, name it in the unions below, and give it rows in the tables of
`overlap/narrow_phase.py` and `impact/time_of_impact.py`. A polytope also needs its Voronoi regions in
`overlap/closest_point.py`. To save and draw it, see `scenes/formats/shape_forms.py` and `viewer/render/instances.py`.
"""

from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import TypeVar

from ..vec import VecLike
from .axes import Axes as Axes
from .axes import sin_cos as sin_cos
from .axes import turned_axes
from .base import Edge as Edge
from .boxes import Aabb, Obb
from .flat import Segment, Triangle
from .hull import Hull
from .rounded import Capsule, Sphere

__all__ = ["Aabb", "Capsule", "Hull", "Obb", "Segment", "Shape", "Sphere", "Triangle", "turned_axes"]

Box = Aabb | Obb
Flat = Segment | Triangle
Round = Sphere | Capsule
Polytope = Box | Flat | Hull
Shape = Aabb | Obb | Sphere | Segment | Triangle | Capsule | Hull

_Test = TypeVar("_Test")


def as_shape(value: Shape | VecLike, name: str) -> Shape:
    """Let a caller pass a bare point wherever a shape is wanted."""
    if isinstance(value, Shape):
        return value
    try:
        return Sphere(value, 0.0)
    except ValueError:
        raise ValueError(f"{name} must be a shape or a point of three finite numbers, not {value!r}") from None


def by_pair(*rows: tuple[type | UnionType, type | UnionType, _Test]) -> Callable[[type, type], _Test]:
    """A table of tests, looked up by the classes of two shapes. The first row that fits them counts."""

    @cache
    def test_for(a: type, b: type) -> _Test:
        for first, second, test in rows:
            if issubclass(a, first) and issubclass(b, second):
                return test
        raise TypeError(f"there is no test of {a.__name__} against {b.__name__}")

    return test_for
