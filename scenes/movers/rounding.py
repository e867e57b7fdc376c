"""Finds the grid that a mover's positions keep to, by moving it a few times in the open."""

import math
from dataclasses import replace

from hitbench.collision import Vec3
from hitbench.collision.response import Body, World

from .mover import Mover, UserCodeFault

ALLOWANCE = 1.5
"""Times the grid. A position may be nearly a whole step off on each of two axes."""

_MOVES = (0.37, 1.71, 3.29, -0.83, -2.57, -1.97)  # in pixels. They add up to nothing, and so leave no remainder
_FINEST = 64  # steps to a pixel. Finer rounding cannot be seen
_CLOSE = 1e-6


def rounding_of(mover: Mover, body: Body, pixel: float) -> float:
    """0 if it has none, or gives no answer. `pixel` is about a sixteenth of the body."""
    step, errors, moves = mover.reset(), list[float](), list[float]()
    for length in _MOVES:
        wanted = Vec3(length, -length, 0.0) * pixel
        try:
            position = step(replace(body, velocity=wanted * 60), World(()), 1 / 60).position
        except UserCodeFault:
            return 0.0
        moved = position - body.position
        body = replace(body, shape=body.at(position), position=position)
        errors.append((moved - wanted).largest())
        moves.extend(moved)
    grids = [pixel * 2 / 2**power for power in range(_FINEST.bit_length() + 1)] + [0.1, 0.01]
    for grid in sorted(grids, reverse=True):
        if all(abs(math.remainder(move, grid)) <= _CLOSE * pixel for move in moves):
            return grid if _CLOSE * pixel < max(errors) < 2 * grid and any(moves) else 0.0
    return 0.0
