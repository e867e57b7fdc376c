"""Where one frame of one body takes place, and how its fault is drawn there."""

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
from ..palette import ACCENT, BODY, FAULT, GOOD, MUTED, SOLID, TEXT, WANTED, Color, faded
from ..referee import Fault
from ..referee.faults import KIND_OF, measure
from ..tracing.values import text_of
from .section import Plane, Polygon, clipped

_MOST_SOLIDS = 400
_OF_THE_WHOLE_BODY = ("tunnel", "fling")  # other faults are measured from its rim
_SLIVER = 6  # times as long as deep
_SIDES = ((0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (-1, -1), (1, -1))


class Focus(NamedTuple):
    """What a close-up shows."""

    center: Vec3
    reach: float


class Overlap(NamedTuple):
    is_lit: bool
    focus: Focus
    push: Vec3
    """The shortest that ends it."""
    corners: list[Vec3]


@dataclass
class Still:
    """The picture of one step."""

    drawing: Drawing = field(default_factory=Drawing)
    shaded: list[list[Vec3]] = field(default_factory=list)
    """The corners of each overlap. The first is the one that matters, and the others are drawn faintly."""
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
    def right_place(self) -> Vec3:
        return exact(*self.call).position if self.fault and not self.fault.is_failure else self.end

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
        way = Aabb.of(self.start, self.start + self.wanted, self.end, self.right_place).moved(-self.start)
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
            still.drawing.shape(solid, faded(ACCENT, 0.4) if solid in lit else faded(SOLID, 0.7))
        for moving in (solid for solid in self.call.world.near(self.bounds) if solid.moves):
            still.drawing.outline(moving.shape, MUTED, 1.2, dashed=True, on_top=True)
            still.drawing.label(
                moving.shape.bounds.center.with_axis(1, moving.shape.bounds.min.y), "solid's start", MUTED, (0, -1)
            )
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
            overlaps = self.overlaps(body.at(self.end))
            still.shaded, still.focus = [each.corners for each in overlaps], overlaps[0].focus if overlaps else None
        self.name_boxes(still.drawing, boxes + self.draw_fault(still))
        return still

    def side_of(self, way: Vec3) -> tuple[int, int]:
        """For a label."""
        return round(way.normalized().dot(self.plane.right)), round(way.normalized().dot(self.plane.up))

    def draw_normal(self, drawing: Drawing, point: Vec3, normal: Vec3) -> None:
        drawing.dot(point, TEXT, 6)
        drawing.arrow(point, point + normal * (0.4 * self.size), TEXT)

    def overlaps(self, shape: Shape, lit: Collection[Shape] = ()) -> list[Overlap]:
        """Those with a solid under test come first, and then the smallest, which most needs a close-up."""
        found = []
        for solid in self.solids:
            if not (met := contact(shape, solid)) or met.depth <= SLOP * self.size:
                continue
            window = self.plane.section(solid)
            if len(window) < 3:  # a triangle has no inside, so shade what is behind it
                window = self.plane.section(shape.moved(met.normal * (met.depth - self._width(shape, met.normal))))
            if corners := [self.plane.point(*corner) for corner in clipped(self.plane.section(shape), window)]:
                across, spot = max((corner - corners[0]).length() for corner in corners), met.point
                if across > _SLIVER * met.depth and not (shape.margin or solid.margin):  # best seen at its leading end
                    tip = max(corners, key=self.wanted.dot)
                    spot = tip + met.normal * (spot - tip).dot(met.normal)
                reach = across if across <= _SLIVER * met.depth else 3 * met.depth
                found.append(Overlap(solid in lit, Focus(spot, reach), met.normal * met.depth, corners))
        return sorted(found, key=lambda overlap: (not overlap.is_lit, overlap.focus.reach))

    @staticmethod
    def _width(shape: Shape, way: Vec3) -> float:
        low, high = shape.extent(way)
        return high - low

    def draw_fault(self, still: Still) -> list[tuple[str, Shape, Color]]:
        """Measures it, aims the close-up at it, and gives the right place for the body."""
        if not (fault := self.fault) or fault.is_failure:
            return []
        body = self.call.body
        way = fault.vector.normalized()
        start = fault.position
        if fault.kind not in _OF_THE_WHOLE_BODY:
            start += way * (self._width(body.shape, way) / (-2 if fault.kind == "sink" else 2))
            if body.shape.kind == "box" and way.largest() == 1:  # off the middle, where the move's arrow is
                aside = self.plane.right if way.dot(self.plane.up) else self.plane.up
                start += aside * (0.3 * self._width(body.shape, aside))
        end = start + fault.vector
        (still.drawing.measure if fault.kind in ("gap", "sink") else still.drawing.arrow)(start, end, FAULT)
        text = f"{fault.kind} {self.length(fault.size)}" if fault.size else fault.kind
        still.drawing.label((start + end) / 2, text, FAULT, strong=True)
        if fault.vector.length() and fault.kind not in _OF_THE_WHOLE_BODY:
            still.focus = still.focus or Focus((start + end) / 2, 2 * fault.vector.length())
        right = body.at(self.right_place)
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
        """For a step that has none of its own: the fault, or what the body wanted to move into."""
        overlaps, own = self.overlaps(self.call.body.at(self.start + self.wanted)), self.summary().focus
        return own or (overlaps[0].focus if overlaps else Focus(self.start + self.wanted / 2, self.size))

    @property
    def needs_close_up(self) -> bool:
        is_whole = self.fault and self.fault.kind in _OF_THE_WHOLE_BODY
        return 4 * (self.size if is_whole else min(self.focus.reach, self.size)) < self.bounds.half.largest()
