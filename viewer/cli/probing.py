"""The command that searches for faults."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from .scene_options import with_scene_options
from .shared import OUT, Json, Out, Scene, Trials, answering, progress, warn

if TYPE_CHECKING:
    from hitbench.scenes.playback.options import Options


_Fastest = Annotated[
    str | None, Option("--max-speed", metavar="N", help="[default: 64 body sizes a frame; in a level, 4]")
]
_Seed = Annotated[int, Option("--seed", metavar="N")]


@with_scene_options
def probe(
    options: "Options",
    scene: Scene,
    fastest: _Fastest = None,
    trials: Trials = None,
    seed: _Seed = 0,
    out: Out = OUT,
    json: Json = False,
) -> None:
    """Find the speed at which each kind of fault begins, or where a level fails, with a small scene for each."""
    from hitbench.scenes import Parameter

    from ..reports.probes import Request, of_probe

    with answering() as answer:
        limit = None if fastest is None else Parameter("max-speed", 1.0, limits=(1e-6, 1e9)).check(fastest)
        report = of_probe(Request(scene, options, out, progress("Probing"), warn, seed, limit, trials))
        answer(report.published(json))
