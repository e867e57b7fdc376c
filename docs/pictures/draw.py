"""Draws the manual's pictures again, beside this file: python docs/pictures/draw.py [NAME...]

It needs pygame-ce, and `npm install` in examples/engines.
"""

import contextlib
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from hitbench.scenes.explain.explanation import explain
from hitbench.scenes.playback.options import Options
from hitbench.scenes.presets import built_in
from hitbench.viewer.render.capture import picture, side_by_side
from hitbench.viewer.reports.explanations import write_gif
from hitbench.viewer.shots.pixels import difference

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"

PICTURES = {name: (name, 45, {}) for name in built_in()} | {
    "block-grid": ("block-grid", 495, {}),
    "character": ("character", 105, {}),
    "ledges": ("ledges", 190, {}),
    "gjk": ("gjk", 170, {}),
    "ray-cast": ("ray-cast", 30, {}),
    "spinning": ("spinning", 3, {}),
    "cave": ("levels/cave.tmx", 90, {}),
    "comparison": ("box-response", 20, {"method": ["stop", "push-axes", "push-shortest", "exact"], "speed": 48}),
    "fault-fling": ("scenes/floor.toml", 1, {}),
    "fault-sink": ("scenes/edge.toml", 27, {}),
    "fault-stick": ("box-response", 30, {"direction": 15}),
    "missed-pairs": ("spatial-split", 1, {"cells": 16, "neighbors": False}),
}

# A folder in a copy of the examples, the check that writes the scene if one does, and the arguments of `shot`.
SHOTS = {
    "courtyard": ("levels", "", "courtyard.obj --frame 60 --camera 0,0,0.9"),
    "false-hit": (
        "own_code",
        "faces_only.py:hit --query obb-obb",
        "hitbench-report/obb-obb/false-hit-43.toml --frame 0",
    ),
    "fault-gap": ("scenes", "", "thick-wall.toml --frame 10"),
    "fault-tunnel": ("scenes", "", "thin-wall.toml --frame 4"),
    "finding-gap": (
        "own_code",
        "buggy.py:move",
        "hitbench-report/gap.toml --method buggy.py:move --frame 1 --camera 0,0,1.7",
    ),
    "finding-hover": (
        "own_code",
        "buggy.py:move",
        "hitbench-report/hover.toml --method buggy.py:move --frame 12 --camera 0,0,1.5",
    ),
    "phaser-seam": ("engines", "", "scenes/tiled-wall.toml --command 'node phaser.mjs'"),
    "rocks": ("scenes", "", "rocks.toml --frame 100 --camera 0,0,1.5,0,-1,0"),
}


def is_wanted(name):
    return name in sys.argv[1:] or not sys.argv[1:]


def save(image, name):
    image.quantize(256, Image.Quantize.FASTOCTREE).save(HERE / f"{name}.png", optimize=True)


def hitbench(folder, arguments, status=0):
    done = subprocess.run([sys.executable, "-m", "hitbench.viewer", *shlex.split(arguments)], cwd=folder, check=False)
    assert done.returncode == status, arguments


def baseline(folder):
    hitbench(folder, "shots update shots.toml gap")
    return Image.open(folder / "baselines" / "gap.png").convert("RGB")


for name, (scene, frame, settings) in PICTURES.items():
    if is_wanted(name):
        save(picture(Options.of(**settings).open(scene, EXAMPLES).at(frame), (800, 450)), name)

with tempfile.TemporaryDirectory() as scratch:
    copy = shutil.copytree(EXAMPLES, Path(scratch, "examples"), symlinks=True)
    for name, (folder, check, shot) in SHOTS.items():
        if is_wanted(name):
            if check:
                hitbench(copy / folder, f"check {check}", status=1)
            hitbench(copy / folder, f"shot {shot} --size 640x360 --hide hints -o {name}.png")
            save(Image.open(copy / folder / f"{name}.png").convert("RGB"), name)

    if is_wanted("shot-difference"):
        old, shots = baseline(copy), copy / "shots.toml"
        shots.write_text(shots.read_text(encoding="utf-8").replace("speed = 48", "speed = 50"), encoding="utf-8")
        new = baseline(copy)
        parts = [image.crop((220, 110, 500, 270)) for image in (old, new, difference(old, new))]
        save(side_by_side(parts, columns=3, gap=6), "shot-difference")

if is_wanted("step-through"):
    with contextlib.chdir(EXAMPLES / "own_code"):
        script = Options.of("both_axes.py:move").open("../scenes/tiles.toml")
        write_gif(HERE.parent / "step-through.gif", explain([script.at(1)]), (1100, 520), iter)
