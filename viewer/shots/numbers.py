"""The simulation's numbers up to a shot's frame, and where two such runs part."""

import itertools
import math
import re
from typing import Any, NamedTuple

from hitbench.scenes.playback.moment import Moment
from hitbench.scenes.playback.script import Script

Numbers = list[dict[str, Any]]
"""One entry for each frame, from frame 0."""

RELATIVE, ABSOLUTE = 1e-12, 1e-9
"""Sines differ in their last bit between systems. Anything more is a change."""


class Parting(NamedTuple):
    frame: int
    what: str


def play(script: Script, frame: int) -> tuple[Moment, Numbers]:
    numbers = []
    for stepped, moment in itertools.islice(script.play(), frame + 1):  # noqa: B007
        entry: dict[str, Any] = {}
        for place, lane in enumerate(stepped.lanes):
            found = lane.frame or stepped.preset.report(lane.state, lane.settings)
            suffix = f" {place + 1}" if place else ""
            entry[f"position{suffix}"], entry[f"velocity{suffix}"] = list(found.position), list(found.velocity)
            entry[f"faults{suffix}"] = [[fault.kind, fault.size] for fault in found.faults]
        numbers.append(entry)
    numbers[-1] |= moment.preset.stats(moment.state, moment.settings)
    return moment, numbers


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
