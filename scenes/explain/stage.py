"""Where one frame of one body takes place, and how its fault is drawn there."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from hitbench.collision import Aabb, Shape, Vec3, contact
from hitbench.collision.overlap.narrow_phase import separation
from hitbench.collision.response import Move
from hitbench.collision.response.exact import exact
from hitbench.collision.tolerances import SLOP

from ..model.drawing import Drawing
from ..movers.replay import Call, Numbers
from ..palette import ACCENT, BODY, FAULT, GOOD, SOLID, TEXT, WANTED, Color, faded
from ..referee import Fault
from ..referee.faults import KIND_OF, measure
from ..tracing.values import text_of
from .section import Plane, Polygon, clipped

_MOST_SOLIDS = 400
_SIDES = ((0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (-1, -1), (1, -1))


class Focus(NamedTuple):
    """What a close-up shows."""

    center: Vec3
    reach: float


@dataclass
class Still:
    """The picture of one step."""

    drawing: Drawing = field(default_factory=Drawing)
    shaded: list[Polygon] = field(default_factory=list)
    """Overlaps, in the stage's plane."""
    focus: Focus | None = None


@dataclass(frozen=True, eq=False)
class Stage:
    call: Call
    move: Move | None
    fault: Fault | None
    pixels: float = 0.0
    """To a unit, for code in pygame's terms."""
    rects: Sequence[Numbers] = ()
    """The solids as such code was given them, which may be rounded."""

    @property
    def start(self) -> Vec3:
        return self.call.body.position

    @property
    def end(self) -> Vec3:
        return self.move.position if self.move else self.start

    @cached_property
    def wanted(self) -> Vec3:
        body, _, dt = self.call
        return (body.velocity + body.acceleration * dt) * dt

    @cached_property
    def plane(self) -> Plane:
        vectors = [self.wanted, self.end - self.start, *([self.fault.vector] * 2 if self.fault else [])]
        return Plane.holding(self.start, vectors, self.call.body.shape)

    @cached_property
    def size(self) -> float:
        """The body's, or for a point that of its move."""
        return 2 * self.call.body.shape.bounds.half.largest() or self.wanted.length() or 1.0

    @cached_property
    def bounds(self) -> Aabb:
        way = Aabb.of(self.start, self.start + self.wanted, self.end).moved(-self.start)
        return self.call.body.shape.bounds.swept(way).grown(0.7 * self.size)

    @cached_property
    def solids(self) -> list[Shape]:
        if self.rects:
            return [self.box(rect) for rect in self.rects]
        near = self.call.world.near(self.bounds.grown(self.bounds.half.largest()))
        shapes = (solid.after(self.call.dt).shape for solid in near)
        return sorted(shapes, key=lambda shape: separation(self.bounds, shape.bounds).gap)[:_MOST_SOLIDS]

    def box(self, rect: Numbers) -> Aabb:
        x, y, w, h = (part / self.pixels for part in rect)
        body = self.call.body.shape.bounds
        return Aabb.of(Vec3(x, -y, body.min.z), Vec3(x + w, -y - h, body.max.z))

    def length(self, length: float) -> str:
        """In the code's own units."""
        return f"{length * self.pixels:.3g} px" if self.pixels else measure(length)

    def vector(self, vector: Vec3) -> str:
        parts = (vector.x * self.pixels, -vector.y * self.pixels) if self.pixels else vector
        return text_of(tuple(round(part, 4) for part in parts))

    def place(self, center: Vec3) -> str:
        """As the code counts it."""
        box = self.call.body.at(center).bounds
        return self.vector(Vec3(box.min.x, box.max.y, 0.0) if self.pixels else center)

    @property
    def story(self) -> str:
        body, _, _ = self.call
        half = body.shape.bounds.half[: 2 + (body.shape.kind == "box" and not self.pixels)]
        size = " × ".join(f"{2 * part * (self.pixels or 1):.6g}" for part in half)
        what = f"{size} rect at" if self.pixels else f"{size} {body.shape.kind} with its center at"
        what = "point at" if body.shape.kind == "point" else what
        ending = f"ended at {self.place(self.end)}" if self.move else "got no position"
        return f"A {what} {self.place(self.start)} was to move by {self.vector(self.wanted)}, and {ending}."

    @property
    def happened(self) -> str:
        if not (fault := self.fault):
            return "The referee found no fault in this frame."
        return fault.happened if fault.detail else KIND_OF[fault.kind].happened.format(self.length(fault.size))

    def backdrop(self, lit: Collection[Shape] = ()) -> Still:
        """The solids, where the body starts, and the move that it wants."""
        still = Still()
        for solid in self.solids:
            still.drawing.shape(solid, faded(ACCENT, 0.6) if solid in lit else faded(SOLID, 0.7))
        still.drawing.shape(self.call.body.shape, faded(BODY, 0.22))
        still.drawing.arrow(self.start, self.start + self.wanted, WANTED)
        return still

    def summary(self) -> Still:
        """The whole move, for a report or for code that cannot be traced."""
        still, body = self.backdrop(), self.call.body
        boxes = [("start", body.shape, BODY), ("wanted", body.at(self.start + self.wanted), WANTED)]
        still.drawing.outline(boxes[1][1], WANTED, 1.2, dashed=True, on_top=True)
        if self.move:
            boxes.append(("end", body.at(self.end), FAULT if self.fault else TEXT))
            still.drawing.outline(boxes[2][1], boxes[2][2], 2.5, on_top=True)
            still.drawing.path(self.move.path, TEXT, 1.2)
            for found in self.move.contacts:
                self.draw_normal(still.drawing, found.point, found.normal)
            self.shade(still, body.at(self.end), labeled=False)
        self.name_boxes(still.drawing, boxes + self.draw_fault(still))
        return still

    def draw_normal(self, drawing: Drawing, point: Vec3, normal: Vec3) -> None:
        drawing.dot(point, TEXT, 6)
        drawing.arrow(point, point + normal * (0.4 * self.size), TEXT)

    def shade(self, still: Still, shape: Shape, lit: Collection[Shape] = (), labeled: bool = True) -> None:
        """Its overlaps. The close-up goes to one with a solid under test, or else to the smallest."""
        candidates = []
        for solid in self.solids:
            if not (found := contact(shape, solid)) or found.depth <= SLOP * self.size:
                continue
            window = self.plane.section(solid)
            if len(window) < 3:  # a triangle has no inside, so shade what is behind it
                window = self.plane.section(
                    shape.moved(found.normal * (found.depth - self._width(shape, found.normal)))
                )
            if polygon := clipped(self.plane.section(shape), window):
                still.shaded.append(polygon)
                across = max(math.dist(polygon[0], corner) for corner in polygon)
                candidates.append((solid not in lit, across, found, polygon))
        if candidates:
            _, across, found, polygon = min(candidates)
            spot = found.point
            if len(polygon) <= 8 and across > 6 * found.depth:  # a long sliver is best seen at its leading end
                spot = max((self.plane.point(*corner) for corner in polygon), key=self.wanted.dot)
            still.focus = Focus(spot, 2.2 * (across if across <= 6 * found.depth else 1.5 * found.depth))
            if labeled:
                still.drawing.label(spot, f"{self.length(found.depth)} deep", FAULT, (1, -1))

    @staticmethod
    def _width(shape: Shape, way: Vec3) -> float:
        low, high = shape.extent(way)
        return high - low

    def draw_fault(self, still: Still) -> list[tuple[str, Shape, Color]]:
        """Measures it, aims the close-up at it, and gives the right place for the body."""
        if not (fault := self.fault) or fault.is_failure:
            return []
        body, world, dt = self.call
        way = fault.vector.normalized()
        start = fault.position
        if fault.kind not in ("tunnel", "fling"):  # those are of the whole body, and the others begin at its rim
            start += way * (self._width(body.shape, way) / (-2 if fault.kind == "sink" else 2))
        end = start + fault.vector
        (still.drawing.measure if fault.kind in ("gap", "sink") else still.drawing.arrow)(start, end, FAULT)
        text = f"{fault.kind} {self.length(fault.size)}" if fault.size else fault.kind
        still.drawing.label((start + end) / 2, text, FAULT, strong=True)
        if fault.vector.length() and fault.kind not in ("tunnel", "fling"):
            still.focus = still.focus or Focus((start + end) / 2, 2 * fault.vector.length())
        right = body.at(exact(body, world, dt).position)
        if (right.center - body.at(self.end).center).length() <= max(SLOP * self.size, fault.size / 4):
            return []
        still.drawing.outline(right, GOOD, 2.0, dashed=True, on_top=True)
        return [("right place", right, GOOD)]

    def name_boxes(self, drawing: Drawing, boxes: Sequence[tuple[str, Shape, Color]]) -> None:
        """Each name goes to the part of its own outline that is farthest from the others."""
        taken: list[Vec3] = []
        for text, shape, color in boxes:
            outline = self.plane.section(shape) or [self.plane.flat(shape.center)]
            others = [other for _, other, _ in boxes if other is not shape]
            spots = [(self._rim(outline, side), side) for side in _SIDES]
            clearances = [
                min([self.size / 4, *(abs(separation(Aabb.of(spot), other).gap) for other in others)])
                + min([self.size / 2, *((spot - other).length() for other in taken)])
                for spot, _ in spots
            ]
            spot, side = spots[max(range(len(spots)), key=lambda n: round(clearances[n] / self.size, 6))]
            taken.append(spot)
            drawing.dot(spot, color, 5)
            drawing.label(spot, text, color, side)

    def _rim(self, outline: Polygon, side: tuple[int, int]) -> Vec3:
        reaches = [x * side[0] + y * side[1] for x, y in outline]
        farthest = max(reaches) - SLOP * self.size
        corners = [self.plane.point(*point) for point, reach in zip(outline, reaches, strict=True) if reach >= farthest]
        return sum(corners[1:], corners[0]) / len(corners)

    @cached_property
    def focus(self) -> Focus:
        """For a step that has none of its own: the fault, or the body where it wanted to go."""
        return self.summary().focus or Focus(self.start + self.wanted, self.size)
