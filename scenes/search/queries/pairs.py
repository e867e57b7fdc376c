"""The pairs of shapes that `check --query` asks about: ordinary ones, and those on which such tests go wrong."""

import math
from random import Random

from hitbench.collision import Aabb, Obb, Segment, Sphere, Triangle, Vec3
from hitbench.collision.overlap.sat import separating_planes
from hitbench.collision.shapes import Axes
from hitbench.collision.vec import AXES, ZERO

from .cases import Ray
from .chance import Cases, any_axes, any_way, nudge, vector, way_to_touch

SHARED_EDGE, ROUNDED_EDGE = "through a shared edge", "through a slanted shared edge"
"""Each of these comes twice in a row, once for each of the two triangles."""


def obbs(random: Random) -> Cases:
    def box(axes: Axes) -> Obb:
        return Obb(ZERO, vector(random, 0.3, 1.5), axes)

    b = box(any_axes(random))
    x, y, z = b.axes
    yield "ordinary", box(any_axes(random)).moved(vector(random, -2.5, 2.5)), b
    yield "one inside the other", Obb(vector(random, -0.07, 0.07), (0.1, 0.1, 0.1), any_axes(random)), b
    yield "not turned", box(AXES).moved(vector(random, -2.5, 2.5)), box(AXES)
    yield "parallel edges", box(random.choice([(x, y, z), (y, z, x)])).moved(vector(random, -2, 2)), b
    angle = random.choice([1e-9, 1e-7, random.uniform(0, math.pi)])
    twisted = (x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle), z)
    yield "one pair of parallel edges", box(twisted).moved(vector(random, -2, 2)), b
    way = any_way(random)
    a = box(any_axes(random))
    touching = a.moved(way_to_touch(a, b, way))
    yield "touching", touching, b
    yield "nearly touching", touching.moved(way * nudge(random)), b
    for _ in range(2):
        yield "edge to edge", *_crossed_edges(random)


def _crossed_edges(random: Random) -> tuple[Obb, Obb]:
    """Two rods, each with an edge toward the other. Only the cross product of those edges can part them."""
    a, b = (Obb(ZERO, vector(random, 0.3, 0.7).with_axis(random.randrange(3), 1.75), any_axes(random)) for _ in "ab")
    normal = a.axes[a.half.index(1.75)].cross(b.axes[b.half.index(1.75)]).normalized() * random.choice([1, -1])
    gap, normal, _ = max(separating_planes(a, b), key=lambda plane: plane.normal.dot(normal))
    return a.moved(normal * (random.choice([-0.02, 0.01, 0.05]) - gap)), b


def boxes(random: Random) -> Cases:
    b, size = Aabb.around(vector(random, -1, 1), vector(random, 1, 3)), vector(random, 1, 3)
    axis, sign = random.randrange(3), random.choice([1, -1])
    yield "ordinary", Aabb.around(vector(random, -2.5, 2.5), size), b
    yield "one inside the other", *random.sample([Aabb.around(b.center, size / 4), b], 2)
    yield "the same box", b, b
    yield "crossed, no corner inside", Aabb.around(b.center, (size / 4).with_axis(axis, 4)), b
    reach = (size / 2 + b.half) * sign
    beside = Aabb.around(b.center + AXES[axis] * reach[axis], size)
    yield "touching", random.choice([beside, Aabb.around(b.center + reach, size)]), b
    yield "nearly touching", beside.moved(AXES[axis] * nudge(random)), b
    yield "apart on one axis only", beside.moved(AXES[axis] * (sign / 2)), b


def spheres(random: Random) -> Cases:
    radius, other, _ = vector(random, 0.125, 1.5)
    b, way = Sphere(vector(random, -1, 1), other), any_way(random)
    yield "ordinary", Sphere(vector(random, -2, 2), radius), b
    yield "the same center", Sphere(b.center, radius), b
    yield "one inside the other", Sphere(b.center + way * (other / 4), other / 2), b
    yield "touching", Sphere(b.center + random.choice(AXES) * (radius + other), radius), b
    yield "nearly touching", Sphere(b.center + way * (radius + other + nudge(random)), radius), b
    yield "a point", Sphere(b.center + way * (other * random.choice([0.5, 1.5])), 0), b


def segments(random: Random) -> Cases:
    a, b, c = ZERO, ZERO, ZERO
    while (b - a).cross(c - a).length() < 3:
        a, b, c = (vector(random, -2, 2) for _ in "abc")
    triangle = Triangle(a, b, c)
    u, v = random.choice([(0.25, 0.25), (0.5, 0.25), (0.125, 0.75)])
    inner, edge = a + (b - a) * u + (c - a) * v, random.choice(triangle.edges())
    way = triangle.normal * random.choice([1.25, -1.25]) + vector(random, -0.4, 0.4)
    way = Vec3(*(round(part * 16) / 16 for part in way))
    middle = (edge[0] + edge[1]) / 2

    def through(point: Vec3) -> Segment:
        return Segment(point - way, point + way)

    yield "ordinary", Segment(vector(random, -2, 2), vector(random, -2, 2)), triangle
    yield "from the front" if way.dot(triangle.normal) < 0 else "from behind", through(inner), triangle
    yield "stopping short", Segment(inner - way, inner - way * random.choice([0.01, 0.25])), triangle
    yield "starting past it", Segment(inner + way * random.choice([0.01, 0.25]), inner + way), triangle
    yield "near an edge", through(middle + (middle - triangle.center) * nudge(random)), triangle
    yield "beyond the third edge", through(a + (b - a) * 0.75 + (c - a) * 0.75), triangle
    yield "parallel to the plane", Segment(a, a + (b - a)).moved(random.choice([way, way / 16, ZERO])), triangle
    yield "of no length", Segment(inner + way, inner + way), triangle
    yield "touching", random.choice([Segment(inner - way, inner), through(a)]), triangle
    on_edge = b + (c - b) * random.choice([0.5, random.random()])
    for half in (triangle, Triangle(b + c - a, c, b)):
        yield ROUNDED_EDGE, through(on_edge), half
    yield from _through_a_seam(random)


def _through_a_seam(random: Random) -> Cases:
    """Square to the axes, and all in powers of two, so that no formula has anything to round."""
    x, y, z = (axis * random.choice([2.0, -2.0]) + ZERO for axis in random.sample(AXES, 3))
    start, end, sides = random.choice([(x, y, (ZERO, x + y)), (ZERO, y, (x, -x))])
    middle = (start + end) / 2
    for corners in ([start, end, sides[0]], [end, start, sides[1]]):
        first = random.randrange(3)
        yield SHARED_EDGE, Segment(middle - z / 2, middle + z / 2), Triangle(*corners[first:], *corners[:first])


def rays(random: Random) -> Cases:
    box = Aabb.around(vector(random, -2, 2), vector(random, 1, 3))
    axis, other, _ = random.sample(range(3), 3)
    inner, sign = box.center + vector(random, -0.4, 0.4), random.choice([1.0, -1.0])
    way = vector(random, -1, 1).with_axis(axis, sign)
    straight, aside = ZERO.with_axis(axis, sign), inner.with_axis(other, box.max[other] + 0.5)
    yield "ordinary", Ray(vector(random, -4, 4), way), box
    yield "aimed at it", Ray(inner - way * 4, way * random.choice([0.25, 1, 8])), box
    yield "far away", Ray(inner - way * 256, way), box
    yield "pointing away", Ray(inner + way * 4, way), box
    yield "starting inside", Ray(inner, random.choice([way, straight])), box
    for start in (inner, random.choice([aside, aside - AXES[other] * (2 * box.half[other] + 1)])):
        yield "parallel to an axis", Ray(start - straight * 4, straight), box
        yield "parallel to a face", Ray(start - way.with_axis(other, 0.0) * 4, way.with_axis(other, 0.0)), box
        yield "with a minus zero", Ray(start + straight * 4, -straight), box
    yield "along a face", Ray(inner.with_axis(other, box.min[other]) - straight * 4, straight), box
    edge = inner.with_axis(axis, box.max[axis]).with_axis(other, box.max[other] + nudge(random))
    across = (AXES[axis] - AXES[other]) * sign + ZERO
    yield "past an edge", Ray(edge - across * 4, across), box


def spheres_and_boxes(random: Random) -> Cases:
    box, radius = Aabb.around(vector(random, -1, 1), vector(random, 1, 3)), vector(random, 0.25, 1.5).x
    axis, way = random.randrange(3), any_way(random)
    inner = box.center + vector(random, -0.4, 0.4)
    on_face = inner.with_axis(axis, box.support(way)[axis])
    outward = (on_face - inner).normalized()
    yield "ordinary", Sphere(vector(random, -2.5, 2.5), radius), box
    yield "center inside the box", Sphere(inner, random.choice([0.0625, radius])), box
    yield "the same center", Sphere(box.center, radius), box
    yield "center on a face", Sphere(on_face, radius), box
    yield "the box inside the sphere", Sphere(inner + outward * 2, 6), box
    yield "touching", Sphere(on_face + outward * radius, radius), box
    yield "near a face", Sphere(on_face + outward * (radius + nudge(random)), radius), box
    yield "near a corner", Sphere(box.support(way) + way * (radius + nudge(random)), radius), box
    level = way.with_axis(axis, 0.0).normalized()
    on_edge = box.support(level).with_axis(axis, inner[axis])
    yield "near an edge", Sphere(on_edge + level * (radius + nudge(random)), radius), box
