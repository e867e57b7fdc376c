"""Tests the Godot movers and the recorder against a real Godot 4: python tests/godot/run.py [GODOT] [--seed N]

Godot is too large to fetch for every run of CI, so this is run by hand.
"""

import argparse
import json
import math
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "examples"
PROJECT = """
[application]
run/main_scene="res://main.tscn"
[autoload]
Recorder="*res://recorder.gd"
[physics]
3d/physics_engine="{physics}"
"""
SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://game_{space}.gd" id="1"]
[node name="Game" type="Node{SPACE}"]
script = ExtResource("1")
"""
FLAGS = ["--headless", "--fixed-fps", "60"]


def hitbench(folder, *words):
    command = [sys.executable, "-m", "hitbench.viewer", *map(str, words), "--json"]
    return json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=False).stdout)


def record(godot, folder, space, physics="GodotPhysics3D", **settings):
    """Plays a game for 3,000 frames. Gives the referee's verdict, and how far off the recorded moves were at most."""
    for script in [*HERE.glob("*.gd"), EXAMPLES / "engines/godot/recorder.gd"]:
        shutil.copy(script, folder)
    (folder / "project.godot").write_text(PROJECT.format(physics=physics))
    (folder / "main.tscn").write_text(SCENE.format(space=space, SPACE=space.upper()))
    trace, env = folder / "trace.jsonl", os.environ | {name.upper(): str(value) for name, value in settings.items()}
    words = [godot, *FLAGS, "--path", folder, "--", f"--hitbench-trace={trace}"]
    subprocess.run(words, env=env, stdout=subprocess.DEVNULL, check=True, timeout=120)
    frames = [line for line in map(json.loads, trace.read_text().splitlines()) if "dt" in line]
    errors = [
        math.dist(
            wanted,
            [(v + g * frame["dt"]) * frame["dt"] for v, g in zip(frame["velocity"], frame["gravity"], strict=True)],
        )
        for frame, wanted in zip(
            frames, map(json.loads, (folder / "wanted.jsonl").read_text().splitlines()), strict=True
        )
        if frame["velocity"]
    ]
    return hitbench(folder, "judge", trace), max(errors)


def results(godot, seed, folder):
    """Each with whether it is as it should be."""
    for space, margin in (("2d", 0.08), ("3d", 0.001)):
        mover = shlex.join([godot, *FLAGS, "--path", str(EXAMPLES / "engines/godot"), "-s", f"mover_{space}.gd"])
        for scene, x in (("thick-wall", 4.5), ("ramp", 5.6)):
            run = hitbench(folder, "run", EXAMPLES / f"scenes/{scene}.toml", "--command", mover, "--frames", 60)
            ended = run["frames"][-1]["position"][0]
            yield (
                f"mover_{space} in {scene}: x = {ended:.3f}, {run['faults']}",
                abs(ended - x) < 0.1 and not run["faults"],
            )
        for body in ("capsule", "box"):  # a box does lose a little motion now and then, where it meets a steep face
            verdict, error = record(godot, folder, space, body=body, seed=seed)
            told = "{moves} moves, {partly_judged} in part, {episodes}".format(**verdict) + f", off by {error:.2g}"
            yield (
                f"{space} game, {body}: {told}",
                verdict["moves"] == 3000 and error <= 2 * margin and (body == "box" or not verdict["faults"]),
            )
        verdict, _ = record(godot, folder, space, body="capsule", seed=seed, slides=1)
        yield f"{space} game that may not slide: {verdict['episodes']}", "stick" in verdict["episodes"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("godot", nargs="?", default="godot")
    parser.add_argument("--seed", type=int, default=1)
    given, failures = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as scratch:
        for text, is_right in results(given.godot, given.seed, Path(scratch)):
            print("ok    " if is_right else "FAILED", text, flush=True)
            failures += not is_right
    sys.exit(bool(failures))
