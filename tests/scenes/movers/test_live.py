"""A user's function as a method of the bench."""

import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Body, World
from hitbench.scenes import run
from hitbench.scenes.movers.live import UserMethod
from hitbench.scenes.movers.program import UserCodeFault
from support.cli import ROOT

EXAMPLES = ROOT / "examples" / "own_code"
BODY = Body(Aabb.around((0, 0, 0), (1, 1, 1)), Vec3(0, 0, 0), Vec3(1, 0, 0))


def positions(result):
    return [part for frame in result.frames for part in frame.position]


def test_a_3d_step_gives_the_same_numbers_as_in_our_own_process():
    with closing(UserMethod("hitbench.collision.response.exact:exact")) as method:
        assert method.body == "any"
        assert positions(run("slopes", method.fresh(), 60)) == positions(run("slopes", "exact", 60))


def test_the_pygame_form_moves_like_our_method_of_the_same_idiom():
    with closing(UserMethod("swept.py:move", EXAMPLES)) as method:
        assert method.body == "box" and "def move(" in method.source()
        for scene in ("jump", "seams"):
            theirs = run(scene, method.fresh(), 100)
            assert positions(theirs) == pytest.approx(positions(run(scene, "push-axes", 100)), abs=1e-6)
            assert not theirs.faults


def test_our_rounding_to_whole_pixels_is_not_held_against_the_function():
    wall = Aabb((1.013, -5, -5), (3, 5, 5))
    with closing(UserMethod("per_axis.py:move", EXAMPLES, rect="Rect")) as method:
        move = method.fresh()(BODY, World([wall]), 1.0)
    assert move.position == pytest.approx((0.513, 0, 0)) and move.velocity == (0, 0, 0)


def test_saving_reloads_and_a_syntax_error_keeps_the_old_code():
    shutil.copy(EXAMPLES / "buggy.py", "game.py")
    with closing(UserMethod("game.py:move")) as method:
        assert not method.reload_if_saved()
        Path("game.py").write_text("def move(:")
        assert not method.reload_if_saved() and "SyntaxError in game.py, line 1" in method.problem
        assert run("box-response", method.fresh(), 60).faults["gap"]
        shutil.copy(EXAMPLES / "swept.py", "game.py")
        assert method.reload_if_saved() and not method.problem and not method.reload_if_saved()
        assert not run("box-response", method.fresh(), 60).faults


def test_each_run_gets_an_instance_of_its_own():
    Path("game.py").write_text(
        "class Player:\n    calls = 0\n    def move(self, rect, by, solids):\n"
        "        self.calls += 1\n        rect.x += by[0] * self.calls\n"
    )
    with closing(UserMethod("game.py:Player.move")) as method:
        one, other = method.fresh(), method.fresh()
        assert [step(BODY, World([]), 1.0).position.x for step in (one, one, other, one)] == [1, 2, 1, 3]


def test_only_the_first_hang_costs_a_whole_timeout():
    Path("game.py").write_text("def move(rect, by, solids):\n    while by[0] > 40: pass\n    rect.x += by[0]\n")
    with closing(UserMethod("game.py:move")) as method:
        step, seconds = method.fresh(), []
        step(BODY, World([]), 1.0)
        for dt in range(2, 12):
            began = time.monotonic()
            with pytest.raises(UserCodeFault, match="hang"):
                step(BODY, World([]), dt)
            seconds.append(time.monotonic() - began)
        assert sum(seconds[1:]) < 2 * seconds[0]
        assert step(BODY, World([]), 0.5).position.x == 0.5


@pytest.mark.parametrize("height", [50, 3000])
def test_the_rounding_of_an_frect_does_not_stop_a_fall(height):
    Path("fall.toml").write_text(
        f"gravity = [0, -640, 0]\n[body]\nshape = 'box'\nsize = [12, 14, 12]\nposition = [0.3, {height}, 0]\n"
        "drive = [37, 0, 0]\n[[box]]\ncenter = [0, -8, 0]\nsize = [900, 16, 16]"
    )
    with closing(UserMethod("per_axis.py:move", EXAMPLES, rect="FRect")) as method:
        theirs = run("fall.toml", method.fresh(), 200)
    assert positions(theirs) == pytest.approx(positions(run("fall.toml", "push-axes", 200)), abs=0.02)
    assert theirs.frames[-1].position.y == pytest.approx(7) and not theirs.faults


def test_a_function_in_pygames_terms_is_told_to_come_by_name():
    def move(rect, movement, solids):
        return rect.move(movement)

    with pytest.raises(ValueError, match=r'by name, as "test_live\.py:move"'):
        run("jump", move)
