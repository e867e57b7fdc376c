"""Two axis-aligned boxes meet when their intervals meet on x, on y and on z."""

from ..shapes import Aabb
from ..vec import AXES, Vec3, highest, lowest
from .records import Separation


def aabbs_overlap(a: Aabb, b: Aabb) -> bool:
    return (
        (a.min.x <= b.max.x and b.min.x <= a.max.x)
        and (a.min.y <= b.max.y and b.min.y <= a.max.y)
        and (a.min.z <= b.max.z and b.min.z <= a.max.z)
    )


def aabbs_separation(a: Aabb, b: Aabb) -> Separation:
    """Of the six faces that `a` could leave by, the nearest gives the minimum translation vector."""
    gaps = (*(a.min - b.max), *(b.min - a.max))
    widest = max(gaps)
    side = gaps.index(widest)
    return Separation(widest, AXES[side] if side < 3 else -AXES[side - 3])


def aabbs_point(a: Aabb, b: Aabb, _: Separation) -> Vec3:
    return (highest(a.min, b.min) + lowest(a.max, b.max)) / 2
