"""What the window saves of a run: recordings, pictures, clips, shots, and a frame as a scene file."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from PIL import Image

from hitbench.scenes.editing.draft import with_settings
from hitbench.scenes.formats.files import write_whole
from hitbench.scenes.formats.scene_file import scene_text
from hitbench.scenes.playback.moment import Moment
from hitbench.scenes.playback.recording import PNG_KEY
from hitbench.scenes.simulation.body_preset import BodyState

from ..render import clips
from ..render.camera import Orbit
from ..render.capture import Size, png_bytes
from ..reports.pages import command_line
from ..shots.adding import add_shot
from .bench import Bench
from .prompts import FileChoice

_MOST_COPIED = 200  # of a larger scene, only the solids around the body
_CLIP_SECONDS, _MOST_CLIP_FRAMES, _CLIP_SLOWED, _WIDEST_CLIP = 2.0, 240, 4, 1280


class Exports:
    def __init__(
        self,
        bench: Bench,
        draw: Callable[[Moment, Size, Orbit, frozenset[str]], Image.Image],
        to_clipboard: Callable[[str], None],
    ) -> None:
        self._bench, self._draw, self._to_clipboard = bench, draw, to_clipboard
        self.size: Size = (1280, 720)
        """The stage's, in pixels."""
        self._clip: Iterator[bool] | None = None
        self._shots_file: Path | None = None

    def work(self) -> None:
        """Between two pictures of the window, one of the clip."""
        clip, self._clip = self._clip, None  # and so it stays, if drawing fails
        if clip and next(clip, False):
            self._clip = clip

    def finish(self) -> None:
        """A clip that has been begun is written, even though the window is closing."""
        while self._clip:
            self.work()

    def screenshot(self) -> None:
        bench = self._bench
        image, path = self._draw(bench.now, self.size, bench.orbit, bench.hidden), new_file(bench, ".png")
        write_whole(path, png_bytes(image, {PNG_KEY: bench.session.text_up_to_now(), **bench.orbit.as_png_text()}))
        bench.say(f"Saved {path}. `hitbench view` reopens this moment from it.")

    def export_clip(self) -> None:
        """It ends with the present frame."""
        if self._clip:
            return
        bench, session, shrink = self._bench, self._bench.session, min(1.0, _WIDEST_CLIP / max(self.size))
        dt, orbit, hidden = bench.now.settings.dt, bench.orbit, bench.hidden | {"hints"}
        first = max(0, session.cursor - min(_MOST_CLIP_FRAMES, round(_CLIP_SECONDS / dt)))
        moments = [session.entries[place].moment for place in range(first, session.cursor + 1)]
        size = round(self.size[0] * shrink), round(self.size[1] * shrink)
        path, clip = new_file(bench, ".gif"), clips.Clip(moments, dt * _CLIP_SLOWED, size)

        def steps() -> Iterator[bool]:
            for done in clips.writing(path, clip, lambda moment, size: self._draw(moment, size, orbit, hidden)):
                bench.say(f"Drawing the clip: {done} of {len(moments)}")
                yield True
            bench.say(f"Saved {path}: frames {moments[0].age} to {moments[-1].age}, {_CLIP_SLOWED} times slower.")

        self._clip = steps()

    def add_shot(self) -> None:
        """Which shots file is asked once."""
        bench = self._bench
        bench.paused = True

        def add(path: Path) -> None:
            scene = bench.own_path if bench.now.preset is bench.own else None
            name, self._shots_file = add_shot(path, bench.session, scene, bench.orbit, bench.hidden), path
            update = command_line(["hitbench", "shots", "update", str(path), name])
            bench.say(f"Added the shot {name}. To make its baseline, run: {update}")

        if self._shots_file:
            add(self._shots_file)
        else:
            bench.prompt = FileChoice("Add the shot to a shots file", Path("shots.toml"), add, True, replaces=False)

    def copy_frame(self) -> None:
        copy_frame(self._bench, self._to_clipboard)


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
    to_clipboard(scene_text(with_settings(scene, bench.now.preset, settings)))
    bench.say("Copied this frame as a scene file. Its first step repeats the frame exactly.")
