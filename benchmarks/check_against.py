"""`check` of swept.py beside another install of hitbench, in one run: python benchmarks/check_against.py OTHER_PYTHON

Exits with status 1 if a target is missed. Needs pygame-ce in both, and `ps`.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

FUNCTION = f"{Path(__file__).resolve().parents[1] / 'examples/own_code/swept.py'}:move"
ROUNDS, MOST_RATIO, MOST_MEGABYTES = 5, 3, 200


def started(python: str, folder: str) -> subprocess.Popen:
    words = [python, "-P", "-m", "hitbench.viewer", "check", FUNCTION]
    return subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def seconds(python: str, folder: str) -> float:
    began = time.perf_counter()
    if started(python, folder).wait():
        sys.exit(f"check failed under {python}")
    return time.perf_counter() - began


def megabytes(python: str, folder: str) -> float:
    """The most that the command and its workers hold together."""
    process, peak = started(python, folder), 0
    while process.poll() is None:
        table = subprocess.run(["ps", "-e", "-o", "pid=,ppid=,rss="], capture_output=True, text=True).stdout
        rows = [[int(word) for word in line.split()] for line in table.splitlines()]
        peak = max(peak, sum(kilobytes for pid, parent, kilobytes in rows if process.pid in (pid, parent)))
    return peak / 1024


if __name__ == "__main__":
    pythons = [sys.executable, str(Path(sys.argv[1]).absolute())]
    with tempfile.TemporaryDirectory() as folder:
        rounds = [[seconds(python, folder) for python in pythons] for _ in range(ROUNDS)]
        (ours, theirs), memory = map(min, zip(*rounds, strict=True)), megabytes(pythons[0], folder)
    print(f"{ours:.2f} s against {theirs:.2f} s: {ours / theirs:.2f} times as long, in {memory:.0f} MB")
    sys.exit(ours > MOST_RATIO * theirs or memory > MOST_MEGABYTES)
