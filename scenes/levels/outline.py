"""The shapes of a flat level, in its own coordinates: x to the right and y down."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from hitbench.collision.shapes import sin_cos
from hitbench.collision.tolerances import PARALLEL

from .polygons import Floats

Kind = Literal["rectangle", "ellipse", "polygon", "polyline"]
_SIDES_OF_A_CURVE = 32
_AROUND = np.array([sin_cos(360 * side / _SIDES_OF_A_CURVE) for side in range(_SIDES_OF_A_CURVE)])[:, ::-1]


@dataclass(frozen=True)
class Outline:
    kind: Kind
    points: Floats
    """(K, 2). For an ellipse, the corners of the rectangle around it, which stay true under any stretch or turn."""
    one_way: bool = False

    @staticmethod
    def sized(kind: Kind, width: float, height: float, one_way: bool = False) -> Outline:
        return Outline(kind, np.array([(0, 0), (width, 0), (width, height), (0, height)], float), one_way)

    @staticmethod
    def capsule(width: float, height: float) -> Outline:
        """A rectangle with half circles for its shorter sides."""
        if width < height:
            return Outline("polygon", Outline.capsule(height, width).points[:, ::-1])
        radius = height / 2
        arc = np.roll(_AROUND, _SIDES_OF_A_CURVE // 4, axis=0)[: _SIDES_OF_A_CURVE // 2 + 1] * radius
        return Outline("polygon", np.vstack([np.add((width - radius, radius), arc), radius - arc]))

    def moved(self, offset: ArrayLike) -> Outline:
        return replace(self, points=self.points + np.asarray(offset, float))

    def stretched(self, factors: ArrayLike) -> Outline:
        return replace(self, points=self.points * np.asarray(factors, float))

    def transposed(self) -> Outline:
        return replace(self, points=self.points[:, ::-1])

    def turned(self, degrees: float) -> Outline:
        """Clockwise as it is seen, about the origin."""
        if not degrees:
            return self
        sin, cos = sin_cos(degrees)
        return replace(self, points=self.points @ np.array([(cos, sin), (-sin, cos)]))

    @property
    def center(self) -> Floats:
        return np.asarray((self.points.min(axis=0) + self.points.max(axis=0)) / 2)

    @property
    def sides(self) -> tuple[Floats, Floats]:
        """Of a rectangle, or the rectangle around an ellipse."""
        return self.points[1] - self.points[0], self.points[3] - self.points[0]

    @property
    def is_empty(self) -> bool:
        if self.kind in ("polygon", "polyline"):
            return bool((self.points == self.points[:1]).all())
        return not all(side.any() for side in self.sides)

    @property
    def is_upright_box(self) -> bool:
        return self.kind == "rectangle" and not any(side.all() for side in self.sides)

    @property
    def has_right_angles(self) -> bool:
        across, down = self.sides
        return bool(abs(across @ down) <= PARALLEL * np.hypot(*across) * np.hypot(*down))

    @property
    def is_circle(self) -> bool:
        if self.kind != "ellipse":
            return False
        width, height = (np.hypot(*side) for side in self.sides)
        return self.has_right_angles and bool(abs(width - height) <= PARALLEL * width)

    def corners(self) -> Floats:
        """The points to join with straight lines."""
        return self.center + _AROUND @ np.array(self.sides) / 2 if self.kind == "ellipse" else self.points
