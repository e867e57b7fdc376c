"""The real window's frame rate and memory, for every preset: python benchmarks/window.py [--profile] [SCENE...]

Needs Xvfb, and draws in software. Each scene runs in its own process, with the panel, the timeline and the referee
on. A picture takes all the steps that are due, as it does in use. `ratio` is the rate over that of an empty window
with only the panel, measured in the same run.

--profile gives instead each part's share of a picture's CPU time, at one step a picture, once the timeline is full
and the background probe has finished.
"""

import json
import os
import resource
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

SECONDS = 4
FULL_TIMELINE, PROFILED_PICTURES = 90, 300
PARTS = ("step", "describe", "scene", "panel", "timeline", "ImGui", "pixels", "rest")
LEVELS = [str(Path(__file__).parents[1] / "examples/levels" / name) for name in ("cave.tmx", "courtyard.obj")]
CROWDS = ["spatial-split count=20000 cells=4096", "kd-tree count=20000", "sweep-and-prune count=20000"]


def open_app(scene, values):
    from hitbench.scenes.playback.options import Options
    from hitbench.viewer.render.context import open_window
    from hitbench.viewer.window.bench import Bench

    bench = Bench(Options.of(values=list(values)).open("box-box" if scene == "empty" else scene), Path())
    if scene == "empty":
        bench.now.preset.draw = lambda *_: None
    for _ in range(5):  # any compiling happens here
        bench.now.drawings()
    window = open_window(1280, 720, vsync=False)
    from hitbench.viewer.window.app import App

    return bench, window, App(window, bench)


def rate(scene, *values):
    (bench, window, app), times = open_app(scene, values), [time.perf_counter()]
    while times[-1] - times[0] < SECONDS + 0.5:
        window.dispatch_events()
        app.on_draw()
        window.flip()
        times.append(time.perf_counter())
    pictures = sum(each - times[0] > 0.5 for each in times)
    pace = bench.now.number * bench.now.settings.dt / (times[-1] - times[0])
    return pictures / SECONDS, pace, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def shares(scene, *values):
    bench, window, app = open_app(scene, values)
    parts = [
        (bench, "advance"), (app._painter, "update"), (app._renderer, "draw"), (app._panel, "draw"),
        (app._timeline, "draw"), (app._renderer, "finish"), (window, "flip"),
    ]  # fmt: skip
    while bench.now.number * bench.now.settings.dt < FULL_TIMELINE:
        bench.session.step()
    app._prober.work()
    while app._prober.done < 1:
        app._prober.work()
    app.draw(0.0)
    window.flip()
    spent = [0.0] * len(parts)

    def timed(number, function, *arguments):
        began = time.process_time()
        result = function(*arguments)
        spent[number] += time.process_time() - began
        return result

    for number, (owner, name) in enumerate(parts):
        setattr(owner, name, partial(timed, number, getattr(owner, name)))
    began = time.process_time()
    for _ in range(PROFILED_PICTURES):
        window.dispatch_events()
        app.draw(bench.now.settings.dt)
        window.flip()
    whole = time.process_time() - began
    return [part / whole for part in (*spent, whole - sum(spent))]


def measured(measure, scenes):
    """Each scene's name and figures, from a process of its own."""
    xvfb = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        environment = {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}"}
        try:
            for scene in scenes:
                words = [scene] if Path(scene).exists() else scene.split()
                command = [sys.executable, __file__, "--one", measure.__name__, *words]
                yield Path(scene).name, json.loads(subprocess.check_output(command, env=environment))
        finally:
            server.terminate()


def print_rates(scenes):
    from hitbench.scenes.presets import built_in

    print("| scene | pictures a second | ratio | of real time | MB |\n|---|--:|--:|--:|--:|")
    empty = None
    for name, (pictures, pace, memory) in measured(rate, ["empty", *(scenes or [*built_in(), *CROWDS, *LEVELS])]):
        empty = empty or pictures
        print(f"| {name} | {pictures:.0f} | {pictures / empty:.2f} | {pace:.0%} | {memory:.0f} |", flush=True)


def print_shares(scenes):
    print(f"| scene | {' | '.join(PARTS)} |\n|---|{'--:|' * len(PARTS)}")
    for name, parts in measured(shares, scenes or ["box-response", "spatial-split", "character", LEVELS[0]]):
        print(f"| {name} | {' | '.join(f'{part:.0%}' for part in parts)} |", flush=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--one", measure, *words]:
            print(json.dumps({"rate": rate, "shares": shares}[measure](*words)))
        case ["--profile", *scenes]:
            print_shares(scenes)
        case scenes:
            print_rates(scenes)
