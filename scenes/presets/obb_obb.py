"""After hit_obb.exe: two turned boxes, and the 15 axes that could part them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from hitbench.collision import Aabb, Obb, Vec3, contact, overlaps, turned_axes
from hitbench.collision.overlap import obb_obb
from hitbench.collision.overlap.obb_obb import AXIS_COUNT, candidate_axis
from hitbench.collision.tolerances import PARALLEL
from hitbench.collision.vec import perpendicular

from ..model.drawing import Drawing, View
from ..model.settings import Parameter, Settings
from ..palette import BODY, FAULT, GOOD, MUTED, OTHER, TEXT, faded
from ..simulation.preset import Question
from ._pair import PAIR, Pair, PairPreset, around, interval_bars

NAMES = [*(f"{box}.{axis}" for box in "AB" for axis in "xyz"), *(f"A.{i} × B.{j}" for i in "xyz" for j in "xyz")]
FACES = 6
_ON_THE_RIM = 1e-6  # a corner this near the end of a projection is one of those that make it
# Each box stands on an edge, and the edges cross. No face can part them when they are close; only A.x × B.z can.
TURNS = {"a": (45.0, 12.0, 0.0), "b": (0.0, 0.0, 45.0)}
_TURN_PARAMETERS = [
    Parameter(f"{box}_turn_{axis}", degrees, f"degrees that {box.upper()} is turned about {axis}", slider=(-180, 180))
    for box, turn in TURNS.items()
    for axis, degrees in zip("xyz", turn, strict=True)
]


class _Axis(NamedTuple):
    number: int
    direction: Vec3
    a: tuple[float, float]
    b: tuple[float, float]

    @property
    def gap(self) -> float:
        return max(self.a[0] - self.b[1], self.b[0] - self.a[1])


class ObbObb(PairPreset[Obb]):
    name = "obb-obb"
    order = 130
    summary = "Two turned boxes: all 15 axes, and the one that separates them."
    hint = "Steer with the arrows or drag either box; turn them in the panel. A gap on any one axis proves them apart."
    speed, direction = 0.5, -90.0
    home, swing = Vec3(0.2, 2.1, 0.1), 0.65
    parameters = (*_TURN_PARAMETERS, PAIR)
    kind = Obb
    stepped_through = (obb_obb,)

    def own_shapes(self, state: Pair, settings: Settings) -> tuple[Obb, Obb]:
        a, b = (turned_axes([settings[f"{box}_turn_{axis}"] for axis in "xyz"]) for box in "ab")
        return Obb(state.a, (1.7, 0.7, 0.7), a), Obb(state.b, (0.8, 0.8, 1.7), b)

    def view(self, settings: Settings) -> View:
        if settings.pair:
            return View(around(*self.given(settings.pair)), yaw=-32, pitch=10)
        return View(Aabb((-2.6, -1.5, -2), (2.6, 3.8, 2)), yaw=-32, pitch=1)  # level with the gap, to see through it

    def stats(self, state: Pair, settings: Settings) -> dict[str, Any]:
        separating = [NAMES[axis.number] for axis in _axes(*self.shapes(state, settings)) if axis.gap > 0]
        return super().stats(state, settings) | {"separating": separating}

    def question(self, state: Pair, settings: Settings) -> Question:
        a, b = self.shapes(state, settings)

        def draw(drawing: Drawing, variables: Mapping[str, Any]) -> None:
            _draw_boxes(drawing, a, b)
            for axis in (axis for axis in _axes(a, b) if axis.number == variables.get("number")):
                _draw_projections(drawing, axis, a, b)
                told = f"are {axis.gap:.2f} apart" if axis.gap > 0 else f"overlap by {-axis.gap:.2f}"
                drawing.verdict = f"Axis {axis.number}, {NAMES[axis.number]}: the projections {told}.", TEXT

        return Question(lambda: overlaps(a, b), draw)

    def draw(self, state: Pair, settings: Settings, drawing: Drawing) -> None:
        a, b = self.shapes(state, settings)
        _draw_boxes(drawing, a, b)
        axes = _axes(a, b)
        best, found = max(axes, key=lambda axis: axis.gap), contact(a, b)
        _draw_projections(drawing, best, a, b)
        _list_axes(drawing, axes, best)
        drawing.followed = state.a

        name = NAMES[best.number]
        if found:
            drawing.dot(found.point, GOOD, 8)
            drawing.arrow(found.point, found.point + found.normal * max(found.depth, 0.6), GOOD)
            drawing.label(found.point, f"depth {found.depth:.2f}", GOOD, side=(1, 0), strong=True)
            normal = ", ".join(f"{part + 0.0:.2f}" for part in found.normal)
            drawing.verdict = f"They overlap on all 15 axes, least on {name}. The normal is ({normal}).", GOOD
        elif any(axis.gap > 0 for axis in axes[:FACES]):
            drawing.verdict = f"They are apart: their projections on {name} do not meet.", FAULT
        else:
            _draw_crossed_edges(drawing, best, a, b)
            verdict = f"Only an edge axis, {name}, parts them. A test of the 6 face axes would report a hit."
            drawing.verdict = verdict, FAULT


def _axes(a: Obb, b: Obb) -> list[_Axis]:
    """Without those of parallel edges, which have no direction."""
    raw = [candidate_axis(a.axes, b.axes, number) for number in range(AXIS_COUNT)]
    units = [(number, axis.normalized()) for number, axis in enumerate(raw) if axis.length() > PARALLEL]
    return [_Axis(number, axis, a.extent(axis, b.center), b.extent(axis, b.center)) for number, axis in units]


def _list_axes(drawing: Drawing, axes: list[_Axis], best: _Axis) -> None:
    by_number = {axis.number: axis for axis in axes}
    for number, name in enumerate(NAMES):
        if number in (0, FACES):
            drawing.heading(f"Overlap on the {'9 edge' if number else '6 face'} axes")
        if (axis := by_number.get(number)) is None:
            drawing.row(name, "parallel", MUTED)
        elif axis.gap > 0:
            drawing.row(name, f"gap {axis.gap:.2f}", FAULT, interval_bars(axis.a, axis.b, 3.2))
        else:
            drawing.row(name, f"{-axis.gap:.2f}", GOOD if axis is best else MUTED, interval_bars(axis.a, axis.b, 3.2))


def _draw_boxes(drawing: Drawing, a: Obb, b: Obb) -> None:
    for name, box, color in (("A", a, BODY), ("B", b, OTHER)):
        drawing.shape(box, faded(color, 0.8))
        drawing.bodies.append(box)
        drawing.label(box.center, name, color, side=(0, 0))


def _draw_crossed_edges(drawing: Drawing, axis: _Axis, a: Obb, b: Obb) -> None:
    """The edge of each box that is nearest the other: the axis is at right angles to both."""
    toward_a = axis.direction if axis.a[0] > axis.b[0] else -axis.direction
    for box, toward in ((a, -toward_a), (b, toward_a)):
        drawing.line(*max(box.edges(), key=lambda edge: (edge[0] + edge[1]).dot(toward)), FAULT, 4)


def _draw_projections(drawing: Drawing, axis: _Axis, a: Obb, b: Obb) -> None:
    along = axis.direction
    aside = Vec3(-0.85, 0, -0.53)  # to the left, as the camera first stands
    aside = (aside - along * aside.dot(along)).normalized() if abs(aside.dot(along)) < 0.9 else perpendicular(along)
    origin = b.center + aside * 2.9
    low, high = min(axis.a[0], axis.b[0]) - 0.3, max(axis.a[1], axis.b[1]) + 0.3
    drawing.line(origin + along * low, origin + along * high, MUTED, 1.2)
    drawing.label(origin + along * (high if along.y >= 0 else low), NAMES[axis.number], TEXT)
    for box, ends, color, lane in ((a, axis.a, BODY, 0.07), (b, axis.b, OTHER, -0.07)):
        start, end = (origin + aside * lane + along * value for value in ends)
        drawing.line(start, end, color, 6)
        corners = list(dict.fromkeys(corner for edge in box.edges() for corner in edge))
        for tip, value in zip((start, end), ends, strict=True):
            extreme = [corner for corner in corners if abs((corner - b.center).dot(along) - value) < _ON_THE_RIM]
            corner = max(extreme or corners, key=aside.dot)
            drawing.line(tip, corner, faded(color, 0.6), 1, dashed=True)
    if axis.gap > 0:
        middle = origin + along * (min(axis.a[1], axis.b[1]) + axis.gap / 2)
        drawing.label(middle + aside * 0.12, f"gap {axis.gap:.2f}", FAULT, (-1, 0), strong=True)
