"""How quick `check` and `judge` are, as whole commands: python benchmarks/own_code.py

Exits with status 1 if a target is missed. Needs pygame-ce, and a system that has `os.wait4`.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from hitbench.scenes.movers.worker.rect import Rect

EXAMPLES = Path(__file__).resolve().parents[1] / "examples" / "own_code"
sys.path.insert(0, str(EXAMPLES))

from swept import move as sound_move  # noqa: E402

MOST_SECONDS, LEAST_RATE, MOST_GROWTH = 10, 5000, 1.1


def timed(folder: Path, *arguments: str) -> tuple[float, float, dict]:
    """Seconds, peak memory in MB, and the answer."""
    words = [sys.executable, "-P", "-m", "hitbench.viewer", *arguments, "--json", "--out", str(folder)]
    began = time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        answer = json.load(process.stdout)
        peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return time.perf_counter() - began, peak / 2 ** (20 if sys.platform == "darwin" else 10), answer


def write_trace(path: Path, count: int, faulty: float, repeats_solids: bool = False) -> None:
    """A walk through a walled room of 100 × 100 tiles. A share of the moves is refused."""
    random = Random(1)
    cells = [(i, j) for i in range(100) for j in range(100) if {i, j} & {0, 99} or random.random() < 0.2]
    tiles = {cell: [16 * cell[0], 16 * cell[1], 16, 16] for cell in cells if cell != (50, 50)}
    rect, move = Rect(801, 801, 12, 14), (0.0, 0.0)
    with path.open("w") as file:
        for number in range(count):
            if number % 20 == 0:
                move = round(random.uniform(-6, 6), 2), round(random.uniform(-6, 6), 2)
            column, row = int(rect.x // 16), int(rect.y // 16)
            near = [tile for i in range(-2, 4) for j in range(-2, 4) if (tile := tiles.get((column + i, row + j)))]
            line = {"solids": near} if repeats_solids else {"solids": list(tiles.values())} if number == 0 else {}
            line |= {"rect": list(rect), "move": move}
            if random.random() >= faulty:
                sound_move(rect, move, [Rect(tile) for tile in near])
            print(json.dumps(line | {"to": rect.topleft}), file=file)


def main() -> int:
    met = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for example in ("buggy", "per_axis", "swept"):
            seconds, _, answer = timed(folder, "check", f"{EXAMPLES / example}.py:move")
            print(f"check {example}.py: {answer['moves']:,} moves, {len(answer['faults'])} kinds, {seconds:.1f} s")
            met.append(seconds <= MOST_SECONDS)
        peaks = []
        for count, faulty, repeats in (
            (20_000, 0, False),
            (200_000, 0, False),
            (50_000, 0, True),
            (50_000, 0.05, False),
            (5_000, 0.5, False),
        ):
            write_trace(folder / "trace.jsonl", count, faulty, repeats)
            seconds, peak, answer = timed(folder, "judge", str(folder / "trace.jsonl"))
            print(
                f"judge {count:,} moves, solids {'on every line' if repeats else 'once'}, "
                f"{len(answer['faults']):,} faults: {count / seconds:,.0f} a second, {peak:.0f} MB"
            )
            met.append(count / seconds >= LEAST_RATE or faulty > 0.1)  # the last shows what faults cost
            peaks.append(peak)
        met.append(peaks[1] <= MOST_GROWTH * peaks[0])
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
