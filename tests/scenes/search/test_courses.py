"""`check` over many frames: what it measures, how that fits the trials, and what the courses find."""

import textwrap
from dataclasses import replace
from pathlib import Path

import pytest

from hitbench.collision import Vec3
from hitbench.collision.response import METHODS, Move
from hitbench.scenes import run
from hitbench.scenes.movers.mover import Mover
from hitbench.scenes.referee import Allow
from hitbench.scenes.search.check.courses import COURSES
from hitbench.scenes.search.check.examination import Examination
from hitbench.scenes.search.check.fit import Fit
from hitbench.scenes.search.check.ground import Ground
from hitbench.scenes.search.check.mirror import both_ways
from hitbench.scenes.search.check.traits import measure
from hitbench.scenes.search.trial import Subject
from support import trust_courses
from support.cli import ROOT, answer, hitbench, refusal
from support.controllers import CONTROLLERS

CORPUS = ROOT / "tests/support/controllers"
MISSED = {
    "step range one short", "ride added to the velocity", "not carried downward", "solids swept as if still",
    "only the last plane", "bounce damps the slide too", "speed kept through a slide",
}  # fmt: skip
"""Not found, or found by another kind than is listed."""


def examined(name, bug=None, until=frozenset()):
    """One body at a few speeds, to be quick. It stops at a fault of the kinds given."""
    controller, program = CONTROLLERS[name], trust_courses.InProcess(name, bug)
    is_3d, kind = program.form == "step", controller.bodies[0]
    size = (0.6, 1.8) if is_3d else (12.0, 14.0)
    fit = Fit(size, 6 * max(size), 16 * (controller.solids == "tiles"), is_3d=is_3d, speeds=1 if kind != "box" else 3)
    examination = Examination(program, fit, Allow.parse([controller.allow]), False, kind)
    for part in reversed(examination.parts()):
        part()
        if any(sighting.fault.kind in until for _, sighting in examination.sightings):
            break
    return examination


@pytest.mark.parametrize("name", CONTROLLERS)
def test_a_sound_controller_is_measured_rightly_and_has_no_fault(name):
    controller, examination = CONTROLLERS[name], examined(name)
    traits, declared = examination.traits, Allow.parse([controller.allow])
    assert examination.sightings == [] and examination.frames > 500
    assert (traits.skin, traits.rounding) == pytest.approx((controller.skin, controller.rounding))
    assert (traits.top_speed or 0) == controller.top_speed
    assert ("moving solids" in traits.handles, "bouncing" in traits.handles) == (controller.rides, controller.bounces)
    assert ("slopes" in traits.handles) == (controller.solids == "any")
    if controller.bodies == ("box",):
        measured = (traits.step or 0, traits.snap or 0, traits.nudge)
        assert measured == pytest.approx((declared.step, declared.snap, declared.nudge), rel=0.05)


@pytest.mark.parametrize("name", CONTROLLERS)
def test_a_sound_controller_walks_without_a_false_alarm(name):
    count, alarms = trust_courses.false_alarms(name, range(2))
    assert count > 250 and alarms == []


@pytest.mark.parametrize(
    ("name", "bug"), [(name, bug) for name, each in CONTROLLERS.items() for bug in each.bugs if bug not in MISSED]
)
def test_a_planted_bug_is_named(name, bug):
    kinds = CONTROLLERS[name].bugs[bug]
    assert any(sighting.fault.kind in kinds for _, sighting in examined(name, bug, kinds).sightings)


@pytest.mark.parametrize("kind", ["box", "capsule"])
@pytest.mark.parametrize("method", ["exact", "character"])
def test_our_sound_methods_run_every_course(method, kind):
    subject = Subject(Mover(method, lambda: METHODS[method].step), Allow())
    for course in COURSES:
        trial = course.layout(Ground(Fit((0.6, 1.8), 6, is_3d=True, kind=kind)), Allow(step=0.54, snap=0.54))
        assert both_ways(subject, trial, course.is_even) == (2 * trial.frames, []), course.name


def test_a_slope_that_is_quicker_one_way_is_a_drift():
    def uneven(body, world, dt):
        move = METHODS["character"].step(body, world, dt)
        is_climbing = move.position.y > body.position.y + 1e-6 and body.velocity.x < 0
        slower = replace(body, velocity=body.velocity / 2)
        return replace(METHODS["character"].step(slower, world, dt), path=()) if is_climbing else move

    [uphill] = [course for course in COURSES if course.name == "up a slope"]
    trial = uphill.layout(Ground(Fit((1, 1), 6, is_3d=True)), Allow())
    _, [sighting] = both_ways(Subject(Mover("", lambda: uneven), Allow.parse(["stick,snag,gap"])), trial, True)
    assert sighting.is_uneven and sighting.fault.kind == "drift" and "less far" in sighting.fault.happened


def traits_of(step):
    return measure(Mover("", lambda: step), Fit((1, 1), 6, is_3d=True))[0]


def test_the_height_of_a_jump_by_frame_rate():
    def height(fps):
        return sum(15 - 30 * frame / fps for frame in range(1, fps // 2 + 1)) / fps

    assert traits_of(METHODS["push-axes"].step).frame_rate == pytest.approx(1 - height(20) / height(144), abs=1e-4)
    assert traits_of(METHODS["exact"].step).frame_rate == 0


def test_the_range_of_single_precision():
    import numpy as np

    def single(body, world, dt):
        move = METHODS["swept-box"].step(body, world, dt)
        return replace(move, position=Vec3(*np.float32(move.position).tolist()))

    assert 2**14 <= traits_of(single).range <= 2**17 and traits_of(METHODS["swept-box"].step).range is None


def test_being_thrown_out_of_a_solid():
    assert traits_of(METHODS["push-axes"].step).thrown == pytest.approx(5, abs=0.3)  # to the far end of the floor
    assert traits_of(METHODS["exact"].step).thrown == 0


def planted(file, owner, bug):
    Path("game.py").write_text(f"{(CORPUS / file).read_text()}\n\n{owner}.bug = {bug!r}\n")


def test_a_courses_fault_shrinks_to_a_scene_and_a_test(pytester):
    planted("platformers.py", "Coyote", "no fall during the grace")
    report = answer("check", "game.py:Coyote.move", "--body-size", 16, status=1)
    fault = report["faults"]["hover"]
    assert "walking off a ledge" in fault["situations"] and Path(fault["case"]).read_text().count("[[box]]") == 1
    assert "a bouncing ball" in report["courses_skipped"] and "On frame" in Path(report["report"]).read_text("utf-8")
    assert "hover" in run(fault["case"], "game.py:Coyote.move", fault["frame"]).faults
    pytester.runpytest(fault["test"]).assert_outcomes(failed=1)
    planted("platformers.py", "Coyote", None)
    pytester.runpytest(fault["test"]).assert_outcomes(passed=1)


def test_an_undeclared_trait_folds_its_findings_into_a_flag():
    function = f"{CORPUS}/platformers.py:Corners.move"
    printed = hitbench("check", function, "--max-speed", 8, status=1).stdout
    assert "--allow nudge=4" in printed and "Watch it" not in printed
    assert "No faults" in hitbench("check", function, "--max-speed", 8, "--allow", "nudge=4").stdout


def test_a_lookup_by_column_and_row_gets_tiles_and_no_move_that_it_would_clamp():
    report = answer("check", f"{CORPUS}/platformers.py:Tiles.move")
    assert (report["traits"]["tile"], report["traits"]["top_speed"], report["faults"]) == (16, 12, {})


def test_upright_voxel_code_gets_cubes_and_stands_up():
    source = """
        import itertools, math
        from hitbench.collision import Vec3
        from hitbench.collision.response import Move

        def step(body, world, dt):
            cells = {tuple(math.floor(part) for part in solid.shape.center) for solid in world.solids}
            half, at, velocity = (0.25, 0.75, 0.25), list(body.position), list(body.velocity + body.acceleration * dt)
            for axis in range(3):
                at[axis] += velocity[axis] * dt
                spans = [range(math.floor(a - h + 1e-9), math.ceil(a + h - 1e-9)) for a, h in zip(at, half)]
                if velocity[axis] and cells & set(itertools.product(*spans)):
                    at[axis] = spans[axis][-1] - half[axis] if velocity[axis] > 0 else spans[axis][0] + 1 + half[axis]
                    velocity[axis] = 0.0
            return Move(Vec3(*at), Vec3(*velocity))
    """
    Path("game.py").write_text(textwrap.dedent(source))
    report = answer("check", "game.py:step", "--body-size", "0.5x1.5", "--max-speed", 0.45)
    assert report["traits"]["tile"] == 1 and report["faults"] == {} and "standing" in report["courses"]


def test_only_a_step_has_a_round_body():
    assert "for a step" in refusal("check", f"{CORPUS}/pixels.py:Remainder.move", "--body", "sphere")


def test_a_flag_beside_the_rect_is_the_grounded_flag():
    def move(rect, movement, solids):
        return rect, True

    assert all(frame.stats["grounded"] for frame in run("box-response", move, 3).frames)


def test_a_skin_that_grows_with_the_move_is_measured_at_top_speed():
    def overclips(body, world, dt):
        move = METHODS["swept-box"].step(body, world, dt)
        blocked = body.position + (body.velocity + body.acceleration * dt) * dt - move.position
        return Move(move.position - blocked * 0.001, move.velocity)

    assert traits_of(overclips).skin == pytest.approx(0.001 * (6 - 7 / 16), rel=0.01)
