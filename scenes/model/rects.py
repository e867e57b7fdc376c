"""One move in a game's own terms: rects by their top-left corners, y down, and a distance for one frame."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Body, Solid

from .scene import Scene

Pair = tuple[float, float]
Rect = tuple[float, float, float, float]

FPS = 60.0
DIGITS = 9
"""Of a pixel. Rounding here gives back the tidy numbers that were meant, after a trip through centers and seconds."""
_FARTHEST = 1e15
_FEWEST_PIXELS = 4  # a scene whose body is smaller than this is not measured in pixels
_PIXELS_A_UNIT = 40  # a common size for a sprite, at which lengths such as 0.1 and 0.25 are whole
PLANES = {"xy": (0, 1, 2), "zy": (2, 1, 0), "xz": (0, 2, 1)}
"""The world's axes for right, up and through. A 3D step is tried in each plane."""


class RectMove(NamedTuple):
    rect: Rect
    move: Pair
    solids: Sequence[Rect]
    plane: str = "xy"

    @staticmethod
    def of(body: Body, solids: Iterable[Solid], dt: float) -> RectMove:
        """One frame's move, in the first plane that holds all of it."""
        box, boxes = body.shape.bounds, [solid.shape.bounds for solid in solids]
        wanted = (body.velocity + body.acceleration * dt) * dt

        def holds_all(plane: str) -> bool:
            axis = PLANES[plane][2]
            return not wanted[axis] and all(b.min[axis] < box.max[axis] and box.min[axis] < b.max[axis] for b in boxes)

        plane = next(filter(holds_all, PLANES), "xy")
        right, up, _ = PLANES[plane]

        def rect(each: Aabb) -> Rect:
            x, y, w, h = _rounded(each.min[right], -each.max[up], 2 * each.half[right], 2 * each.half[up])
            return x, y, w, h

        dx, dy = _rounded(wanted[right], -wanted[up])
        return RectMove(rect(box), (dx, dy), [rect(each) for each in boxes], plane)

    @property
    def speed(self) -> float:
        return math.hypot(*self.move)

    @property
    def size(self) -> float:
        return min(self.rect[2:])

    @property
    def starts_inside(self) -> bool:
        return any(overlap(self.rect, solid) for solid in self.solids)

    def shifted(self, dx: float, dy: float) -> RectMove:
        rect, *solids = [(x + dx, y + dy, w, h) for x, y, w, h in (self.rect, *self.solids)]
        return self._replace(rect=rect, solids=solids)

    def line(self) -> dict[str, Any]:
        """As in a trace, less the answer."""
        return {"solids": [tidy(solid) for solid in self.solids], "rect": tidy(self.rect), "move": tidy(self.move)}

    def scene(self, fps: float = FPS, deep: bool = True) -> Scene:
        """With `deep`, the solids reach so far through the plane that no depenetration leads there."""
        x, y, w, h = self.rect
        depth = max(span([self.rect, *self.solids])[2:]) * 2 + 2 * self.speed if deep else self.size * 1.25
        solids = [
            Aabb.of(self.vector(left, top, -depth / 2), self.vector(left + width, top + height, depth / 2))
            for left, top, width, height in self.solids
        ]
        half = self.vector(w, h, self.size) / 2
        return Scene(Aabb.of(-half, half), self.center_at((x, y)), solids, self.vector(*self.move, 0.0) * fps)

    def center_at(self, corner: Pair) -> Vec3:
        return self.vector(corner[0] + self.rect[2] / 2, corner[1] + self.rect[3] / 2, 0.0)

    def corner_at(self, center: Vec3) -> Pair:
        right, up, _ = PLANES[self.plane]
        x, y = _rounded(center[right] - self.rect[2] / 2, -center[up] - self.rect[3] / 2)
        return x, y

    def vector(self, right: float, down: float, through: float) -> Vec3:
        parts, axes = [0.0, 0.0, 0.0], PLANES[self.plane]
        parts[axes[0]], parts[axes[1]], parts[axes[2]] = right + 0.0, 0.0 - down, through + 0.0
        return Vec3._make(parts)


def pixels_a_unit(body: Body) -> float:
    if body.size >= _FEWEST_PIXELS:
        return 1.0
    return _PIXELS_A_UNIT * 10.0 ** max(0, math.ceil(math.log10(0.25 / body.size)))


def overlap(a: Rect, b: Rect) -> bool:
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


def span(rects: Sequence[Rect]) -> Rect:
    left, top = min(rect[0] for rect in rects), min(rect[1] for rect in rects)
    return left, top, max(x + w for x, _, w, _ in rects) - left, max(y + h for _, y, _, h in rects) - top


def grown(rect: Rect, margin: float) -> Rect:
    x, y, w, h = rect
    return x - margin, y - margin, w + 2 * margin, h + 2 * margin


def is_place(x: float, y: float, z: float = 0.0) -> bool:
    """Finite, and near enough for the referee to measure how far it was flung."""
    return abs(x) < _FARTHEST and abs(y) < _FARTHEST and abs(z) < _FARTHEST


def tidy(numbers: Sequence[float]) -> list[float]:
    """Whole numbers without their ".0"."""
    return [int(number) if number % 1 == 0 else number for number in numbers]


def _rounded(*numbers: float) -> list[float]:
    return [round(number, DIGITS) + 0.0 for number in numbers]
