"""Faults of many frames: each against the size that physics gives it, and beside a sound twin."""

import math
from dataclasses import replace

import pytest

from hitbench.collision import Aabb, Obb, Sphere, Vec3, turned_axes
from hitbench.collision.response import METHODS, Move, Solid
from hitbench.collision.response.collide_and_slide import collide_and_slide
from hitbench.scenes import Scene, run
from hitbench.scenes.formats.scene_file import SceneFile
from hitbench.scenes.presets.files.scene import FilePreset

G, DT = 30, 1 / 60
CUBE, FLOOR = Aabb.around((0, 0, 0), (1, 1, 1)), Aabb((-20, -1, -2), (20, 0, 2))
push_axes, character = METHODS["push-axes"].step, METHODS["character"].step


def played(method, solids, frames, allow="", shape=CUBE, at=(0, 0.5, 0), drive=(0, 0, 0), gravity=-G, **more):
    scene = Scene(shape, at, solids, drive=drive, gravity=(0, gravity, 0), **more)
    return run(FilePreset("course", SceneFile(scene, allow=allow)), method, frames)


def first(result, kind):
    return next((n, fault) for n, frame in enumerate(result.frames, 1) for fault in frame.faults if fault.kind == kind)


def keeps_its_speed(body, world, dt):
    return replace(push_axes(body, world, dt), velocity=body.velocity + body.acceleration * dt)


def test_a_fall_speed_that_builds_up_on_the_floor():
    result = played(keeps_its_speed, [FLOOR], 40)
    frame, fault = first(result, "windup")
    assert fault.size == pytest.approx(G * frame * DT) and result.episodes == {"windup": 1}


def test_a_steady_speed_into_the_floor_is_no_windup():
    def presses(body, world, dt):
        return replace(push_axes(body, world, dt), velocity=Vec3(0, -2, 0))

    assert not played(presses, [FLOOR], 60).faults


def test_a_jump_that_outlasts_the_ceiling():
    roof = Aabb((-5, 1.2, -2), (5, 2, 2))
    frame, fault = first(played(keeps_its_speed, [FLOOR, roof], 12, velocity=(0, 10, 0)), "windup")
    assert fault.size == pytest.approx(10 - G * frame * DT) and fault.vector.y > 0
    assert not played(push_axes, [FLOOR, roof], 60, velocity=(0, 10, 0)).faults


def test_a_body_that_forgets_its_fall_speed_hovers_though_each_move_is_right():
    def forgets(body, world, dt):
        return replace(push_axes(body, world, dt), velocity=Vec3(0, 0, 0))

    result = played(forgets, [], 30)
    frame, fault = first(result, "hover")
    assert set(result.faults) == {"hover"}
    assert fault.size == pytest.approx(G * DT * DT * (frame * (frame - 1) / 2 - frame))


def test_clinging_to_a_wall_is_a_hover_beside_the_stick():
    assert set(played("stop", [Aabb((0.5, -9, -2), (2, 9, 2))], 30, drive=(3, 0, 0), gravity=-90).faults) == {
        "stick",
        "hover",
    }


@pytest.mark.parametrize("shape", [CUBE, Sphere((0, 0, 0), 0.5)])
@pytest.mark.parametrize("start", [0.2, -2, -5.5])
def test_landing_on_a_ledge_and_leaving_it_in_one_frame_is_no_hover(shape, start):
    ledge, speed = Aabb((0, -1, -2), (0.5, 0, 2)), 4 / DT
    at = (start, 0.5 + 10 * (0.25 - start) / speed, 0)  # aimed at the middle of its top
    result = played("exact", [ledge], 12, shape=shape, at=at, drive=(speed, -10, 0), velocity=(speed, -10, 0))
    assert result.frames[-1].velocity.y > -10 and not result.faults


def test_a_terminal_velocity_is_no_hover():
    def clamps(body, world, dt):
        velocity = Vec3(0, max(-8, body.velocity.y - G * dt), 0)
        return Move(body.position + velocity * dt, velocity)

    assert "hover" not in played(clamps, [], 200).faults


@pytest.mark.parametrize(("degrees", "max_slope", "creeps"), [(20, 45, True), (50, 45, False), (20, 0, False)])
def test_creep_is_sliding_on_ground_within_max_slope(degrees, max_slope, creeps):
    angle, axes = math.radians(degrees), turned_axes((0, 0, -degrees))
    ramp, start = Obb(axes[1] * -0.5, (30, 0.5, 2), axes), axes[1] * 0.5
    given = {"shape": Sphere((0, 0, 0), 0.5), "at": start, "max_slope": max_slope}
    result = played(collide_and_slide, [ramp], 30, **given)
    assert ("creep" in result.faults) == creeps and not played("exact", [ramp], 30, **given).faults
    if creeps:
        frame, fault = first(result, "creep")
        assert fault.size == pytest.approx(result.frames[frame - 1].position.x - start.x)
        assert fault.size >= frame * G * DT * DT * math.sin(angle) * math.cos(angle)


def test_a_weightless_body_that_is_driven_onto_a_slope_does_not_creep():
    axes = turned_axes((0, 0, -20))
    given = {"shape": Sphere((0, 0, 0), 0.5), "at": (0, 1, 0), "drive": (0, -2.6, 0), "gravity": 0}
    result = played("character", [Obb(axes[1] * -0.5, (30, 0.5, 2), axes)], 60, **given)
    assert result.frames[-1].position.x > 0.3 and not result.faults


@pytest.mark.parametrize(("part", "size"), [(0, None), (1, None), (0.5, 0.025), (2, 0.05), (-1, 0.1)])
def test_a_platform_carries_by_its_own_motion_or_not_at_all(part, size):
    def rides(body, world, dt):
        return Move(body.position + world.solids[0].velocity * (dt * part), Vec3(0, 0, 0))

    faults = played(rides, [Solid(FLOOR, Vec3(3, 0, 0))], 3).frames[-1].faults
    assert [(fault.kind, fault.size) for fault in faults] == [("creep", pytest.approx(size))] * bool(size)


def test_a_hop_needs_a_declared_snap_and_ground_within_it():
    stairs = [Aabb((-5, -1, -2), (0, 0, 2)), Aabb((0, -1, -2), (9, -0.2, 2))]
    given = {"at": (-0.85, 0.5, 0), "drive": (6, 0, 0)}
    assert first(played(push_axes, stairs, 30, "snap=0.3", **given), "hop")[1].size == pytest.approx(0.2 - G * DT * DT)
    for method, allow in ((push_axes, ""), (push_axes, "snap=0.15"), (character, "snap=0.3")):
        assert not played(method, stairs, 30, allow, **given).faults


def test_a_hop_is_named_in_a_run_too_short_for_a_streak():
    stairs = [Aabb((-5, -1, -2), (0, 0, 2)), Aabb((0, -1, -2), (9, -0.2, 2))]
    assert set(played(push_axes, stairs, 3, "snap=0.3", at=(0.25, 0.5, 0), drive=(6, 0, 0)).faults) == {"hop"}


@pytest.mark.parametrize(
    ("allow", "roof", "stalls"), [("step=0.3", 9, True), ("step=0.15", 9, False), ("step=0.3", 1.1, False)]
)
def test_stalling_at_a_step_that_there_is_room_to_climb(allow, roof, stalls):
    solids = [FLOOR, Aabb((1, 0, -2), (9, 0.2, 2)), Aabb((-9, roof, -2), (9, 10, 2))]
    result = played(push_axes, solids, 40, allow, drive=(3, 0, 0))
    assert set(result.faults) == ({"stick"} if stalls else set())
    assert not stalls or "step of 0.20" in first(result, "stick")[1].happened


@pytest.mark.parametrize(("least", "rests"), [(0, False), (10 * G * DT, True)])
def test_a_ball_comes_to_rest(least, rests):
    def bounces(body, world, dt):
        speed = body.velocity.y - G * dt
        height = body.position.y + speed * dt - 0.5
        if height < 0:
            bounce = body.bounce * (-speed > least)
            height, speed = -height * bounce, -speed * bounce
        return Move(Vec3(0, height + 0.5, 0), Vec3(0, speed, 0))

    result = played(bounces, [FLOOR], 200, at=(0, 2, 0), bounce=0.5)
    assert set(result.faults) == (set() if rests else {"jitter"})
    assert rests or "come to rest" in first(result, "jitter")[1].happened


@pytest.mark.parametrize("period", [2, 3, 6])
def test_a_flickering_flag_is_called_that(period):
    frames = iter(range(100))

    def flickers(body, world, dt):
        return replace(push_axes(body, world, dt), grounded=next(frames) % period == 0)

    _, fault = first(played(flickers, [FLOOR], 40), "jitter")
    assert "grounded flag" in fault.happened and fault.label == "jitter"


class Carries:
    def __init__(self):
        self.rest = [0.0, 0.0]

    def __call__(self, rect, movement, solids):
        owed = [part + rest for part, rest in zip(movement, self.rest, strict=True)]
        self.rest = [part % 1 for part in owed]
        rect.move_ip([math.floor(part) for part in owed])


def drops(rect, movement, solids):
    rect.move_ip([round(part) for part in movement])


def test_a_remainder_is_carried_or_the_motion_drifts():
    given = {"shape": Aabb.around((0, 0, 0), (12, 14, 12)), "at": (0, 0, 0)}
    fall = played(Carries, [], 60, drive=(-24, 0, 0), gravity=-900, **given)
    assert not fall.faults and fall.frames[-1].position == pytest.approx((-24, -900 * DT * DT * 60 * 61 / 2, 0), abs=1)
    frame, fault = first(played(drops, [], 60, drive=(24, 0, 0), gravity=0, **given), "drift")
    assert fault.vector == pytest.approx((0.4 * frame, 0, 0))


def test_a_ramps_bounding_box_is_no_seam():
    ramp = Obb((4, 1.5, 0), (2, 0.2, 1), turned_axes((0, 0, -30)))
    result = played("swept-box", [FLOOR, ramp], 60, drive=(3, 0, 0))
    assert set(result.faults) == {"gap"} and "bounding box" in first(result, "gap")[1].happened


def test_two_passes_on_a_ramp_are_sound():
    def two_passes(body, world, dt):
        velocity, position = body.velocity + body.acceleration * dt, body.position
        for part in (velocity.with_axis(1, 0.0), Vec3(0, velocity.y, 0)):
            weightless = replace(body, shape=body.at(position), position=position, acceleration=Vec3(0, 0, 0))
            position = collide_and_slide(replace(weightless, velocity=part), world, dt).position
        return Move(position, velocity.with_axis(1, 0.0))

    axes = turned_axes((0, 0, 30))
    ramp = Obb(axes[0] * 3 - axes[1] * 0.5, (3, 0.5, 2), axes)
    for start in range(10):
        given = {"shape": Sphere((0, 0, 0), 0.5), "at": (-0.14 - start / 100, 0.5, 0), "velocity": (0, -20, 0)}
        assert not played(two_passes, [FLOOR, ramp], 1, drive=(8, 0, 0), **given).faults


def test_a_speed_into_the_floor_that_is_set_at_landing_is_no_windup():
    class Presses:
        grounded = False

        def __call__(self, body, world, dt):
            body = replace(body, velocity=Vec3(0, -2, 0)) if self.grounded else body
            move = keeps_its_speed(body, world, dt)
            self.grounded = move.grounded
            return move

    assert not played(Presses, [FLOOR], 40).faults


def test_a_ball_that_sticks_in_a_slot_of_its_own_width_does_not_hover():
    def stays(body, world, dt):
        return Move(body.position, body.velocity * 0)

    sides = [Aabb((-2, -1, -2), (-0.5, 0, 2)), Aabb((0.5, -5, -2), (2, 5, 2))]
    ball = {"shape": Sphere((0, 0, 0), 0.5), "at": (0, 1e-5, 0)}
    assert "hover" not in played(stays, sides, 60, **ball).faults
    assert "hover" in played(stays, sides[1:], 60, **ball).faults


def test_falling_back_from_a_ceiling_within_the_frame_is_no_gap():
    ceiling = Aabb((-5, 1.001, -2), (5, 2, 2))
    result = played("exact", [ceiling], 1, velocity=(0, 30, 0), gravity=-360)
    assert result.frames[0].position.y < 0.46 and not result.faults
