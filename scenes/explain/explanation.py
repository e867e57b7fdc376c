"""A frame, made again line by line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from hitbench.collision.vec import ZERO

from ..model.blame import Blame
from ..model.drawing import View
from ..model.errors import InputError
from ..movers.mover import Mover
from ..movers.registry import mover_for
from ..movers.replay import Call, Replay, Traced
from ..playback.moment import Moment
from ..referee import Allow, Fault, judge
from ..simulation.body_preset import BodyState
from ..simulation.motion import Motion
from ..simulation.preset import Preset, Question
from ..tracing.steps import Listing
from ..tracing.tracer import Tracer
from .blame import guilty_step
from .stage import Stage

MOST_REPLAYED = 10_000
"""Frames before the one that is explained, to bring back the code's state."""

_NOT_PYTHON = "This code cannot be traced. The picture shows the contacts and the path that it reported."
_CUT = "The frame is too long to show whole, and was cut short."
_ELSEWHERE = (
    "The frame ends elsewhere than it did in the run: the code has been saved since, or has state from before. "
    "Only this one move was judged again."
)


@dataclass(frozen=True, eq=False)
class Explanation:
    title: str
    listing: Listing
    subject: Stage | Question
    view: View | None = None
    """For a scene that is best seen in 3D."""
    guilty: int | None = None
    """A place in the listing."""
    blame: Blame | None = None
    note: str = ""

    @property
    def fault(self) -> Fault | None:
        return self.subject.fault if isinstance(self.subject, Stage) else None

    @property
    def story(self) -> str:
        return self.subject.story if isinstance(self.subject, Stage) else ""

    @property
    def verdict(self) -> str:
        return f"{self.happened.rstrip('.')}. {self.blame.told}." if self.blame else self.happened

    @property
    def happened(self) -> str:
        return self.subject.happened if isinstance(self.subject, Stage) else ""


def explain(moments: Sequence[Moment], kind: str = "") -> Explanation:
    """The frame that ends at the last of a run's moments: in the first lane with a fault, of `kind` if it has two."""
    moment = moments[-1]
    faulty = (n for n, lane in enumerate(moment.lanes) if lane.frame and any(kind in f.kind for f in lane.frame.faults))
    lane = moment.lanes[number := next(faulty, 0)]
    preset, title = moment.preset, f"{moment.lane_name(lane)}, frame {moment.age}"
    view = preset.view(lane.settings)
    if question := preset.question(lane.state, lane.settings):
        tracer = Tracer(_files(preset))
        tracer.run(question.ask)
        return Explanation(f"{preset.name}, frame {moment.age}", tracer.listing, question, view)
    if not isinstance(lane.state, BodyState):
        raise InputError(f"{preset.name} has no frame to step through. Try box-response, or a scene file")
    motion = lane.state.motion
    if motion.before is None:
        raise InputError("the body has not moved yet. Explain a later frame")
    fault = next((fault for fault in motion.faults if kind in fault.kind), motion.fault)
    calls, move = _calls(moments, number), None if fault and fault.is_failure else motion.move
    # The run's own mover is that of the code as it was before any save.
    mover = mover_for(lane.settings.method) if motion.mover.trace else motion.mover
    replay, allow = Replay(calls, move, files=_files(preset)), Allow.parse([lane.settings.allow])
    return explained(title, mover, replay, fault, allow, view)


def explained(
    title: str, mover: Mover, replay: Replay, fault: Fault | None, allow: Allow, view: View | None = None
) -> Explanation:
    """`fault` is the one that the run found in the last of the calls."""
    call, hangs = replay.calls[-1], bool(fault and fault.kind == "hang")
    pixels = mover.pixels(call.body) if mover.pixels else 0.0
    view = None if view and view.flat else view
    if mover.trace is None:
        return Explanation(title, Listing(), Stage(call, replay.move, fault, pixels), view, note=_NOT_PYTHON)
    traced, notes = mover.trace(replay._replace(hangs=hangs)), []
    if hangs and not traced.move and (traced.listing.is_cut or not traced.listing.steps):
        pass  # it was stopped where the listing ends
    elif traced.failure:
        notes = [] if fault and fault.kind == traced.failure[0] else [_ELSEWHERE]
        fault = Fault(traced.failure[0], 0.0, call.body.position, ZERO, traced.failure[1])
    elif traced.move and not replay.ends_as(traced):
        fault, notes = judge(call.body, traced.move, call.world, call.dt, allow | mover.allow(call.body)), [_ELSEWHERE]
    notes += [_CUT] * traced.listing.is_cut
    stage, guilt = Stage(call, traced.move, fault, pixels, traced.solids), fault and guilty_step(traced, call, fault)
    guilty, blame = (guilt[0], _blame(traced, *guilt)) if guilt else (None, None)
    return Explanation(title, traced.listing, stage, view, guilty, blame, " ".join(notes))


def call_of(motion: Motion, dt: float) -> Call:
    """What its last frame gave the mover."""
    assert motion.before and motion.world_before
    return Call(motion.before, motion.world_before.as_met_by(motion.before), dt)


def _calls(moments: Sequence[Moment], number: int) -> list[Call]:
    """As far back as the same instance of the mover has been running, less the frames on which it hung."""
    last, calls = moments[-1].lanes[number].state.motion, list[Call]()
    for moment in reversed(moments[-MOST_REPLAYED:]):
        lane = moment.lanes[number] if number < len(moment.lanes) else None
        if not (lane and isinstance(lane.state, BodyState) and lane.state.motion.step is last.step):
            break
        motion = lane.state.motion
        is_needless = calls and (calls[-1].body is motion.before or (motion.fault and motion.fault.kind == "hang"))
        if motion.before and not is_needless:
            calls.append(call_of(motion, lane.settings.dt))
    return calls[::-1]


def _files(preset: Preset[Any]) -> list[str]:
    return [str(module.__file__) for module in preset.stepped_through]


def _blame(traced: Traced, index: int, did: str) -> Blame:
    step = traced.listing.steps[index]
    return Blame(step.file, step.line, traced.listing.source(step), did)
