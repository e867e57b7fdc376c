"""The simulation's numbers up to a shot's frame or its crash, and where two such runs part."""

import itertools
import math
import re
from typing import Any, NamedTuple

from hitbench.scenes.playback.moment import Lane, Moment
from hitbench.scenes.playback.script import Script
from hitbench.scenes.referee import Allow, Fault
from hitbench.scenes.simulation.body_preset import BodyState

Numbers = list[dict[str, Any]]
"""One entry for each frame, from frame 0."""

RELATIVE, ABSOLUTE = 1e-12, 1e-9
"""Sines differ in their last bit between systems. Anything more is a change."""


class Parting(NamedTuple):
    frame: int
    what: str


class Crash(NamedTuple):
    """A crash or a hang that the shot does not allow."""

    fault: Fault
    what: str

    @property
    def advice(self) -> str:
        error = self.fault.detail.strip() or self.fault.happened
        return f'{error}\nIf the {self.fault.kind} is meant, give the shot allow = "{self.fault.kind}".'


def play(script: Script, frame: int) -> tuple[Moment, Numbers, Crash | None]:
    """Stops at a crash, since each further frame of a hang would be waited for."""
    numbers: Numbers = []
    for stepped, moment in itertools.islice(script.play(), frame + 1):  # noqa: B007
        entry: dict[str, Any] = {}
        for place, lane in enumerate(stepped.lanes):
            if fault := _crash_in(lane):
                where = f" with {stepped.lane_name(lane)}" if len(stepped.lanes) > 1 else ""
                return stepped, numbers, Crash(fault, f"frame {len(numbers)} is a {fault.kind}{where}")
            found = lane.frame or stepped.preset.report(lane.state, lane.settings)
            suffix = f" {place + 1}" if place else ""
            entry[f"position{suffix}"], entry[f"velocity{suffix}"] = list(found.position), list(found.velocity)
            entry[f"faults{suffix}"] = [[fault.kind, fault.size] for fault in found.faults]
        numbers.append(entry)
    numbers[-1] |= moment.preset.stats(moment.state, moment.settings)
    return moment, numbers, None


def _crash_in(lane: Lane) -> Fault | None:
    faults = list(lane.frame.faults) if lane.frame else []
    if isinstance(lane.state, BodyState):  # a lane with a higher frame rate has taken steps that no frame shows
        faults += [mark.fault for mark in lane.state.motion.marks]
    crashes = (fault for fault in faults if fault.kind in ("crash", "hang"))
    return next((f for f in crashes if f.kind not in Allow.parse([lane.settings.get("allow", "")]).kinds), None)


def judged_alike(frames: Numbers, other: Numbers) -> Numbers:
    """With only the faults that every release has named the same way, so that a better referee fails no baseline."""

    def kept(faults: Any, others: Any) -> Any:
        if not (isinstance(faults, list) and isinstance(others, list)):
            return faults
        kinds = ["sink", "tunnel", "hang", "crash", *["gap"] * ("gap" in str(others))]
        return [fault for fault in faults if not isinstance(fault, list) or any(fault[:1] == [kind] for kind in kinds)]

    return [
        {key: kept(value, twin.get(key)) if key.startswith("faults") else value for key, value in frame.items()}
        for frame, twin in zip(frames, itertools.chain(other, itertools.repeat({})), strict=False)
    ]


def first_parting(baseline: Numbers, new: Numbers) -> Parting | None:
    """Only what the baseline has is compared, so that a later release may store more."""
    for frame, (old, now) in enumerate(zip(baseline, new, strict=False)):
        for key, value in old.items():
            if key in now and not _same(value, now[key]):
                return Parting(frame, f"{_named(key)} was {_told(value)}, and is now {_told(now[key])}")
    if len(baseline) != len(new):
        return Parting(
            min(len(baseline), len(new)),
            f"the baseline is of frame {len(baseline) - 1}, the shot of frame {len(new) - 1}",
        )
    return None


def _named(key: str) -> str:
    return re.sub(r" (\d+)$", r" in pane \1", key)


def _told(value: Any) -> str:
    """With just enough digits to show any difference that counts."""
    if isinstance(value, list | tuple):
        return f"({', '.join(map(_told, value))})" if value else "none"
    return f"{round(value, 10):z.13g}" if isinstance(value, float) else str(value)


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, list) and isinstance(new, list | tuple):
        return len(old) == len(new) and all(map(_same, old, new))
    if isinstance(old, int | float) and isinstance(new, int | float):
        return math.isclose(old, new, rel_tol=RELATIVE, abs_tol=ABSOLUTE)
    return bool(old == new)
