"""Where a segment crosses a triangle.

The crossing solves start + t·(end − start) = a + u·(b − a) + v·(c − a), where u and v are the barycentric coordinates
of b and c. By Cramer's rule, t, u and v are ratios of determinants, and each determinant is the signed volume between
four of the five points. Hit or miss depends only on their signs: the ends must lie on opposite sides of the plane,
and the segment must pass each edge on the same hand.

Floats get nearly every sign right, and an error bound tells when they might not. Those few cases are done again in
exact arithmetic. Two triangles that share an edge then agree about it, so the test is watertight.
(Shewchuk, Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates.)
"""

from typing import NamedTuple

from ..exact_arithmetic import as_integers
from ..kernel import kernel
from ..shapes import Segment, Triangle
from ..tolerances import DETERMINANT_ERROR, UNDERFLOW, WELL_CONDITIONED
from ..vec import Vec3

MISS, HIT, UNSURE = 0, 1, 2

_Volumes = tuple[float, float, float, float, float]
_Verdict = tuple[int, float, float, float]


class Crossing(NamedTuple):
    """`point` is a fraction `t` along the segment, and has the barycentric coordinates 1 − u − v, u and v."""

    t: float
    u: float
    v: float
    point: Vec3
    normal: Vec3
    """The triangle's unit normal, on the side that the segment comes from."""


def cast(segment: Segment, triangle: Triangle) -> Crossing | None:
    """Where a segment crosses a triangle, from either side. None if it misses, or is parallel to the plane."""
    if not isinstance(segment, Segment):
        raise ValueError(f"segment must be a Segment, not {segment!r}")
    if not isinstance(triangle, Triangle):
        raise ValueError(f"triangle must be a Triangle, not {triangle!r}")
    verdict, t, u, v = cast_in_floats(segment.start, segment.end, triangle.a, triangle.b, triangle.c)
    if verdict == UNSURE:
        verdict, t, u, v = cast_exactly(segment.start, segment.end, triangle.a, triangle.b, triangle.c)
    if verdict == MISS:
        return None
    way = segment.end - segment.start
    normal = triangle.normal if triangle.normal.dot(way) < 0 else -triangle.normal
    return Crossing(t, u, v, segment.start + way * t, normal)


@kernel
def cast_in_floats(start: Vec3, end: Vec3, a: Vec3, b: Vec3, c: Vec3) -> _Verdict:
    """MISS, HIT or UNSURE, then t, u and v."""
    volumes = _volumes(start, end, a, b, c)
    side = max((b - a).largest(), (c - b).largest(), (a - c).largest())
    way = (end - start).largest()
    far = (a - start).largest() + side
    # Multiplied up before it is scaled down, the bound overflows before any volume does, which gives UNSURE.
    error = 8 * side * (far + way) * max(side, way) * (DETERMINANT_ERROR / 8) + UNDERFLOW
    if _misses(volumes, error):
        return MISS, 0.0, 0.0, 0.0
    before, after, past_a, past_b, past_c = volumes
    clear = min(abs(before), abs(after), abs(past_a), abs(past_b), abs(past_c)) > error
    if clear and abs(before - after) > WELL_CONDITIONED * error:
        return _hit(volumes)
    return UNSURE, 0.0, 0.0, 0.0


def cast_exactly(start: Vec3, end: Vec3, a: Vec3, b: Vec3, c: Vec3) -> _Verdict:
    volumes = _volumes(*as_integers(start, end, a, b, c))
    parallel = volumes[0] == volumes[1]
    return (MISS, 0.0, 0.0, 0.0) if parallel or _misses(volumes, 0) else _hit(volumes)


@kernel
def _volumes(start: Vec3, end: Vec3, a: Vec3, b: Vec3, c: Vec3) -> _Volumes:
    """How far each end is from the plane, then how the segment passes the edge opposite each corner."""
    normal, way = (b - a).cross(c - a), end - start
    return (
        normal.dot(a - start),
        normal.dot(a - end),
        way.dot((b - start).cross(c - b)),
        way.dot((c - start).cross(a - c)),
        way.dot((a - start).cross(b - a)),
    )


@kernel
def _misses(volumes: _Volumes, error: float) -> bool:
    before, after, past_a, past_b, past_c = volumes
    same_side = min(before, after) > error or max(before, after) < -error
    return same_side or (min(past_a, past_b, past_c) < -error and max(past_a, past_b, past_c) > error)


@kernel
def _hit(volumes: _Volumes) -> _Verdict:
    before, after, past_a, past_b, past_c = volumes
    total = past_a + past_b + past_c
    return HIT, abs(before / (before - after)), abs(past_b / total), abs(past_c / total)
