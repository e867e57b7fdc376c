"""How long whole commands take: python benchmarks/commands.py

Each is the best of three, and is also given as a ratio to starting Python and importing numpy.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hitbench.scenes.presets import built_in

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
HITBENCH = [sys.executable, "-P", "-m", "hitbench.viewer"]
SHOTS = "".join(
    f'[[shot]]\nname = "{name}-{frame}"\nscene = "{name}"\nframe = {frame}\n'
    for name in built_in()
    for frame in (15, 45)
)
COMMANDS = {
    "`--help`": ["--help"],
    "`list`": ["list"],
    "`shot box-response`, the first picture": ["shot", "box-response"],
    "`shot spatial-split`": ["shot", "spatial-split"],
    f"`shots check` of {SHOTS.count('[[shot]]')} shots": ["shots", "check", "shots.toml"],
    "`probe thin-wall.toml`": ["probe", EXAMPLES / "scenes/thin-wall.toml"],
    "`probe box-response`": ["probe", "box-response"],
    "`probe wedge.toml`, with `exact`": ["probe", EXAMPLES / "scenes/wedge.toml"],
    "`probe cave.tmx`": ["probe", EXAMPLES / "levels/cave.tmx"],
}


def seconds(command, folder):
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "shots.toml").write_text(SHOTS)
        seconds([*HITBENCH, "shots", "update", "shots.toml"], folder)
        unit = min(seconds([sys.executable, "-c", "import numpy"], folder) for _ in range(3))
        print("| command | seconds | ratio |\n|---|--:|--:|")
        for name, arguments in COMMANDS.items():
            best = min(seconds([*HITBENCH, *arguments], folder) for _ in range(3))
            print(f"| {name} | {best:.2f} | {best / unit:.1f} |", flush=True)
