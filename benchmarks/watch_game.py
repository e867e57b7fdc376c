"""How long `watch` takes for a small game, and how much memory: python benchmarks/watch_game.py [GAME.py]

It needs psutil. Memory is the most that hitbench and its processes held at once, less what the game alone holds.
`ratio` is to starting Python and importing numpy. CPU seconds say what a busy machine's clock does not.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil

EXAMPLE = Path(__file__).resolve().parents[1] / "examples/own_code/whole_game.py"
UNSEEN = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def megabytes(process):
    total = 0
    with contextlib.suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            total += each.memory_info().rss
    return total / 2**20


def work(process):
    return sum(process.cpu_times()[:4])


def alone(game):
    with psutil.Popen([sys.executable, "-B", game], cwd=game.parent, env=UNSEEN, stdout=subprocess.DEVNULL) as process:
        time.sleep(3)
        held = megabytes(process)
        process.kill()
    return held


def watched(game, folder):
    """Seconds on the clock and of the CPU until the first finding and until the report, and the most megabytes."""
    command = [sys.executable, "-P", "-m", "hitbench.viewer", "watch", game]
    began, worked, findings, most = time.perf_counter(), work(psutil.Process()), [], 0
    with psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:

        def listen():
            found = (line for line in process.stderr if line.startswith("Found:"))
            findings.extend((time.perf_counter() - began, work(process)) for _ in found)

        listener = threading.Thread(target=listen)
        listener.start()
        while listener.is_alive():
            most = max(most, megabytes(process))
            listener.join(0.2)
    return findings[:1], (time.perf_counter() - began, work(psutil.Process()) - worked), most


if __name__ == "__main__":
    game = Path(sys.argv[1]).resolve() if sys.argv[1:] else EXAMPLE
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import numpy"], check=True)
    unit = time.perf_counter() - began
    with tempfile.TemporaryDirectory() as folder:
        first, report, most = watched(game, folder)
    print("| until | seconds | ratio | CPU seconds |\n|---|--:|--:|--:|")
    for name, (seconds, cpu) in (*(("the first finding", each) for each in first), ("the report", report)):
        print(f"| {name} | {seconds:.1f} | {seconds / unit:.0f} | {cpu:.1f} |")
    print(f"\n{most - alone(game):.0f} MB above the game's own")
