"""A baseline for every preset and every kind of fault.

Renew them with --hitbench-update, once you know why they changed. If it is the drawing that changed, users' baselines
would fail too: first raise LOOK in viewer/shots/baseline.py.
"""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from hitbench.collision import Vec3
from hitbench.collision.response import METHODS
from hitbench.scenes import run
from hitbench.scenes.presets import built_in
from hitbench.scenes.referee import KINDS
from hitbench.viewer.shots.baseline import LOOK, read_baseline
from support.cli import ROOT
from support.jittery import shaking

SIZE = "800x450"
SCENES = ROOT / "examples/scenes"
STAIRS, SLOPE = (Path(__file__).with_name(f"{name}.toml") for name in ("stairs", "slope"))
FRAMES = {"block-grid": 495, "character": 105, "ledges": 190, "gjk": 170, "ray-cast": 30, "spinning": 3}


def rounding(body, world, dt):
    move = METHODS["exact"].step(body, world, dt)
    return replace(move, position=Vec3(*(float(round(part)) for part in move.position)))


FAULTS = {
    "fling": (SCENES / "floor.toml", 1, {}),
    "sink": (SCENES / "edge.toml", 27, {}),
    "tunnel": (SCENES / "thin-wall.toml", 3, {}),
    "gap": (SCENES / "thick-wall.toml", 9, {"speed": 75}),
    "snag": (SCENES / "tiles.toml", 20, {}),
    "stick": ("box-response", 30, {"direction": 15}),
    "drift": (SCENES / "thick-wall.toml", 2, {"method": rounding}),
    "jitter": (SCENES / "floor.toml", 20, {"method": shaking, "allow": "skin=0.02"}),
    "creep": (SLOPE, 40, {}),
    "hover": ("ledges", 162, {"allow": "jitter,windup"}),
    "windup": ("ledges", 60, {"allow": "jitter"}),
    "hop": (STAIRS, 14, {}),
    "hang": (SCENES / "thick-wall.toml", 9, {"method": "broken_game.py:hangs", "allow": "hang"}),
    "crash": (SCENES / "thick-wall.toml", 9, {"method": "broken_game.py:crashes", "allow": "crash"}),
}


@pytest.mark.parametrize("name", built_in())
def test_preset(name, hitbench_shot):
    hitbench_shot(name, FRAMES.get(name, 45), name=name, size=SIZE)


@pytest.mark.parametrize("kind", KINDS)
def test_fault(kind, hitbench_shot, monkeypatch):
    scene, frame, settings = FAULTS[kind]
    monkeypatch.chdir(Path(__file__).parent)
    assert [fault.kind for fault in run(scene, frames=frame, **settings).frames[-1].faults] == [kind]
    hitbench_shot(scene, frame, name=f"fault-{kind}", **settings)


def test_missed_pairs(hitbench_shot):
    hitbench_shot("spatial-split", 1, name="missed-pairs", size=SIZE, cells=16, neighbors=False)


def test_comparison(hitbench_shot):
    hitbench_shot(
        "box-response",
        20,
        name="comparison",
        size=SIZE,
        method=["stop", "push-axes", "push-shortest", "exact"],
        speed=48,
    )


def test_these_baselines_have_todays_look():
    """Otherwise their pictures would not be compared at all."""
    own = [*ROOT.glob("tests/viewer/**/baselines/*.png"), *ROOT.glob("tests/scenes/**/baselines/*.png")]
    assert {read_baseline(path).look for path in own} == {LOOK}


def test_another_rasterizer_passes_the_same_baselines():
    softpipe = {**os.environ, "GALLIUM_DRIVER": "softpipe", "LIBGL_ALWAYS_SOFTWARE": "1"}
    ask = "from hitbench.viewer.render.context import hidden_window; hidden_window()"
    ask += "; from OpenGL import GL; print(GL.glGetString(GL.GL_RENDERER))"
    if (
        "softpipe"
        not in subprocess.run([sys.executable, "-c", ask], env=softpipe, capture_output=True, text=True).stdout
    ):
        assert not os.environ.get("CI"), "softpipe is missing"
        pytest.skip("needs Mesa's softpipe")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", "not another_rasterizer"]
    done = subprocess.run(command, env=softpipe, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:]
