"""Each method against a position worked out by hand."""

from dataclasses import replace

import pytest

from hitbench.collision import Aabb, Capsule, Obb, Sphere, Triangle, Vec3, turned_axes
from hitbench.collision.response import METHODS, Body, Solid, World

O = Vec3(0.0, 0.0, 0.0)  # noqa: E741
BOX, BALL, POINT = Aabb.around(O, (1, 1, 1)), Sphere(O, 0.5), Sphere(O, 0)
FLOOR, WALL, THIN = Aabb((-20, -2, -4), (20, -0.5, 4)), Aabb((3, -9, -4), (9, 9, 4)), Aabb((3, -9, -4), (3.1, 9, 4))
DOWN = (0, -10, 0)


def simulate(method, shape, solids, velocity, gravity=O, frames=1, dt=1.0, at=O, **options):
    at = Vec3(*map(float, at))
    body, world = Body(shape.moved(at), at, Vec3(*velocity), Vec3(*gravity), **options), World(solids)
    for frame in range(frames):
        move = METHODS[method].step(body, world.during(frame * dt, dt), dt)
        body = replace(body, shape=shape.moved(move.position), position=move.position, velocity=move.velocity)
    return move


def near(*numbers):
    return pytest.approx(numbers, abs=1e-6)


@pytest.mark.parametrize(
    ("method", "end", "velocity"),
    [
        ("none", (4, 1, 0), (4, 1, 0)),
        ("stop", (0, 0, 0), (0, 0, 0)),
        ("drop-axis", (0, 1, 0), (0, 1, 0)),
        ("push-both", (2.5, -9.5, 0), (0, 0, 0)),
        ("push-axes", (2.5, 1, 0), (0, 1, 0)),
        ("push-shortest", (2.5, 1, 0), (0, 1, 0)),
        ("swept-box", (2.5, 1, 0), (0, 1, 0)),
        ("exact", (2.5, 1, 0), (0, 1, 0)),
    ],
)
def test_a_box_runs_into_a_wall_at_an_angle(method, end, velocity):
    move = simulate(method, BOX, [WALL], (4, 1, 0))
    assert (move.position, move.velocity) == (near(*end), near(*velocity))


@pytest.mark.parametrize(
    "method", [method for method in METHODS.values() if method.name != "none"], ids=lambda m: m.name
)
def test_only_sweeping_methods_stop_at_a_thin_wall(method):
    shape = {"sphere": BALL, "point": POINT}.get(method.body, BOX)
    sweeps = method.shows == "sound" or method.name == "swept-faces"
    assert simulate(method.name, shape, [THIN], (8, 0, 0)).position.x == pytest.approx(
        3 - shape.bounds.max.x if sweeps else 8
    )


@pytest.mark.parametrize("method", ["drop-axis", "push-axes", "swept-box", "exact"])
@pytest.mark.parametrize("far", [0, 1e6])
def test_a_corridor_of_the_bodys_own_height_does_not_block(method, far):
    tiles = [
        Aabb((far + i * 0.7, far + y, -1), (far + (i + 1) * 0.7, far + y + 0.7, 1))
        for i in range(-1, 9)
        for y in (-0.6, 0.8)
    ]
    body = Aabb.around(O, (0.7, 0.7, 0.7))
    move = simulate(method, body, tiles, (3, 0, 0), DOWN, 60, 1 / 60, at=(far, far + 0.45, 0))
    assert move.position == near(far + 3, far + 0.45, 0)


def test_pushes_look_at_the_world_again():
    """The first push lands the box in a solid that was nowhere near it before."""
    behind = Aabb((-3, -1, -1), (2.2, 1, 1))
    assert simulate("push-axes", BOX, [WALL, behind], (2.5, 0, 0), at=(5, 0, 0)).position.x == -3.5


@pytest.mark.parametrize(
    "shape", [BOX, BALL, POINT, Capsule.upright(O, 0.3, 1)], ids=["box", "ball", "point", "capsule"]
)
def test_exact_bounces_and_comes_to_rest(shape):
    rest = -0.5 + shape.bounds.max.y
    options = {"gravity": DOWN, "dt": 0.25, "at": (0, rest + 5, 0), "bounce": 0.5}
    assert simulate("exact", shape, [FLOOR], O, frames=6, **options).position.y == pytest.approx(rest + 1.25)
    move = simulate("exact", shape, [FLOOR], O, frames=14, **options)
    assert (move.position, move.velocity, move.grounded) == (near(0, rest, 0), near(0, 0, 0), True)


def test_exact_spends_the_frame_on_many_bounces_and_gives_up_at_the_cap():
    walls = [Aabb((1.5, -9, -9), (1.6, 9, 9)), Aabb((-1.6, -9, -9), (-1.5, 9, 9))]
    assert simulate("exact", BALL, walls, (40.5, 0, 0), bounce=1).position == near(0.5, 0, 0)
    capped = simulate("exact", BALL, walls, (40.5, 0, 0), bounce=1, max_bounces=3)
    assert (capped.position, capped.velocity) == (near(1, 0, 0), near(-40.5, 0, 0))
    assert simulate("swept-faces", BALL, walls, (40.5, 0, 0), bounce=1, max_bounces=3).position == near(1 - 35.5, 0, 0)


def test_only_exact_knows_edges():
    block = Aabb((3, -9, -4), (9, -0.3, 4))
    assert simulate("swept-faces", BALL, [block], (4, 0, 0), bounce=1).position == near(4, 0, 0)
    assert simulate("exact", BALL, [block], (4, 0, 0), bounce=1).velocity == near(4 - 6.4 * 0.8, 6.4 * 0.6, 0)


@pytest.mark.parametrize(("max_slope", "slid"), [(0, 2.5), (29, 2.5), (30, 0), (45, 0)])
def test_exact_slides_down_a_slope_or_stands_on_it(max_slope, slid):
    along, up, _ = axes = turned_axes((0, 0, 30))
    move = simulate("exact", BALL, [Obb(up * -1.5, (20, 1, 4), axes)], O, DOWN, 10, 0.1, max_slope=max_slope)
    assert move.position == near(*(along * -slid))


def test_exact_slides_along_a_crease():
    sides = [Obb(turned_axes((turn, 0, 0))[1] * -1.5, (30, 1, 9), turned_axes((turn, 0, 0))) for turn in (60, -60)]
    assert simulate("exact", BALL, sides, (2, -7, 0), DOWN, 5).position == near(10, 0, 0)


def test_exact_falls_once_it_is_off_the_ledge():
    move = simulate("exact", BOX, [Aabb((-9, -2, -4), (0.5, -0.5, 4))], (4, 0, 0), DOWN)
    assert (move.position, move.grounded) == (near(4, -5 * 0.75**2, 0), False)


def test_exact_is_pushed_by_an_accelerating_wall():
    move = simulate("exact", BOX, [Solid(WALL, O, Vec3(-20.0, 0.0, 0.0))], O)
    assert (move.position, move.velocity) == (near(-7.5, 0, 0), near(-20, 0, 0))


@pytest.mark.parametrize("frames", [1, 2, 3])
def test_when_crushed_the_still_solid_holds(frames):
    press = Solid(Aabb((-9, -9, -9), (-1, 9, 9)), Vec3(5.0, 0.0, 0.0))
    move = simulate("exact", BOX, [THIN, press], O, frames=frames, dt=0.75)
    assert move.crushed and move.position.x <= 2.5 + 1e-6


@pytest.mark.parametrize(
    ("at", "out"), [((0, -0.4, 0), (0, 0, 0)), ((2.9, -0.1, 0), (2.5, 0, 0)), ((0.01, -1.2, 0), (0.01, 0, 0))]
)
def test_exact_leaves_what_it_starts_in_by_the_shortest_way(at, out):
    tiles = [Aabb((x, -2, -4), (x + 1, -0.5, 4)) for x in range(-5, 5)]
    assert simulate("exact", BOX, [*tiles, WALL], O, at=at).position == near(*out)


@pytest.mark.parametrize("method", ["segment", "exact"])
def test_a_point_walks_along_a_shared_edge(method):
    ground = [Triangle((-9, 0, -9), (9, 0, 9), (x, 0, -x)) for x in (9, -9)]
    assert simulate(method, POINT, ground, (1, 0, 1), DOWN, 60, 1 / 20).position == near(3, 0, 3)


def test_exact_meets_a_surface_again_that_it_has_just_left():
    """In one leg the ball hops off the floor and lands again, just as it slides off the end of the wall beside it."""
    wall = Aabb((-9, -9, 0.5), (1, 9, 2))
    move = simulate("exact", BALL, [FLOOR, wall], (1, -5, 0), (0, -10, 1), dt=1.2, bounce=1)
    assert move.position.y == pytest.approx(5 * 0.2 - 5 * 0.2**2)


@pytest.mark.parametrize("max_bounces", [0, 1])
def test_settling_on_the_floor_is_no_impact(max_bounces):
    move = simulate("exact", BALL, [FLOOR], (6, 0, 0), DOWN, at=(0, 1e-10, 0), max_bounces=max_bounces)
    assert move.position == near(6, 0, 0)
