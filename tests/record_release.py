"""Records what a release offers and stores, in tests/released/NAME. test_promises.py holds all later ones to it.

Run it with the Python in which that release is installed. It needs Xvfb and xdotool:

    xvfb-run -a python tests/record_release.py NAME
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from support import surface
from support.cli import COMMAND, ROOT, hitbench

EXAMPLES = ("pinball.py", "own_code/buggy.py", "own_code/trace.jsonl", "scenes/ramp.toml")
SHOTS = """format = 1

[[shot]]
name = "own-code"
scene = "gap.toml"
method = "buggy.py:move"
frame = 3
size = "160x90"

[[shot]]
name = "comparison"
scene = "ramp.toml"
method = ["stop", "exact"]
fps = [30, 60]
speed = 9
frame = 12
size = "160x90"

[[shot]]
name = "own-preset"
scene = "pinball.py"
set = { bounce = 0.5 }
frame = 60
size = "160x90"
"""
RUNS = (
    "ramp.toml --frames 60",
    "gap.toml --method buggy.py:move --frames 3",
    "pinball.py --frames 90",
    "recording.jsonl",
    "f12.png",
    "trace.jsonl",
)


def check_own_code():
    """Leaves the scene, the trace and the test that `check` writes for a gap."""
    hitbench("check", "buggy.py:move", "--out", ".", status=1)
    for path in list(Path().iterdir()):
        if path.stem not in ("gap", "gap-test", *(Path(example).stem for example in EXAMPLES)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def play_in_the_window():
    """Leaves a recording of real key presses, and an F12 picture."""
    view = ["view", "box-response", "--size", "640x400", "--record", "recording.jsonl"]
    with subprocess.Popen([*COMMAND, *view]) as window:
        subprocess.run(["xdotool", "search", "--sync", "--name", "hitbench - ", "windowfocus", "--sync"], check=True)
        for words in ("key equal", "key x", "key m", "keydown Left", "keyup Left", "key p", "key F12", "key Escape"):
            time.sleep(0.5)
            subprocess.run(["xdotool", *words.split()], check=True)
        assert window.wait(120) == 0
    [picture] = Path("hitbench-report").glob("*.png")
    picture.rename("f12.png")


def write(name, table):
    """One entry to a line."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in table.items())
    Path(f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    folder = ROOT / "tests/released" / sys.argv[1]
    folder.mkdir()
    os.chdir(folder)
    for example in EXAMPLES:
        shutil.copy(ROOT / "examples" / example, ".")
    check_own_code()
    play_in_the_window()
    Path("shots.toml").write_text(SHOTS)
    hitbench("shots", "update", "shots.toml")
    write("names", surface.public_names())
    write("flags", {command: surface.flags(command) for command in surface.commands()})
    write("runs", {run: surface.ending(run) for run in RUNS})
    write("traces", {trace: surface.judged(trace) for trace in ("trace.jsonl", "gap.jsonl")})
    shutil.rmtree("hitbench-report")
