"""The random parts that cases are made of."""

from collections.abc import Iterator
from random import Random
from typing import Any

from hitbench.collision import Shape, Vec3, sweep, turned_axes
from hitbench.collision.shapes import Axes

Cases = Iterator[tuple[Any, ...]]
"""Each is the name of its family, and then its parts."""


def vector(random: Random, low: float, high: float) -> Vec3:
    """In sixteenths, which read well and add up exactly."""
    return Vec3(*(round(random.uniform(low, high) * 16) / 16 for _ in range(3)))


def any_way(random: Random) -> Vec3:
    return Vec3(*(random.gauss(0, 1) for _ in range(3))).normalized()


def any_axes(random: Random) -> Axes:
    return turned_axes([random.randrange(360) for _ in range(3)])


def nudge(random: Random) -> float:
    return random.choice([-0.1, -0.01, -0.002, 0.002, 0.01, 0.1])


def way_to_touch(a: Shape, b: Shape, way: Vec3) -> Vec3:
    """The move along `way` that takes `a` out of `b` until they only touch."""
    beyond = 16.0
    hit = sweep(a.moved(way * beyond), b, -way, dt=beyond)
    return way * (beyond - hit.time if hit else 0.0)
