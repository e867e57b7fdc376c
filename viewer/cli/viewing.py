"""The command that opens the window."""

import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from .scene_options import with_scene_options
from .shared import OUT, Out, answering, progress, warn

if TYPE_CHECKING:
    from hitbench.scenes.playback.options import Options


_FIRST_PRESET = "box-response"


@with_scene_options
def view(
    options: "Options",
    scene: Annotated[str | None, Argument(metavar="[SCENE]", help=f"[default: {_FIRST_PRESET}]")] = None,
    frame: Annotated[int | None, Option("--frame", metavar="N", help="Open paused, after this many steps.")] = None,
    record: Annotated[Path | None, Option("--record", metavar="FILE", help="Save the session, to replay.")] = None,
    size: Annotated[str | None, Option("--size", metavar="WxH", help="[default: 1280x720, or what fits]")] = None,
    out: Out = OUT,
) -> None:
    """Open the window."""
    from hitbench.scenes import InputError
    from hitbench.scenes.formats.files import write_whole
    from hitbench.scenes.presets import built_in

    from ..render.camera import Orbit
    from ..render.capture import contact_sheet, parse_size, png_bytes
    from ..render.context import has_display
    from ..window.bench import Bench
    from ..window.desktop import open_bench_window

    script = options.open(scene or _FIRST_PRESET)
    chosen_size = None if size is None else parse_size(size)
    warn(script.warning)
    if record and record.exists():
        raise InputError(f"{record} exists already; record to another name, or delete it first")
    paused_at = script.frame_count(frame, 0, "frame") if frame is not None or script.notes else None
    if not has_display():
        if scene is not None or record:
            raise InputError("there is no display to open a window on. `hitbench shot` draws a picture without one")
        with answering() as answer:
            write_whole(path := out / "presets.png", png_bytes(contact_sheet(progress("Drawing the presets"))))
            answer(f"There is no display, so no window. Drew every preset into {path} instead.")
        return

    is_file = scene is not None and scene.lower() not in built_in() and script.length is None
    bench = Bench(script, out, Path(scene or "") if is_file else None)
    bench.orbit, bench.paused = Orbit.from_png_text(script.notes), paused_at is not None
    bench.say(script.warning)
    for _ in range(paused_at or 0):
        bench.session.step()
    window = open_bench_window(chosen_size)
    from ..window.app import App  # only now: it needs the context

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that the recording is closed
    if record:
        bench.session.start_recording(record)
    try:
        App(window, bench).run()
    finally:
        bench.session.stop_recording()
