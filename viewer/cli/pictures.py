"""The commands that draw without a window: shot, shots check and shots update."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from .scene_options import with_scene_options
from .shared import OUT, Json, Out, Scene, answering, progress, table, warn

if TYPE_CHECKING:
    from PIL.Image import Image

    from hitbench.scenes.playback.moment import Moment
    from hitbench.scenes.playback.options import Options


_Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="A .png, or for a clip also a .gif.")]
_Frame = Annotated[
    int | None, Option("--frame", metavar="N", help="Steps to take first.  [default: 45, or a whole recording]")
]
_Slow = Annotated[
    str | None, Option("--slow", metavar="N", help="Show every frame of a clip, N times slower. 1 keeps real time.")
]
_Camera = Annotated[
    str | None,
    Option("--camera", metavar="YAW,PITCH[,ZOOM]", help="Degrees from the scene's view.  [default: an F12 picture's]"),
]
_Hide = Annotated[
    list[str] | None, Option("--hide", metavar="WHAT", help="hints, labels, figures, trail, arrows, shadows or grid.")
]
_ShotsFile = Annotated[Path, Argument(metavar="FILE", help="A TOML file of [[shot]] tables.", show_default=False)]
_Names = Annotated[
    list[str] | None, Argument(metavar="[NAME]...", help="Only these shots. * and ? are wildcards.", show_default=False)
]


@with_scene_options
def shot(
    options: "Options",
    scene: Scene,
    output: _Output = None,
    frame: _Frame = None,
    size: Annotated[str, Option("--size", metavar="WxH")] = "1280x720",
    clip: Annotated[str | None, Option("--clip", metavar="A:B", help="An animation of frames A to B.")] = None,
    slow: _Slow = None,
    camera: _Camera = None,
    hide: _Hide = None,
    out: Out = OUT,
    json: Json = False,
) -> None:
    """Draw a picture or a clip. Needs no display."""
    from hitbench.scenes import InputError, Parameter
    from hitbench.scenes.formats.files import write_whole

    from ..render import capture, clips

    with answering() as answer:
        pixels = capture.parse_size(size)
        script = options.open(scene)
        warn(script.warning)
        path = output or out / f"{Path(scene).stem}-shot.{'gif' if clip else 'png'}"
        if path.suffix.lower() not in ((".png", ".apng", ".gif") if clip else (".png",)):
            raise InputError(f"output must be a .png file{' or a .gif' if clip else ''}, not {str(path)!r}")
        if path.exists() and Path(scene).exists() and path.samefile(scene):
            raise InputError(f"output {str(path)!r} is the scene itself; choose another name")
        if slow is not None and clip is None:
            raise InputError("slow goes with a clip. Add --clip A:B")
        orbit, hidden = capture.orbit_for(script, camera), capture.parse_hidden(hide or [])

        def draw(moment: "Moment", pixels: capture.Size) -> "Image":
            return capture.picture(moment, pixels, moment.drawings(hidden), orbit=orbit)

        if clip is None:
            moment = script.at(script.frame_count(frame, capture.DEFAULT_FRAME, "frame"))
            write_whole(path, capture.png_bytes(draw(moment, pixels)))
        else:
            first = last = 0
            if ends := re.fullmatch(r"\s*(\d{0,12})\s*:\s*(\d{0,12})\s*", clip):
                first, last = int(ends[1] or 0), script.frame_count(int(ends[2]) if ends[2] else None, 120, "clip")
            if first >= last:
                raise InputError(f"clip must be like 0:120, a first frame and a later one, not {clip!r}")
            times = None if slow is None else Parameter("slow", 1.0, limits=(1, 1000)).check(slow)
            frames = clips.cut(script, first, last, pixels, times)
            for _ in zip(progress("Drawing")(frames.moments), clips.writing(path, frames, draw), strict=True):
                pass
        answer({"file": str(path)} if json else f"Wrote {path}")


def check_shots(file: _ShotsFile, names: _Names = None, out: Out = OUT, json: Json = False) -> None:
    """Compare each shot with its baseline. Never changes one."""
    _shots(file, names or [], out, json, renew=False)


def update_shots(file: _ShotsFile, names: _Names = None, out: Out = OUT, json: Json = False) -> None:
    """Write the baselines that are missing, differ, or have another release's look. Never stores a crash."""
    _shots(file, names or [], out, json, renew=True)


def _shots(file: Path, names: list[str], out: Path, json: bool, renew: bool) -> None:
    from collections import Counter
    from fnmatch import fnmatchcase

    from hitbench.scenes.model.errors import unknown

    from ..reports.pages import command_line
    from ..shots.checking import check, unused_baselines, update
    from ..shots.report import remove_report, write_report
    from ..shots.shot import read_shots

    with answering() as answer:
        shots = read_shots(file)
        known, chosen = [shot.name for shot in shots], set[str]()
        for name in names:
            if not (matching := [name] if name in known else [each for each in known if fnmatchcase(each, name)]):
                raise unknown("shot", name, known)
            chosen.update(matching)
        outcomes = check([shot for shot in shots if shot.name in chosen or not names], progress("Shots"))
        outcomes = update(outcomes) if renew else outcomes
        unused = [str(path) for path in unused_baselines(shots)]
        report = out / f"{file.stem}.html" if any(o.is_wrong for o in outcomes) else None
        if report:
            write_report(report, outcomes)
        else:
            remove_report(out / f"{file.stem}.html")

        if json:
            described = [
                {
                    "name": o.shot.name,
                    "status": o.status,
                    "pixels_differ": bool(o.pixels),
                    "numbers_part_at": o.parting and o.parting.frame,
                    "outdated": o.is_outdated and o.status != "updated",
                    "error": o.crash and o.crash.advice,
                    "summary": o.summary,
                }
                for o in outcomes
            ]
            answer({"shots": described, "unused": unused, "report": report})
        else:
            answer(table([(outcome.status, outcome.shot.name, outcome.summary) for outcome in outcomes]))
            for outcome in outcomes:
                if outcome.crash:
                    answer(f"\nIn shot {outcome.shot.name!r}:\n{outcome.crash.advice}\n")
            answer(", ".join(f"{count} {status}" for status, count in Counter(o.status for o in outcomes).items()))
            for path in unused:
                answer(f"No shot in {file} uses {path}")
            if any(o.is_wrong and not o.crash for o in outcomes):
                renewal = command_line(["hitbench", "shots", "update", str(file), *names])
                answer(f"See {report}. If the change is meant, run: {renewal}")
            elif report:
                answer(f"See {report}")
    raise typer.Exit(1 if report else 0)
