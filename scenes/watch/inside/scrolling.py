"""Undoes the scrolling of games that move every tile, so that walls stand still in the record."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

_MOST_MARKS = 40
_MOST_AT_REST = 0.2  # of the marks. If more stand still, the others are platforms and enemies that move together


class Scroll:
    def __init__(self) -> None:
        self.offset: tuple[float, ...] = (0, 0)
        self._marks: list[tuple[Any, float, float]] = []
        """Rects of the level, with where each was when the frame began."""
        self._next: dict[int, Any] = {}

    def mark(self, rect: Any) -> bool:
        """Tells whether more are wanted."""
        self._next[id(rect)] = rect
        return len(self._next) < _MOST_MARKS

    def when(self) -> tuple[float, float]:
        """How far the level seems to have moved in this frame so far. Only `end_frame` can tell for sure."""
        if not self._marks:
            return 0, 0
        rect, x, y = self._marks[0]
        return rect.x - x, rect.y - y

    def is_among(self, rect: tuple[float, ...], recorded: list[list[float]]) -> bool:
        shifts = {(0.0, 0.0), self.when()}
        return any(list(_shifted(rect, self.offset[0] + dx, self.offset[1] + dy)) in recorded for dx, dy in shifts)

    def end_frame(self, partners: Iterable[Any]) -> Callable[..., tuple[float, ...]]:
        """Gives the place in the level of a rect, as it is now or as it was at a `when` of this frame."""
        shifts = Counter((rect.x - x, rect.y - y) for rect, x, y in self._marks)
        [(usual, count)] = shifts.most_common(1) or [((0, 0), 0)]
        dx, dy = usual if count > 1 and shifts[0, 0] <= _MOST_AT_REST * len(self._marks) else (0, 0)
        x, y = self.offset
        self.offset = x + dx, y + dy
        fresh = {**self._next, **{id(rect): rect for rect in partners}}
        kept = {id(mark[0]): mark[0] for mark in self._marks} if len(fresh) <= 2 else {}
        marked = {**kept, **fresh}
        # `when` asks the first mark, which should be one that has moved with the level.
        first = next((r for r, x, y in self._marks if (r.x - x, r.y - y) == (dx, dy) and id(r) in marked), None)
        rects = [marked.pop(id(first)), *marked.values()] if first is not None else marked.values()
        self._marks, self._next = [(rect, rect.x, rect.y) for rect in rects], {}

        def place(rect: tuple[float, ...], when: tuple[float, float] = (1, 1)) -> tuple[float, ...]:
            return _shifted(rect, x + dx * bool(when[0]), y + dy * bool(when[1])) if x or y or dx or dy else rect

        return place


def _shifted(rect: Any, dx: float, dy: float) -> tuple[float, ...]:
    x, y, w, h = rect
    return (round(x - dx, 3), round(y - dy, 3), w, h) if dx or dy else rect
