"""Tries speeds, directions and start offsets, then narrows down where each kind of fault begins."""

import math
import random
from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from hitbench.collision import Vec3
from hitbench.collision.impact import Arc
from hitbench.collision.response.world import held_at, with_skin
from hitbench.collision.tolerances import SLOP
from hitbench.collision.vec import ZERO

from ...model.aim import aim
from ..trial import Finding, Sighting
from .site import Site

SLOWEST, FASTEST = 1 / 64, 64
"""In body sizes a frame."""
PRECISION = 1.005
_LANDMARKS = 3
_FRAMES, _OWN_FRAMES = 3, 40
_MOST_SUSPECTS = 10
_PRESS = 0.02  # of the body's size: how near a solid must pass to be worth a try of its own


class Aim(NamedTuple):
    direction: float
    heading: float


class Approach(NamedTuple):
    """A way of arriving somewhere that means the same at every speed."""

    aim: Aim
    place: Vec3
    short: float
    """How far before the place it starts, in steps. Where the last step lands decides most faults."""
    frames: int = _FRAMES


def aims_for(own: Aim, flat: bool) -> list[Aim]:
    """The scene's own first. Then all round in its plane, and unless it is flat, out of that plane too."""
    around = [Aim(direction * 22.5, own.heading) for direction in range(-7, 9)]
    across = [
        Aim(direction, own.heading + turn) for turn in (-135, -90, -45, 45, 90, 135) for direction in (0.0, -35.0)
    ]
    return list(dict.fromkeys([own, *around, *([] if flat else across)]))


class Probe:
    def __init__(self, site: Site, aims: Sequence[Aim], seed: int = 0, fastest: float | None = None) -> None:
        self.site, self.aims, self.seed = site, aims, seed
        unit = site.size * site.fps
        fastest = fastest or FASTEST * unit
        rungs = max(0, math.ceil(math.log2(fastest / (SLOWEST * unit))))
        self.speeds: list[float] = [fastest / 2**rung for rung in range(rungs, -1, -1)]
        self.cells: dict[tuple[Aim, float], dict[str, Sighting]] = {}
        self.findings: dict[str, Finding] = {}
        self.trials = 0
        self._suspects: dict[str, list[tuple[float, Approach]]] = {}

    def steps(self) -> Iterator[float]:
        """Does the work a frame at a time, giving the part done, so that a window can go on drawing."""
        rng = random.Random(self.seed)
        for number, way in enumerate(self.aims):
            places = self._landmarks(way)
            is_watched = number == 0 or way.direction == -90  # for faults of many frames: its own way, and standing
            for speed in self.speeds:
                cell = self.cells.setdefault((way, speed), {})
                own = Approach(way, self.site.scene.position, 0.0, _OWN_FRAMES if is_watched else _FRAMES)
                for approach in [
                    own,
                    *(Approach(way, p, short) for p in places for short in (0.0, rng.random(), 0.98)),
                ]:
                    seen = yield from self._try(approach, speed, number / (len(self.aims) + 1))
                    for kind, sighting in seen.items():
                        cell.setdefault(kind, sighting)
                        self._suspects.setdefault(kind, []).append((speed, approach))
        for kind in self._suspects:
            yield from self._narrow(kind)

    def _try(self, approach: Approach, speed: float, done: float) -> Generator[float, None, dict[str, Sighting]]:
        velocity = aim(*approach.aim) * speed
        start = approach.place - self._travel(approach.aim) * (approach.short * speed / self.site.fps)
        if start != self.site.scene.position and not self.site.is_free(start):
            return {}
        self.trials += 1
        seen: dict[str, Sighting] = {}
        trial = self.site.trial(start, velocity, approach.frames)
        yield from (done for _ in self.site.subject.follow(trial, seen, self.site.world))
        return seen

    def _travel(self, way: Aim) -> Vec3:
        """Which way the body gets on. Held against the ground, that is along it."""
        direction, down = aim(*way), self.site.scene.down
        into = direction.dot(down)
        stands = into > 0 and not self.site.is_free(self.site.scene.position + down * (_PRESS * self.site.size))
        return direction - down * into if stands else direction

    def _landmarks(self, way: Aim) -> list[Vec3]:
        """Where the body would first touch things ahead, and seams underfoot. Starting there saves the long walk."""
        site, direction = self.site, self._travel(way).normalized()
        start, slop = site.scene.position, SLOP * site.size
        reach = 2 * site.scene.bounds.half.length()
        shape = with_skin(site.scene.shape.moved(start), slop)
        distances: dict[int, float] = {}
        for pressed in dict.fromkeys([shape, shape.moved(site.scene.down * (_PRESS * site.size))]):
            hits = site.world.cast_all(pressed, Arc(ZERO, direction), reach, 0.0, slop, held_at(0.0))
            distances = {round(hit.time / (_PRESS * site.size)): hit.time for hit in hits} | distances
        places = (start + direction * distance for distance in sorted(distances.values()))
        return [place for place in places if site.is_free(place)][:_LANDMARKS]

    def _narrow(self, kind: str) -> Iterator[float]:
        """Halve the range between the last speed without the fault and the first with it."""
        high = min(speed for speed, _ in self._suspects[kind])
        likely = [approach for speed, approach in self._suspects[kind] if speed <= 2 * high]
        suspects = list(dict.fromkeys(each for a in likely for each in (a._replace(short=0.0), a)))[:_MOST_SUSPECTS]
        sighting = next(cell[kind] for (_, speed), cell in self.cells.items() if speed == high and kind in cell)
        low = high if high == self.speeds[0] else high / 2
        while high > low * PRECISION:
            middle = math.sqrt(low * high)
            for approach in suspects:
                seen = yield from self._try(approach, middle, len(self.aims) / (len(self.aims) + 1))
                if kind in seen:
                    high, sighting = middle, seen[kind]
                    break
            else:
                low = middle
        self.findings[kind] = Finding(sighting, high, len(self._suspects[kind]))

    def ranked(self) -> list[Finding]:
        return sorted(self.findings.values(), key=lambda finding: finding.from_speed)

    def at_any_speed(self, finding: Finding) -> bool:
        """Whether it was there already at the slowest speed tried."""
        return finding.from_speed == self.speeds[0]

    @property
    def coverage(self) -> str:
        """Finding nothing is no proof, so say what was tried."""
        return (
            f"{self.trials:,} trials at {self.site.fps:g} fps: {len(self.speeds)} speeds from {self.speeds[0]:.3g} "
            f"to {self.speeds[-1]:,.6g}, in {len(self.aims)} directions, from the start and from 3 offsets before "
            f"each of the first {_LANDMARKS} things ahead (seed {self.seed})."
        )
