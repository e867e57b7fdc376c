"""The command that steps through one frame."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from .scene_options import with_scene_options
from .shared import Json, Scene, answering, progress, warn

if TYPE_CHECKING:
    from hitbench.scenes.playback.moment import Moment
    from hitbench.scenes.playback.options import Options
    from hitbench.scenes.playback.script import Script

_SEARCHED = 600  # frames, for a fault

_Frame = Annotated[
    int | None, Option("--frame", metavar="N", help="The frame that ends at N.  [default: the first with a fault]")
]
_Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Also write the steps as a .gif, or an .html page.")
]
_Size = Annotated[str, Option("--size", metavar="WxH", help="Of a GIF.")]


@with_scene_options
def explain(
    options: "Options", scene: Scene, frame: _Frame = None, output: _Output = None, size: _Size = "1280x720",
    json: Json = False,
) -> None:  # fmt: skip
    """Step through one frame line by line, and name the line that its fault came from."""
    from hitbench.scenes import InputError
    from hitbench.scenes.explain import explanation

    from ..render.capture import parse_size
    from ..reports import explanations

    if output and output.suffix.lower() not in (".gif", ".html", ".htm"):
        raise InputError(f"output must be a .gif or an .html file, not {str(output)!r}")
    with answering() as answer:
        if len(options.variants) > 1:
            raise InputError("explain takes one --method and one --fps")
        pixels, script = parse_size(size), options.open(scene)
        warn(script.warning)
        moments = _moments(script, frame)
        explained = explanation.explain(moments)
        if output and output.suffix.lower() == ".gif":
            explanations.write_gif(output, explained, pixels, progress("Drawing"))
        elif output:
            explanations.write_slides(output, explained)
        if json:
            facts = {"frame": moments[-1].number, "position": moments[-1].frame.position, "file": output}
            answer(facts | explanations.as_data(explained))
        else:
            answer(explanations.as_text(explained) + (f"\n\nWrote {output}" if output else ""))


def _moments(script: "Script", frame: int | None) -> "list[Moment]":
    """Up to the frame to explain, each as its step left it."""
    import itertools
    from collections import deque

    from hitbench.scenes.explain.explanation import MOST_REPLAYED
    from hitbench.scenes.simulation.body_preset import BodyState

    from ..render.capture import DEFAULT_FRAME

    played, first = (stepped for stepped, _ in script.play()), script.at(0)
    if (
        frame is not None
        or first.preset.question(first.state, first.settings)
        or not isinstance(first.state, BodyState)
    ):
        count = script.frame_count(frame, DEFAULT_FRAME, "frame")
        return list(deque(itertools.islice(played, count + 1), MOST_REPLAYED))
    moments, count = deque["Moment"](maxlen=MOST_REPLAYED), script.frame_count(None, _SEARCHED)
    for moment in itertools.islice(played, count + 1):
        moments.append(moment)
        if moment.frame.faults:
            return list(moments)
    touching = (
        n for n, each in enumerate(moments) if isinstance(each.state, BodyState) and each.state.motion.move.contacts
    )
    warn(f"there is no fault in {count:,} frames. Choose a frame with --frame")
    return list(moments)[: next(touching, 1) + 1]
