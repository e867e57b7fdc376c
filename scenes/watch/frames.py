"""The record of a run. Rects are pygame's, y down, with any scrolling of the level taken out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..model.blame import Blame
from ..model.rects import Pair, Rect
from .tolerances import LIFELESS, ROUNDING


class Input(NamedTuple):
    """All that a player gives a game in one frame."""

    keys: tuple[str, ...] = ()
    """As pygame names them, less the K_ and in lower case. The mouse's buttons are mouse1 to mouse3."""
    mouse: tuple[int, int] = (0, 0)


def holding(frames: int, *keys: str) -> list[Input]:
    return [Input(tuple(sorted(filter(None, keys))))] * frames


class Site(NamedTuple):
    """A line that makes a collision test. One helper may test both walls and coins, so its caller is part of it."""

    file: str
    line: int
    caller_file: str
    caller_line: int

    @property
    def place(self) -> str:
        return Blame(self.file, self.line).place


@dataclass(frozen=True, eq=False, slots=True)
class Partner:
    """Something that the body was tested against. For as long as it stays put, the frames of a run share one."""

    rect: Rect
    later: Rect
    """Where it was when the frame ended."""
    sites: frozenset[Site]


class Probe(NamedTuple):
    """A place at which the game tested the body, and the partners that it met there."""

    site: Site
    rect: Rect
    hits: tuple[Partner, ...]


class Frame(NamedTuple):
    input: Input
    body: Rect | None
    """When the frame ended."""
    flags: dict[str, bool]
    probes: Sequence[Probe]
    partners: tuple[Partner, ...]
    """Only those near the body."""
    is_tested: bool
    masks: frozenset[Site]
    scroll: Pair
    """How far the level has scrolled in all."""


class Ending(NamedTuple):
    kind: str
    """quit, crash or hang."""
    detail: str
    blame: Blame | None
    input: Input
    """Of the frame that never ended."""


@dataclass(eq=False)
class Episode:
    """One run of the game, from its start."""

    frames: list[Frame] = field(default_factory=list)
    first: int = 0
    """The frames before this one only led here, through the menu or as an earlier episode did."""
    ending: Ending | None = None

    @property
    def failure(self) -> Ending | None:
        return self.ending if self.ending and self.ending.kind != "quit" else None

    def is_alive(self, index: int) -> bool:
        """Whether the body is tested, or moves and was tested not long ago. A corpse may float away."""
        frames = (
            self.frames[max(0, index - LIFELESS) : index + 1] if any(self.moved(index) or ()) else [self.frames[index]]
        )
        return any(frame.is_tested or frame.masks for frame in reversed(frames))

    def inputs(self, until: int | None = None) -> list[Input]:
        return [frame.input for frame in self.frames[:until]]

    def moved(self, index: int) -> Pair | None:
        """None if there was no body before that frame, or after it."""
        if not 0 < index < len(self.frames):
            return None
        before, after = self.frames[index - 1].body, self.frames[index].body
        return displacement(before, after) if before and after else None


def displacement(start: Rect, end: Rect) -> Pair:
    """A rect that has changed its size has moved only as far as both of its sides have."""

    def along(axis: int) -> float:
        low = end[axis] - start[axis]
        high = low + end[axis + 2] - start[axis + 2]
        return round(low if abs(low) < abs(high) else high, 3) if low * high > 0 else 0.0

    return along(0), along(1)


def depth(a: Rect, b: Rect, axis: int) -> float:
    """How far apart they would have to move along an axis to be clear. Negative if they are."""
    return min(a[axis] + a[axis + 2] - b[axis], b[axis] + b[axis + 2] - a[axis])


def is_inside(a: Rect, b: Rect, by: float = 0.0) -> bool:
    return depth(a, b, 0) > by and depth(a, b, 1) > by


def is_above(body: Rect, solid: Rect) -> bool:
    return room(body, solid, 1, 1) >= -ROUNDING


def room(body: Rect, solid: Rect, axis: int, way: float) -> float:
    """From the body's leading side to the solid's near side, going one way along an axis."""
    return solid[axis] - body[axis] - body[axis + 2] if way > 0 else body[axis] - solid[axis] - solid[axis + 2]
