"""A frame of a 3D scene, put to a function that thinks in pygame's terms: pixels, top-left corners and y down."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Body, Move, Solid

from ..model.rects import DIGITS
from .program import position_in

_FEWEST_PIXELS = 4  # a scene whose body is smaller than this is not measured in pixels
_PIXELS_A_UNIT = 40  # a common size for a sprite, at which lengths such as 0.1 and 0.25 are whole
_CLOSE = 1e-6  # in pixels
_FRECT_ROUNDING = 2.0**-21  # of a coordinate: a few steps of a float32


def flat_step(
    body: Body, solids: Sequence[Solid], dt: float, ask: Callable[[dict[str, Any]], dict[str, Any]], kind: str
) -> Move:
    """Velocity first, then the function moves the body on x and y. Like the box methods, it sees bounding boxes.

    `kind` is that of the rects that the function is given: "rect", "frect" or "float".
    """
    box, velocity, whole = body.shape.bounds, body.velocity + body.acceleration * dt, kind == "rect"
    scale, wanted = _scale(body.size), velocity * dt
    close = _CLOSE / scale
    boxes = [solid.after(dt).shape.bounds for solid in solids]
    in_plane = [other for other in boxes if _shares(box, other, 2, close)]

    rect = _rect(box, scale, whole, inward=True)
    move = [round(wanted.x * scale, DIGITS), round(-wanted.y * scale, DIGITS) + 0.0]
    x, y = position_in(ask({"rect": rect, "move": move, "solids": [_rect(each, scale, whole) for each in in_plane]}))
    moved = Vec3((x - rect[0]) / scale, (rect[1] - y) / scale, 0.0)
    slack = {"rect": 1.0, "frect": _FRECT_ROUNDING * max(map(abs, (*rect, x, y))), "float": 0.0}[kind] / scale
    if whole:
        moved = _flush(box, moved, [x, y, *rect[2:]], in_plane, scale)
    moved = moved.with_axis(2, _free_way(box.moved(moved), boxes, 2, wanted.z, close))

    grounded = False
    for axis in range(3):
        lost = (wanted[axis] - moved[axis]) * math.copysign(1, wanted[axis])
        # What is lost to the rect's own rounding is no reason to stop falling.
        if (
            wanted[axis]
            and lost > close
            and (lost > slack or _is_against(box.moved(moved), boxes, axis, wanted, close))
        ):
            grounded |= body.up[axis] * wanted[axis] < 0
            velocity = velocity.with_axis(axis, 0.0)
    return Move(body.position + moved, velocity, grounded=grounded)


def _scale(size: float) -> float:
    return 1.0 if size >= _FEWEST_PIXELS else _PIXELS_A_UNIT * 10.0 ** max(0, math.ceil(math.log10(0.25 / size)))


def _rect(box: Aabb, scale: float, whole: bool, inward: bool = False) -> list[float]:
    """In whole pixels, `inward` rounds the size down, so that a body beside a wall is not rounded into it."""
    edges = [round(edge * scale, DIGITS) + 0.0 for edge in (box.min.x, -box.max.y, box.max.x, -box.min.y)]
    left, top, right, bottom = [math.floor(edge + 0.5) for edge in edges] if whole else edges
    if whole and inward:
        return [left, top, math.floor(edges[2] - edges[0] + _CLOSE), math.floor(edges[3] - edges[1] + _CLOSE)]
    return [left, top, max(right - left, int(whole)), max(bottom - top, int(whole))]


def _flush(box: Aabb, moved: Vec3, rect: list[float], solids: list[Aabb], scale: float) -> Vec3:
    """A rect that ends against a rounded solid ends against the real one. Our rounding is not the user's fault."""
    x, y, w, h = rect
    for solid in solids:
        left, top, width, height = _rect(solid, scale, whole=True)
        if y < top + height and top < y + h and moved.x:
            if x + w == left or x == left + width:
                moved = moved.with_axis(0, solid.min.x - box.max.x if x < left else solid.max.x - box.min.x)
        elif x < left + width and left < x + w and moved.y and (y + h == top or y == top + height):
            moved = moved.with_axis(1, solid.max.y - box.min.y if y < top else solid.min.y - box.max.y)
    return moved


def _shares(a: Aabb, b: Aabb, axis: int, close: float) -> bool:
    return a.min[axis] < b.max[axis] - close and b.min[axis] < a.max[axis] - close


def _is_against(box: Aabb, solids: list[Aabb], axis: int, wanted: Vec3, close: float) -> bool:
    return abs(_free_way(box, solids, axis, math.copysign(2 * close, wanted[axis]), close)) <= close


def _free_way(box: Aabb, solids: list[Aabb], axis: int, distance: float, close: float) -> float:
    """How much of a move along one axis is free. This is how z is moved, of which the function knows nothing."""
    for solid in solids:
        if distance and _shares(box, solid, axis - 1, close) and _shares(box, solid, axis - 2, close):
            ahead = solid.min[axis] - box.max[axis] if distance > 0 else box.min[axis] - solid.max[axis]
            if ahead >= -close:
                distance = math.copysign(min(abs(distance), max(ahead, 0.0)), distance)
    return distance
