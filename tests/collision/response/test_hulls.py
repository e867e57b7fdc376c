"""A box that is given as a hull must be the same box to every method that takes any shape."""

from dataclasses import replace

import pytest

from hitbench.collision import Hull, Vec3
from hitbench.collision.response import METHODS, Body, World
from hitbench.collision.shapes import Aabb, Capsule, Obb, Sphere, turned_axes
from hitbench.scenes.referee import judge
from support.reference import points_and_radius

DT, GRAVITY = 1 / 30, Vec3(0.0, -30.0, 0.0)
TILES = [Aabb((x, -1, -2), (x + 1, 0, 2)) for x in range(-1, 9)]
STAIR, RAMP = Aabb((2, 0, -2), (3.5, 0.25, 2)), Obb((6, 0, 0), (1.5, 0.5, 2), turned_axes((0, 0, 20)))
START = Vec3(0.0, 1.5, 0.0)
BODIES = [Aabb.around(START, (1, 1, 1)), Sphere(START, 0.5), Capsule.upright(START, 0.4, 1.8)]


def as_hull(shape):
    return Hull(points_and_radius(shape)[0]) if shape.kind == "box" else shape


def walk(method, shape, solids):
    body, world, moves = Body(shape, START, acceleration=GRAVITY), World(solids, DT), []
    for _ in range(36):
        body = replace(body, velocity=body.velocity.with_axis(0, 5.0))
        moves.append(move := METHODS[method].step(body, world, DT))
        assert judge(body, move, world, DT) is None
        body = replace(body, shape=body.at(move.position), position=move.position, velocity=move.velocity)
    return moves


@pytest.mark.parametrize("method", ["exact", "character"])
@pytest.mark.parametrize("shape", BODIES, ids=lambda shape: shape.kind)
def test_seams_a_stair_and_a_ramp(method, shape):
    solids = [*TILES, STAIR, RAMP]
    for box, hull in zip(walk(method, shape, solids), walk(method, as_hull(shape), map(as_hull, solids)), strict=True):
        assert hull.position == pytest.approx(box.position, abs=1e-6) and hull.grounded == box.grounded
    assert box.position.x > (5 if method == "character" else 1.4)


@pytest.mark.parametrize(
    ("start", "end", "kind"),
    [((0, 2, 0), (0, 0.3, 0), "sink"), ((0, 1, 0), (0, -2, 0), "tunnel"), ((0, 2, 0), (0, 1, 0), "gap")],
)
def test_the_referee_names_faults_among_hulls(start, end, kind):
    start, end = Vec3(*start), Vec3(*end)
    body = Body(as_hull(Aabb.around(start, (1, 1, 1))), start, Vec3(0.0, -3.0, 0.0))
    move = replace(METHODS["none"].step(body, World([]), 1.0), position=end)
    assert judge(body, move, World([as_hull(Aabb((-9, -1, -9), (9, 0, 9)))]), 1.0).kind == kind


def test_a_ball_comes_to_rest_between_rocks_without_endless_hops():
    ridges = [Hull([(0.4 * s, 0, -3), (0.4 * s, 0, 3), (3 * s, -1, 0), (s, -3, 0)]) for s in (1, -1)]
    body, world = Body(Sphere(START, 0.8), START, Vec3(0.3, 0.0, 0.0), GRAVITY), World(ridges, DT)
    for _ in range(30):
        move = METHODS["exact"].step(body, world, DT)
        assert len(move.legs) < 64
        body = replace(body, shape=body.at(move.position), position=move.position, velocity=move.velocity)
    assert move.position == pytest.approx((0, 0.48**0.5, 0), abs=2e-3)


@pytest.mark.parametrize("up", [1, -1])
def test_a_point_that_starts_on_a_flat_hull_stands_on_it(up):
    floor = Hull([(-2, 1.5, -2), (2, 1.5, -2), (2, 1.5, 2), (-2, 1.5, 2)])
    move = METHODS["exact"].step(Body(Sphere(START, 0), START, acceleration=GRAVITY * up), World([floor], DT), DT)
    assert move.grounded and move.position == pytest.approx(START, abs=1e-7)


@pytest.mark.parametrize(("top", "is_ground"), [(0.0, False), (0.2, True)])
def test_a_character_stands_on_the_rim_of_a_flat_top_but_not_beside_a_spike(top, is_ground):
    peak = Hull([(x * half, y, z * half) for x in (-1, 1) for z in (-1, 1) for half, y in ((0.3, -3), (top, 0))])
    start = Vec3(top + 0.72, 0.54, 0.0)
    body = Body(Capsule(start, start + Vec3(0.0, 2.0, 0.0), 0.9), start, acceleration=GRAVITY)
    assert METHODS["character"].step(body, World([peak], DT), DT).grounded == is_ground
