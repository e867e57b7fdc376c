"""Opening a large level up to its first picture, and walking it: python benchmarks/level_walking.py

Each size runs in its own process, after one run that fills numba's cache. `ratio` compares a step with one in the
smallest level of the same kind.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

STEPS = 200


def write_tiles(path, side):
    """Corridors: every fourth row is open."""
    path.write_text("\n".join(",".join("0" * side if row % 4 == 1 else "1" * side) for row in range(side)))
    return "2,1.5"


def write_terrain(path, side):
    x, z = np.mgrid[: side + 1, : side + 1] * 2.0
    points = np.stack([x, 0.3 * np.sin(x) * np.cos(z), z], axis=-1)
    p, q, r, s = points[:-1, :-1], points[:-1, 1:], points[1:, :-1], points[1:, 1:]
    records = np.zeros(2 * side * side, [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    records["corners"] = np.stack([p, q, r, r, q, s], axis=2).reshape(-1, 3, 3)
    path.write_bytes(bytes(80) + np.uint32(len(records)).tobytes() + records.tobytes())
    return "3,2,3.3"


def measure(path, start):
    began = time.perf_counter()
    from hitbench.scenes.playback.options import Options
    from hitbench.viewer.render.capture import picture

    moment = (
        Options.of(start=start, body_size="0.6x0.9", speed=5, up="y" if path.endswith("stl") else None).open(path).at(1)
    )
    picture(moment, (1280, 720))
    opened = time.perf_counter()
    for _ in range(STEPS):
        moment = moment.stepped()
    step = (time.perf_counter() - opened) / STEPS
    count = len(moment.preset.solids(moment.settings))
    print(json.dumps([count, opened - began, step, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024]))


def main():
    print("| level | solids | seconds to a picture | MB | ms a step | ratio |\n|---|--:|--:|--:|--:|--:|")
    for name, write, sides in (
        ("tiles.csv", write_tiles, (100, 316, 1000)),
        ("terrain.stl", write_terrain, (50, 158, 500)),
    ):
        smallest = None
        for side in sides:
            with tempfile.TemporaryDirectory() as folder:
                command = [sys.executable, __file__, str(Path(folder) / name), write(Path(folder) / name, side)]
                if smallest is None:
                    subprocess.check_output(command)
                count, opening, step, memory = json.loads(subprocess.check_output(command))
            smallest = smallest or step
            print(
                f"| {name} | {count:,} | {opening:.1f} | {memory:.0f} | {1000 * step:.1f} | {step / smallest:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    measure(*sys.argv[1:]) if sys.argv[1:] else main()
