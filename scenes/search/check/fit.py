"""What a game is like, as far as that shapes the trials: told by options, or measured."""

from __future__ import annotations

import math
from dataclasses import dataclass

from hitbench.collision import Aabb, Capsule, Shape, Sphere
from hitbench.collision.response import Body
from hitbench.collision.vec import ZERO

from ...model.errors import InputError
from ...model.rects import Pair, RectMove, grown
from .tiles import is_tiled

TOP_SPEED = 6
"""In body lengths a frame, unless the game says."""
FARTHEST = 2**20
"""In pixels from the origin."""

_MOST_TILES = 32


@dataclass(frozen=True)
class Fit:
    size: Pair
    """The body's width and height. In 3D it stands upright, and is as deep as it is wide."""
    max_speed: float
    """The longest move of one frame."""
    tile: float = 0.0
    """If not 0, every solid is one cell of a grid with this side."""
    is_whole: bool = False
    """Whether single moves start on whole pixels, and are of whole pixels."""
    is_3d: bool = False
    kind: str = "box"
    margin: float = 0.0
    """Moves start this far from surfaces, outside the skin."""
    top_speed: Aabb | None = None
    """The moves that it will make without clamping them."""
    far: float = FARTHEST
    speeds: int = 11
    """How many are tried, beside the highest."""
    is_flat: bool = False
    """Whether a step knows nothing of z."""

    def checked(self) -> Fit:
        if not all(0.001 <= side <= 10_000 for side in self.size):
            raise InputError("body size must have sides from 0.001 to 10,000, not {:g}x{:g}".format(*self.size))
        if not 0 < self.max_speed <= 1000 * max(self.size):
            raise InputError(
                f"max speed must be more than 0 and at most 1,000 body lengths a frame, not {self.max_speed:g}"
            )
        if self.is_whole and not self.could_be_whole:
            wrong = "the max speed must be 1 or more" if self.max_speed < 1 else "the body size must be whole numbers"
            raise InputError(f"with --whole-pixels, or with pygame's Rect, which has no fractions, {wrong}")
        if self.tile and not self.takes_tiles_of(self.tile):
            raise InputError(
                f"tile size must be at most 10,000, and the body and its longest move at most {_MOST_TILES} tiles long"
            )
        return self

    @property
    def dimensions(self) -> int:
        return 3 if self.is_3d and not self.is_flat else 2

    @property
    def could_be_whole(self) -> bool:
        return not (self.size[0] % 1 or self.size[1] % 1) and self.max_speed >= 1

    def takes_tiles_of(self, side: float) -> bool:
        return (max(self.size) + self.max_speed) / _MOST_TILES <= side <= 10_000

    @property
    def shape(self) -> Shape:
        width, height = self.size
        if self.kind == "box":
            return Aabb.around(ZERO, (width, height, width if self.is_3d else min(self.size)))
        return Sphere(ZERO, width / 2) if self.kind == "sphere" else Capsule.upright(ZERO, width / 2, height)

    @property
    def body(self) -> Body:
        return Body(self.shape, ZERO)

    @property
    def pixel(self) -> float:
        """The thinnest wall: a pixel, or for a game in larger units about a sixteenth of the body."""
        return 1.0 if self.is_whole or min(self.size) >= 4 else 2.0 ** round(math.log2(min(self.size) / 16))

    @property
    def grain(self) -> float:
        return 1.0 if self.is_whole else self.pixel / 8

    def on_grid(self, length: float) -> float:
        """The nearest distance by which solids may be moved."""
        return round(length / self.tile) * self.tile if self.tile else length

    def layers(self, thickness: float) -> list[Pair]:
        """From where to where tiles lie through a plane, so that a 3D body meets whole cubes."""
        count = math.ceil(thickness / 2 / self.tile)
        return [(layer * self.tile, (layer + 1) * self.tile) for layer in range(-count, count)]

    def can_ask(self, asked: RectMove) -> bool:
        """Whether the game could make such a move."""
        move = asked.vector(*asked.move, 0.0)
        return not (
            asked._replace(rect=grown(asked.rect, self.margin / 2)).starts_inside
            or (self.is_whole and any(number % 1 for number in (*asked.rect, *asked.move)))
            or (self.tile and not is_tiled(asked, self.tile))
            or (self.top_speed and self.top_speed.joined(Aabb.of(move)) != self.top_speed)
        )
