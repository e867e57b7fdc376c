"""Conservative advancement: the time of impact of any two convex shapes, from their separation alone.

The normal of their separation gives a plane that lies between them. The shape cannot reach the obstacle before it
reaches that plane, so it is safe to move it that far, and to ask again. This is Newton's method on the gap, and the
gap is convex, so no step overshoots. Against flat faces it lands on the answer in a few steps. (Mirtich, Impulse-based
Dynamic Simulation of Rigid Body Systems; van den Bergen, Ray Casting against General Convex Objects.)
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ..overlap.narrow_phase import separation
from ..shapes import Shape
from ..vec import Vec3
from .arc import Arc
from .roots import crossings


class Stop(NamedTuple):
    """How the shapes stand at one time."""

    time: float
    gap: float
    normal: Vec3


def stop_at(time: float, shape: Shape, obstacle: Shape, motion: Arc) -> Stop:
    gap, normal, _ = separation(shape.moved(motion.offset(time)), obstacle)
    return Stop(time, gap, normal)


def advance(shape: Shape, obstacle: Shape, motion: Arc, stop: Stop, level: float, until: float) -> Iterator[Stop]:
    """A stop, and those after it on the way to a gap of `level`. They run out if the shape does not get there."""
    while True:
        yield stop
        rate, acceleration = stop.normal.dot(motion.velocity_at(stop.time)), stop.normal.dot(motion.acceleration)
        waits = crossings(stop.gap - level, rate, acceleration, until - stop.time)
        if not waits:
            return
        later = max(stop.time + waits[0], math.nextafter(stop.time, math.inf))  # even a tiny wait must move it on
        stop = stop_at(later, shape, obstacle, motion)
