import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hitbench.collision import Aabb, Segment, Sphere, Vec3
from hitbench.collision.response import Solid, World
from hitbench.collision.vec import ZERO
from support.reference import Forbidden
from support.strategies import seeded, shapes, solids, vectors

BALL = Sphere(ZERO, 1)
FLOOR = Aabb((-9, -2, -9), (9, -1, 9))
moving_solids = st.lists(st.builds(Solid, shapes, st.just(ZERO) | vectors(2)), min_size=1, max_size=3)


@seeded
@given(solids, moving_solids)
def test_overlapping_finds_each_solid_where_it_is_at_the_time(shape, others):
    depths = [-Forbidden(shape, solid.shape).distance(solid.velocity * -0.5) for solid in others]
    found = {overlap.number: overlap.depth for overlap in World(others, 1.0).overlapping(shape, 0.5)}
    assert [found.get(number, 0) for number in range(len(others))] == pytest.approx(
        [max(0, depth) for depth in depths], abs=1e-8
    )


@seeded
@given(solids, moving_solids, vectors(2))
def test_a_cast_touches_its_solid_and_enters_none_before(shape, others, aim):
    shape, velocity = shape.moved(Vec3(13.0, 0.0, 0.0)), aim + Vec3(-26.0, 0.0, 0.0)
    hit = World(others, 1.0).cast(shape, velocity, 0.5, 0.25)
    for solid in others:
        zone, start, relative = Forbidden(shape, solid.shape), solid.velocity * -0.25, velocity - solid.velocity
        assert zone.first_time_within(-1e-7, start, relative, ZERO, hit.time if hit else 0.5) is None
        if hit and hit.solid is solid:
            assert zone.distance(start + relative * hit.time) == pytest.approx(0, abs=1e-8)


def test_touching_is_neither_an_overlap_nor_a_hit():
    world = World([FLOOR])
    assert list(world.overlapping(BALL)) == [] and world.cast(BALL, (5, 0, 0)) is None
    assert world.cast(BALL, (5, -1, 0))[:3] == (0, (0, 1, 0), "face")


def test_a_touch_counts_for_a_solid_that_comes_on_and_for_a_shape_with_no_thickness():
    coming = World([Solid(Aabb((1, 0, 0), (2, 1, 1)), Vec3(-1.0, 0.0, 0.0))])
    assert coming.cast(Aabb((0, 0, 0), (1, 1, 1)), ZERO).time == 0
    wire = World([Segment((3, 1, 0), (3, 1, 2))])
    assert wire.cast(Segment((0, 0, 0), (1, 1, 1)), (4, 0, 0)).time == pytest.approx(0.5)


def test_a_negative_slop_finds_what_is_near():
    world, above = World([FLOOR]), Sphere((0, 0.5, 0), 1)
    assert [overlap.depth for overlap in world.overlapping(above, slop=-0.75)] == [-0.5]
    assert list(world.overlapping(above, slop=-0.25)) == []


def test_a_cast_follows_an_arc_and_skips_what_it_is_not_to_see():
    world, above = World([Solid(FLOOR.moved(Vec3(0.0, 2.0, 0.0)), one_way=True), FLOOR]), Sphere((0, 5, 0), 1)
    hit = world.cast(above, ZERO, 2, acceleration=(0, -10, 0), seen=lambda solid: None if solid.one_way else solid)
    assert (hit.time, hit.solid.shape) == (pytest.approx(1), FLOOR)


def test_on_a_seam_the_face_goes_before_the_edge():
    rim, floor = Aabb((0, -2, -1), (2, -1, 1)), Aabb((-2, -2, -1), (1, -1, 1))
    hit = World([rim, floor]).cast(Aabb.around((-1, 0, 0), (1, 1, 1)), (1, -1, 0))
    assert (hit.solid.shape, hit.normal) == (floor, (0, 1, 0))


@pytest.mark.parametrize("order", [1, -1])
def test_a_face_goes_before_an_edge_when_both_are_touched_from_the_start(order):
    rim = Aabb((0.6, -0.9, -1), (2, -0.8, 1))  # its top edge is exactly one radius from the center
    assert World([rim]).cast(BALL, (1, -1, 0))[:3:2] == (0, "edge")
    assert World([rim, FLOOR][::order]).cast(BALL, (1, -1, 0))[:3] == (0, (0, 1, 0), "face")


@pytest.mark.parametrize(
    ("ask", "named"),
    [
        (lambda world: world.cast("ball", ZERO), "shape"),
        (lambda world: world.cast(BALL, (math.nan, 0, 0)), "velocity"),
        (lambda world: world.cast(BALL, ZERO, -1), "duration"),
        (lambda world: list(world.overlapping(BALL, math.inf)), "time"),
    ],
)
def test_bad_arguments_are_named(ask, named):
    with pytest.raises(ValueError, match=f"^{named} "):
        ask(World([FLOOR]))


@pytest.mark.parametrize("broadphase", ["auto", "brute", "grid", "kd-tree", "sweep-and-prune", "bvh"])
def test_the_world_gives_what_is_near_in_the_scenes_order(broadphase):
    boxes = [Aabb((x, y, 0), (x + 1, y + 1, 1)) for y in range(9, -10, -1) for x in range(-9, 9)]
    mover = Solid(Aabb((90, 0, 0), (91, 1, 1)), Vec3(-100.0, 0.0, 0.0))
    found = World([*boxes, mover], 1.0, broadphase).near(Aabb((0.5, 0.5, 0), (1.5, 1, 1)))
    assert [tuple(solid.shape.min[:2]) for solid in found] == [(0, 1), (1, 1), (0, 0), (1, 0), (90, 0)]


def test_far_solids_are_not_looked_at():
    low, looked = np.array([(x, 0, 0) for x in range(2000)], float), set()

    class Solids:
        def __getitem__(self, number):
            looked.add(number)
            return Solid(Aabb(low[number], low[number] + 1))

    assert len(World.of_many(Solids(), low, low + 1).near(Aabb((700.2, 0, 0), (700.8, 1, 1)))) == 1
    assert 0 < len(looked) < math.sqrt(2000)


@pytest.mark.parametrize("origin", [0, -1e6])
def test_kept_answers_serve_boxes_of_any_size_in_any_order(origin):
    rng = random.Random(origin)

    def box(sizes):
        corner = Vec3(*(origin + rng.choice([rng.randint(-8, 8), rng.uniform(-8, 8)]) for _ in range(3)))
        return Aabb(corner, corner + Vec3(*rng.choices(sizes, k=3)))

    boxes = [box([0, 0.3, 1, 4]) for _ in range(400)]
    low, high, world = np.array([b.min for b in boxes]), np.array([b.max for b in boxes]), World(boxes)
    for _ in range(1500):
        asked = box(rng.choice([[0], [0, 1e-320], [0.1, 0.5], [1, 2], [0, 4, 30], [1e308]]))
        meets = ((low <= list(asked.max)) & (high >= list(asked.min))).all(axis=1)
        assert [number for number, _ in world.numbered_near(asked)] == np.flatnonzero(meets).tolist(), asked
    assert len(world.near(Aabb((-1e308,) * 3, (1e308,) * 3))) == len(boxes)
