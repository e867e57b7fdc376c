"""One faulty move as a cross-section, with a close-up of the fault. It needs no OpenGL."""

from typing import NamedTuple

from hitbench.collision.response import Move
from hitbench.collision.vec import AXES, ZERO
from hitbench.scenes.explain.stage import Stage
from hitbench.scenes.movers.replay import Call
from hitbench.scenes.search.trial import Sighting

from ..render.sketch import Sketch, caption_of, close_up, overview

_WHOLE, _NEAR = (560.0, 300.0), (560.0, 170.0)


class Diagram(NamedTuple):
    happened: str
    story: str
    legend: str
    whole: Sketch
    near: Sketch
    caption: str
    """Of the close-up."""


def diagram_of(sighting: Sighting, is_3d: bool) -> Diagram:
    fault, body, end, world, dt = sighting.mark
    stage = Stage(Call(body, world, dt), None if fault.is_failure else Move(end, ZERO), fault, float(not is_3d))
    still = stage.summary()
    whole, near = overview(still, stage.plane, stage.bounds, _WHOLE), close_up(still, stage, _NEAR)
    whole.mark(near)
    story = f"On frame {sighting.frame}, a{stage.story[1:]}" if sighting.trial.frames > 1 else stage.story
    names = {**dict(zip(AXES, "xyz", strict=True)), -AXES[2]: "−z"}
    across, upward = (names.get(way, "the way that it moves") for way in (stage.plane.right, stage.plane.up))
    legend = f"{across} is to the right and {upward} is up" if is_3d else "y is down"
    return Diagram(stage.happened, story, f"Solids are gray, and {legend}.", whole, near, caption_of(near, stage))
