"""A step's picture as flat polygons and words. A page shows it as SVG, with no OpenGL, and the window by its pen."""

import math
from typing import NamedTuple

from hitbench.collision import Aabb, Sphere, Vec3
from hitbench.scenes import View
from hitbench.scenes.explain.section import Plane, Point, Polygon, clipped
from hitbench.scenes.explain.stage import Stage, Still
from hitbench.scenes.model.drawing import Arrow, Label
from hitbench.scenes.palette import ACCENT, BODY, FAULT, OTHER, TEXT, WANTED, Color, faded

from .camera import Camera, Orbit, Rect

LEGEND = [
    ("body", BODY), ("wanted move, and tests", WANTED), ("solid under test", ACCENT), ("overlap", FAULT),
    ("what this line moved", OTHER),
]  # fmt: skip
TEXT_SIZE = 14
_LETTER, _LINE_HEIGHT, _AWAY = 7.6, 20, 6  # in points. A letter's width is a guess, since a page has no say in fonts
_HEAD, _TICK, _LEAST_MARKER = 10, 7, 7


class Outline(NamedTuple):
    """Two points make a line, and one a dot."""

    points: Polygon
    stroke: Color
    width: float = 1.0
    fill: Color | None = None
    dashed: bool = False


class Tag(NamedTuple):
    rect: Rect
    text: str
    color: Color
    strong: bool


class Sketch:
    """In points from its top left corner."""

    def __init__(self, still: Still, plane: Plane, center: Point, scale: float, size: Point) -> None:
        """`center` is a place in the plane, and `scale` is points to a unit."""
        self.size, self.scale, self._plane, self._center = size, scale, plane, center
        self.outlines: list[Outline] = []
        self.tags: list[Tag] = []
        drawing = still.drawing
        for shape, color in drawing.filled:
            polygon = plane.section(shape)
            self._add(polygon, faded(color, 1.0), 1.0 if len(polygon) > 2 else 4.0, color)
        for number, corners in enumerate(still.shaded):
            self._add([plane.flat(corner) for corner in corners], FAULT, 1.0, shade(number))
        for ring in drawing.rings:
            circle = plane._replace(slab=math.inf).section(Sphere(ring.center, ring.radius))
            self._add(circle, ring.color, ring.width, dashed=ring.dashed)
        for line in drawing.lines:
            ends = sorted({plane.flat(line.start), plane.flat(line.end)})
            if len(ends) == 2 or line.start == line.end:  # an edge that points at the viewer is not a dot
                self._add(ends, line.color, line.width, dashed=line.dashed)
        for arrow in drawing.arrows:
            self._arrow(arrow)
        for label in sorted(drawing.labels, key=lambda label: not label.strong):
            self.label(label)

    def at(self, point: Vec3) -> Point:
        return self._placed(self._plane.flat(point))

    def _placed(self, point: Point) -> Point:
        (x, y), (width, height) = self._center, self.size
        return width / 2 + (point[0] - x) * self.scale, height / 2 - (point[1] - y) * self.scale

    def _visible(self, polygon: Polygon) -> Polygon:
        right, bottom = self.size[0] + _LINE_HEIGHT, self.size[1] + _LINE_HEIGHT
        window = [(-_LINE_HEIGHT, -_LINE_HEIGHT), (right, -_LINE_HEIGHT), (right, bottom), (-_LINE_HEIGHT, bottom)]
        inside = clipped([self._placed(point) for point in reversed(polygon)], window)
        return list(dict.fromkeys((round(x, 1), round(y, 1)) for x, y in inside))

    def _add(
        self, polygon: Polygon, stroke: Color, width: float, fill: Color | None = None, dashed: bool = False
    ) -> None:
        outline = Outline(self._visible(polygon), stroke, width, fill, dashed)
        if outline.points and outline not in self.outlines[-12:]:  # a box's back edges lie on its front ones
            self.outlines.append(outline)

    def _arrow(self, arrow: Arrow) -> None:
        (x0, y0), (x1, y1) = self.at(arrow.start), self.at(arrow.end)
        if (length := math.hypot(x1 - x0, y1 - y0)) < (0.01 if arrow.measure else 2):
            return
        self._add([self._plane.flat(arrow.start), self._plane.flat(arrow.end)], arrow.color, 2.0)
        dx, dy, head = (x1 - x0) / length, (y1 - y0) / length, min(_HEAD, max(5, 0.6 * length))
        for x, y in ((x0, y0), (x1, y1)) if arrow.measure else ():
            self.outlines.append(
                Outline([(x - dy * _TICK, y + dx * _TICK), (x + dy * _TICK, y - dx * _TICK)], arrow.color, 2)
            )
        if not arrow.measure:
            x, y, half = x1 - dx * head, y1 - dy * head, head / 2.4
            tip = [(x1, y1), (x - dy * half, y + dx * half), (x + dy * half, y - dx * half)]
            self.outlines.append(Outline(tip, arrow.color, 1.0, arrow.color))

    def label(self, label: Label) -> None:
        """One that has to make way for another is tied to its place by a line."""
        (x, y), whole = self.at(label.position), Rect(0, 0, *self.size)
        if not whole.holds(x, y):
            return
        width, (across, upward) = _LETTER * len(label.text) + 10, label.side
        left = max(0.0, min(whole.width - width, x - width / 2 + across * (width / 2 + _AWAY)))
        top = y - _LINE_HEIGHT / 2 - upward * (_LINE_HEIGHT / 2 + _AWAY)
        shifts = [row * (_LINE_HEIGHT + 2) * way for row in range(6) for way in (-upward or 1, upward or -1)]
        rects = [Rect(left, top + shift, width, _LINE_HEIGHT) for shift in shifts]
        free = (rect for rect in rects if 0 <= rect.y <= whole.height - rect.height and self._is_free(rect))
        rect = next(free, rects[0])
        if rect != rects[0]:
            nearest = min(max(x, rect.x), rect.right), min(max(y, rect.y), rect.bottom)
            self.outlines.append(Outline([(x, y), nearest], label.color))
        self.tags.append(Tag(rect, label.text, label.color, label.strong))

    def _is_free(self, rect: Rect) -> bool:
        others = (tag.rect for tag in self.tags)
        return not any(
            rect.x < o.right and o.x < rect.right and rect.y < o.bottom and o.y < rect.bottom for o in others
        )

    def mark(self, other: "Sketch") -> None:
        """Frames the part that a close-up shows."""
        x, y = self._placed(other._center)
        across, down = (max(_LEAST_MARKER, side / 2 * self.scale / other.scale) for side in other.size)
        corners = [(x - across, y - down), (x + across, y - down), (x + across, y + down), (x - across, y + down)]
        self.outlines.append(Outline(corners, faded(TEXT, 0.7)))


def overview(still: Still, plane: Plane, bounds: Aabb, size: Point) -> Sketch:
    spans = (high - low for low, high in map(bounds.extent, (plane.right, plane.up)))
    scale = min(side / (span or 1.0) for side, span in zip(size, spans, strict=True))
    return Sketch(still, plane, plane.flat(bounds.center), scale, size)


def close_up(still: Still, stage: Stage, size: Point) -> Sketch:
    center, reach = still.focus or stage.focus
    return Sketch(still, stage.plane, stage.plane.flat(center), min(size) / (2 * min(reach, 0.7 * stage.size)), size)


def shade(number: int) -> Color:
    return faded(FAULT, 0.25 if number else 0.8)


def plane_of(view: View) -> Plane:
    """That of the screen, as a preset is first seen."""
    camera = Camera(view, Orbit(), Rect(0, 0, 1, 1), Rect(0, 0, 1, 1))
    return Plane(view.bounds.center, camera.right, camera.up)


def caption_of(near: Sketch, stage: Stage) -> str:
    return f"Close-up, {stage.length(near.size[0] / near.scale)} across"
