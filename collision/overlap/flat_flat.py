"""Segments and triangles against each other, exactly.

Neither has any thickness to absorb a rounding error, so the separating axes are tried in whole numbers.
"""

from ..shapes import Segment, Triangle
from ..vec import Vec3
from ..whole import as_whole
from .aabb_aabb import aabbs_overlap
from .polytopes import flat_edge_pairs

_WHOLE_AXES = (Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1))


def flats_overlap(a: Segment | Triangle, b: Segment | Triangle) -> bool:
    if not aabbs_overlap(a.bounds, b.bounds):
        return False
    points = as_whole(*a.points, *b.points)
    points_a, points_b = points[: len(a.points)], points[len(a.points) :]
    for one, other in flat_edge_pairs(_sides(points_a) + _sides(points_b), _WHOLE_AXES):
        axis = one.cross(other)
        shadow_a, shadow_b = [axis.dot(p) for p in points_a], [axis.dot(p) for p in points_b]
        if max(shadow_a) < min(shadow_b) or max(shadow_b) < min(shadow_a):
            return False
    return True


def _sides(points: list[Vec3]) -> list[Vec3]:
    return [points[i] - points[j] for i in range(len(points)) for j in range(i)]
