"""One move in a game's own terms: rects by their top-left corners, y down, and a distance for one frame."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from operator import add
from typing import Any, NamedTuple

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Body, Solid
from hitbench.collision.vec import new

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
        return bool(overlapping(self.rect, self.solids))

    def shifted(self, dx: float, dy: float) -> RectMove:
        rect, *solids = [(x + dx, y + dy, w, h) for x, y, w, h in (self.rect, *self.solids)]
        return self._replace(rect=rect, solids=solids)

    def line(self) -> dict[str, Any]:
        """As in a trace, less the answer."""
        return {"solids": [tidy(solid) for solid in self.solids], "rect": tidy(self.rect), "move": tidy(self.move)}

    def scene(self, fps: float = FPS, deep: bool = True) -> Scene:
        shape, *solids = self.boxes(deep)
        return Scene(shape, self.center_at(self.rect[:2]), solids, self.vector(*self.move, 0.0) * fps)

    def boxes(self, deep: bool = True) -> list[Aabb]:
        """The body around the origin, then the solids. `deep` ones reach so far that no depenetration leads there."""
        depth = max(span([self.rect, *self.solids])[2:]) * 2 + 2 * self.speed if deep else self.size * 1.25
        half = self.vector(self.rect[2], -self.rect[3], self.size) / 2
        corners = ((self.vector(x, y + h, -depth / 2), self.vector(x + w, y, depth / 2)) for x, y, w, h in self.solids)
        return [Aabb.of(-half, half), *(Aabb.of(*pair) for pair in corners)]

    def center_at(self, corner: Pair) -> Vec3:
        return self.vector(corner[0] + self.rect[2] / 2, corner[1] + self.rect[3] / 2, 0.0)

    def corner_at(self, center: Vec3) -> Pair:
        right, up, _ = PLANES[self.plane]
        x, y = _rounded(center[right] - self.rect[2] / 2, -center[up] - self.rect[3] / 2)
        return x, y

    def vector(self, right: float, down: float, through: float) -> Vec3:
        parts, (x, y, z) = (right + 0.0, 0.0 - down, through + 0.0), PLANES[self.plane]  # each swap undoes itself
        return new(Vec3, (parts[x], parts[y], parts[z]))


def pixels_a_unit(body: Body) -> float:
    if body.size >= _FEWEST_PIXELS:
        return 1.0
    return _PIXELS_A_UNIT * 10.0 ** max(0, math.ceil(math.log10(0.25 / body.size)))


def overlap(a: Rect, b: Rect) -> bool:
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


def overlapping(area: Rect, rects: Iterable[Rect]) -> list[Rect]:
    """The same test, for many."""
    left, top, right, bottom = area[0], area[1], area[0] + area[2], area[1] + area[3]
    return [r for r in rects if left < r[0] + r[2] and r[0] < right and top < r[1] + r[3] and r[1] < bottom]


def span(rects: Sequence[Rect]) -> Rect:
    xs, ys, widths, heights = zip(*rects, strict=True)
    left, top = min(xs), min(ys)
    return left, top, max(map(add, xs, widths)) - left, max(map(add, ys, heights)) - top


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
