import math
import random

import pytest
from hypothesis import assume, given

from hitbench.collision import Aabb, Capsule, Obb, Sphere, Triangle, Vec3, sweep
from hitbench.collision.impact import Arc
from support.random_shapes import direction, shape, vector
from support.reference import Forbidden
from support.strategies import seeded, shapes, solids, vectors

ZERO = Vec3(0.0, 0.0, 0.0)
BOX = Aabb((0, 0, 0), (2, 2, 2))
FLOOR = Triangle((-9, 0, -9), (9, 0, -9), (0, 0, 9))


@pytest.mark.parametrize("obstacle_kind", ["aabb", "obb", "sphere", "triangle", "capsule", "hull"])
@pytest.mark.parametrize("kind", ["aabb", "obb", "sphere", "point", "capsule", "hull"])
def test_the_hit_is_a_touch_and_nothing_comes_before_it(kind, obstacle_kind):
    rng, hits = random.Random(kind + obstacle_kind), 0
    for _ in range(40):
        start, dt = direction(rng) * 6, rng.choice([1 / 60, 1.0])
        mover, obstacle = shape(rng, kind, start), shape(rng, obstacle_kind, ZERO)
        acceleration = vector(rng, rng.choice([0, 1e-12, 30])) / dt**2
        velocity = (vector(rng, 0.6) - start) / (0.7 * dt) - acceleration * (0.35 * dt)
        zone, hit = Forbidden(mover, obstacle), sweep(mover, obstacle, velocity, acceleration, dt)
        level = 1e-11 if zone.is_sheet else -1e-11
        assert zone.first_time_within(level, ZERO, velocity, acceleration, hit.time - 1e-9 * dt if hit else dt) is None
        if hit:
            hits += 1
            offset = Arc(ZERO, velocity, acceleration).offset(hit.time)
            assert zone.distance(offset) == pytest.approx(0, abs=1e-11)
            assert zone.distance(offset + hit.normal * 1e-3) == pytest.approx(1e-3, rel=1e-6)
            assert hit.normal.dot(velocity + acceleration * hit.time) < 0
            assert all(Forbidden(Sphere(hit.point, 0), s).distance() < 1e-7 for s in (mover.moved(offset), obstacle))
    assert hits >= 3


@pytest.mark.parametrize("plane", ["floor", "wall", "turned wall"])
def test_an_upright_capsule_on_floors_and_walls(plane, seed=0, count=120):
    """These have short cuts of their own, which no random turn would meet."""
    rng, hits = random.Random(f"{plane}{seed}"), 0
    across, upward = {"floor": ((1, 0, 0), (0, 0, 1)), "wall": ((1, 0, 0), (0, 1, 0))}.get(
        plane, ((0.5, 0, 0.75), (0, 1, 0))
    )
    for _ in range(count):
        corners = [Vec3(*across) * rng.randint(-2, 2) + Vec3(*upward) * rng.randint(-2, 2) for _ in range(3)]
        start, gravity = direction(rng) * 6, Vec3(0.0, rng.choice([0.0, -20.0]), 0.0)
        capsule, triangle = Capsule.upright(start, 0.4, rng.uniform(0.9, 3)), Triangle(*corners)
        velocity = (vector(rng, 1.5) - start) / 0.7 - gravity * 0.35
        zone, hit = Forbidden(capsule, triangle), sweep(capsule, triangle, velocity, gravity)
        assert zone.first_time_within(-1e-11, ZERO, velocity, gravity, hit.time - 1e-9 if hit else 1.0) is None
        if hit:
            hits += 1
            offset = Arc(ZERO, velocity, gravity).offset(hit.time)
            assert zone.distance(offset + hit.normal * 1e-3) == pytest.approx(1e-3, rel=1e-6)
    assert count / 4 < hits < count


@seeded
@given(solids, shapes, vectors(2), vectors(4))
def test_no_time_of_impact_is_earlier(mover, obstacle, aim, acceleration):
    mover, velocity = mover.moved(Vec3(8.0, 0.0, 0.0)), aim + Vec3(-9.0, 0.0, 0.0)
    zone = Forbidden(mover, obstacle)
    assume(zone.distance() > 0)
    hit = sweep(mover, obstacle, velocity, acceleration)
    assert zone.first_time_within(-1e-7, ZERO, velocity, acceleration, hit.time if hit else 1.0) is None
    if hit:
        assert zone.distance(Arc(ZERO, velocity, acceleration).offset(hit.time)) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("far", [0, 2**20])
@pytest.mark.parametrize(
    ("start", "time", "normal", "feature"),
    [
        ((1, 9, 1), 2.0, (0, 1, 0), "face"),
        ((5, 9, 1), 3.0, (0.6, 0.8, 0), "edge"),
        ((4.4, 9, 5.2), 4.0, (0.48, 0.6, 0.64), "corner"),
    ],
)
def test_a_sphere_meets_each_feature(start, time, normal, feature, far):
    shift = Vec3(far, -far, far)
    hit = sweep(Sphere(shift + start, 5), BOX.moved(shift), (0, -1, 0), dt=8)
    assert (hit.time, hit.feature) == (pytest.approx(time, abs=1e-9), feature)
    assert hit.normal == pytest.approx(normal, abs=1e-9)


@pytest.mark.parametrize(("start", "feature"), [((1, 5, 1), "face"), ((5, 5, 1), "edge"), ((5, 5, 5), "corner")])
def test_a_point_meets_each_feature(start, feature):
    assert sweep(start, BOX, Vec3(1.0, 1.0, 1.0) - start).feature == feature


def test_the_arc_is_followed_and_not_its_chord():
    ball, ceiling = Sphere((1, -3, 1), 1), BOX
    assert sweep(ball, ceiling, (0, 10, 0), (0, -20, 0)).time == pytest.approx((10 - math.sqrt(20)) / 20)
    assert sweep(ball, Aabb((3, -9, 0), (4, -2, 2)), (6, 20, 0), (0, -40, 0)) is None


@pytest.mark.parametrize(("deeper", "hits"), [(1e-10, True), (0, False), (-1e-10, False)])
def test_a_graze(deeper, hits):
    assert (sweep(Sphere((-5, 3 - deeper, 1), 1), BOX, (12, 0, 0)) is not None) == hits
    assert (sweep(Sphere((1, -3.5 + deeper, 1), 1), BOX, (0, 10, 0), (0, -20, 0)) is not None) == hits


RESTING = [
    Sphere((1, 1, 1), 1),
    Aabb((0, 0, 0), (1, 1, 1)),
    Obb((1, 1, 1), (1, 1, 1)),
    Capsule.upright((1, 2, 1), 1, 4),
]


@pytest.mark.parametrize("floor", [Aabb((-9, -1, -9), (9, 0, 9)), FLOOR], ids=["box", "triangle"])
@pytest.mark.parametrize("body", RESTING, ids=lambda body: type(body).__name__)
def test_touching_blocks_only_a_move_inward(body, floor):
    assert sweep(body, floor, (30, 0, 1)) is None
    assert sweep(body, floor, (0, 1, 0)) is None
    assert sweep(body, floor, (1, -1e-6, 0))[::2] == (0, (0, 1, 0))
    assert sweep(body, floor, (1, 0, 0), (0, -1, 0)).time == 0
    assert sweep(body, floor, (0, 1, 0), (0, -4, 0)).time == pytest.approx(0.5)
    assert sweep(body.moved(Vec3(0.0, -0.1, 0.0)), floor, (0, 5, 0)).time == 0
    assert sweep(body.moved(Vec3(0.0, 3.0, 0.0)), floor, (0, -3, 0)).time == pytest.approx(1)


def test_a_point_does_not_slip_between_triangles():
    rng = random.Random(5)
    for _ in range(200):
        a, b, c = (vector(rng, 3) for _ in range(3))
        d, way = a + b - c, (b - a).cross(c - a).normalized() + vector(rng, 0.3)
        start = a + (b - a) * rng.random() - way
        assert sweep(start, Triangle(a, b, c), way * 2) or sweep(start, Triangle(b, a, d), way * 2)
