"""The time of impact of a shape that spins, by conservative advancement.

A spinning shape's gap is not convex in time, and no formula gives its zero. But no point of the shape moves faster
than its farthest from the axis. Divide the gap by that speed, and it is safe to wait so long, and to measure again
(Mirtich, Impulse-based Dynamic Simulation of Rigid Body Systems). Each wait closes a share of what is left, so the
gap never quite reaches zero, and a small one counts as the touch.
"""

import math
from collections.abc import Iterator

from ..overlap.narrow_phase import contact
from ..shapes import Shape, as_shape
from ..tolerances import SPIN_ROUNDS, SPIN_TOUCH
from ..vec import ZERO, VecLike, as_size, as_vec
from .records import SpinHit
from .spin import Spin, stop_at


def sweep_spinning(
    shape: Shape | VecLike,
    obstacle: Shape | VecLike,
    spin: VecLike,
    pivot: VecLike | None = None,
    velocity: VecLike = ZERO,
    dt: float = 1.0,
) -> SpinHit | None:
    """The first touch, up to `dt`, of an obstacle and a shape that turns about a pivot while both move by `velocity`.

    `spin` points along the axis, and its length is in degrees a second. The pivot is the shape's center unless given.
    A very long graze uses up the rounds. The hit is then not `converged`, and says only how long the shape is safe.
    """
    shape, obstacle = as_shape(shape, "shape"), as_shape(obstacle, "obstacle")
    pivot = shape.center if pivot is None else as_vec(pivot, "pivot")
    motion = Spin(pivot, as_vec(spin, "spin") * math.radians(1), as_vec(velocity, "velocity"))
    dt = as_size(dt, "dt")
    if found := contact(shape, obstacle):
        return SpinHit(0.0, found.point, found.normal, 0.0, converged=True)
    *_, last = advance_spinning(shape, obstacle, motion, dt)
    return last


def advance_spinning(shape: Shape, obstacle: Shape, motion: Spin, duration: float) -> Iterator[SpinHit | None]:
    """Each stop on the way, for shapes that start apart. The last is the touch or None, if the rounds last."""
    axis, time = motion.spin.normalized(), 0.0
    radius = max((end - motion.pivot).cross(axis).length() for edge in shape.core.edges() for end in edge)
    touching = SPIN_TOUCH * (radius + shape.bounds.half.largest() + motion.velocity.length() * duration)
    for _ in range(SPIN_ROUNDS):
        stop = stop_at(time, shape, obstacle, motion)
        if stop.gap <= touching:
            yield stop._replace(converged=True)
            return
        yield stop
        fastest_approach = radius * motion.spin.cross(stop.normal).length() - motion.velocity.dot(stop.normal)
        if fastest_approach * (duration - time) < stop.gap:
            yield None
            return
        time += (stop.gap - touching / 2) / fastest_approach  # a little short, so that there is still a normal
