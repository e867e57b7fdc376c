"""Every method against every situation, with the speed at which it first fails: python benchmarks/method_table.py"""

import multiprocessing
from pathlib import Path

from hitbench.collision.response import METHODS
from hitbench.scenes.formats.files import read_toml
from hitbench.scenes.formats.scene_file import FORMAT, parse_scene
from hitbench.scenes.presets.files.scene import FilePreset
from hitbench.scenes.search.probing.probe import Aim, Probe, aims_for
from hitbench.scenes.search.probing.site import Site

SITUATIONS = ["thick-wall", "thin-wall", "floor", "tiles", "ramp", "edge", "wedge", "triangle", "moving-wall"]


def cell(method, situation):
    file = parse_scene(read_toml(Path(__file__).parents[1] / f"examples/scenes/{situation}.toml", FORMAT))
    scene = file.scene.with_body_kind(METHODS[method].body)
    preset = FilePreset(situation, file._replace(scene=scene, method=method))
    # The same speeds for every body, though a point is smaller than the rest.
    probe = Probe(Site.of(preset, preset.settings({})), aims_for(Aim(preset.direction, 0), flat=True), fastest=3840)
    list(probe.steps())
    told = (f.kind if probe.at_any_speed(f) else f"{f.kind} {f.from_speed:.0f}" for f in probe.ranked())
    return "<br>".join(told) or "–"


if __name__ == "__main__":
    print(f"| | {' | '.join(SITUATIONS)} |\n|{'---|' * (len(SITUATIONS) + 1)}")
    with multiprocessing.Pool() as pool:
        for method in METHODS:
            print(
                f"| `{method}` | {' | '.join(pool.starmap(cell, [(method, each) for each in SITUATIONS]))} |",
                flush=True,
            )
