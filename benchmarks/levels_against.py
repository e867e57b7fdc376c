"""Whole commands on real levels, beside another install of hitbench: python benchmarks/levels_against.py OTHER_PYTHON

Each is run once to fill the compiler's cache, and then in turns, and the medians are compared.
Exits with status 1 if a target is missed. Needs a system that has `os.wait4`.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from own_code import write_trace

LEVELS = Path(__file__).resolve().parents[1] / "examples" / "levels"
ROUNDS, MOST_MEGABYTES = 11, 500
WORK = [
    (["run", LEVELS / "courtyard.obj", "--frames", "600"], 3),
    (["run", LEVELS / "courtyard.obj", "--frames", "600", "--speed", "1"], None),  # it never reaches the wall
    (["probe", LEVELS / "cave.tmx"], 4),
    (["probe", LEVELS / "courtyard.obj", "--trials", "300"], 4),
    (["judge", "half-20000.jsonl"], None),
    (["judge", "half-100000.jsonl"], 3),
]


def measured(python: str, arguments: list, folder: str) -> tuple[float, float]:
    """Seconds, and the megabytes of the largest process."""
    began, words = time.perf_counter(), [python, "-P", "-m", "hitbench.viewer", *arguments]
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != (arguments[0] == "judge"):
        sys.exit(f"{arguments[0]} failed under {python}")
    return time.perf_counter() - began, usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)


if __name__ == "__main__":
    pythons, missed = [sys.executable, str(Path(sys.argv[1]).absolute())], False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start would compile all the source
    with tempfile.TemporaryDirectory() as folder:
        for count in (20_000, 100_000):
            write_trace(Path(folder, f"half-{count}.jsonl"), count, 0.5)
        for arguments, target in WORK:
            _, *rounds = [[measured(python, arguments, folder) for python in pythons] for _ in range(1 + ROUNDS)]
            ours, theirs = (statistics.median(each[side][0] for each in rounds) for side in (0, 1))
            memory = max(each[0][1] for each in rounds)
            name = " ".join(getattr(word, "name", word) for word in arguments)
            print(f"{name}: {ours:.2f} s against {theirs:.2f} s, {theirs / ours:.1f} times as fast, {memory:.0f} MB")
            missed |= theirs / ours < (target or 0) or memory > MOST_MEGABYTES
    sys.exit(missed)
