"""Makes the moves of `check`: each stock situation in every direction, at every speed, fitted to the game."""

import itertools
import math
from collections.abc import Callable, Iterator
from random import Random

from ...model.rects import PLANES, Rect, RectMove, grown
from .fit import Fit
from .situations import SITUATIONS, Kit, Layout, at_rest, fractional
from .tiles import tiled

_FRACTIONS = (0.1, 0.25, 0.4, 0.5, 0.75, 1.5, 2.3, 3.7)  # in pixels a frame
_TURNS = list(itertools.product((False, True), (1, -1), (1, -1)))


def stock_moves(fit: Fit) -> dict[str, list[RectMove]]:
    """By situation, slowest first. The same every time."""
    random, planes, speeds = Random(1), itertools.cycle(PLANES if fit.dimensions == 3 else ["xy"]), _speeds(fit)

    def placed(layout: Callable[[Kit], Layout], speeds: list[float], far: float = 0.0) -> Iterator[RectMove]:
        for speed, is_flush, (swap, right, down) in itertools.product(speeds, (True, False), _TURNS):
            # Laid out for a body that is larger by its skin, which then starts outside that and fits every slot.
            plane = next(planes)
            width, height = (side + 2 * fit.margin for side in (fit.size[0], fit.size[plane != "xz"]))
            w, h = (height, width) if swap else (width, height)
            grain = random.choice([fit.grain, fit.pixel]) if speed >= fit.pixel else fit.grain
            tile = fit.tile or math.ceil(max(w, h) / fit.pixel) * fit.pixel
            asked = RectMove((0.0, 0.0, w, h), *layout(Kit(w, h, speed, tile, fit.pixel, grain, is_flush, random)))
            asked = _turned(tiled(asked, fit.tile) if fit.tile else asked, swap, right, down)
            # On either side of the origin, and with the solids in any order.
            x, y = (fit.on_grid(random.choice([far, -far]) + random.randint(-64, 64) * fit.pixel) for _ in "xy")
            solids = random.sample(asked.solids, len(asked.solids))
            if fit.can_ask(asked := RectMove(grown(asked.rect, -fit.margin), asked.move, solids, plane).shifted(x, y)):
                yield asked

    moves = {"no move at all": placed(at_rest, speeds[:2])}
    moves |= {name: placed(layout, speeds) for name, layout in SITUATIONS.items()}
    moves["far from the origin"] = placed(SITUATIONS["inner corner"], speeds, fit.far * fit.pixel)
    if not fit.is_whole:
        fractions = [part * fit.pixel for part in _FRACTIONS if part * fit.pixel <= fit.max_speed]
        moves["fractional speeds"] = placed(fractional, fractions)
    return {name: list(each) for name, each in moves.items()}


def _speeds(fit: Fit) -> list[float]:
    lowest = min(fit.pixel, fit.max_speed)
    ladder = (lowest * (fit.max_speed / lowest) ** (step / fit.speeds) for step in range(fit.speeds))
    return sorted({*(max(lowest, speed // fit.pixel * fit.pixel) for speed in ladder), fit.max_speed})


def _turned(asked: RectMove, swap: bool, right: int, down: int) -> RectMove:
    def turned(rect: Rect) -> Rect:
        x, y, w, h = (rect[1], rect[0], rect[3], rect[2]) if swap else rect
        return x if right > 0 else -x - w, y if down > 0 else -y - h, w, h

    dx, dy = asked.move[::-1] if swap else asked.move
    return RectMove(turned(asked.rect), (dx * right, dy * down), [turned(solid) for solid in asked.solids])
