"""The shapes. Each checks its arguments once, so that the queries need not.

All have a `center`, `bounds`, a `moved` copy, and an `extent`: their shadow on an axis.
"""

from ..vec import VecLike
from .axes import Axes as Axes
from .axes import sin_cos as sin_cos
from .axes import turned_axes
from .boxes import Aabb, Obb
from .boxes import Edge as Edge
from .flat import Segment, Triangle
from .rounded import Capsule, Sphere

__all__ = ["Aabb", "Capsule", "Obb", "Segment", "Shape", "Sphere", "Triangle", "turned_axes"]

Box = Aabb | Obb
Round = Sphere | Capsule
Polytope = Aabb | Obb | Segment | Triangle
Shape = Aabb | Obb | Sphere | Segment | Triangle | Capsule


def as_shape(value: Shape | VecLike, name: str) -> Shape:
    """Let a caller pass a bare point wherever a shape is wanted."""
    if isinstance(value, Shape):
        return value
    try:
        return Sphere(value, 0.0)
    except ValueError:
        raise ValueError(f"{name} must be a shape or a point of three finite numbers, not {value!r}") from None
