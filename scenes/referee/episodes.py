"""Counts faults as a person would: a body that stays stuck for a hundred frames is stuck once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .faults import Fault

_PAUSE = 15  # frames. A fault that comes back sooner is the same episode


class Count(NamedTuple):
    episodes: int
    frames: int
    last_frame: int

    def __str__(self) -> str:
        times = "once" if self.episodes == 1 else f"{self.episodes:,} times"
        return f"{times} ({self.frames:,} frame{'s' * (self.frames > 1)})"


Tally = Mapping[str, Count]
"""By kind."""


def tallied(tally: Tally, frame: int, faults: Iterable[Fault]) -> Tally:
    for fault in faults:
        episodes, frames, last = tally.get(fault.kind, (0, 0, 0))
        tally = {**tally, fault.kind: Count(episodes + (frame - last > _PAUSE or not episodes), frames + 1, frame)}
    return tally


def totals(tally: Tally) -> dict[str, dict[str, int]]:
    """As `--json` gives them."""
    return {
        "faults": {kind: count.frames for kind, count in tally.items()},
        "episodes": {kind: count.episodes for kind, count in tally.items()},
    }
