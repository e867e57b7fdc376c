"""Plays the game. Chance alone rarely meets a corner or gets far, so the pilot learns the keys, aims and explores."""

from __future__ import annotations

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from ..model.rects import Pair, Rect, overlap
from .frames import Episode, Input, holding
from .player import Keys
from .solids import Solids
from .tolerances import AT_REST, EPISODE, WALK

_Moves = Iterator[list[Input]]
_LONGEST_PREFIX = 4 * EPISODE
_LONGEST_RUN_UP = 60  # frames


class Pilot:
    def __init__(self, keys: Keys, solids: Solids, seed: int) -> None:
        self._keys, self._solids, self._random = keys, solids, random.Random(seed)
        self._untried = [keys.left, *keys.others]
        self._count = 0
        self._paths: dict[str, list[float]] = {}
        """By key: how far the body has gone after each frame that it is held. Across for two keys, down for others."""
        self._aimed = Counter[Pair]()
        self._places: dict[Pair, tuple[Episode, int]] = {}
        """For each patch of the level, the quickest known way to it."""
        self._visits = Counter[Pair]()
        self._episode, self._heading = Episode(), keys.right

    @property
    def jump(self) -> str | None:
        """The key after which the body goes up, and comes down by itself."""
        paths = ((key, self._paths.get(key, [0])) for key in self._keys.others)
        return next((key for key, path in paths if min(path) < 0 and len(set(path[path.index(min(path)) :])) > 2), None)

    def way_in(self) -> tuple[Episode, int] | None:
        """An episode and a frame of it from which to go on: the highest place reached, or one seldom seen."""
        if not self._places or self._random.random() < 0.25:
            return None
        if self.jump and self._random.random() < 0.5:
            place = min(self._places, key=lambda place: (place[1], self._visits[place]))
        else:
            place = min(self._places, key=lambda place: self._visits[place] * self._random.uniform(1, 3))
        self._visits[place] += 20
        return self._places[place]

    def remember(self, episode: Episode) -> None:
        """Where the body was on level ground, and lived on for a while."""
        for number in range(episode.first, len(episode.frames) - 60):
            body, moves = episode.frames[number].body, [episode.moved(number - back) for back in range(4)]
            if body and number < _LONGEST_PREFIX and all(move and not move[1] for move in moves):
                place = body[0] // (3 * body[2]), (body[1] + body[3]) // body[3]
                self._visits[place] += 1
                if place not in self._places or number < self._places[place][1]:
                    self._places[place] = episode, number

    def moves(self, episode: Episode) -> _Moves:
        """Without end. Each is played, and added to the episode, before the next is made."""
        self._episode, self._heading = episode, self._random.choice(self._keys[:2])
        # The surest time to find the body at rest, for a walk to compare with its mirror image.
        self._count += 1
        yield from self._try(self._keys.right if self._count % 2 else self._keys.left)
        while self._untried:
            yield from self._try(self._untried.pop(0))
        while True:
            ways = (self._stand, self._measure, self._aim, self._roam, self._travel, self._plunge)
            weights = (1, 4, 16, 10, 8, 5) if self.jump else (1, 10, 16, 10, 8, 1)
            yield from self._random.choices(ways, weights)[0]()

    def _settle(self, frames: int) -> _Moves:
        for _ in range(30):
            last = len(self._episode.frames)
            if all(self._episode.moved(last - back) == (0, 0) for back in range(1, frames + 1)) and not any(
                frame.input.keys for frame in self._episode.frames[-frames:]
            ):
                return
            yield holding(2)

    def _try(self, key: str) -> _Moves:
        """Holds one key from rest, and keeps the longest path that it has given."""
        yield from self._settle(AT_REST + 2)
        first, start, is_across = len(self._episode.frames), self._body(), key in self._keys[:2]
        yield holding(WALK, key)
        if not is_across and self._body()[1] != start[1]:
            yield holding(30, key)
        moves = [self._episode.moved(number) or (0, 0) for number in range(first - 1, len(self._episode.frames))]
        path, known = list(itertools.accumulate(move[not is_across] for move in moves[1:])), self._paths.get(key, [0])
        if not is_across and min(path, default=0) < 0:  # up to where it lands
            top = path.index(min(path))
            path = path[: next((i for i in range(top + 1, len(path)) if min(path) + 3 < path[i] <= path[i - 1]), None)]
        is_better = (
            min(path) < min(known) if min(*path, *known) < 0 and not is_across else abs(path[-1]) > abs(known[-1])
        )
        is_unbroken = all(math.hypot(*move) < 3 * max(self._body()[2:]) for move in moves)  # by a respawn
        if abs(moves[0][1]) <= 1 and is_better and is_unbroken:
            self._paths[key] = path

    def _stand(self) -> _Moves:
        yield from self._settle(2)
        yield holding(45)

    def _measure(self) -> _Moves:
        """A walk from rest, to compare with its mirror image, or a jump, since the first may have met a ceiling."""
        if self.jump:
            yield from self._try(self._random.choice([self._keys.left, self._keys.right] * 2 + [self.jump]))
        elif len(held := self._random.choice(self._random.choice(self._keys.opposites()))) == 1:
            yield from self._try(held[0])
            yield from self._try(self._random.choice(self._keys.others or held))
        else:
            yield from self._settle(AT_REST + 2)
            yield holding(WALK, *held)

    def _roam(self) -> _Moves:
        across = self._random.choice([self._keys.left, self._keys.right] * 2 + [""])
        others = [key for key in self._keys.others if self._random.random() < (0.5 if key == self.jump else 0.25)]
        yield holding(1, across) + holding(self._random.randint(3, 30), across, *others)

    def _travel(self) -> _Moves:
        """Keeps one way for a while, and jumps what is in it."""
        start = self._body()
        for _ in range(3):
            lift = self.jump or self._random.choice([*self._keys.others, ""])
            yield holding(self._random.randint(2, 14), self._heading)
            yield holding(self._random.randint(6, 24), self._heading, lift)
        if abs(self._body()[0] - start[0]) < start[2] or self._random.random() < 0.15:
            self._heading = self._keys.left if self._heading == self._keys.right else self._keys.right

    def _plunge(self) -> _Moves:
        """Off a ledge or out of a jump, with any key that may make the fall faster."""
        across = self._random.choice([self._keys.left, self._keys.right])
        yield holding(1) + holding(self._random.randint(8, 20), self.jump or "", across)
        extra = self._random.choice([key for key in self._keys.others if key != self.jump] or [""])
        yield holding(self._random.randint(10, 25), extra, self._random.choice([across, ""]))

    def _aim(self) -> _Moves:
        """Times two keys so that a corner of the body and a corner of a solid meet in the middle of a frame."""
        yield from self._settle(1)
        body, frames = self._body(), self._episode.frames[-3:]
        near = {p.rect for frame in frames for p in frame.partners if self._solids.kind(p) or not self._solids.sites}
        plans = [
            (self._aimed[goal] + self._random.random(), goal, plan)
            for goal, ways in _corners(body, sorted(near))
            if (plan := self._plan((goal[0] - body[0], goal[1] - body[1]), ways))
        ]
        if plans:
            _, goal, plan = min(plans)
            self._aimed[goal] += 1
            yield plan
        else:
            yield from self._roam()

    def _plan(self, offset: Pair, ways: Pair) -> list[Input] | None:
        across = self._keys.right if ways[0] > 0 else self._keys.left
        if not (run := _crossing(self._paths.get(across, []), offset[0], ways[0])):
            return None
        for key in self._keys.others:
            if rise := _crossing(self._paths.get(key, []), offset[1], ways[1]):
                lead = holding(abs(run - rise), across if run > rise else key)
                return lead + holding(min(run, rise) + self._random.choice([1, 3, 8]), across, key)
        return None

    def _body(self) -> Rect:
        return next((frame.body for frame in reversed(self._episode.frames) if frame.body), (0, 0, 1, 1))


def _corners(body: Rect, solids: Sequence[Rect]) -> Iterator[tuple[Pair, Pair]]:
    """Where the body would touch each free corner, with the ways along x and y that lead into it."""
    w, h = body[2:]
    for (x, y, width, height), dx, dy in itertools.product(solids, (-1, 1), (-1, 1)):
        goal = (x - w if dx > 0 else x + width), (y - h if dy > 0 else y + height)
        beside = ((goal[0] + dx, goal[1], w, h), (goal[0], goal[1] + dy, w, h))
        if not any(overlap(place, solid) for solid in solids for place in beside):
            yield goal, (dx, dy)


def _crossing(path: list[float], offset: float, way: float) -> int | None:
    """The frame, from 1, in which a path passes an offset one way. It is taken to go on at its top speed."""
    moves = [after - before for before, after in itertools.pairwise([0.0, *path])]
    fastest = max((move * way for move in moves), default=0.0)
    if fastest <= 0:
        return None
    moves = moves[: max(number for number, move in enumerate(moves) if move * way >= 0.8 * fastest) + 1]
    places = itertools.accumulate([0.0, *moves, *[fastest * way] * (_LONGEST_RUN_UP - len(moves))])
    crossed = (n for n, (a, b) in enumerate(itertools.pairwise(places), 1) if a * way <= offset * way < b * way)
    return next(crossed, None)
