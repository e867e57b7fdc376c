"""A frame as a move among solids, ready for the referee."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response import Move, Solid, World
from hitbench.collision.vec import ZERO

from ..model.rects import FPS, Pair, Rect, RectMove
from ..referee import Allow
from ..referee.attempt import Attempt
from .frames import Episode, Frame, Partner, depth, displacement, room
from .solids import Solids
from .tolerances import LIFELESS, ROUNDING


class Obstacle(NamedTuple):
    partner: Partner
    shift: Pair
    """How far it has moved since the frame before."""
    is_one_way: bool

    @property
    def rect(self) -> Rect:
        return self.partner.rect

    def later(self) -> Obstacle:
        """With the move that it made after it was tested."""
        end = self.partner.later
        return Obstacle(Partner(end, end, self.partner.sites), displacement(self.rect, end), self.is_one_way)

    @property
    def before(self) -> Rect:
        x, y, w, h = self.partner.rect
        return x - self.shift[0], y - self.shift[1], w, h


class Step(NamedTuple):
    episode: Episode
    number: int
    """Of its frame."""
    start: Rect
    """Of the size that it ends with."""
    end: Rect
    moved: Pair
    obstacles: Sequence[Obstacle]

    @property
    def frame(self) -> Frame:
        return self.episode.frames[self.number]

    @property
    def terms(self) -> RectMove:
        """For turning pygame's terms into the referee's."""
        return RectMove(self.start, self.moved, [])

    @property
    def center(self) -> Vec3:
        """Where it ends, in the referee's terms."""
        return self.terms.center_at(self.end[:2])

    def ground(self, within: float = ROUNDING) -> list[Obstacle]:
        """What it ends on."""
        near = (each for each in self.obstacles if abs(room(self.end, each.rect, 1, 1)) <= within)
        return [each for each in near if depth(self.end, each.rect, 0) > 0]

    def attempt(self, wanted: Pair, allow: Allow, grounded: bool = False) -> Attempt:
        asked = self.terms._replace(move=wanted)
        scene, half = asked.scene(), max(self.end[2:])  # so deep that the way out of a solid is in the plane

        def solid(obstacle: Obstacle) -> Solid:
            x, y, w, h = obstacle.before
            box = Aabb.of(asked.vector(x, y, -half), asked.vector(x + w, y + h, half))
            return Solid(box, asked.vector(*obstacle.shift, 0.0) * FPS, one_way=obstacle.is_one_way)

        body, world = scene.body(scene.position, scene.velocity), World(map(solid, self.obstacles), 1 / FPS, "brute")
        move = Move(self.center, ZERO, grounded=grounded)
        return Attempt(body, move, world.as_met_by(body), 1 / FPS, allow)


def steps_of(episode: Episode, solids: Solids, first: int) -> Iterator[Step]:
    """Of the frames in which there was a live body."""
    frames, tested = episode.frames, -LIFELESS
    obstacles = functools.cache(functools.partial(_obstacles, solids))
    for number in range(max(1, first), len(frames)):
        frame, moved = frames[number], episode.moved(number)
        tested = number if frame.is_tested or any(moved or ()) else tested
        is_masked = frame.masks and any(probe.hits and probe.site in solids.masks for probe in frame.probes)
        if (end := frame.body) and moved and not is_masked and number - tested < 2 * LIFELESS:
            start = (end[0] - moved[0], end[1] - moved[1], end[2], end[3])
            around = (frames[min(at, len(frames) - 1)].partners for at in (number - 1, number, number + 1))
            yield Step(episode, number, start, end, moved, obstacles(*around))


def _obstacles(
    solids: Solids, before: Sequence[Partner], now: Sequence[Partner], after: Sequence[Partner]
) -> list[Obstacle]:
    """A game need not test a wall in each frame. One that it tests before and after is there in between."""
    old, new, coming = ({partner.rect for partner in partners} for partners in (before, now, after))
    gone = [
        partner.rect
        for partner in before
        if partner.rect not in new and partner.rect not in coming and solids.kind(partner)
    ]
    untested = [p for p in before if p.rect not in new and p.rect in coming and solids.kind(p) == "solid"]
    return [
        Obstacle(partner, (0, 0) if partner.rect in old else _shift(partner.rect, gone), kind != "solid")
        for partner in (*now, *untested)
        if (kind := solids.kind(partner))
    ]


def _shift(rect: Rect, gone: list[Rect]) -> Pair:
    """A tile that comes into view as its neighbor leaves has not moved, so a shift is less than its size."""
    shifts = [displacement(other, rect) for other in gone if other[2:] == rect[2:]]
    nearest = min(shifts, key=lambda shift: math.hypot(*shift), default=(0, 0))
    return nearest if math.hypot(*nearest) < max(rect[2:]) / 2 else (0, 0)
