"""What a function gets under `check --query`, and what of its answer can leave its process."""

import math
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

from hitbench.collision import Contact, Crossing, RayHit

from ..model.errors import InputError

WHOLE_SHAPES = {
    "obb-obb": "center_a, half_a, axes_a, center_b, half_b, axes_b",
    "box-box": "min_a, max_a, min_b, max_b",
    "sphere-sphere": "center_a, radius_a, center_b, radius_b",
    "segment-triangle": "start, end, a, b, c",
}
"""A function of two arguments gets these as two shapes instead."""
QUERY_FORMS = WHOLE_SHAPES | {
    "ray-box": "origin, direction, low, high",
    "sphere-box": "center, radius, low, high",
    "polygon-polygon": "a, b",
    "hull-hull": "a, b",
    "point-pairs": "points, radius",
    "box-pairs": "mins, maxs",
}
_DEEPEST = 3


def plain_answer(result: Any) -> Any:
    """As JSON can hold it. Of an object that is no number and no list, only yes or no is left."""
    answer = _plain(result, 0)
    if isinstance(answer, float) and math.isnan(answer):
        raise InputError("It returned nan, which is neither yes nor no.")
    return answer


def _plain(value: Any, depth: int) -> Any:
    value = value.tolist() if type(value).__module__ == "numpy" else value
    match value:
        case None | bool():
            return value
        case Integral():
            return int(value)
        case Real():
            return float(value)
        case Contact():
            return [list(value.normal), value.depth]
        case RayHit() | Crossing():
            return value[0]
    is_listed = isinstance(value, list | tuple | set | frozenset) or (isinstance(value, Iterable) and bool(value))
    if is_listed and not isinstance(value, str | bytes) and depth < _DEEPEST:
        return [_plain(part, depth + 1) for part in value]
    return bool(value)
