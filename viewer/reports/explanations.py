"""An explanation for the terminal, as JSON, as a page with a slider, and as a GIF."""

import io
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from PIL import Image

from hitbench.scenes.explain.explanation import Explanation
from hitbench.scenes.explain.stage import Stage
from hitbench.scenes.explain.stills import Stills
from hitbench.scenes.explain.telling import chosen_steps, note_of, notes_at, printed_by, values_of
from hitbench.scenes.formats.files import write_whole
from hitbench.scenes.model.blame import blame_as_json

from ..render.camera import Orbit
from ..render.capture import Size
from ..render.context import hidden_window
from ..render.highlighting import highlighted
from ..render.sketch import LEGEND, caption_of, close_up, overview, plane_of
from .pages import write_page

_MOST_PRINTED, _MOST_ON_A_PAGE, _MOST_IN_A_CLIP = 120, 300, 40
_SKETCH, _TALL = (620.0, 295.0), (620.0, 620.0)
_CLIP = 1100, 520  # the size at which a clip's text is as large as the window's
_MILLISECONDS, _LINGERING = 1000, 3000


def as_data(explanation: Explanation) -> dict[str, Any]:
    listing, fault = explanation.listing, explanation.fault
    steps = [
        {"file": step.file, "line": step.line, "source": listing.source(step), "values": values_of(step)}
        | {"depth": step.depth, "printed": step.printed}
        for step in listing.steps
    ]
    return {
        "fault": fault and {"kind": fault.kind, "size": fault.size},
        "blame": blame_as_json(explanation.blame),
        "steps": steps,
        "note": explanation.note,
    }


def as_text(explanation: Explanation) -> str:
    listing, fault, blame = explanation.listing, explanation.fault, explanation.blame
    lines = [f"{explanation.title}{': ' * bool(explanation.happened)}{explanation.happened}"]
    lines += [f"{blame.told}:\n    {blame.source.strip()}"] if blame else []
    lines += filter(None, [explanation.story, explanation.note])
    chosen, file = chosen_steps(Stills(explanation), _MOST_PRINTED), ""
    for index in chosen:
        step = listing.steps[index]
        indent, note = "  " * step.depth, note_of(step)
        is_resumed = index and listing.steps[index - 1].depth > step.depth
        if is_resumed and not (note or step.printed or index == explanation.guilty):
            continue
        lines += [f"\n{Path(step.file).name}"] * (step.file != file)
        source, file = listing.source(step).strip() + " ..." * (step.statement.last > step.line), step.file
        line = f"{'>>' if index == explanation.guilty else '  '}{step.line:4}  {indent}{source}"
        lines.append(f"{line:<59} # {note}" if note else line)
        lines += [textwrap.indent(step.printed.rstrip(), f"{'':8}{indent}printed: ")] * bool(step.printed)
    if left_out := len(listing.steps) - len(chosen):
        lines.append(f"\n{left_out:,} steps are left out, the deepest first. --json has all.")
    return "\n".join([*lines, *([f"\n{fault.traceback}"] if fault and fault.traceback else [])])


def write_slides(path: Path, explanation: Explanation) -> None:
    listing, stills, stage = explanation.listing, Stills(explanation), explanation.subject
    files, chosen = list(listing.sources), chosen_steps(stills, _MOST_ON_A_PAGE)
    pictures, steps = [], []
    for index in chosen or [0]:
        still = stills.at(index)
        if isinstance(stage, Stage) and not stage.needs_close_up:
            pictures.append([(overview(still, stage.plane, stage.bounds, _TALL), "")])
        elif isinstance(stage, Stage):
            near, whole = close_up(still, stage, _SKETCH), overview(still, stage.plane, stage.bounds, _SKETCH)
            whole.mark(near)
            pictures.append([(whole, ""), (near, caption_of(near, stage))])
        elif view := explanation.view:
            whole = overview(still, plane_of(view), view.bounds, _TALL)
            pictures.append([(whole, (still.drawing.verdict or [""])[0])])
    for index in chosen:
        step = listing.steps[index]
        place = {"file": files.index(step.file), "first": step.line, "last": step.statement.last, "number": index + 1}
        said = {"notes": notes_at(listing, index), "printed": printed_by(listing, index), "name": step.function}
        steps.append(place | said | {"guilty": index == explanation.guilty})
    sources = [(file, Path(file).name, highlighted(listing.sources[file])) for file in files]
    write_page(
        path, "steps.html", title=explanation.title, explanation=explanation, sources=sources, steps=steps,
        pictures=pictures, legend=LEGEND * isinstance(stage, Stage),
    )  # fmt: skip


def write_gif(path: Path, explanation: Explanation, size: Size, track: Callable[[list[int]], Iterable[int]]) -> None:
    """The method's own function line by line, and of its helpers the lines that test or move something."""
    hidden_window().switch_to()
    from ..render.stepping import draw_step  # only now: these need the context
    from ..render.studio import shared_studio

    steps, stills = explanation.listing.steps, Stills(explanation)
    chosen = chosen_steps(stills, _MOST_IN_A_CLIP)
    chosen = [i for i in chosen if not steps[i].enters and (steps[i].depth == 0 or stills.is_notable(i))] or [0]

    def picture(index: int) -> Image.Image:
        scale = min(size[0] / _CLIP[0], size[1] / _CLIP[1])
        image = shared_studio().drawn(size, lambda each, area, _: draw_step(each, stills, index, area, Orbit(), scale))
        return image.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)

    (first, *rest), file = map(picture, track(chosen)), io.BytesIO()
    times = [_LINGERING if index in (explanation.guilty, chosen[-1]) else _MILLISECONDS for index in chosen]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=times if rest else times[0], loop=0)
    write_whole(path, file.getvalue())
