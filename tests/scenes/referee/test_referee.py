import itertools
import math

import pytest

from hitbench.collision import Aabb, Obb, Sphere, Triangle, Vec3, turned_axes
from hitbench.collision.response import Body, Move, Solid, World
from hitbench.scenes import InputError, run
from hitbench.scenes.referee import Allow, judge
from support import trust
from support.cli import ROOT
from support.game_methods import BUGS, SOUND
from support.jittery import flickering, shaking

ZERO = Vec3(0.0, 0.0, 0.0)
BOX, BALL, POINT = Aabb.around(ZERO, (1, 1, 1)), Sphere(ZERO, 0.5), Sphere(ZERO, 0)
WALL, THIN = Aabb((2, -9, -9), (9, 9, 9)), Aabb((2, -9, -9), (2.1, 9, 9))
FLOOR = Aabb((-9, -2, -9), (9, -0.5, 9))
TILES = [Aabb((-9, -2, -9), (0.5, -0.5, 9)), Aabb((0.5, -2, -9), (9, -0.5, 9))]
SHEET = Triangle((2, -9, -9), (2, 9, -9), (2, 0, 9))
STEP = Aabb((0.5, -0.5, -9), (9, -0.2, 9))


def verdict(shape, solids, wanted, end, allow="", path=(), **options):
    body = Body(shape, ZERO, Vec3(*map(float, wanted)), **options)
    move = Move(Vec3(*map(float, end)), ZERO, path=[Vec3(*map(float, point)) for point in path])
    fault = judge(body, move, World(solids, 1.0), 1.0, Allow.parse([allow]))
    return fault and (fault.kind, round(fault.size, 6))


@pytest.mark.parametrize(
    ("shape", "solids", "wanted", "end", "expected"),
    [
        (BOX, [FLOOR], (1, 0, 0), (-9.5, 0, 0), ("fling", 8.5)),
        (BOX, [WALL], (2, 0, 0), (2, 0, 0), ("sink", 0.5)),
        (BALL, [Obb((2, 0, 0), (1, 1, 1), turned_axes((45, 0, 0)))], (0.75, 0, 0), (0.75, 0, 0), ("sink", 0.25)),
        (BOX, [THIN], (4, 0, 0), (4, 0, 0), ("tunnel", 4)),
        (POINT, [SHEET], (3, 0, 0), (3, 0, 0), ("tunnel", 3)),
        (BALL, [Aabb((2, -1, -1), (3, 1, 1))], (40, 0, 0), (22, 0, 0), ("tunnel", 22)),  # though one could go round
        (BALL, [Solid(THIN, Vec3(-6.0, 0.0, 0.0))], (0.5, 0, 0), (0.5, 0, 0), ("tunnel", 0.5)),
        (BOX, [WALL], (2, 0, 0), (0, 0, 0), ("gap", 1.5)),
        (BALL, [SHEET], (2, 0, 0), (1, 0, 0), ("gap", 0.5)),
        (BOX, TILES, (0.3, -1, 0), (0, 0, 0), ("snag", 0.3)),
        (BOX, [FLOOR], (0.3, -1, 0), (0, 0, 0), ("stick", 0.3)),
        (BOX, [Aabb((0.5, 0.5, -9), (9, 9, 9))], (1, 0, 0), (0, 0, 0), ("stick", 1)),
        (BOX, [], (1.5, 0, 0), (1, 0, 0), ("drift", 0.5)),
        (BOX, [WALL], (4, 1, 0), (1.5, 1, 0), None),
        (POINT, [SHEET], (4, 1, 0), (2, 1, 0), None),
        (BOX, [Aabb((2, -9, -9), (3, 0.2, 9))], (4, 2, 0), (1.5, 2, 0), None),  # x first
        (BOX, [Aabb((2, -9, -9), (3, 0.2, 9))], (4, 2, 0), (4, 2, 0), None),  # y first
        (BOX, [Aabb((0.5, 0.499, -9), (9, 9, 9))], (1, 0, 0), (0, 0, 0), None),  # faces overlap, however little
        (BOX, [Solid(WALL, Vec3(-5.0, 0.0, 0.0))], (0, 0, 0), (-3.5, 0, 0), None),
        (BOX, [Solid(FLOOR, Vec3(2.0, 0.0, 0.0))], (0, -1, 0), (2, 0, 0), None),  # riding along
        (BOX, [Aabb((0.3, -9, -9), (9, 9, 9))], (0, 0, 0), (-0.2, 0, 0), None),  # getting out
        (BOX, [Aabb((0.3, -9, -9), (9, 9, 9))], (0, 0, 0), (9.5, 0, 0), ("fling", 9.5)),
    ],
)
def test_each_rule(shape, solids, wanted, end, expected):
    assert verdict(shape, solids, wanted, end) == expected


def test_a_reported_path_is_checked_and_may_not_double_back():
    assert verdict(BOX, [THIN], (4, 0, 0), (4, 0, 0), path=[ZERO, (2, 1, 0), (4, 0, 0)]) == ("tunnel", 4)
    assert verdict(BOX, [WALL], (3, 0, 0), ZERO, path=[ZERO, (1.5, 0, 0), ZERO]) == ("gap", 1.5)
    assert verdict(BOX, [WALL], (3, 0, 0), ZERO, bounce=1) is None


@pytest.mark.parametrize(("fall", "expected"), [(-1, None), (-1.5, None), (-2, None), (0, ("drift", 1))])
def test_the_stepped_fall_and_the_true_one_are_both_wanted(fall, expected):
    assert verdict(BOX, [], ZERO, (0, fall, 0), acceleration=Vec3(0.0, -2.0, 0.0)) == expected


@pytest.mark.parametrize(
    ("solids", "wanted", "end", "allow", "too_little"),
    [
        ([WALL], (2, 0, 0), (1.45, 0, 0), "skin=0.05", "skin=0.02"),
        ([FLOOR, STEP], (0.2, 0, 0), (0.2, 0.3, 0), "step=0.3", "step=0.05"),
        ([TILES[0], TILES[1].moved(Vec3(0.0, -0.4, 0.0))], (1.1, 0, 0), (1.1, -0.4, 0), "snap=0.4", "snap=0.1"),
        ([WALL], (2, 0, 0), ZERO, "gap", "stick"),
    ],
)
def test_what_is_allowed_is_no_fault(solids, wanted, end, allow, too_little):
    assert verdict(BOX, solids, wanted, end, allow) is None
    assert verdict(BOX, solids, wanted, end, too_little) is not None


def test_a_wrong_allowance_is_named():
    with pytest.raises(InputError, match="Did you mean 'skin='"):
        Allow.parse(["skim=1"])


@pytest.mark.parametrize("method", [shaking, flickering])
def test_jitter(method):
    floor = ROOT / "examples/scenes/floor.toml"
    assert set(run(floor, method, 30, allow="skin=0.02").faults) == {"jitter"}
    assert not run(floor, "push-axes", 30).faults


def test_jumping_and_bouncing_are_no_jitter():
    assert not run("jump", frames=400).faults
    assert not run(ROOT / "examples/pinball.py", frames=300).faults


@pytest.mark.parametrize("name", SOUND)
def test_no_false_alarms(name):
    count, alarms = trust.false_alarms(name, range(20))
    assert count > 150 and alarms == []


@pytest.mark.parametrize(("name", "bug"), [(name, bug) for name, bugs in BUGS.items() for bug in bugs])
def test_each_planted_bug_is_caught(name, bug):
    assert any(trust.catches(name, bug, [seed]) for seed in range(100))


def mapped(shape, point, scale):
    if isinstance(shape, Aabb):
        return Aabb.of(point(shape.min), point(shape.max))
    if isinstance(shape, Obb):
        return Obb(
            point(shape.center),
            shape.half * scale,
            [(point(axis * 1e6) - point(ZERO)).normalized() for axis in shape.axes],
        )
    return (
        Sphere(point(shape.center), shape.radius * scale)
        if isinstance(shape, Sphere)
        else Triangle(*map(point, shape.points))
    )


@pytest.mark.parametrize(
    ("signs", "scale", "shift"),
    [
        ((-1, 1, 1), 1, ZERO),
        ((1, -1, -1), 1, ZERO),
        ((1, 1, 1), 37.0, ZERO),
        ((1, 1, 1), 1e-3, ZERO),
        ((1, 1, 1), 1, (1e4, -333.3, 0.1)),
    ],
)
def test_mirroring_scaling_and_shifting_change_no_verdict(signs, scale, shift):
    def way(vector):
        return Vec3(*(part * sign * scale for part, sign in zip(vector, signs, strict=True)))

    def point(vector):
        return way(vector) + shift

    kinds = set()
    for (name, bugs), seed in itertools.product(BUGS.items(), range(12)):
        for body, move, world, allow, fault in trust.moves(name, seed, bugs[seed % len(bugs)]):
            twin = Body(
                mapped(body.shape, point, scale), point(body.position), way(body.velocity), way(body.acceleration)
            )
            solids = World([mapped(solid.shape, point, scale) for solid in world.solids])
            found = judge(twin, Move(point(move.position), ZERO), solids, trust.DT, Allow(skin=allow.skin * scale))
            assert (found and found.kind) == (fault and fault.kind), (name, seed)
            assert not fault or found.size == pytest.approx(fault.size * scale, rel=1e-3)
            kinds.add(fault and fault.kind)
    assert len(kinds) >= 7


def test_a_gravity_pass_may_slide_back_down_a_ramp_and_on_along_the_floor():
    _, normal, _ = axes = turned_axes((0, 0, 20))
    sin, cos, touches_at, walk, fall = math.sin(math.radians(20)), math.cos(math.radians(20)), 0.2, 0.25, 0.6
    ramp = Obb(Vec3(touches_at, 0, 0) - normal, (9, 0.5, 9), axes)
    end = touches_at - (fall * sin - (walk - touches_at) * cos) * cos
    assert verdict(BALL, [FLOOR, ramp], (walk, -fall, 0), (end, 0, 0)) is None
    assert verdict(BALL, [FLOOR, ramp], (walk, -fall, 0), (end - 0.04, 0, 0))[0] == "gap"


def test_an_edge_at_just_the_skins_distance_may_stop_a_body():
    beside = Aabb((0.51, -9, -9), (9, 9, -0.52))
    assert verdict(BOX, [beside], (1, 0, -1), (0, 0, 0), "skin=0.02") is None
    assert verdict(BOX, [beside.moved(Vec3(0, 0, -0.1))], (1, 0, 0), (0, 0, 0), "skin=0.02") == ("stick", 1)
