"""The pairs of shapes that `check --query` asks about: ordinary ones, and those on which such tests go wrong."""

import math
from collections.abc import Callable, Iterator
from random import Random

from hitbench.collision import Aabb, Obb, Segment, Shape, Sphere, Triangle, Vec3, overlaps, turned_axes
from hitbench.collision.overlap.sat import separating_planes
from hitbench.collision.shapes import Axes
from hitbench.collision.vec import AXES, ZERO

Pairs = Iterator[tuple[str, Shape, Shape]]
"""Each with the name of its family."""
SHARED_EDGE = "through a shared edge"


def _vector(random: Random, low: float, high: float) -> Vec3:
    """In sixteenths, which read well and add up exactly."""
    return Vec3(*(round(random.uniform(low, high) * 16) / 16 for _ in range(3)))


def _way(random: Random) -> Vec3:
    return Vec3(*(random.gauss(0, 1) for _ in range(3))).normalized()


def _axes(random: Random) -> Axes:
    return turned_axes([random.randrange(360) for _ in range(3)])


def _nudge(random: Random) -> float:
    return random.choice([-0.1, -0.01, -0.002, 0.002, 0.01, 0.1])


def _touching(a: Shape, b: Shape, way: Vec3) -> Shape:
    """`a`, moved out of `b` along a line until they only touch."""
    inside, outside = 0.0, 16.0
    for _ in range(44):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if overlaps(a.moved(way * middle), b) else (inside, middle)
    return a.moved(way * inside)


def _obbs(random: Random) -> Pairs:
    def box(axes: Axes) -> Obb:
        return Obb(ZERO, _vector(random, 0.3, 1.5), axes)

    b = box(_axes(random))
    x, y, z = b.axes
    yield "ordinary", box(_axes(random)).moved(_vector(random, -2.5, 2.5)), b
    yield "one inside the other", Obb(_vector(random, -0.07, 0.07), (0.1, 0.1, 0.1), _axes(random)), b
    yield "not turned", box(AXES).moved(_vector(random, -2.5, 2.5)), box(AXES)
    yield "parallel edges", box(random.choice([(x, y, z), (y, z, x)])).moved(_vector(random, -2, 2)), b
    angle = random.choice([1e-9, 1e-7, random.uniform(0, math.pi)])
    twisted = (x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle), z)
    yield "one pair of parallel edges", box(twisted).moved(_vector(random, -2, 2)), b
    way = _way(random)
    touching = _touching(box(_axes(random)), b, way)
    yield "touching", touching, b
    yield "nearly touching", touching.moved(way * _nudge(random)), b
    for _ in range(2):
        yield "edge to edge", *_crossed_edges(random)


def _crossed_edges(random: Random) -> tuple[Obb, Obb]:
    """Two rods, each with an edge toward the other. Only the cross product of those edges can part them."""
    a, b = (Obb(ZERO, _vector(random, 0.3, 0.7).with_axis(random.randrange(3), 1.75), _axes(random)) for _ in "ab")
    normal = a.axes[a.half.index(1.75)].cross(b.axes[b.half.index(1.75)]).normalized() * random.choice([1, -1])
    gap, normal, _ = max(separating_planes(a, b), key=lambda plane: plane.normal.dot(normal))
    return a.moved(normal * (random.choice([-0.02, 0.01, 0.05]) - gap)), b


def _boxes(random: Random) -> Pairs:
    b, size = Aabb.around(_vector(random, -1, 1), _vector(random, 1, 3)), _vector(random, 1, 3)
    axis, sign = random.randrange(3), random.choice([1, -1])
    yield "ordinary", Aabb.around(_vector(random, -2.5, 2.5), size), b
    yield "one inside the other", *random.sample([Aabb.around(b.center, size / 4), b], 2)  # type: ignore[misc]
    yield "the same box", b, b
    yield "crossed, no corner inside", Aabb.around(b.center, (size / 4).with_axis(axis, 4)), b
    reach = (size / 2 + b.half) * sign
    beside = Aabb.around(b.center + AXES[axis] * reach[axis], size)
    yield "touching", random.choice([beside, Aabb.around(b.center + reach, size)]), b
    yield "nearly touching", beside.moved(AXES[axis] * _nudge(random)), b
    yield "apart on one axis only", beside.moved(AXES[axis] * (sign / 2)), b


def _spheres(random: Random) -> Pairs:
    radius, other, _ = _vector(random, 0.125, 1.5)
    b, way = Sphere(_vector(random, -1, 1), other), _way(random)
    yield "ordinary", Sphere(_vector(random, -2, 2), radius), b
    yield "the same center", Sphere(b.center, radius), b
    yield "one inside the other", Sphere(b.center + way * (other / 4), other / 2), b
    yield "touching", Sphere(b.center + random.choice(AXES) * (radius + other), radius), b
    yield "nearly touching", Sphere(b.center + way * (radius + other + _nudge(random)), radius), b
    yield "a point", Sphere(b.center + way * (other * random.choice([0.5, 1.5])), 0), b


def _segments(random: Random) -> Pairs:
    a, b, c = ZERO, ZERO, ZERO
    while (b - a).cross(c - a).length() < 3:
        a, b, c = (_vector(random, -2, 2) for _ in "abc")
    triangle = Triangle(a, b, c)
    u, v = random.choice([(0.25, 0.25), (0.5, 0.25), (0.125, 0.75)])
    inner, edge = a + (b - a) * u + (c - a) * v, random.choice(triangle.edges())
    way = triangle.normal * random.choice([1.25, -1.25]) + _vector(random, -0.4, 0.4)
    way = Vec3(*(round(part * 16) / 16 for part in way))
    middle = (edge[0] + edge[1]) / 2

    def through(point: Vec3) -> Segment:
        return Segment(point - way, point + way)

    yield "ordinary", Segment(_vector(random, -2, 2), _vector(random, -2, 2)), triangle
    yield "from the front" if way.dot(triangle.normal) < 0 else "from behind", through(inner), triangle
    yield "stopping short", Segment(inner - way, inner - way * random.choice([0.01, 0.25])), triangle
    yield "starting past it", Segment(inner + way * random.choice([0.01, 0.25]), inner + way), triangle
    yield "near an edge", through(middle + (middle - triangle.center) * _nudge(random)), triangle
    yield "beyond the third edge", through(a + (b - a) * 0.75 + (c - a) * 0.75), triangle
    yield "parallel to the plane", Segment(a, a + (b - a)).moved(random.choice([way, way / 16, ZERO])), triangle
    yield "of no length", Segment(inner + way, inner + way), triangle
    yield "touching", random.choice([Segment(inner - way, inner), through(a)]), triangle
    for half in (triangle, Triangle(b + c - a, c, b)):
        yield SHARED_EDGE, through((b + c) / 2), half


QUERIES: dict[str, Callable[[Random], Pairs]] = {
    "obb-obb": _obbs,
    "box-box": _boxes,
    "sphere-sphere": _spheres,
    "segment-triangle": _segments,
}
