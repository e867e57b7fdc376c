import itertools
import random

import pytest

from hitbench.collision import Aabb, Capsule, Hull, Sphere, Triangle, Vec3, raycast, sweep, turned_axes
from support.random_shapes import KINDS, direction, shape, vector
from support.reference import Forbidden

ZERO = Vec3(0.0, 0.0, 0.0)
CUBE = Hull(itertools.product((0, 2), repeat=3))
SQUARE = Hull([(0, 0, 0), (2, 0, 0), (2, 0, 2), (0, 0, 2)])


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "segment"])
def test_the_hit_is_on_the_surface_and_nothing_comes_before_it(kind):
    rng, hits = random.Random(kind), 0
    for _ in range(60):
        target, origin, length = shape(rng, kind, ZERO), direction(rng) * 6, rng.choice([1e-3, 1, 1e3])
        way = (vector(rng, 0.7) - origin).normalized() * length
        zone, hit = Forbidden(Sphere(origin, 0), target), raycast(origin, way, target)
        until = hit.time * (1 - 1e-8) if hit else 12 / length
        assert zone.first_time_within(1e-11 if zone.is_sheet else -1e-11, ZERO, way, ZERO, until) is None
        if hit:
            hits += 1
            assert hit.point == pytest.approx(origin + way * hit.time)
            assert zone.distance(way * hit.time + hit.normal * 1e-3) == pytest.approx(1e-3, rel=1e-6)
            assert hit.normal.dot(way) < 0
    assert 10 < hits < 60


@pytest.mark.parametrize("box", [CUBE, CUBE.bounds], ids=["hull", "box"])
def test_inside_behind_along_a_face_and_no_direction(box):
    assert raycast((1, 1.5, 1), (1, 0, 0), box) == (0, (1, 1.5, 1), (0, 1, 0))
    assert raycast((3, 1, 1), (1, 0, 0), box) is raycast((3, 1, 1), ZERO, box) is None
    assert raycast((-2, 2, 1), (0.5, -0.0, 0), box)[:2] == (4, (0, 2, 1))
    assert raycast((-2, 2 + 1e-12, 1), (1, 0, 0), box) is None


@pytest.mark.parametrize("target", [Sphere(ZERO, 1), Capsule((0, -1, 0), (0, 1, 0), 1), Aabb((-1, -1, -1), (1, 1, 1))])
def test_from_far_away(target):
    assert raycast((-1e8, 0, 0.999), (1, 0, 0), target).time == pytest.approx(1e8, abs=1.1)
    assert raycast((-1e8, 0, 1.001), (1, 0, 0), target) is None


def test_a_ray_does_not_slip_between_triangles():
    rng = random.Random(5)
    for _ in range(100):
        a, b, c = (vector(rng, 3) for _ in range(3))
        way = (b - a).cross(c - a).normalized() + vector(rng, 0.3)
        start = a + (b - a) * rng.random() - way
        assert raycast(start, way, Triangle(a, b, c)) or raycast(start, way, Triangle(b, a, a + b - c))


@pytest.mark.parametrize("side", [1, -1])
def test_a_flat_hull_stops_a_ray_and_a_point_from_either_side(side):
    origin, way = (0, 2 * side, 0.5), (1, -4 * side, 1)
    for hit in (raycast(origin, way, SQUARE), sweep(origin, SQUARE, way)):
        assert (hit.time, hit.normal) == (pytest.approx(0.5), (0, side, 0))
    assert sweep((3, side, 1), SQUARE, way) is None


@pytest.mark.parametrize("thickness", [1e-14, 1e-13, 1e-12, 1e-11])
def test_a_nearly_flat_hull_stops_a_point(thickness):
    rng = random.Random(1)
    for _ in range(25):
        x, y, z = turned_axes(vector(rng, 180))
        sheet = Hull(x * i + y * j + z * rng.uniform(0, thickness) for i in (-1, 1) for j in (-1, 1))
        start = z + vector(rng, 0.4)
        assert sweep(start, sheet, (x * rng.uniform(-0.5, 0.5) - start) * 2).time == pytest.approx(0.5)


@pytest.mark.parametrize(("origin", "way", "named"), [((0, 0), ZERO, "origin"), (ZERO, "up", "direction")])
def test_bad_arguments_are_named(origin, way, named):
    with pytest.raises(ValueError, match=f"^{named} "):
        raycast(origin, way, CUBE)
