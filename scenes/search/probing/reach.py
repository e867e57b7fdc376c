"""Finds the places in a level that a body can get to, and those from which it can leave the level."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from hitbench.collision import Aabb, Vec3
from hitbench.collision.response.world import CastHit, with_skin
from hitbench.collision.tolerances import SLOP
from hitbench.collision.vec import AXES, ZERO

from .site import Site, as_wall

UP = AXES[1]
_LIFTS = (0.35, 1.2)  # in body heights: a step, and a jump
_SLOP = 100 * SLOP  # of the body's size: each place is reached from the last, so rounding adds up
_STANDS = 0.6  # the least upward part of a normal that can be stood on


class Spot(NamedTuple):
    """Where the body touches a surface."""

    position: Vec3
    normal: Vec3


class Exit(NamedTuple):
    position: Vec3
    """The last place inside."""
    way: Vec3


class Reach:
    def __init__(self, site: Site, bounds: Aabb, most_places: int) -> None:
        self._site, self._bounds, self._most = site, bounds, most_places
        self._slop = _SLOP * site.size
        self._shape = with_skin(site.scene.shape, self._slop)
        self.spots: list[Spot] = []
        self.exits: list[Exit] = []
        self.places, self.is_complete = 0, False

    def flood(self, unit: float) -> Iterator[float]:
        """For a flat level: all the free space, on a lattice of half tiles. A player may be thrown anywhere in it."""
        start, pace, falls = self._site.scene.position, unit / 2, self._site.scene.gravity != ZERO
        corner = self._bounds.min.with_axis(2, start.z)

        def place(cell: tuple[int, int]) -> Vec3:
            return corner + Vec3(cell[0] * pace, cell[1] * pace, 0.0)

        x, y, _ = (start - corner) / pace
        around = [(math.floor(x) + i, math.floor(y) + j) for i in (0, 1) for j in (0, 1)]
        waiting = deque(cell for cell in around if not self._first_hit(start, place(cell) - start))
        seen, top = (
            set(waiting),
            max(self._bounds.max.y, start.y) + (2 * unit if falls and self._is_open_on_top(start) else 0),
        )
        while waiting and self.places < self._most:
            cell, self.places = waiting.popleft(), self.places + 1
            here = place(cell)
            for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                way, onward = Vec3(i * pace, j * pace, 0.0), (cell[0] + i, cell[1] + j)
                if onward in seen:
                    continue
                there = here + way
                if hit := self._first_hit(here, way):
                    self.spots.append(Spot(here + way * hit.time, hit.normal))
                elif not (self._bounds.min.x <= there.x <= self._bounds.max.x and self._bounds.min.y <= there.y <= top):
                    if not falls or (j <= 0 and here.y < self._bounds.max.y):  # what goes up comes down again
                        self.exits.append(Exit(here, way.normalized()))
                else:
                    seen.add(onward)
                    waiting.append(onward)
            yield self.places / self._most
        self.is_complete = not waiting

    def walk(self) -> Iterator[float]:
        """For a mesh: from footing to footing, by steps, jumps and drops."""
        height, half = 2 * self._shape.bounds.half.y or 4 * self._site.size, self._bounds.half
        pace = max(self._site.size, math.sqrt(4 * half.x * half.z / self._most))
        first = self._footing(self._site.scene.position)
        waiting, seen = deque([first] if first else []), set[tuple[int, int, int]]()
        if not first:
            self.exits.append(Exit(self._site.scene.position, -UP))
        while waiting and self.places < self._most:
            spot, self.places = waiting.popleft(), self.places + 1
            self.spots.append(spot)
            lifted = cache(partial(self._lifted, spot.position, height))
            for way in (AXES[0] * pace, AXES[0] * -pace, AXES[2] * pace, AXES[2] * -pace):
                there = spot.position + way - self._site.scene.position
                cell = round(there.x / pace), round(there.z / pace), round(there.y / height)
                if cell not in seen and (above := self._across(lifted, way)):
                    seen.add(cell)
                    if (footing := self._footing(above)) is None:
                        self.exits.append(Exit(above, -UP))
                    elif footing.normal.y >= _STANDS and self._is_new(footing, cell, height, seen):
                        waiting.append(footing)
            yield self.places / self._most
        self.is_complete = not waiting

    def _is_new(
        self, footing: Spot, cell: tuple[int, int, int], height: float, seen: set[tuple[int, int, int]]
    ) -> bool:
        landed = (*cell[:2], round((footing.position.y - self._site.scene.position.y) / height))
        is_new = landed == cell or landed not in seen
        seen.add(landed)
        return is_new

    def _lifted(self, start: Vec3, height: float, lift: float) -> Vec3:
        ceiling = self._first_hit(start, UP * (lift * height))
        return start + UP * (lift * height * (ceiling.time if ceiling else 1.0))

    def _across(self, lifted: Callable[[float], Vec3], way: Vec3) -> Vec3 | None:
        for lift in _LIFTS:
            raised = lifted(lift)
            if not (wall := self._first_hit(raised, way)):
                return raised + way
            if lift == _LIFTS[0]:
                self.spots.append(Spot(raised + way * wall.time, wall.normal))
        return None

    def _footing(self, start: Vec3) -> Spot | None:
        """Tries a short way down first, since a long sweep meets every floor below."""
        for depth in (4 * self._site.size, start.y - self._bounds.min.y + self._site.size):
            if depth > 0 and (hit := self._first_hit(start, UP * -depth)):
                return Spot(start - UP * (depth * hit.time), hit.normal)
        return None

    def _is_open_on_top(self, start: Vec3) -> bool:
        """Whether the highest solids are mere ground, which one can jump above, and not a wall or a roof."""
        return start.y + 4 * self._site.size > self._bounds.max.y

    def _first_hit(self, start: Vec3, way: Vec3) -> CastHit | None:
        return self._site.world.cast(self._shape.moved(start), way, slop=self._slop, seen=as_wall)
