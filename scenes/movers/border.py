"""A frame of a 3D scene, put to a function that thinks in pygame's terms: pixels, top-left corners and y down."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Body, Move, Solid

from ..model.rects import DIGITS, pixels_a_unit
from ..referee.axis_by_axis import free_way
from .program import position_in

_CLOSE = 1e-6  # in pixels
_SINGLE_ROUNDING = 2.0**-21  # of a coordinate: a few steps of a float32, which an FRect and most engines count in


class Pixels(NamedTuple):
    """How the code counts."""

    rect: str
    """The kind of rect that it is given: "rect", "frect" or "float"."""
    rounding: float = 0.0
    """The grid that its moves keep to."""
    whole_moves: bool = False
    """Whether its game never asks it for a fraction of a pixel. Then the remainder is carried here."""
    is_scaled: bool = True
    """Whether a body of a few units is made larger for it."""

    def scale(self, body: Body) -> float:
        """Pixels to a unit."""
        return pixels_a_unit(body) if self.is_scaled else 1.0


class FlatStep:
    """Velocity first, then the function moves the body on x and y. Like the box methods, it sees bounding boxes."""

    def __init__(self, ask: Callable[[dict[str, Any]], dict[str, Any]], pixels: Pixels) -> None:
        self._ask, self._pixels, self._remainder = ask, pixels, [0.0, 0.0]

    def __call__(self, body: Body, solids: Sequence[Solid], dt: float) -> Move:
        box, velocity, whole = body.shape.bounds, body.velocity + body.acceleration * dt, self._pixels.rect == "rect"
        scale, wanted = self._pixels.scale(body), velocity * dt
        close = _CLOSE / scale
        boxes = [solid.after(dt).shape.bounds for solid in solids]
        in_plane = [other for other in boxes if _shares(box, other, 2, close)]

        rect, rects = _rect(box, scale, whole, inward=True), [_rect(each, scale, whole) for each in in_plane]
        answer = self._ask({"rect": rect, "move": self._in_pixels(wanted * scale), "solids": rects})
        x, y = position_in(answer)
        moved = Vec3((x - rect[0]) / scale, (rect[1] - y) / scale, 0.0)
        if whole:
            moved = _flush(box, moved, [x, y, *rect[2:]], in_plane, scale)
        moved = moved.with_axis(2, _free_way(box.moved(moved), boxes, 2, wanted.z, close))

        single = _SINGLE_ROUNDING * max(map(abs, (*rect, x, y)))
        slack, grounded = max(self._pixels.rounding, single) / scale, False
        for axis in range(3):
            # What is lost to rounding is no reason to stop falling, unless a solid is too near for one more step.
            lost, near = (wanted[axis] - moved[axis]) * math.copysign(1, wanted[axis]), 0.0 if whole else slack
            if not wanted[axis] or lost <= close:
                continue
            if lost > slack or _is_against(box.moved(moved), boxes, axis, wanted, near, close):
                grounded |= body.up[axis] * wanted[axis] < 0
                velocity = velocity.with_axis(axis, 0.0)
        # Gravity in whole pixels is nothing on most frames, and a flag that says "I hit the floor" would flicker.
        flag = None if self._pixels.whole_moves else answer.get("grounded")
        return Move(body.position + moved, velocity, grounded=flag if isinstance(flag, bool) else grounded)

    def _in_pixels(self, wanted: Vec3) -> list[float]:
        move = [round(wanted.x, DIGITS), round(-wanted.y, DIGITS) + 0.0]
        if not self._pixels.whole_moves:
            return move
        owed = [part + remainder for part, remainder in zip(move, self._remainder, strict=True)]
        self._remainder = [part - round(part) for part in owed]
        return [round(part) for part in owed]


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


def _is_against(box: Aabb, solids: list[Aabb], axis: int, wanted: Vec3, near: float, close: float) -> bool:
    within = max(near - close, close)
    return abs(_free_way(box, solids, axis, math.copysign(2 * within, wanted[axis]), close)) <= within


def _free_way(box: Aabb, solids: list[Aabb], axis: int, distance: float, close: float) -> float:
    """This is also how z is moved, of which the function knows nothing."""
    return distance and free_way((box.min, box.max), [(each.min, each.max) for each in solids], axis, distance, close)
