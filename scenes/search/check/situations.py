"""The stock situations of `check`.

Each is laid out once, for a body at the origin that heads right (+x) and down (+y). `stock.py` turns and mirrors it,
and runs it at every speed.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ...model.rects import Pair, Rect, overlap

Layout = tuple[Pair, list[Rect]]
"""The move and the solids."""
SITUATIONS: dict[str, Callable[[Kit], Layout]] = {}
_MOST_TILES = 12  # in a row


@dataclass(frozen=True)
class Kit:
    w: float
    h: float
    speed: float
    tile: float
    pixel: float
    grain: float
    """Distances are multiples of this power of two, so that no sum is rounded and "exactly" means exactly."""
    is_flush: bool
    random: Random

    @property
    def long(self) -> float:
        """Farther than the body can go."""
        return self.tile * (1 + math.ceil((max(self.w, self.h) + self.speed) / self.tile))

    def snapped(self, length: float) -> float:
        return math.trunc(round(length / self.grain, 9)) * self.grain

    def toward(self, x: float, y: float) -> Pair:
        scale = self.speed / math.hypot(x, y)
        return self.snapped(x * scale), self.snapped(y * scale)

    def slanting(self) -> Pair:
        return self.toward(*self.random.choice([(1, 1), (1, 1), (2, 1), (1, 2), (4, 1), (1, 4)]))

    def within(self, distance: float) -> float:
        """A gap that a move of this length will close."""
        return 0.0 if self.is_flush else self.snapped(self.random.random() * distance)

    def wall(self, x: float, thickness: float) -> Rect:
        return x, -self.long, thickness, 2 * self.long

    def floor(self, y: float) -> Rect:
        return -self.long, y, 2 * self.long, 2 * self.tile

    def tiles(self, start: float, y: float) -> list[Rect]:
        count = min(_MOST_TILES, math.ceil((self.w + self.speed - start) / self.tile) + 1)
        return [(start + number * self.tile, y, self.tile, self.tile) for number in range(count)]


def _situation(name: str) -> Callable[[Callable[[Kit], Layout]], Callable[[Kit], Layout]]:
    return lambda layout: SITUATIONS.setdefault(name, layout)


def at_rest(kit: Kit) -> Layout:
    return (0.0, 0.0), [] if kit.is_flush else [kit.floor(kit.h), kit.wall(kit.w, kit.tile)]


def fractional(kit: Kit) -> Layout:
    """In the open, so that rounding shows as drift, and is not blamed on a wall."""
    return (kit.speed, 0.0) if kit.is_flush else (kit.speed * 0.6, kit.speed * 0.8), []


@_situation("open space")
def _open_space(kit: Kit) -> Layout:
    return kit.toward(1, 0) if kit.is_flush else kit.slanting(), [kit.wall(2 * kit.long, kit.tile)]


@_situation("thick wall")
def _thick_wall(kit: Kit) -> Layout:
    move = kit.toward(1, 0)
    return move, [kit.wall(kit.w + kit.within(move[0]), kit.long)]


@_situation("thin wall")
def _thin_wall(kit: Kit) -> Layout:
    move = kit.toward(1, 0) if kit.is_flush else kit.toward(4, kit.random.randint(0, 2))
    return move, [kit.wall(kit.w + kit.within(move[0] / 2), kit.pixel * (1 if kit.is_flush else 2))]


@_situation("wall or ceiling, at a slant")
def _slant(kit: Kit) -> Layout:
    move = kit.slanting()
    return move, [kit.wall(kit.w + kit.within(move[0]), 2 * kit.tile)]


@_situation("along and away from a surface")
def _touching(kit: Kit) -> Layout:
    return kit.toward(1, 0) if kit.is_flush else kit.toward(kit.random.randint(0, 2), -1), [kit.floor(kit.h)]


@_situation("inner corner")
def _inner_corner(kit: Kit) -> Layout:
    move = kit.slanting()
    return move, [kit.wall(kit.w + kit.within(move[0]), 2 * kit.tile), kit.floor(kit.h + kit.within(move[1]))]


@_situation("outer corner")
def _outer_corner(kit: Kit) -> Layout:
    move = kit.slanting()
    clipped = kit.random.choice([1, 2, 4]) * kit.pixel if kit.is_flush else -kit.within(move[1])
    return move, [(kit.w + kit.within(move[0]), kit.h - clipped, 2 * kit.tile, 2 * kit.tile)]


@_situation("a corner with no room to go round")
def _tight_corner(kit: Kit) -> Layout:
    move = kit.toward(1, 0)
    x, clipped = kit.w + kit.within(move[0]), kit.random.choice([2, 3, 4]) * kit.pixel
    return move, [
        (x, kit.h - clipped, 2 * kit.tile, kit.tile),
        (x - kit.long, -kit.pixel - kit.tile, kit.long, kit.tile),
    ]


@_situation("exact corner hit")
def _corner_to_corner(kit: Kit) -> Layout:
    move = kit.toward(1, 1)
    gap = kit.within(move[0])
    return move, [(kit.w + gap, kit.h + gap, 2 * kit.tile, 2 * kit.tile)]


@_situation("grazing a corner")
def _graze(kit: Kit) -> Layout:
    move = kit.toward(1, 0)
    return move, [(kit.w + kit.within(move[0]), kit.h, kit.tile, kit.tile)]


@_situation("seams in a floor or wall")
def _seams(kit: Kit) -> Layout:
    """It enters the next tile by less than it presses into the floor, which is what makes a seam catch."""
    move = kit.slanting()
    seam = kit.w + move[0] - min(move[0], kit.random.choice([1, 2]) * kit.pixel)
    start = seam - kit.tile * math.ceil(seam / kit.tile) if seam else -kit.tile
    return move, kit.tiles(start, kit.h + kit.within(move[1] / 2))


@_situation("landing on a seam")
def _landing(kit: Kit) -> Layout:
    move = kit.toward(0, 1)
    seam = kit.random.choice([0.0, kit.pixel, kit.snapped(kit.w / 2), kit.w - kit.pixel])
    return move, kit.tiles(seam - kit.tile, kit.h + kit.within(move[1]))[:3]


@_situation("corridor of the body's size")
def _corridor(kit: Kit) -> Layout:
    move = kit.toward(1, 0) if kit.is_flush else kit.slanting()
    start = -kit.snapped(kit.random.random() * kit.tile)
    return move, kit.tiles(start, kit.h) + kit.tiles(start, -kit.tile)


@_situation("hole of the body's size")
def _hole(kit: Kit) -> Layout:
    move = kit.toward(1, 0) if kit.random.random() < 0.6 else kit.slanting()
    x = kit.w + kit.within(move[0])
    return move, [(x, -kit.long, kit.tile, kit.long), (x, kit.h, kit.tile, kit.long)]


@_situation("hole a little too small")
def _small_hole(kit: Kit) -> Layout:
    move = kit.toward(1, 0)
    x = kit.w + kit.within(move[0])
    return move, [(x, -kit.long, 2 * kit.tile, kit.long), (x, kit.h - kit.pixel, 2 * kit.tile, kit.long)]


@_situation("low ceiling")
def _low_ceiling(kit: Kit) -> Layout:
    move = kit.toward(kit.random.randint(0, 2), -2)
    return move, [kit.floor(kit.h), kit.floor(-2 * kit.tile - kit.within(-move[1]))]


@_situation("small solids against a large body")
def _pebbles(kit: Kit) -> Layout:
    move = kit.toward(1, 0) if kit.is_flush else kit.toward(4, 1)
    side = max(kit.pixel, kit.snapped(kit.h / 4))
    heights = [kit.snapped(kit.random.random() * (kit.h - side)) for _ in range(kit.random.randint(1, 3))]
    return move, [(kit.w + kit.within(move[0]), y, side, side) for y in heights]


@_situation("one wall behind another")
def _two_walls(kit: Kit) -> Layout:
    move, thickness = kit.toward(1, 0), max(kit.pixel, kit.snapped(kit.w / 4))
    x = kit.w + kit.within(move[0] / 2)
    return move, [kit.wall(x, thickness), kit.wall(x + 2 * thickness, kit.long)]


@_situation("scattered tiles")
def _scattered(kit: Kit) -> Layout:
    left, top = (side + kit.within(kit.tile) for side in (kit.w, kit.h))
    cells = [(left + i * kit.tile, top + j * kit.tile, kit.tile, kit.tile) for i in range(-2, 3) for j in range(-2, 3)]
    free = [cell for cell in cells if not overlap(cell, (0, 0, kit.w, kit.h))]
    return kit.slanting(), kit.random.sample(free, len(free) // 2)
