"""Probes a level: tries moves all over the surfaces that can be reached, and groups what goes wrong by place."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from hitbench.collision import Sphere, Vec3
from hitbench.collision.shapes import sin_cos
from hitbench.collision.vec import AXES, ZERO, perpendicular

from ..formats.scene_file import SceneFile
from ..levels import Level
from ..model.drawing import Drawing
from ..palette import FAULT, FAULT_STYLES
from ..referee.faults import measure
from .cracks import Crack, find_cracks
from .reach import Exit, Reach, Spot
from .shrink import Case, shrink
from .trial import Sighting, Subject, Trial

TRIALS = 1500
_PLACES = {True: 40_000, False: 900}  # how many to explore in a flat level, and in a mesh
_SLOWEST, _FASTEST = 0.02, 4.0  # in body sizes a frame
_NEIGHBORHOOD = 4  # in body sizes: what goes wrong within this of a pin belongs to that pin
_FRAMES = 4
_MOST_LABELS = 30


@dataclass
class Pin:
    """One place where one kind of thing goes wrong."""

    kind: str
    position: Vec3
    speed: float
    """The least at which it was seen."""
    evidence: Sighting | Exit | Crack
    count: int = 1

    @property
    def is_leak(self) -> bool:
        """A flaw of the level, whatever the method."""
        return not isinstance(self.evidence, Sighting)

    @property
    def place(self) -> Vec3:
        """Where its evidence is. `position` stays where the first was, or the neighborhood would wander."""
        return self.evidence.fault.position if isinstance(self.evidence, Sighting) else self.position

    @property
    def sentence(self) -> str:
        if isinstance(self.evidence, Crack):
            return f"Two triangles are {measure(self.evidence.width)} apart here. A point or a ray slips through."
        return "The body can leave the level here." if isinstance(self.evidence, Exit) else self.evidence.fault.sentence


class LevelProbe:
    def __init__(
        self, subject: Subject, level: Level, seed: int = 0, fastest: float | None = None, trials: int = TRIALS
    ) -> None:
        self.subject, self.level, self.seed, self._budget = subject, level, seed, trials
        unit = subject.size * subject.fps
        self._fastest = fastest or _FASTEST * unit
        self._slowest = min(_SLOWEST * unit, self._fastest)
        self._reach = Reach(subject, level.bounds, _PLACES[level.flat] * max(1, trials // TRIALS))
        self._tried = self._edges_skipped = 0
        self.pins: list[Pin] = []

    def steps(self) -> Iterator[float]:
        reach, rng = self._reach, random.Random(self.seed)
        for done in reach.flood(self.level.unit) if self.level.flat else reach.walk():
            yield 0.3 * done
        for way_out in reach.exits:
            self._pin("hole", way_out.position, 0.0, way_out)
        if not self.level.flat:
            cracks, self._edges_skipped = find_cracks(self.level.triangles, self.level.unit)
            for crack in cracks:
                self._pin("crack", crack.position, 0.0, crack)

        spots = rng.sample(reach.spots, len(reach.spots))
        for number in range(self._budget if spots else 0):
            trial = self._trial(spots[number % len(spots)], rng)
            if self.subject.is_free(trial.position):
                self._tried += 1
                for kind, sighting in self.subject.run(trial).items():
                    self._pin(kind, sighting.fault.position, trial.velocity.length(), sighting)
            yield 0.3 + 0.7 * number / self._budget

    def _trial(self, spot: Spot, rng: random.Random) -> Trial:
        """Along the surface, into it, or between the two; from flush against it, or from part of a step away."""
        along = spot.normal.cross(AXES[2]).normalized() * rng.choice([1, -1])
        if not self.level.flat:
            (sin, cos), side = sin_cos(rng.uniform(0, 360)), perpendicular(spot.normal)
            along = side * cos + spot.normal.cross(side) * sin
        sin, cos = sin_cos(rng.choice([0, 20, 45, 70, 90]))
        velocity = (along * cos - spot.normal * sin) * (self._slowest * (self._fastest / self._slowest) ** rng.random())
        back = velocity * (rng.choice([0.0, rng.random()]) / self.subject.fps)
        return Trial(spot.position + along * (rng.uniform(-0.4, 0.4) * self.subject.size) - back, velocity, _FRAMES)

    def _pin(self, kind: str, position: Vec3, speed: float, evidence: Sighting | Exit | Crack) -> None:
        reach = _NEIGHBORHOOD * max(self.subject.size, self.level.unit)
        for pin in self.pins:
            if pin.kind == kind and (pin.position - position).length() <= reach:
                pin.count += 1
                if speed < pin.speed:
                    pin.speed, pin.evidence = speed, evidence
                return
        self.pins.append(Pin(kind, position, speed, evidence))

    def case_of(self, pin: Pin) -> Case:
        """A scene of just the solids involved."""
        subject, evidence = self.subject, pin.evidence
        if isinstance(evidence, Sighting):
            return shrink(subject, evidence)
        if isinstance(evidence, Exit):
            shape, position, way, reach = subject.scene.shape, evidence.position, evidence.way, subject.size
        else:
            way = evidence.normal if evidence.normal.y < 0 else -evidence.normal
            shape, position, reach = Sphere(ZERO, 0), evidence.position - way * self.level.unit, evidence.width
        solids = subject.world.near(shape.bounds.moved(pin.position).grown(reach))
        scene = replace(
            subject.scene,
            shape=shape,
            position=position,
            velocity=way * (4 * self.level.unit),
            solids=solids,
            gravity=ZERO,
        )
        return Case(SceneFile(scene, "exact", subject.fps), math.ceil(subject.fps / 2), None)

    def move_of(self, pin: Pin) -> str:
        """The move that went wrong, along the level's own axes. Nothing for a leak."""
        if not isinstance(pin.evidence, Sighting):
            return ""
        *_, motion = self.subject.follow(pin.evidence.trial._replace(frames=pin.evidence.frame), {})
        assert motion.before
        start, velocity, dt = motion.before.position, motion.before.velocity, 1 / self.subject.fps
        wanted, moved = (velocity + motion.before.acceleration * dt) * dt, motion.move.position - start
        place, intent, result = map(self.told, (start, wanted, moved))
        return f"With its center at {place}, it was to move by {intent}, and moved by {result}."

    def told(self, vector: Vec3) -> str:
        """Scaled, like sizes and speeds."""
        parts = (part * self.level.coordinates.scale for part in self.level.to_level(vector))
        return f"({', '.join(f'{round(part, 4):z.5g}' for part in parts)})"

    def draw_pins(self, drawing: Drawing) -> None:
        ranked = self.ranked()
        for number, pin in enumerate(ranked, 1):
            color = FAULT if pin.is_leak else FAULT_STYLES[pin.kind][1]
            drawing.dot(pin.place, color, 9)
            if number <= _MOST_LABELS:
                drawing.label(pin.place, f"{number} {pin.kind}", color, strong=pin.is_leak)

    def ranked(self) -> list[Pin]:
        """One of each kind in turn, the slowest first, so that a common fault cannot crowd out a rare one."""
        turns: dict[str, int] = {}
        order = []
        for pin in sorted(self.pins, key=lambda pin: pin.speed):
            turns[pin.kind] = turns.get(pin.kind, 0) + 1
            order.append((turns[pin.kind], pin))
        return [pin for _, pin in sorted(order, key=lambda entry: entry[0])]

    @property
    def coverage(self) -> str:
        reach = self._reach
        extent = "all that can be reached" if reach.is_complete else "those nearest the start; use --start for others"
        edges = f" {self._edges_skipped:,} open edges were not searched for cracks." if self._edges_skipped else ""
        return (
            f"{reach.places:,} places ({extent}), and {self._tried:,} trials on {len(reach.spots):,} spots of surface, "
            f"at speeds from {self._slowest:.3g} to {self._fastest:,.6g} and {self.subject.fps:g} fps "
            f"(seed {self.seed}).{edges}"
        )
