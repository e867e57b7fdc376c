"""Two turned boxes, by the separating axis theorem.

Convex shapes are apart exactly when their shadows on some axis are apart. For two boxes only 15 axes need trying:
the three face normals of each, and the nine cross products of an edge of one with an edge of the other.
(Gottschalk, Lin and Manocha, OBBTree, section 5.)

The usual shortcut reads the shadows off a rotation matrix. It goes wrong when two edges are parallel: their cross
product is then rounding noise, and both sides of the inequality are different noise. Here both boxes are projected
on the very axis that was computed. Any axis at all is a fair test, so noise can never part boxes that meet.
"""

from ..kernel import kernel
from ..shapes import Axes, box_radius
from ..tolerances import ROUNDING
from ..vec import Vec3

__all__: list[str] = []

AXIS_COUNT = 15


def candidate_axis(axes_a: Axes, axes_b: Axes, number: int) -> Vec3:
    """Axes 0 to 2 are a's faces, 3 to 5 are b's, and 6 to 14 pair their edges. These are not of unit length."""
    return _three_axes(axes_a, axes_b, number // 3)[number % 3]


@kernel
def obbs_overlap(center_a: Vec3, half_a: Vec3, axes_a: Axes, center_b: Vec3, half_b: Vec3, axes_b: Axes) -> bool:
    between = center_b - center_a
    rounding = ROUNDING * (between.largest() + half_a.largest() + half_b.largest())
    # Three at a time and `|`, not `or`: guessing wrong at a branch costs a processor more than one more axis.
    for group in range(AXIS_COUNT // 3):
        one, two, three = _three_axes(axes_a, axes_b, group)
        if (
            _parts(one, between, half_a, axes_a, half_b, axes_b, rounding)
            | _parts(two, between, half_a, axes_a, half_b, axes_b, rounding)
            | _parts(three, between, half_a, axes_a, half_b, axes_b, rounding)
        ):
            return False
    return True


@kernel
def _three_axes(axes_a: Axes, axes_b: Axes, group: int) -> Axes:
    if group < 2:
        return axes_a if group == 0 else axes_b
    edge = axes_a[group - 2]
    return edge.cross(axes_b[0]), edge.cross(axes_b[1]), edge.cross(axes_b[2])


@kernel
def _parts(axis: Vec3, between: Vec3, half_a: Vec3, axes_a: Axes, half_b: Vec3, axes_b: Axes, rounding: float) -> bool:
    reach = box_radius(half_a, axes_a, axis) + box_radius(half_b, axes_b, axis)
    return abs(between.dot(axis)) > reach + rounding * axis.largest()
