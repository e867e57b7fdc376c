"""Two turned boxes, by the separating axis theorem.

Convex shapes are apart exactly when their shadows on some axis are apart. For two boxes only 15 axes need trying:
the three face normals of each, and the nine cross products of an edge of one with an edge of the other.
(Gottschalk, Lin and Manocha, OBBTree, section 5.)

The usual shortcut reads the shadows off a rotation matrix. It goes wrong when two edges are parallel: their cross
product is then rounding noise, and both sides of the inequality are different noise. Here both boxes are projected
on the very axis that was computed. Any axis at all is a fair test, so noise can never part boxes that meet.
"""

from typing import NamedTuple

from ..kernel import kernel
from ..shapes import Axes, box_radius
from ..tolerances import ROUNDING
from ..vec import Vec3

__all__: list[str] = []

AXIS_COUNT = 15


class _Pair(NamedTuple):
    between: Vec3
    half_a: Vec3
    axes_a: Axes
    half_b: Vec3
    axes_b: Axes
    rounding: float


def candidate_axis(axes_a: Axes, axes_b: Axes, number: int) -> Vec3:
    """Axes 0 to 2 are a's faces, 3 to 5 are b's, and 6 to 14 pair their edges. These are not of unit length."""
    if number < 6:
        return (*axes_a, *axes_b)[number]
    return _across(axes_a[(number - 6) // 3], axes_b)[number % 3]


@kernel
def obbs_overlap(center_a: Vec3, half_a: Vec3, axes_a: Axes, center_b: Vec3, half_b: Vec3, axes_b: Axes) -> bool:
    between = center_b - center_a
    rounding = ROUNDING * (between.largest() + half_a.largest() + half_b.largest())
    pair = _Pair(between, half_a, axes_a, half_b, axes_b, rounding)
    # `|` where `or` would do: a branch that the processor guesses wrong costs more than an axis.
    if _any_parts(pair, axes_a) | _any_parts(pair, axes_b):
        return False
    x, y, z = axes_a
    return not (
        _any_parts(pair, _across(x, axes_b))
        | _any_parts(pair, _across(y, axes_b))
        | _any_parts(pair, _across(z, axes_b))
    )


@kernel
def _across(edge: Vec3, edges: Axes) -> Axes:
    return edge.cross(edges[0]), edge.cross(edges[1]), edge.cross(edges[2])


@kernel
def _any_parts(pair: _Pair, axes: Axes) -> bool:
    return _parts(pair, axes[0]) | _parts(pair, axes[1]) | _parts(pair, axes[2])


@kernel
def _parts(pair: _Pair, axis: Vec3) -> bool:
    reach = box_radius(pair.half_a, pair.axes_a, axis) + box_radius(pair.half_b, pair.axes_b, axis)
    return abs(pair.between.dot(axis)) > reach + pair.rounding * axis.largest()
