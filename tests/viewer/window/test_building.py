"""Building a scene in the real window, with real keys and a real mouse."""

import os
import shutil
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from hitbench.scenes import run
from hitbench.scenes.playback.opening import open_script
from hitbench.viewer.render.camera import Orbit
from hitbench.viewer.shots.shot import read_shots
from support.cli import ROOT
from support.real_window import until


@pytest.fixture
def dialog(tmp_path):
    """Stands in for the desktop's file dialog, and answers with the name in answer.txt."""
    Path("zenity").write_text(f'#!/bin/sh\ncase "$*" in *file-selection*) cat "{tmp_path}/answer.txt";; esac\n')
    Path("zenity").chmod(0o755)
    return {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}


def pull(bench, name, right, down, aside=(0, 0)):
    x, y = np.add(bench.point(name), aside)
    bench.x("mousemove", x, y)
    bench.settle()
    bench.drag((x, y), (x + right, y + down))


def played(bench, key, count=30):
    before = len(bench.frames())
    bench.keys(key)
    until(lambda: len(bench.frames()) >= before + count, "more frames")
    return [frame["position"] for frame in bench.frames()[before : before + count]]


def test_a_ramp_and_a_throw_are_saved_and_reopen_with_the_same_numbers(window, dialog):
    bench = window("view", "slopes", "--method", "exact", "--frame", 0, "--size", "1024x600", env=dialog)
    bench.click("edit")
    bench.click("Ramp")
    pull(bench, "middle", 0, -60, aside=(0, -45))  # the arrow along y
    bench.keys("3")
    pull(bench, "middle", -40, -25, aside=(62, -55))  # the ring about z
    bench.keys("2")
    pull(bench, "grip 0", -15, 15)
    bench.keys("ctrl+d", "Delete", "ctrl+z", "ctrl+z")
    pull(bench, "aim", 40, -150)
    bench.titled("unsaved")
    lived = played(bench, "space")
    assert max(y for _, y, _ in lived) > 2

    bench.keys("p")
    bench.click("preset")
    bench.keys("Escape")  # closes the list
    bench.settle()
    bench.keys("Escape")  # asks
    Path("answer.txt").write_text("my 坂\n")
    bench.click("Save")
    assert bench.process.wait(60) == 0
    *others, ramp = tomllib.loads(Path("my 坂.toml").read_text())["box"]
    rise = np.degrees(np.arcsin(open_script("my 坂.toml").at(0).state.motion.world.solids[-1].shape.axes[0].y))
    assert len(others) == 3 and ramp["center"][1] > 1.2 and ramp["size"][0] < 4 and round(rise, 6) in (50, 55, 60)
    assert [list(frame.position) for frame in run("my 坂.toml", frames=30).frames] == lived

    again = window("view", "box-box", "--frame", 0, "--size", "1024x600", env=dialog)
    Path("answer.txt").write_text("my 坂.toml\n")
    assert played(again, "ctrl+o") == lived


def test_a_shot_a_clip_and_a_dropped_file(window, dialog):
    bench = window("view", "box-response", "--frame", 12, "--size", "1100x400", env=dialog)
    bench.click("top")
    Path("answer.txt").write_text("shots.toml\n")
    bench.click("Add shot")
    until(Path("shots.toml").exists, "the shots file")
    [shot] = read_shots(Path("shots.toml"))
    assert (shot.scene, shot.frame, Orbit.parse(shot.camera).pitch) == ("box-response", 12, 81)
    bench.click("Export clip")
    shutil.copy(ROOT / "examples/scenes/ramp.toml", "my 坂.toml")
    bench.drop("my 坂.toml")
    bench.titled("my 坂.toml")
    bench.quit()
    [clip] = Path("hitbench-report").glob("*.gif")
    assert (Image.open(clip).n_frames, Image.open(clip).info["duration"]) == (13, 70)
