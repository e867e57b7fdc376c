"""A user's function as a method of the bench."""

import shutil
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import METHODS, Body, World
from hitbench.scenes import InputError, run
from hitbench.scenes.movers.live import UserMethod
from hitbench.scenes.movers.mover import UserCodeFault
from hitbench.scenes.movers.program import TIMEOUT, Function
from hitbench.scenes.movers.spec import Calling
from hitbench.scenes.playback.options import Options
from support.cli import ROOT

EXAMPLES = ROOT / "examples" / "own_code"
BODY = Body(Aabb.around((0, 0, 0), (1, 1, 1)), Vec3(0, 0, 0), Vec3(1, 0, 0))


def positions(result):
    return [part for frame in result.frames for part in frame.position]


def test_a_3d_step_gives_the_same_numbers_as_in_our_own_process():
    with closing(UserMethod("hitbench.collision.response.exact:exact")) as method:
        assert method.mover.body == "any"
        assert positions(run("slopes", method.mover.reset(), 60)) == positions(run("slopes", "exact", 60))


def test_the_pygame_form_moves_like_our_method_of_the_same_idiom():
    with closing(UserMethod("swept.py:move", Calling(EXAMPLES))) as method:
        assert method.mover.body == "box"
        for scene in ("jump", "seams"):
            theirs = run(scene, method.mover.reset(), 100)
            assert positions(theirs) == pytest.approx(positions(run(scene, "push-axes", 100)), abs=1e-6)
            assert not theirs.faults


def test_our_rounding_to_whole_pixels_is_not_held_against_the_function():
    wall = Aabb((1.013, -5, -5), (3, 5, 5))
    with closing(UserMethod("per_axis.py:move", Calling(EXAMPLES, rect="Rect"))) as method:
        move = method.mover.reset()(BODY, World([wall]), 1.0)
    assert move.position == pytest.approx((0.513, 0, 0)) and move.velocity == (0, 0, 0)


def test_saving_reloads_and_a_syntax_error_keeps_the_old_code():
    shutil.copy(EXAMPLES / "buggy.py", "game.py")
    with closing(UserMethod("game.py:move")) as method:
        assert not method.reload_if_saved()
        Path("game.py").write_text("def move(:")
        assert not method.reload_if_saved() and "SyntaxError in game.py, line 1" in method.problem
        assert run("box-response", method.mover.reset(), 60).faults["gap"]
        shutil.copy(EXAMPLES / "swept.py", "game.py")
        assert method.reload_if_saved() and not method.problem and not method.reload_if_saved()
        assert not run("box-response", method.mover.reset(), 60).faults


def test_each_run_gets_an_instance_of_its_own():
    Path("game.py").write_text(
        "class Player:\n    calls = 0\n    def move(self, rect, by, solids):\n"
        "        self.calls += 1\n        rect.x += by[0] * self.calls\n"
    )
    with closing(UserMethod("game.py:Player.move")) as method:
        one, other = method.mover.reset(), method.mover.reset()
        assert [step(BODY, World([]), 1.0).position.x for step in (one, one, other, one)] == [1, 2, 1, 3]


def test_only_the_first_hang_is_given_the_whole_timeout(monkeypatch):
    Path("game.py").write_text("def move(rect, by, solids):\n    while by[0] > 40: pass\n    rect.x += by[0]\n")
    waits, exchange = [], Function._exchange
    monkeypatch.setattr(Function, "_exchange", lambda *given: waits.append(given[3]) or exchange(*given))
    with closing(UserMethod("game.py:move")) as method:
        waits.clear()  # of the calls that measured its rounding
        step = method.mover.reset()
        step(BODY, World([]), 1.0)
        for dt in range(2, 6):
            with pytest.raises(UserCodeFault, match="hang"):
                step(BODY, World([]), dt)
        assert waits[1] == TIMEOUT and max(waits[2:]) < TIMEOUT
        assert step(BODY, World([]), 0.5).position.x == 0.5


@pytest.mark.parametrize("height", [50, 3000])
def test_the_rounding_of_an_frect_does_not_stop_a_fall(height):
    Path("fall.toml").write_text(
        f"gravity = [0, -640, 0]\n[body]\nshape = 'box'\nsize = [12, 14, 12]\nposition = [0.3, {height}, 0]\n"
        "drive = [37, 0, 0]\n[[box]]\ncenter = [0, -8, 0]\nsize = [900, 16, 16]"
    )
    with closing(UserMethod("per_axis.py:move", Calling(EXAMPLES, rect="FRect"))) as method:
        theirs = run("fall.toml", method.mover.reset(), 200)
    assert positions(theirs) == pytest.approx(positions(run("fall.toml", "push-axes", 200)), abs=0.02)
    assert theirs.frames[-1].position.y == pytest.approx(7) and not theirs.faults


def test_code_that_counts_in_single_precision_falls_freely():
    def move(rect, movement, solids):
        rect.x, rect.y = (float(np.float32(at + by)) for at, by in zip(rect.topleft, movement, strict=True))

    Path("fall.toml").write_text(
        "gravity = [0, -480, 0]\n[body]\nshape = 'box'\nsize = [16, 16, 16]\nposition = [0, 8.125, 0]"
    )
    assert run("fall.toml", move, 90).frames[-1].velocity.y == pytest.approx(-480 * 1.5)


def test_a_function_in_pygames_terms_may_be_given_itself():
    def move(rect, movement, solids):
        return rect if rect.move(movement).collidelist(solids) >= 0 else rect.move(movement)

    given = run("box-response", move, 60)
    assert positions(given) == pytest.approx(positions(run("box-response", "stop", 60))) and given.faults["gap"]


@pytest.mark.parametrize(
    ("source", "form"),
    [
        ("def f(b, w, t): return response.Move(b.position + b.velocity * t, b.velocity)", "auto"),
        ("def f(me, around, seconds): return response.Move(me.position + me.velocity * seconds, me.velocity)", "auto"),
        ("def f(b, w, t): return response.METHODS['none'].step(b, w, t)", "auto"),
        ("def f(me, around, seconds): return response.METHODS['none'].step(me, around, seconds)", "step"),
        ("def f(r, v, level): r.move_ip(v)", "move"),
    ],
)
def test_a_function_is_called_the_same_way_by_name_as_given_itself(source, form):
    Path("m.py").write_text(source := f"from hitbench.collision import response\n{source}")
    exec(source, names := {})
    for method in ("m.py:f", names["f"]):
        frame = Options.of(method, form=form).open(ROOT / "examples/scenes/thick-wall.toml").at(2).frame
        assert frame.position.x == pytest.approx(1.2) and not frame.faults


def test_an_unknown_form_is_refused():
    with pytest.raises(InputError, match="Did you mean 'step'"):
        Options.of("m.py:f", form="stepp").open("jump")


def test_what_character_declares_goes_with_its_move():
    Path("m.py").write_text(
        "from hitbench.collision.response import METHODS\n"
        "def step(body, world, dt): return METHODS['character'].step(body, world, dt)"
    )
    for method in (lambda b, w, t: METHODS["character"].step(b, w, t), "m.py:step"):
        result = run("character", method, 400)
        assert not result.faults and result.frames[-1].position.x > 20
