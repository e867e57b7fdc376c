"""Two convex hulls, and beside them their Minkowski difference, in which GJK and EPA do all of their work."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from hitbench.collision import Aabb, Hull, Shape, Vec3, contact, distance, turned_axes
from hitbench.collision.overlap import epa, gjk
from hitbench.collision.overlap.convex import Cores
from hitbench.collision.vec import ZERO

from ..model.drawing import Drawing, View
from ..model.errors import InputError
from ..model.settings import Parameter, Settings, parse_numbers
from ..palette import FAULT, GOOD, MUTED, TEXT, WANTED
from ..simulation.preset import Question
from ._minkowski import Plot, is_upright
from ._pair import ANSWER, PAIR, Pair, PairPreset, around, parse_named

ROCKS = {
    "a": [(-1, -0.7, 0.7), (0.9, -0.8, 0.8), (0.3, -0.9, -1), (-0.9, -0.3, -0.7), (-0.5, 0.9, 0.4), (0.6, 0.7, -0.4),
          (1.2, 0.1, 0.1)],
    "b": [(-1.3, -0.8, 0.9), (1.2, -0.8, 1), (1.3, -0.8, -0.8), (-1.1, -0.8, -1), (-0.8, 0.6, 0.6), (0.7, 0.9, 0.5),
          (0.9, 0.4, -0.7), (-0.5, 0.8, -0.6)],
}  # fmt: skip
_TURN_PARAMETERS = [
    Parameter(f"{hull}_turn_{axis}", 0.0, f"degrees that {hull.upper()} is turned about {axis}", slider=(-180, 180))
    for hull in "ab"
    for axis in "xyz"
]


class Gjk(PairPreset[Shape]):
    name = "gjk"
    order = 140
    summary = "Two convex hulls meet if their Minkowski difference holds the origin. GJK finds out, and EPA how deep."
    hint = "Drag either hull, and turn them in the panel. Enter steps through GJK, and through EPA once they overlap."
    speed, direction = 0.6, -70.0
    home, swing = Vec3(-0.9, 1.7, 0.3), 1.1
    parameters = (*_TURN_PARAMETERS, PAIR, ANSWER)
    stepped_through = (gjk, epa)

    def own_shapes(self, state: Pair, settings: Settings) -> tuple[Shape, Shape]:
        return _rock("a", state.a, settings), _rock("b", state.b, settings)

    def given(self, text: str) -> tuple[Shape, Shape]:
        return parse_named(text)

    def checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        checked = super().checked(values)
        _push_in(checked.get("answer", ""))
        return checked

    def ignored(self, settings: Settings) -> list[str]:
        return [parameter.name for parameter in _TURN_PARAMETERS if settings.pair]

    def view(self, settings: Settings) -> View:
        if not settings.pair:
            return View(Aabb((-2.4, -1.6, -1.6), (8, 4.4, 1.6)), yaw=-10, pitch=14)
        shapes = self.given(settings.pair)
        bounds = around(*shapes).joined(Plot(*shapes, self._origin(settings)).bounds)
        return View(bounds, 0.0, 0.0, flat=True) if all(map(is_upright, shapes)) else View(bounds, yaw=-10, pitch=14)

    def stats(self, state: Pair, settings: Settings) -> dict[str, Any]:
        return super().stats(state, settings) | {"distance": distance(*self.shapes(state, settings)).distance}

    def question(self, state: Pair, settings: Settings) -> Question:
        a, b = self.shapes(state, settings)
        return Question(lambda: Cores(a.core, b.core).separation, Plot(a, b, self._origin(settings)).draw_step)

    def draw(self, state: Pair, settings: Settings, drawing: Drawing) -> None:
        a, b = self.shapes(state, settings)
        plot = Plot(a, b, self._origin(settings))
        plot.draw_shapes(drawing)
        plot.draw_result(drawing)
        drawing.followed = state.a
        if settings.pair:
            drawing.hint = "Drag either shape. Enter steps through GJK, and through EPA if they overlap."
        if found := contact(a, b):
            push = found.normal * found.depth
            drawing.outline(a.moved(push), GOOD, 1.2, dashed=True, on_top=True)
            drawing.arrow(a.center, a.center + push, GOOD)
            drawing.label(plot.origin - push, f"depth {found.depth:.3g}", GOOD, (1, -1), strong=True)
            drawing.verdict = f"They meet. The least push that frees A is {_text(push)}.", GOOD
        else:
            gap, on_a, on_b = distance(a, b)
            drawing.measure(on_a, on_b, WANTED)
            drawing.label((on_a + on_b) / 2, f"distance {gap:.3g}", WANTED, (-1, 0), strong=True)
            drawing.verdict = f"They are {gap:.3g} apart, which is how far the difference is from the origin.", FAULT
        if said := _push_in(settings.answer):
            drawing.outline(a.moved(said), FAULT, 1.5, dashed=True, on_top=True)
            drawing.arrow(a.center, a.center + said, FAULT)
            drawing.label(a.center + said, "your push", FAULT, strong=True)
            drawing.heading("Your answer")
            drawing.row("push", _text(said), TEXT if found else MUTED)

    def _origin(self, settings: Settings) -> Vec3:
        """Where the difference's origin is drawn: to the right of the shapes."""
        if not settings.pair:
            return Vec3(6.0, 0.0, 0.0)
        shapes = self.given(settings.pair)
        left, right = around(*shapes), Plot(*shapes, ZERO).bounds
        return (left.center - right.center).with_axis(0, left.max.x - right.min.x)


def _rock(name: str, center: Vec3, settings: Settings) -> Hull:
    hull = _turned_rock(name, tuple(settings[f"{name}_turn_{axis}"] for axis in "xyz"))
    return hull.moved(center - hull.center)


@lru_cache(maxsize=4)
def _turned_rock(name: str, degrees: tuple[float, ...]) -> Hull:
    x, y, z = turned_axes(degrees)
    return Hull(x * i + y * j + z * k for i, j, k in ROCKS[name])


def _push_in(text: str) -> Vec3 | None:
    numbers = parse_numbers(text, "answer", "0 0.5 0") if text else None
    if numbers and len(numbers) != 3:
        raise InputError(f"answer must be a push of three numbers, not {text!r:.60}")
    return Vec3(*numbers) if numbers else None


def _text(vector: Vec3) -> str:
    return "({:z.3g}, {:z.3g}, {:z.3g})".format(*(round(part, 6) for part in vector))
