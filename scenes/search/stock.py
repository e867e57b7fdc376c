"""Makes the moves of `check`: each stock situation in every direction, at every speed, fitted to the game."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from ..model.errors import InputError
from ..model.rects import PLANES, Pair, Rect, RectMove
from ..model.settings import parse_body_size
from ..movers.program import Program
from .situations import SITUATIONS, Kit, Layout, at_rest, fractional
from .tiles import is_tiled, tiled

_SPEEDS = 11
_TOP_SPEED = 6  # in body lengths a frame, unless the game says
_MOST_TILES = 32
_FRACTIONS = (0.1, 0.25, 0.4, 0.5, 0.75, 1.5, 2.3, 3.7)  # in pixels a frame
_TURNS = list(itertools.product((False, True), (1, -1), (1, -1)))


@dataclass(frozen=True)
class Fit:
    """What the game is like."""

    size: Pair
    max_speed: float
    """The longest move of one frame."""
    tile: float = 0.0
    """If not 0, every solid is one cell of a grid with this side."""
    whole_positions: bool = False
    whole_speeds: bool = False
    is_single: bool = False
    """Whether it counts in float32, where rounding far from the origin is no fault of the function's."""
    is_3d: bool = False

    @staticmethod
    def of(
        program: Program, body_size: str | None = None, max_speed: float | None = None, tile: int | None = None,
        whole: bool = False,
    ) -> Fit:  # fmt: skip
        is_3d = program.form == "step"
        size = parse_body_size(body_size or ("1" if is_3d else "16"))
        speed = _TOP_SPEED * max(size) if max_speed is None else max_speed
        whole_positions = whole or program.rect == "rect"
        if not all(0.001 <= side <= 10_000 for side in size):
            raise InputError(f"body size must have sides from 0.001 to 10,000, not {body_size!r}")
        if not 0 < speed <= 1000 * max(size):
            raise InputError(f"max speed must be more than 0 and at most 1,000 body lengths a frame, not {speed:g}")
        if whole_positions and (size[0] % 1 or size[1] % 1 or speed < 1):
            raise InputError("in whole pixels, the body size must be whole numbers, and the max speed 1 or more")
        if tile is not None and not (max(size) + speed) / _MOST_TILES <= tile <= 10_000:
            raise InputError(
                f"tile size must be at most 10,000, and the body and its longest move at most {_MOST_TILES} tiles long"
            )
        return Fit(size, speed, tile or 0, whole_positions, whole, program.rect == "frect", is_3d)

    def on_grid(self, length: float) -> float:
        """The nearest distance by which solids may be moved."""
        return round(length / self.tile) * self.tile if self.tile else length

    def can_ask(self, asked: RectMove) -> bool:
        """Whether the game could make such a move."""
        numbers = (asked.rect if self.whole_positions else ()) + (asked.move if self.whole_speeds else ())
        is_on_grid = not self.tile or is_tiled(asked, self.tile)
        return is_on_grid and not asked.starts_inside and not any(number % 1 for number in numbers)

    @property
    def pixel(self) -> float:
        """The thinnest wall: a pixel, or for a game in larger units about a sixteenth of the body."""
        return 1.0 if self.whole_positions or min(self.size) >= 4 else 2.0 ** round(math.log2(min(self.size) / 16))

    @property
    def grain(self) -> float:
        return 1.0 if self.whole_positions else self.pixel / 8

    @property
    def speeds(self) -> list[float]:
        lowest = min(self.pixel, self.max_speed)
        ladder = (lowest * (self.max_speed / lowest) ** (step / _SPEEDS) for step in range(_SPEEDS))
        return sorted({*(max(lowest, speed // self.pixel * self.pixel) for speed in ladder), self.max_speed})


def stock_moves(fit: Fit) -> dict[str, list[RectMove]]:
    """By situation, slowest first. The same every time."""
    random, planes = Random(1), itertools.cycle(PLANES if fit.is_3d else ["xy"])

    def placed(layout: Callable[[Kit], Layout], speeds: list[float], far: float = 0.0) -> Iterator[RectMove]:
        for speed, is_flush, (swap, right, down) in itertools.product(speeds, (True, False), _TURNS):
            w, h = fit.size[::-1] if swap else fit.size
            grain = random.choice([fit.grain, fit.pixel]) if speed >= fit.pixel else fit.grain
            tile = fit.tile or math.ceil(max(w, h) / fit.pixel) * fit.pixel
            asked = RectMove((0.0, 0.0, w, h), *layout(Kit(w, h, speed, tile, fit.pixel, grain, is_flush, random)))
            asked = _turned(tiled(asked, fit.tile) if fit.tile else asked, swap, right, down)
            # On either side of the origin, and with the solids in any order.
            x, y = (fit.on_grid(random.choice([far, -far]) + random.randint(-64, 64) * fit.pixel) for _ in "xy")
            solids = random.sample(asked.solids, len(asked.solids))
            if not (asked := RectMove(asked.rect, asked.move, solids, next(planes)).shifted(x, y)).starts_inside:
                yield asked

    moves = {"no move at all": placed(at_rest, fit.speeds[:2])}
    moves |= {name: placed(layout, fit.speeds) for name, layout in SITUATIONS.items()}
    far = fit.pixel * 2 ** (11 if fit.is_single else 20)
    moves["far from the origin"] = placed(SITUATIONS["inner corner"], fit.speeds, far)
    if not fit.whole_speeds:
        fractions = [part * fit.pixel for part in _FRACTIONS if part * fit.pixel <= fit.max_speed]
        moves["fractional speeds"] = placed(fractional, fractions)
    return {name: list(each) for name, each in moves.items()}


def _turned(asked: RectMove, swap: bool, right: int, down: int) -> RectMove:
    def turned(rect: Rect) -> Rect:
        x, y, w, h = (rect[1], rect[0], rect[3], rect[2]) if swap else rect
        return x if right > 0 else -x - w, y if down > 0 else -y - h, w, h

    dx, dy = asked.move[::-1] if swap else asked.move
    return RectMove(turned(asked.rect), (dx * right, dy * down), [turned(solid) for solid in asked.solids])
