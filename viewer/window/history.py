"""Sums the timeline's frames up in a few hundred columns, and does so again only for those that have changed."""

from collections.abc import Sequence
from typing import NamedTuple

from hitbench.scenes.playback.session import Entry


class Column(NamedTuple):
    """The largest values over a few frames, so that a fault of one frame never drops out."""

    speed: float
    gap: float
    kinds: frozenset[str]

    @staticmethod
    def of(entries: Sequence[Entry]) -> "Column":
        faults = [entry.fault for entry in entries if entry.fault]
        gap = max((fault.size for fault in faults if fault.kind == "gap"), default=0.0)
        return Column(max(entry.speed for entry in entries), gap, frozenset(fault.kind for fault in faults))


class History:
    def __init__(self) -> None:
        self._known: dict[tuple[int, int], tuple[Entry, Column]] = {}

    def columns(self, entries: Sequence[Entry], each: int) -> list[Column]:
        """They are cut at multiples of `each` frames, or the plots would shimmer as old frames drop off."""
        first, known = entries[0].moment.number, {}
        for cut in range(-(first % each), len(entries), each):
            start, end = max(cut, 0), min(cut + each, len(entries))
            frames, last = (first + start, first + end), entries[end - 1]
            # No frame changes without all those after it, so the last stands for the whole column.
            before = self._known.get(frames)
            if before is None or before[0] is not last:
                before = last, Column.of([entries[place] for place in range(start, end)])
            known[frames] = before
        self._known = known
        return [column for _, column in known.values()]
