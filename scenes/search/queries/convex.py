"""The polygons and the hulls that `check --query` asks about."""

import itertools
import math
from collections.abc import Iterable
from contextlib import suppress
from random import Random

from hitbench.collision import Vec3
from hitbench.collision.shapes import Axes
from hitbench.collision.vec import AXES, ZERO

from .cases import Cloud, Polygon
from .chance import Cases, any_axes, any_way, nudge, vector, way_to_touch


def polygons(random: Random) -> Cases:
    """Each comes in either winding."""

    def placed(corners: Iterable[tuple[float, float]], at: Vec3 = ZERO, scale: float = 1.0) -> Polygon:
        return Polygon(tuple((x * scale + at.x, y * scale + at.y) for x, y in corners)[:: random.choice([1, -1])])

    def rectangle(at: Vec3) -> Polygon:
        w, h, _ = vector(random, 0.25, 1.25)
        return placed([(-w, -h), (w, -h), (w, h), (-w, h)], at)

    a, b = (_corners(random, random.randint(3, 7)) for _ in "ab")
    way, far = any_way(random).with_axis(2, 0.0).normalized(), vector(random, -40, 40)
    touching = way_to_touch(Polygon(a).shape, Polygon(b).shape, way)
    yield "ordinary", placed(a, vector(random, -2, 2)), placed(b)
    yield "away from the origin", placed(a, far + vector(random, -1.5, 1.5)), placed(b, far)
    yield "one inside the other", *random.sample([placed(a, vector(random, -0.2, 0.2), 0.25), placed(b, scale=2)], 2)
    yield "the same polygon", placed(a), placed(a)
    yield "two triangles", placed(_corners(random, 3), vector(random, -1.5, 1.5)), placed(_corners(random, 3))
    yield "parallel edges", rectangle(vector(random, -2, 2)), rectangle(ZERO)
    beam = [(-2.0, -0.125), (2.0, -0.125), (2.0, 0.125), (-2.0, 0.125)]
    yield "crossed, no corner inside", placed(beam, vector(random, -1, 1)), placed((y, x) for x, y in beam)
    yield "touching", placed(a, touching), placed(b)
    for _ in range(2):
        yield "nearly touching", placed(a, touching + way * nudge(random)), placed(b)


def _corners(random: Random, count: int) -> tuple[tuple[float, float], ...]:
    """Around the origin, on an ellipse."""
    while True:
        (width, height, _), first = vector(random, 0.6, 1.4), random.uniform(0, math.tau)
        angles = [first + (i + random.uniform(-0.2, 0.2)) * math.tau / count for i in range(count)]
        corners = tuple((round(width * math.cos(t) * 16) / 16, round(height * math.sin(t) * 16) / 16) for t in angles)
        with suppress(ValueError):  # a corner is too flat for the smallest copy
            Polygon(tuple((x / 4, y / 4) for x, y in corners))
            return corners


def hulls(random: Random) -> Cases:
    def box(half: Vec3, axes: Axes = AXES) -> Cloud:
        x, y, z = axes
        return Cloud(tuple(x * i + y * j + z * k for i, j, k in itertools.product(*zip(-half, half, strict=True))))

    def placed(cloud: Cloud, at: Vec3, scale: float = 1.0) -> Cloud:
        return Cloud(tuple(point * scale + at for point in cloud.points))

    def beside(a: Cloud, b: Cloud, way: Vec3, off: float) -> tuple[Cloud, Cloud]:
        return placed(a, way_to_touch(a.shape, b.shape, way) + way * off), b

    a, b, way = _rock(random), _rock(random), any_way(random)
    yield "ordinary", placed(a, vector(random, -1.5, 1.5)), b
    yield "the same center", a, random.choice([a, b])
    yield "one inside the other", *random.sample([placed(a, vector(random, -0.1, 0.1), 0.25), placed(b, ZERO, 2)], 2)
    yield "touching", *beside(a, b, way, 0.0)
    yield "nearly touching", *beside(a, b, way, nudge(random))
    cubes = box(vector(random, 0.5, 1)), box(vector(random, 0.5, 1))
    yield "parallel faces", *beside(*cubes, random.choice(AXES), random.choice([-0.25, -0.0625, 0.0625]))
    rod = Vec3(1.5, 0.25, 0.25)
    rods = box(rod, any_axes(random)), box(rod, any_axes(random))
    yield "edge to edge", *beside(*rods, way, nudge(random))
    yield "a thin plate", *beside(box(Vec3(1.0, 0.01, 1.0), any_axes(random)), b, way, nudge(random))
    slab = box(Vec3(16.0, 0.5, 16.0))
    yield (
        "a pebble on a slab",
        *beside(placed(a, vector(random, -8, 8).with_axis(1, 0), 0.125), slab, AXES[1], nudge(random)),
    )
    crowded = Cloud((ZERO, *a.points, a.points[0]))
    yield "repeated and inner points", placed(crowded, vector(random, -1.5, 1.5)), b


def _rock(random: Random) -> Cloud:
    """Of four to seven points, around the origin."""
    corners = [Vec3(x, y, x * y) * 0.625 + vector(random, -0.25, 0.25) for x in (-1, 1) for y in (-1, 1)]
    return Cloud((*corners, *(vector(random, -1, 1) for _ in range(random.randrange(4)))))
