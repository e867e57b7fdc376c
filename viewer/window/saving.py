"""What the window saves: recordings, and a frame as a scene file."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hitbench.collision.response import METHODS
from hitbench.scenes.formats.scene_file import SceneFile, scene_text
from hitbench.scenes.simulation.body_preset import BodyState

from .bench import Bench

_MOST_COPIED = 200  # of a larger scene, only the solids around the body


def new_file(bench: Bench, suffix: str) -> Path:
    """A name in the output folder that nothing has yet."""
    stem = f"{Path(bench.now.preset.name).stem}-{time.strftime('%Y%m%d-%H%M%S')}"
    paths = (bench.out / f"{stem}{f'-{n}' if n else ''}{suffix}" for n in range(10_000))
    return next(path for path in paths if not path.exists())


def toggle_recording(bench: Bench) -> None:
    if path := bench.session.recording_to:
        bench.session.stop_recording()
        bench.say(f"Saved the recording as {path}")
    else:
        bench.session.start_recording(path := new_file(bench, ".jsonl"))
        bench.say(f"Recording to {path}, from the beginning. F5 stops.")


def copy_frame(bench: Bench, to_clipboard: Callable[[str], None]) -> None:
    """The frame just taken, as a scene file whose first step repeats it bit for bit."""
    state, settings = bench.now.state, bench.now.settings
    if not isinstance(state, BodyState):
        bench.say("Only a scene with a body can be copied as a scene file.")
        return
    motion = state.motion
    body, world = motion.before or motion.body, motion.world_before or motion.world
    around = body.shape.bounds.grown(10 * body.size + 2 * body.velocity.length() * settings.dt)
    solids = world.solids if world.count <= _MOST_COPIED else world.near(around)
    scene = replace(motion.scene, position=body.position, velocity=body.velocity, drive=motion.drive, solids=solids)
    method = settings.method if settings.method in METHODS else "exact"
    to_clipboard(scene_text(SceneFile(scene, method, settings.fps, settings.allow)))
    bench.say("Copied this frame as a scene file. Its first step repeats the frame exactly.")
