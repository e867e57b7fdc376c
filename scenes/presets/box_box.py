"""After hit_2d_box.exe: two boxes meet when their intervals meet on every axis."""

from hitbench.collision import Aabb, Vec3, contact, overlaps
from hitbench.collision.overlap import aabb_aabb
from hitbench.collision.vec import AXES, highest, lowest

from ..model.drawing import Drawing, View
from ..model.settings import Settings
from ..palette import BODY, FAULT, GOOD, MUTED, OTHER, TEXT, Color, faded
from ..simulation.preset import Question
from ._pair import PAIR, Pair, PairPreset, interval_bars

STAGE = Aabb((-7, -4, -1), (7, 4, 1))


class BoxBox(PairPreset[Aabb]):
    name = "box-box"
    order = 110
    summary = "Two axis-aligned boxes: the interval on each axis, and the inequality that fails."
    hint = "Steer A with the arrows, Q and E, or drag either box. One failed inequality is enough to part them."
    speed, direction = 2.0, 15.0
    home, swing = Vec3(0.0, 1.2, 0.0), 5.0
    parameters = (PAIR,)
    kind = Aabb
    stepped_through = (aabb_aabb,)

    def own_shapes(self, state: Pair, settings: Settings) -> tuple[Aabb, Aabb]:
        return Aabb.around(state.a, (2, 1.6, 1.2)), Aabb.around(state.b, (3.4, 2.4, 1))

    def question(self, state: Pair, settings: Settings) -> Question:
        a, b = self.shapes(state, settings)
        return Question(lambda: contact(a, b), lambda drawing, _: self.draw(state, settings, drawing))

    def view(self, settings: Settings) -> View:
        return View.face_on(STAGE.grown(0.5))

    def draw(self, state: Pair, settings: Settings, drawing: Drawing) -> None:
        a, b = self.shapes(state, settings)
        for name, box, color in (("A", a, BODY), ("B", b, OTHER)):
            drawing.shape(box, faded(color, 0.55))
            drawing.bodies.append(box)
            drawing.label(box.center.with_axis(1, box.max.y), name, color)
            _draw_projections(drawing, box, color, is_inner=box is a)
        for axis, name in enumerate("xy"):
            corner = STAGE.min.with_axis(2, 0)
            drawing.arrow(corner, corner.with_axis(axis, STAGE.max[axis]), MUTED)
            drawing.label(corner.with_axis(axis, STAGE.max[axis]), name, MUTED, side=(0, 1) if axis == 0 else (1, 0))

        failed = []
        for axis, name in enumerate("xyz"):
            drawing.heading(f"On {name}")
            drawing.row("", "", bars=interval_bars(a.extent(AXES[axis]), b.extent(AXES[axis]), 4.5))
            for low, high, text in (
                (a.min, b.max, f"A.min.{name} ≤ B.max.{name}"),
                (b.min, a.max, f"B.min.{name} ≤ A.max.{name}"),
            ):
                holds = low[axis] <= high[axis]
                drawing.row(
                    text, f"{low[axis]:z.2f} {'≤' if holds else '>'} {high[axis]:z.2f}", TEXT if holds else FAULT
                )
                if not holds:
                    failed.append(f"{text} fails, since {low[axis]:.2f} > {high[axis]:.2f}")
                    between = (a.center + b.center) / 2
                    drawing.measure(between.with_axis(axis, high[axis]), between.with_axis(axis, low[axis]), FAULT)
                    above = between.with_axis(axis, (low + high)[axis] / 2)
                    drawing.label(above, f"{(low - high)[axis]:.2f} apart on {name}", FAULT)

        if overlaps(a, b):
            drawing.outline(Aabb(highest(a.min, b.min), lowest(a.max, b.max)), GOOD, 2.5, on_top=True)
            drawing.verdict = "They overlap: all six inequalities hold.", GOOD
        else:
            drawing.verdict = f"They are apart: {failed[0]}.", FAULT
        drawing.followed = state.a


def _draw_projections(drawing: Drawing, box: Aabb, color: Color, is_inner: bool) -> None:
    lane, out = (0.45, 1) if is_inner else (0.2, -1)
    for axis in range(2):
        rail = (STAGE.min + Vec3(lane, lane, 0)).with_axis(2, box.max.z)
        ends = [rail.with_axis(axis, end[axis]) for end in (box.min, box.max)]
        drawing.line(ends[0], ends[1], color, 6)
        for end in ends:
            drawing.label(end, f"{end[axis]:z.2f}", color, (out, 0) if axis else (0, out))
            drawing.line(end, end.with_axis(1 - axis, box.min[1 - axis]), faded(color, 0.45), 1, dashed=True)
