"""A picture as plain data. Presets describe it; only the viewer knows how to draw it."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from hitbench.collision import Aabb, Segment, Shape, Vec3
from hitbench.collision.vec import highest, lowest

from ..palette import TEXT, Color

if TYPE_CHECKING:
    from hitbench.collision.broadphase.pairs import Floats

OVERLAYS = {
    "trail": "where the body was on earlier frames",
    "arrows": "the wanted move and the contact normals",
    "labels": "the words in the scene",
    "figures": "the card beside the scene",
    "hints": "the line on what to try",
    "shadows": "what stands above a surface darkens it",
    "grid": "the grid under the scene",
}
"""The parts of a picture that can be switched off."""


class View(NamedTuple):
    """What the camera keeps in sight, and from where it first looks."""

    bounds: Aabb
    yaw: float = -28.0
    pitch: float = 24.0
    flat: bool = False
    """Through a long lens, so that a gap beside a wall is not hidden by perspective."""
    follows: Vec3 | None = None
    """For a scene too large to take in at once: how far the camera sees to each side of the body."""

    def around(self, position: Vec3 | None) -> Aabb:
        """What to keep in sight now. It stays within the bounds, as a game's camera does."""
        if self.follows is None or position is None:
            return self.bounds
        half = lowest(self.follows, self.bounds.half)
        center = highest(self.bounds.min + half, lowest(self.bounds.max - half, position))
        return Aabb.of(center - half, center + half)

    @staticmethod
    def face_on(bounds: Aabb) -> View:
        return View(bounds, 0.0, 9.0, flat=True)


class Filled(NamedTuple):
    shape: Shape
    color: Color


class Line(NamedTuple):
    start: Vec3
    end: Vec3
    color: Color
    width: float
    """In pixels of a picture 720 high."""
    dashed: bool
    on_top: bool


class Ring(NamedTuple):
    """A sphere's outline, from wherever it is seen."""

    center: Vec3
    radius: float
    color: Color
    width: float
    dashed: bool


class Arrow(NamedTuple):
    start: Vec3
    end: Vec3
    color: Color
    measure: bool
    """With a tick at each end instead of a head, like a dimension on a plan."""


class Label(NamedTuple):
    position: Vec3
    text: str
    color: Color
    side: tuple[int, int]
    """Which way from the position it stands on the screen: (0, 1) is above, (-1, 0) to the left."""
    strong: bool


class Cloud(NamedTuple):
    """Many dots (an array of N × 3) or lines (N × 2 × 3) alike."""

    points: Floats | list[Vec3]
    color: Color
    width: float


@dataclass(frozen=True, eq=False)
class Scenery:
    """Solids that never move, as arrays: boxes (N × 2 × 3) and triangles (M × 3 × 3). They are uploaded once."""

    boxes: Floats
    boxes_one_way: Any
    triangles: Floats
    triangles_one_way: Any


class Bar(NamedTuple):
    """From `low` to `high`, as parts of the row's width."""

    low: float
    high: float
    color: Color


class Row(NamedTuple):
    name: str
    value: str
    color: Color
    bars: tuple[Bar, ...]
    is_heading: bool = False


class Pointed(NamedTuple):
    """A fault that a picture points out."""

    kind: str
    label: str
    bounds: Aabb


@dataclass
class Drawing:
    filled: list[Filled] = field(default_factory=list)
    scenery: Scenery | None = None
    cut_above: float | None = None
    """The scenery is left out above this height, to show a body under a roof."""
    lines: list[Line] = field(default_factory=list)
    rings: list[Ring] = field(default_factory=list)
    arrows: list[Arrow] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    dots: list[Cloud] = field(default_factory=list)
    strokes: list[Cloud] = field(default_factory=list)
    card: list[Row] = field(default_factory=list)
    """Figures shown beside the scene."""
    verdict: tuple[str, Color] | None = None
    """A sentence under the scene."""
    followed: Vec3 | None = None
    """Gets an arrow at the picture's edge when it is out of sight."""
    timings: dict[str, float] = field(default_factory=dict)
    """In seconds. Only the panel shows them, since a picture must come out the same every time."""
    hint: str | None = None
    """In place of the preset's own."""
    hidden: frozenset[str] = frozenset()
    """Which of the `OVERLAYS` to leave out."""
    bodies: list[Shape] = field(default_factory=list)
    """Labels keep clear of these, and their shadows are the darkest."""
    floors: list[Shape] = field(default_factory=list)
    """Those of the scenery's solids on which a body's shadow may fall."""
    faults: list[Pointed] = field(default_factory=list)
    """Those that are drawn, the most telling last."""

    def shape(self, shape: Shape, color: Color) -> None:
        """A lit solid with an outline. A color that is not opaque makes it glass."""
        if shape.kind == "point":
            self.dot(shape.center, color, 11)
        elif isinstance(shape, Segment):
            self.line(shape.start, shape.end, color)
        else:
            self.filled.append(Filled(shape, color))

    def outline(
        self, shape: Shape, color: Color, width: float = 1.5, dashed: bool = False, on_top: bool = False
    ) -> None:
        if shape.kind == "point":
            self.dot(shape.center, color, 7)
        elif shape.core is shape:
            self.lines += [Line(start, end, color, width, dashed, on_top) for start, end in shape.core.edges()]
        else:
            self.rings += [Ring(end, shape.margin, color, width, dashed) for end in dict.fromkeys(*shape.core.edges())]

    def line(
        self, start: Vec3, end: Vec3, color: Color, width: float = 2.0, dashed: bool = False, on_top: bool = True
    ) -> None:
        self.lines.append(Line(start, end, color, width, dashed, on_top))

    def path(self, points: Iterable[Vec3], color: Color, width: float = 2.0) -> None:
        for start, end in itertools.pairwise(points):
            self.line(start, end, color, width)

    def dot(self, position: Vec3, color: Color, width: float = 7.0) -> None:
        self.line(position, position, color, width)

    def arrow(self, start: Vec3, end: Vec3, color: Color) -> None:
        self.arrows.append(Arrow(start, end, color, measure=False))

    def measure(self, start: Vec3, end: Vec3, color: Color) -> None:
        self.arrows.append(Arrow(start, end, color, measure=True))

    def label(
        self, position: Vec3, text: str, color: Color = TEXT, side: tuple[int, int] = (0, 1), strong: bool = False
    ) -> None:
        self.labels.append(Label(position, text, color, side, strong))

    def heading(self, text: str) -> None:
        self.card.append(Row(text, "", TEXT, (), is_heading=True))

    def row(self, name: str, value: str, color: Color = TEXT, bars: Iterable[Bar] = ()) -> None:
        self.card.append(Row(name, value, color, tuple(bars)))
