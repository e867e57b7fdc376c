"""Tells being put somewhere else, by a respawn, a door or screen wrap, from a sudden move such as a dash."""

from __future__ import annotations

from collections import defaultdict

from ..model.rects import Pair, Rect
from .frames import Episode
from .solids import Solids
from .steps import Step
from .tolerances import LONGEST_DASH, SLACK


class Placements:
    def __init__(self, solids: Solids) -> None:
        self._solids = solids
        self._ends = defaultdict[Pair, set[float]](set)
        """Where along its axis each leap has ended. A door always leads to one place, and a dash to many."""
        self.spawns: set[Pair] = set()
        self.dashes: set[Rect] = set()
        """Places from which a longer run has found the leap to be none."""

    def learn(self, episode: Episode) -> None:
        self.spawns.update(next(([frame.body[:2]] for frame in episode.frames if frame.body), []))
        for number in range(episode.first, len(episode.frames)):
            moved, end = episode.moved(number), episode.frames[number].body
            if moved and end and (leap := _leap(episode, number, moved)) and not all(leap):
                self._ends[leap].add(end[leap[0] < leap[1]])

    def is_one(self, step: Step, move: Pair) -> bool:
        """Just after the body has met an enemy or a door, even a short leap is one."""
        recent = step.episode.frames[step.number - 1 : step.number + 1]
        if not all(self._solids.kind(hit) for frame in recent for probe in frame.probes for hit in probe.hits):
            return bool(_leap(step.episode, step.number, move, SLACK))
        if not (leap := _leap(step.episode, step.number, move)) or step.start in self.dashes:
            return False
        return len(self._ends.get(leap, ())) <= 2 or max(leap) > LONGEST_DASH * max(step.end[2:])


def _leap(episode: Episode, number: int, move: Pair, bodies: float = 1.0) -> Pair | None:
    """A move's length on each axis along which it is more than so many bodies faster than the move before."""
    body = episode.frames[number].body
    if not body or max(abs(move[0]) / body[2], abs(move[1]) / body[3]) <= bodies:
        return None
    last = episode.moved(number - 1) or (0, 0)

    def along(axis: int) -> float:
        usual = abs(last[axis]) if move[axis] * last[axis] > 0 else 0.0
        return abs(move[axis]) if abs(move[axis]) > usual + bodies * body[axis + 2] else 0.0

    leap = along(0), along(1)
    return leap if any(leap) else None
