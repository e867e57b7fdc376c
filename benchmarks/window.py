"""The real window's frame rate and memory, for every preset: python benchmarks/window.py [SCENE...]

Needs Xvfb, and draws in software. Each scene runs in its own process, with the panel, the timeline and the referee
on. A picture takes all the steps that are due, as it does in use. `ratio` is the rate over that of an empty window
with only the panel, measured in the same run.
"""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

SECONDS = 4
LEVELS = [str(Path(__file__).parents[1] / "examples/levels" / name) for name in ("cave.tmx", "courtyard.obj")]
CROWDS = ["spatial-split count=20000 cells=4096", "kd-tree count=20000", "sweep-and-prune count=20000"]


def measure(scene, *values):
    from hitbench.scenes.options import Options
    from hitbench.viewer.context import open_window
    from hitbench.viewer.window.bench import Bench

    bench = Bench(Options.of(values=list(values)).open("box-box" if scene == "empty" else scene), Path())
    if scene == "empty":
        bench.now.preset.draw = lambda *_: None
    bench.now.drawings()  # any compiling happens here
    window = open_window(1280, 720, vsync=False)
    from hitbench.viewer.window.app import App

    app, times = App(window, bench), [time.perf_counter()]
    while times[-1] - times[0] < SECONDS + 0.5:
        window.dispatch_events()
        app.on_draw()
        window.flip()
        times.append(time.perf_counter())
    pictures = sum(each - times[0] > 0.5 for each in times)
    pace = bench.now.number * bench.now.settings.dt / (times[-1] - times[0])
    print(json.dumps([pictures / SECONDS, pace, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024]))


def main(scenes):
    from hitbench.scenes.presets import built_in

    xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        environment = {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}"}
        print("| scene | pictures a second | ratio | of real time | MB |\n|---|--:|--:|--:|--:|")
        try:
            empty = None
            for scene in ["empty", *(scenes or [*built_in(), *CROWDS, *LEVELS])]:
                words = [scene] if Path(scene).exists() else scene.split()
                rate, pace, memory = json.loads(
                    subprocess.check_output([sys.executable, __file__, "--one", *words], env=environment)
                )
                empty = empty or rate
                print(
                    f"| {Path(scene).name} | {rate:.0f} | {rate / empty:.2f} | {pace:.0%} | {memory:.0f} |", flush=True
                )
        finally:
            server.terminate()


if __name__ == "__main__":
    measure(*sys.argv[2:]) if sys.argv[1:2] == ["--one"] else main(sys.argv[1:])
