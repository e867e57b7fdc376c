"""Puts each engine and some built-in methods through `check`, and times the protocol and a walk.

npm install --prefix examples/engines
python benchmarks/engines.py [--godot PATH] [--only NAME] [--protocol] [--walk]
"""

import argparse
import json
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from hitbench.scenes.playback.options import Options

ENGINES = Path(__file__).resolve().parents[1] / "examples" / "engines"
TRAITS = ("skin", "step", "snap", "range")
# It moves the body through everything, so that all of its time is the protocol's.
IDLE = """
import json, sys
for line in sys.stdin:
    asked, said = json.loads(line), {}
    if "hello" in asked:
        said = {"protocol": 2, "name": "idle", "bodies": ["capsule"], "solids": ["mesh"]}
    elif "body" in asked:
        position = asked["body"]["position"]
    else:
        position = [place + speed * asked["dt"] for place, speed in zip(position, asked["velocity"])]
        said = {"position": position, "velocity": asked["velocity"], "grounded": False}
    print(json.dumps({"id": asked["id"], **said}) + "\\n", end="", flush=True)
"""


def subjects(godot):
    """Each with the words that name it to `check`."""
    versions = json.loads((ENGINES / "package.json").read_text())["dependencies"]
    for name, package, command in (
        ("Rapier 3D", "@dimforge/rapier3d-compat", "rapier.mjs"),
        ("Rapier 2D", "@dimforge/rapier2d-compat", "rapier2d.mjs"),
        ("Jolt", "jolt-physics", "jolt.mjs"),
        ("Phaser", "phaser", "phaser.mjs"),
    ):
        yield f"{name} {versions[package]}", ["--command", shlex.join(["node", str(ENGINES / command)])]
    if shutil.which(godot):
        version = ".".join(subprocess.check_output([godot, "--version"], text=True).split(".")[:3])
        for space in ("2d", "3d"):
            words = [godot, "--headless", "--fixed-fps", "60", "--path", f"{ENGINES}/godot", "-s", f"mover_{space}.gd"]
            yield f"Godot {space.upper()} {version}", ["--command", shlex.join(words)]
    else:
        print(f"Godot is left out, since there is no {godot!r}.", file=sys.stderr)
    for method in ("character", "exact", "collide_and_slide"):
        yield method, [f"hitbench.collision.response.{method}:{method}"]


def table(godot, only, folder):
    print(f"| mover | {' | '.join(TRAITS)} | faults |\n|---|{'--:|' * len(TRAITS)}---|")
    for name, words in subjects(godot):
        if only.lower() in name.lower():
            command = [sys.executable, "-m", "hitbench.viewer", "check", *words, "--json", "--out", folder]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if not done.stdout:
                sys.exit(done.stderr)
            report = json.loads(done.stdout)
            lengths = (report["traits"][trait] or 0 for trait in TRAITS)
            cells = ["" if not length else f"{length:,.0f}" if length > 999 else f"{length:.2g}" for length in lengths]
            faults = ", ".join(f"{kind} ({fault['episodes']})" for kind, fault in report["faults"].items())
            print(f"| {name} | {' | '.join(cells)} | {faults or 'none'} |", flush=True)


def terrain(path, side=225):
    """100,352 triangles."""
    x, z = (axis.ravel() for axis in np.mgrid[:side, :side])
    corner = np.arange(1, side * side + 1).reshape(side, side)[:-1, :-1].ravel()
    with path.open("w") as file:
        np.savetxt(file, np.column_stack([x, np.sin(x / 5) * np.cos(z / 7), z]), "v %g %g %g")
        np.savetxt(file, np.column_stack([corner, corner + 1, corner + side + 1, corner + side]), "f %d %d %d %d")
    return path


def timed_steps(options, level, frames):
    """The mover's step alone, with no referee. For a program, that includes the protocol."""
    motion = options.open(level).at(0).state.motion
    move, seconds = motion.move, []
    for _ in range(frames + 1):
        body = motion.scene.body(move.position, move.velocity.with_axis(0, 1.0))
        began = time.perf_counter()
        move = motion.step(body, motion.first_world, 1 / 60)
        seconds.append(time.perf_counter() - began)
    median, mean = (1e3 * average(seconds[1:]) for average in (statistics.median, statistics.mean))
    print(
        f"{motion.mover.name}, {motion.first_world.count:,} triangles: {seconds[0]:.2f} s for the first frame, then "
        f"{median:.3f} ms a frame (median; the mean is {mean:.3f}), to x = {move.position.x:.2f}"
    )


def protocol_cost(folder):
    timed_steps(Options.of(command=shlex.join([sys.executable, "-c", IDLE])), terrain(folder / "terrain.obj"), 2000)


def walks():
    commands = (shlex.join(["node", str(ENGINES / name)]) for name in ("jolt.mjs", "rapier.mjs"))
    for options in (Options.of("character"), *(Options.of(command=command) for command in commands)):
        timed_steps(options, ENGINES.parent / "levels" / "courtyard.obj", 600)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--godot", default="godot")
    parser.add_argument("--only", default="", help="the movers whose names have this")
    parser.add_argument("--protocol", action="store_true", help="only time the protocol")
    parser.add_argument("--walk", action="store_true", help="only time a walk across the courtyard")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if given.protocol:
            protocol_cost(Path(scratch))
        elif given.walk:
            walks()
        else:
            table(given.godot, given.only, scratch)
