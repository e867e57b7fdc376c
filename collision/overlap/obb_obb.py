"""Two oriented boxes, by the separating axis theorem (SAT).

Convex shapes are apart exactly when their projections on some axis are apart. For two boxes only 15 axes need trying:
the three face normals of each, and the nine cross products of an edge of one with an edge of the other.
(Gottschalk, Lin and Manocha, OBBTree, section 5.)

The usual shortcut reads the projections off a rotation matrix. It goes wrong when two edges are parallel: their cross
product is then rounding noise, and both sides of the inequality are different noise. Here both boxes are projected
on the very axis that was computed. Any axis at all is a fair test, so noise can never part boxes that meet.
"""

from typing import NamedTuple

from ..kernel import kernel
from ..shapes import Axes
from ..shapes.boxes import box_radius
from ..tolerances import ROUNDING
from ..vec import Vec3

AXIS_COUNT = 15


class BoxPair(NamedTuple):
    between: Vec3
    """From a's center to b's."""
    half_a: Vec3
    axes_a: Axes
    half_b: Vec3
    axes_b: Axes


@kernel
def obbs_overlap(center_a: Vec3, half_a: Vec3, axes_a: Axes, center_b: Vec3, half_b: Vec3, axes_b: Axes) -> bool:
    pair = BoxPair(center_b - center_a, half_a, axes_a, half_b, axes_b)
    rounding = ROUNDING * (pair.between.largest() + half_a.largest() + half_b.largest())
    for number in range(AXIS_COUNT):
        axis = candidate_axis(axes_a, axes_b, number)
        if projection_gap(pair, axis) > rounding * axis.largest():
            return False
    return True


@kernel
def candidate_axis(axes_a: Axes, axes_b: Axes, number: int) -> Vec3:
    """Axes 0 to 2 are a's faces, 3 to 5 are b's, and 6 to 14 pair their edges. These are not of unit length."""
    if number < 6:
        return axes_a[number] if number < 3 else axes_b[number - 3]
    return axes_a[number // 3 - 2].cross(axes_b[number % 3])


@kernel
def projection_gap(pair: BoxPair, axis: Vec3) -> float:
    """The space between the two projections on an axis. It is negative where they overlap."""
    reach = box_radius(pair.half_a, pair.axes_a, axis) + box_radius(pair.half_b, pair.axes_b, axis)
    return abs(pair.between.dot(axis)) - reach
