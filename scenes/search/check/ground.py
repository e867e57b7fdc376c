"""Builds the small upright scenes of the courses and of the measurements, fitted to the game."""

import itertools
import math
from collections.abc import Iterable

from hitbench.collision import Aabb, Obb, Shape, Vec3, turned_axes
from hitbench.collision.response import Solid

from ...model.rects import FPS, Pair
from ...model.scene import Scene
from ..trial import Trial
from .fit import Fit

MAX_SLOPE = 45.0
_STANDING = 12  # frames before a jump, in which even gravity in whole pixels finds the ground
_GRAVITY = 30  # in body sizes a second squared. Adding it before or after the step then differs by less than is judged


class Ground:
    """A body's place is its lower left corner, and speeds are for one frame. The floor's top is at y = 0."""

    def __init__(self, fit: Fit) -> None:
        self.fit, (self.width, self.height) = fit, fit.size
        grid = fit.tile or fit.pixel
        self.unit = math.ceil(max(fit.size) / grid) * grid
        """Solids are built of lengths like this, which holds the body and fits the grid."""
        self.pace = max(1, min(fit.size) / 16 // fit.pixel) * fit.pixel
        """A slow walk."""

    def block(self, left: float, bottom: float, right: float, top: float) -> list[Shape]:
        side = self.fit.tile
        if not side:
            return [Aabb((left, bottom, -self.unit), (right, top, self.unit))]
        columns, rows = (range(round(low / side), round(high / side)) for low, high in ((left, right), (bottom, top)))
        layers = self.fit.layers(self.width) if self.fit.is_3d else [(-side / 2, side / 2)]
        cells = itertools.product(columns, rows, layers)
        return [Aabb((x * side, y * side, near), ((x + 1) * side, (y + 1) * side, far)) for x, y, (near, far) in cells]

    def floor(self, left: float, right: float, top: float = 0.0) -> list[Shape]:
        """From and to so many units."""
        return self.block(left * self.unit, top - (self.fit.tile or self.unit), right * self.unit, top)

    def slope(self, degrees: float, start: float, end: float) -> list[Shape]:
        """Its top runs through the origin, from and to so many units along it."""
        along, up, _ = axes = turned_axes((0, 0, degrees))
        center = (along * (start + end) - up) * (self.unit / 2)
        return [Obb(center, Vec3((end - start) / 2, 0.5, 1.0) * self.unit, axes)]

    def exactly(self, length: float) -> float:
        """Rounded down to what solids can be built of."""
        grid = self.fit.tile or self.fit.grain
        return length // grid * grid

    def flight(self, solids: Iterable[Solid | Shape], at: Pair, move: Pair, frames: int = 1) -> Trial:
        """Without gravity, the same move on each frame."""
        center = Vec3(at[0] + self.width / 2, at[1] + self.height / 2, 0.0)
        return Trial(Scene(self.fit.shape, center, tuple(solids), drive=Vec3(*move, 0.0) * FPS), frames)

    def walk(self, solids: Iterable[Solid | Shape], at: Pair, speed: float, frames: int, jump: float = 0.0) -> Trial:
        return self.flight(solids, (at[0], at[1] + self.fit.margin), (speed, 0.0), frames).changed(
            jump=jump * FPS,
            jump_after=_STANDING / FPS if jump else 0.0,
            gravity=Vec3(0.0, -_GRAVITY * min(self.fit.size), 0.0),
            max_slope=MAX_SLOPE * self.fit.is_3d,
        )
