"""The courses of `check`: scenes of a few seconds in which the mover keeps its state. Each also runs mirrored."""

import math
from collections.abc import Callable
from typing import NamedTuple

from hitbench.collision import Vec3
from hitbench.collision.response import Solid
from hitbench.collision.shapes import sin_cos

from ...model.rects import FPS
from ...referee import Allow
from ..trial import Trial
from .ground import Ground

Layout = Callable[[Ground, Allow], Trial | None]
"""It is given the step and the snap that the mover has. None if it cannot be built, as of tiles that are too large."""

_SLOPE = 20  # degrees


class Course(NamedTuple):
    name: str
    layout: Layout
    needs: tuple[str, ...]
    """Of what a mover may handle."""
    for_round: bool
    """Whether a round body runs it too."""
    is_even: bool
    """Whether its mirror image must get just as far."""


COURSES: list[Course] = []


def _course(name: str, *needs: str, for_round: bool = False, is_even: bool = False) -> Callable[[Layout], None]:
    return lambda layout: COURSES.append(Course(name, layout, needs, for_round, is_even))


@_course("drifting slowly in the open")
def _slowly(ground: Ground, _: Allow) -> Trial:
    return ground.flight([], (0, 0), (0.4 * ground.fit.pixel, 0.3 * ground.fit.pixel), 24)


@_course("crossing the open")
def _crossing(ground: Ground, _: Allow) -> Trial:
    return ground.flight([], (0, 0), (1.8 * ground.fit.pixel, -0.7 * ground.fit.pixel), 24)


@_course("standing", "gravity", for_round=True)
def _standing(ground: Ground, _: Allow) -> Trial:
    return ground.walk(ground.floor(-1, 2), (0, ground.pace), 0.0, 56)


@_course("walking", "gravity", is_even=True)
def _walking(ground: Ground, _: Allow) -> Trial:
    tiles = [tile for left in range(-1, 4) for tile in ground.floor(left, left + 1)]
    return ground.walk(tiles, (0, 0), 1.3 * ground.pace, 30)


@_course("a long walk on one floor", "gravity", "round bodies", for_round=True)
def _long_walk(ground: Ground, _: Allow) -> Trial:
    """Code that finds contacts by iteration loses a frame now and then, where rounding tilts the floor's normal."""
    return ground.walk(ground.floor(-2, 14), (0, 0), 2.6 * ground.pace, 72)


@_course("walking off a ledge", "gravity", for_round=True)
def _ledge(ground: Ground, _: Allow) -> Trial:
    solids = ground.floor(-2, 0) + ground.floor(0, 5, -2 * ground.unit)
    return ground.walk(solids, (-16 * ground.pace, 0), 1.7 * ground.pace, 36)


@_course("jumping into a ceiling", "gravity")
def _ceiling(ground: Ground, _: Allow) -> Trial:
    unit = ground.unit
    roof = (ground.height + 4 * ground.pace) // (grid := ground.fit.tile or ground.fit.pixel) * grid + grid
    solids = ground.floor(-1, 4) + ground.block(-unit, roof, 4 * unit, roof + unit)
    jump = 2 * math.sqrt((roof - ground.height) * ground.width / 60)  # twice what it takes to get there
    return ground.walk(solids, (0, 0), 0.6 * ground.pace, 32, jump)


@_course("a small hop", "gravity")
def _hop(ground: Ground, _: Allow) -> Trial:
    return ground.walk(ground.floor(-1, 3), (0, 0), 0.6 * ground.pace, 20, jump=3 * ground.pace)


@_course("pressing on a wall while falling", "gravity")
def _wall(ground: Ground, _: Allow) -> Trial:
    """It passes a seam. Then the wall ends, and the body goes on under it."""
    unit = ground.unit
    wall = [tile for row in range(3) for tile in ground.block(0, row * unit, unit, (row + 1) * unit)]
    return ground.walk(wall, (-ground.width - 2 * ground.pace, unit + 2 * ground.pace), 1.3 * ground.pace, 32)


def _stairs(ground: Ground, rise: float, count: int) -> Trial | None:
    unit, rise = ground.unit, ground.exactly(abs(rise)) * (1 if rise > 0 else -1)
    bottom = min(0.0, count * rise) - unit
    steps = [
        ground.block(n * unit, bottom, (n + 1 + 2 * (n == count - 1)) * unit, (n + 1) * rise) for n in range(count)
    ]
    solids = [*ground.block(-2 * unit, bottom, 0, 0), *(solid for step in steps for solid in step)]
    start, speed = -ground.width - (10 if rise > 0 else 2) * ground.pace, 1.9 * ground.pace
    frames = round(((count - 1) * unit + ground.width - start) / speed) + (2 if rise > 0 else 8)
    return ground.walk(solids, (start, 0), speed, frames) if rise else None


@_course("stairs up", "gravity", for_round=True)
def _stairs_up(ground: Ground, allow: Allow) -> Trial | None:
    return _stairs(ground, 0.75 * (allow.step or ground.height / 4), 2)


@_course("stairs down", "gravity")
def _stairs_down(ground: Ground, allow: Allow) -> Trial | None:
    return _stairs(ground, -0.75 * (allow.snap or ground.height / 4), 2)


@_course("a step too high", "gravity")
def _high_step(ground: Ground, allow: Allow) -> Trial | None:
    return _stairs(ground, max(1.75 * allow.step or ground.height / 2, ground.fit.tile), 1)


@_course("a drop too deep to snap", "gravity")
def _deep_drop(ground: Ground, allow: Allow) -> Trial | None:
    return _stairs(ground, -max(1.75 * allow.snap or ground.height / 2, ground.fit.tile), 1)


@_course("a step under a low roof", "gravity")
def _low_roof(ground: Ground, allow: Allow) -> Trial | None:
    rise, unit = ground.exactly(0.75 * (allow.step or ground.height / 4)), ground.unit
    roof = ground.height + 2 * ground.fit.margin + ground.exactly(rise / 3)
    if ground.fit.tile or not (trial := _stairs(ground, rise, 1)):
        return None
    return trial.changed(solids=(*trial.scene.solids, *ground.block(-2 * unit, roof, 2 * unit, roof + unit)))


@_course("standing on a slope", "gravity", "slopes", for_round=True)
def _on_a_slope(ground: Ground, _: Allow) -> Trial:
    return ground.walk(ground.slope(-_SLOPE, -2, 3), (0, ground.pace / 2), 0.0, 36)


@_course("up a slope", "gravity", "slopes", for_round=True, is_even=True)
def _uphill(ground: Ground, _: Allow) -> Trial:
    start = (-ground.width - 4 * ground.pace, 0)
    return ground.walk(ground.floor(-2, 1) + ground.slope(_SLOPE, 0, 5), start, 1.9 * ground.pace, 24)


@_course("down a slope", "gravity", "slopes", for_round=True, is_even=True)
def _downhill(ground: Ground, _: Allow) -> Trial:
    start = (-ground.width / 2 - 6 * ground.pace, 0)
    return ground.walk(ground.floor(-2, 0) + ground.slope(-_SLOPE, 0, 6), start, 2.3 * ground.pace, 28)


def _crease(ground: Ground, degrees: float, speed: float) -> Trial:
    sin, cos = sin_cos(degrees)
    left = -ground.width / 2 - ground.pace
    sides = ground.slope(degrees, -1, 4) + ground.slope(-degrees, -4, 1)
    return ground.walk(sides, (left, (ground.fit.margin - left) * sin / cos + ground.pace), speed, 32)


@_course("a wide crease", "gravity", "slopes", for_round=True)
def _wide_crease(ground: Ground, _: Allow) -> Trial:
    return _crease(ground, _SLOPE, 0.3 * ground.pace)


@_course("a narrow crease", "gravity", "slopes", for_round=True)
def _narrow_crease(ground: Ground, _: Allow) -> Trial:
    return _crease(ground, 65, 0.0)


@_course("a bouncing ball", "gravity", "bouncing", for_round=True)
def _ball(ground: Ground, _: Allow) -> Trial:
    return ground.walk(ground.floor(-1, 2), (0, 8 * ground.pace), 0.0, 128).changed(bounce=0.5, max_slope=0.0)


def platform(ground: Ground, blocks: list[tuple[int, int]]) -> Trial:
    velocity = Vec3(0.4 * ground.pace * FPS, 0.0, 0.0)
    solids = [Solid(shape, velocity) for left, right in blocks for shape in ground.floor(left, right)]
    return ground.walk(solids, (-ground.width / 2, 0), 0.0, 12)


@_course("riding a platform", "gravity", "moving solids")
def _platform(ground: Ground, _: Allow) -> Trial:
    return platform(ground, [(-2, 2)])


@_course("riding a platform of two blocks", "gravity", "moving solids")
def _two_blocks(ground: Ground, _: Allow) -> Trial:
    return platform(ground, [(-2, 0), (0, 2)])
