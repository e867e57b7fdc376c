"""Judges the moves of a trace as they are read."""

import itertools
import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from ..model.rects import Pair, Rect, RectMove, overlapping
from .attempt import Attempt
from .fallen_short import fallen_short
from .faults import NOTHING, Allow
from .history import lasting_fault, remembered
from .history.streaks import History
from .rect_moves import Outcome, attempt_of, is_plainly_sound, reach
from .rules import fault_of

_FEW = 32  # solids, or cells: up to here it is quicker to look at each


class TraceJudge:
    def __init__(self, allow: Allow) -> None:
        self._allow, self._has_lengths = allow, replace(allow, kinds=frozenset()) != NOTHING
        self._level = _Level([])
        # A body that is stuck makes the same faulty move on every frame.
        self._outcome = lru_cache(maxsize=512)(self._judged)

    def following(self, history: History, asked: RectMove, to: Pair | None) -> tuple[Outcome, History]:
        """With the rules of many frames too. A trace has no gravity, so they can add a fault only to an allowance."""
        outcome = self(asked, to)
        if to is None or not self._has_lengths:
            return outcome, ()
        attempt = attempt_of(outcome.asked, to, self._allow)
        history = remembered(history if history and _carries_on(history[0], attempt) else (), attempt)
        return outcome._replace(fault=outcome.fault or lasting_fault(history, None)), history

    def __call__(self, asked: RectMove, to: Pair | None) -> Outcome:
        """The outcome's asked has only the solids that have a bearing on it."""
        if asked.solids is not self._level.solids:
            self._level = _Level(asked.solids)
            self._outcome.cache_clear()
        return self._outcome(asked.rect, asked.move, asked.plane, to)

    def _judged(self, rect: Rect, move: Pair, plane: str, to: Pair | None) -> Outcome:
        allow = self._allow
        asked = RectMove(rect, move, self._near(reach(RectMove(rect, move, ()), allow)), plane)
        if to is None:
            failed = Outcome.failed(asked, "crash", "The game logged no finite position.")
            return failed._replace(fault=None) if "crash" in allow.kinds else failed
        if is_plainly_sound(asked, to):
            return Outcome(asked, to, None)
        if not self._has_lengths and (fault := fallen_short(asked, to)):
            return Outcome(asked, to, None if fault.kind in allow.kinds else fault)
        if asked.starts_inside:  # depenetration may lead far
            far = asked._replace(move=(math.dist(rect[:2], to) + asked.speed, 0.0))
            asked = asked._replace(solids=self._near(reach(far, allow)))
        return Outcome(asked, to, fault_of(attempt_of(asked, to, allow)))

    def _near(self, area: Rect) -> tuple[Rect, ...]:
        return tuple(overlapping(area, self._level.candidates(area)))


def _carries_on(last: Attempt, now: Attempt) -> bool:
    """From where the last move ended, and the same way."""
    is_same_way = all(before * after >= 0 for before, after in zip(last.wanted, now.wanted, strict=True))
    return is_same_way and (now.start - last.end).length() <= now.noise


class _Level:
    """Solids in a grid, which is built once they have stayed the same for a few moves."""

    def __init__(self, solids: Sequence[Rect]) -> None:
        self.solids = solids
        self._asked, self._side = 0, 0.0
        self._cells = defaultdict[tuple[int, int], list[int]](list)
        self._large: list[int] = []
        self._last: tuple[object, list[Rect]] = None, []

    def candidates(self, area: Rect) -> Sequence[Rect]:
        self._asked += 1
        if len(self.solids) > _FEW and self._asked == 4:
            self._build()
        if not self._side or self._is_large(area):
            return self.solids
        if (lines := self._lines_of(area)) != self._last[0]:  # a body stays in the same cells for many moves
            found = set(self._large).union(*(self._cells.get(cell, ()) for cell in itertools.product(*lines)))
            self._last = lines, [self.solids[index] for index in sorted(found)]
        return self._last[1]

    def _build(self) -> None:
        self._side = max(1e-6, 2 * statistics.median(max(solid[2:]) for solid in self.solids))
        for index, solid in enumerate(self.solids):
            if self._is_large(solid):
                self._large.append(index)
                continue
            for cell in itertools.product(*self._lines_of(solid)):
                self._cells[cell].append(index)

    def _is_large(self, rect: Rect) -> bool:
        return (rect[2] / self._side + 1) * (rect[3] / self._side + 1) > 4 * _FEW

    def _lines_of(self, rect: Rect) -> tuple[range, range]:
        """The columns and the rows that it covers."""
        (x, y, w, h), side = rect, self._side
        return range(int(x // side), int((x + w) // side) + 1), range(int(y // side), int((y + h) // side) + 1)
