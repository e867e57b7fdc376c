"""Probes a level: tries moves all over the surfaces that can be reached, and groups what goes wrong by place."""

import itertools
import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from hitbench.collision import Shape, Sphere, Vec3
from hitbench.collision.response import METHODS, Body
from hitbench.collision.shapes import sin_cos
from hitbench.collision.vec import AXES, ZERO, perpendicular

from ...levels import Level
from ...model.drawing import Drawing
from ...model.scene import Scene
from ...model.settings import Settings
from ...palette import MUTED
from ...playback.opening import Presets
from ...presets.files.level import LevelPreset
from ...referee.faults import KIND_OF, Fault
from ...simulation.motion import Mark
from ..trial import Finding, Sighting, Trial
from .cracks import Crack, find_cracks
from .crew import Crew
from .reach import Reach, Spot
from .site import Site

TRIALS = 1500
_PLACES = {True: 40_000, False: 900}  # how many to explore in a flat level, and in a mesh
_SLOWEST, _FASTEST = 0.02, 4.0  # in body sizes a frame
_NEIGHBORHOOD = 4  # in body sizes: what goes wrong within this of a pin belongs to that pin
_FRAMES = 4
_MOST_LABELS = 30
_BATCH = 10  # trials to a job, where there are helpers
_TRIALS_A_HELPER = 150  # fewer take less time than a process does to start
_MOST_SOLIDS = 2_000_000  # in all helpers together, since each holds the whole level

_Start = tuple[Vec3, Vec3]
"""A position and a velocity."""
_Seen = list[tuple[int, Fault, Body, Vec3]]
"""Each fault's frame, and its mark less the world, which is too large to send between processes."""
_Opened = tuple[Site, Level]


def _opened(source: dict[str, Any], values: dict[str, Any]) -> _Opened:
    preset = Presets()(source)
    assert isinstance(preset, LevelPreset)
    settings = preset.settings(values)
    return Site.of(preset, settings), preset.solids(settings).level


def _cracks(opened: _Opened) -> tuple[list[Crack], int]:
    return find_cracks(opened[1].triangles, opened[1].unit)


def _tried(starts: Sequence[_Start], opened: _Opened) -> list[_Seen | None]:
    """None for a start that is not free."""
    site = opened[0]

    def seen(trial: Trial) -> _Seen:
        return [(each.frame, *each.mark[:3]) for each in site.subject.run(trial, site.world).values()]

    return [seen(site.trial(*start, _FRAMES)) if site.is_free(start[0]) else None for start in starts]


class LevelProbe:
    def __init__(
        self, site: Site, level: Level, seed: int = 0, fastest: float | None = None, trials: int = TRIALS
    ) -> None:
        self.site, self.level, self.seed, self._budget = site, level, seed, trials
        unit = site.size * site.fps
        self._fastest = fastest or _FASTEST * unit
        self._slowest = min(_SLOWEST * unit, self._fastest)
        self._reach = Reach(site, level.bounds, _PLACES[level.flat] * max(1, trials // TRIALS))
        self._tried = self._edges_skipped = 0
        self._pins: list[tuple[Vec3, Finding]] = []
        """Each with the place of its first sighting. Were that to follow the example, the neighborhood would wander."""

    def crew(self, preset: LevelPreset, settings: Settings) -> Crew[_Opened]:
        """A user's code has one process, which it may keep state in, so it gets no helpers."""
        crew = Crew((self.site, self.level))
        if settings.method in METHODS:
            most = min(self._budget // _TRIALS_A_HELPER, _MOST_SOLIDS // (1 + self.level.solid_count))
            crew.start(most, partial(_opened, preset.source, dict(settings)))
        return crew

    def steps(self, crew: Crew[_Opened] | None = None, meanwhile: Callable[[], object] = int) -> Iterator[float]:
        """The findings are the same with any crew. `meanwhile` is called once the helpers have their trials."""
        reach, rng, crew = self._reach, random.Random(self.seed), crew or Crew((self.site, self.level))
        cracked = crew.results([] if self.level.flat else [_cracks])
        for done in reach.flood(self.level.unit) if self.level.flat else reach.walk():
            yield 0.3 * done
        spots = rng.sample(reach.spots, len(reach.spots))
        starts = [self._start(spots[number % len(spots)], rng) for number in range(self._budget if spots else 0)]
        count = _BATCH if crew.has_helpers else 1
        batches = [starts[first : first + count] for first in range(0, len(starts), count)]
        tried = itertools.chain.from_iterable(crew.results([partial(_tried, batch) for batch in batches]))
        meanwhile()

        for way_out in reach.exits:
            hole = Fault("hole", 0.0, way_out.position, way_out.way)
            self._pin(self._leak(hole, self.site.scene.shape, hole.position, self.site.size), 0.0)
        for cracks, self._edges_skipped in cracked:
            for crack in cracks:
                way = crack.normal if crack.normal.y < 0 else -crack.normal
                fault, above = Fault("crack", crack.width, crack.position, way), crack.position - way * self.level.unit
                self._pin(self._leak(fault, Sphere(ZERO, 0), above, crack.width), 0.0)
        world = self.site.world.during(0.0, dt := 1 / self.site.fps)
        for number, (start, seen) in enumerate(zip(starts, tried, strict=True)):
            self._tried += seen is not None
            for frame, fault, body, end in seen or ():
                trial = self.site.trial(*start, _FRAMES)
                self._pin(Sighting(trial, frame, Mark(fault, body, end, world, dt)), trial.launch.length())
            yield 0.3 + 0.7 * number / self._budget

    def _start(self, spot: Spot, rng: random.Random) -> _Start:
        """Along the surface, into it, or between the two; from flush against it, or from part of a step away."""
        along = spot.normal.cross(AXES[2]).normalized() * rng.choice([1, -1])
        if not self.level.flat:
            (sin, cos), side = sin_cos(rng.uniform(0, 360)), perpendicular(spot.normal)
            along = side * cos + spot.normal.cross(side) * sin
        sin, cos = sin_cos(rng.choice([0, 20, 45, 70, 90]))
        velocity = (along * cos - spot.normal * sin) * (self._slowest * (self._fastest / self._slowest) ** rng.random())
        back = velocity * (rng.choice([0.0, rng.random()]) / self.site.fps)
        start = spot.position + along * (rng.uniform(-0.4, 0.4) * self.site.size) - back
        return start, velocity

    def _leak(self, fault: Fault, shape: Shape, start: Vec3, reach: float) -> Sighting:
        """A scene of the solids around it, in which a body goes through."""
        site, solids = self.site, self.site.world.near(shape.bounds.moved(fault.position).grown(reach))
        scene = Scene(shape, start, solids, fault.vector * (4 * self.level.unit))
        mark = Mark(fault, scene.body(start, scene.velocity), fault.position, site.world, 1 / site.fps)
        frames = math.ceil(site.fps / 2)
        return Sighting(Trial(scene, frames, site.fps), frames, mark)

    def _pin(self, sighting: Sighting, speed: float) -> None:
        reach, fault = _NEIGHBORHOOD * max(self.site.size, self.level.unit), sighting.fault
        for first_place, finding in self._pins:
            if finding.kind == fault.kind and (first_place - fault.position).length() <= reach:
                finding.count += 1
                if speed < finding.from_speed:
                    finding.from_speed, finding.example = speed, sighting
                return
        self._pins.append((fault.position, Finding(sighting, speed)))

    def move_of(self, sighting: Sighting) -> str:
        """The move that went wrong, along the level's own axes."""
        _, body, end, _, dt = sighting.mark
        wanted = (body.velocity + body.acceleration * dt) * dt
        place, intent, result = map(self.told, (body.position, wanted, end - body.position))
        return f"On the level's axes, with its center at {place}, it was to move by {intent}, and moved by {result}."

    def told(self, vector: Vec3) -> str:
        """Scaled, like sizes and speeds."""
        parts = (part * self.level.coordinates.scale for part in self.level.to_level(vector))
        return f"({', '.join(f'{round(part, 4):z.5g}' for part in parts)})"

    def draw_pins(self, drawing: Drawing, findings: Sequence[Finding] | None = None) -> None:
        """Numbered in the order of `findings`, or else by rank. An open edge is all holes, so those stay quiet."""
        labeled = Counter[bool]()
        for number, finding in enumerate(self.ranked() if findings is None else findings, 1):
            kind, place, is_hole = finding.kind, finding.example.fault.position, finding.kind == "hole"
            if is_hole:
                drawing.arrow(place, place + finding.example.fault.vector * self.level.unit, MUTED)
                text, color = str(number) if labeled[is_hole] else f"{number} a way out of the level", MUTED
            else:
                text, color = f"{number} {kind}", KIND_OF[kind].color
                drawing.dot(place, color, 9)
            if labeled[is_hole] < _MOST_LABELS:
                drawing.label(place, text, color)
            labeled[is_hole] += 1

    @property
    def found(self) -> list[Finding]:
        """In the order of finding, which later finds do not change."""
        return [finding for _, finding in self._pins]

    def ranked(self) -> list[Finding]:
        """One of each kind in turn, the slowest first, so that a common fault cannot crowd out a rare one."""
        turns, order = Counter[str](), []
        for finding in sorted((finding for _, finding in self._pins), key=lambda finding: finding.from_speed):
            turns[finding.kind] += 1
            order.append((turns[finding.kind], finding))
        return [finding for _, finding in sorted(order, key=lambda entry: entry[0])]

    @property
    def coverage(self) -> str:
        reach = self._reach
        extent = "all that can be reached" if reach.is_complete else "those nearest the start; use --start for others"
        edges = f" {self._edges_skipped:,} open edges were not searched for cracks." if self._edges_skipped else ""
        return (
            f"{reach.places:,} places ({extent}), and {self._tried:,} trials on {len(reach.spots):,} spots of surface, "
            f"at speeds from {self._slowest:.3g} to {self._fastest:,.6g} and {self.site.fps:g} fps "
            f"(seed {self.seed}).{edges}"
        )
