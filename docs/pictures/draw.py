"""Draws the manual's labeled pictures again, beside this file: python docs/pictures/draw.py"""

import contextlib
from pathlib import Path

from PIL import Image

from hitbench.scenes.explain.explanation import explain
from hitbench.scenes.playback.options import Options
from hitbench.scenes.presets import built_in
from hitbench.viewer.render.capture import picture
from hitbench.viewer.reports.explanations import write_gif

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

for name, (scene, frame, settings) in PICTURES.items():
    image = picture(Options.of(**settings).open(scene, EXAMPLES).at(frame), (800, 450))
    image.quantize(256, Image.Quantize.FASTOCTREE).save(HERE / f"{name}.png", optimize=True)

with contextlib.chdir(EXAMPLES / "own_code"):
    script = Options.of("both_axes.py:move").open("../scenes/tiles.toml")
    write_gif(HERE.parent / "step-through.gif", explain([script.at(1)]), (1100, 520), iter)
