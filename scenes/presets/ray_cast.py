"""A ray at a box, a sphere and a hull. For the box, the three slabs' intervals show what decides."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from hitbench.collision import Aabb, Hull, RayHit, Segment, Shape, Sphere, Vec3, raycast
from hitbench.collision.impact import advancement, ray_cast, slab_test
from hitbench.collision.vec import AXES, ZERO, perpendicular

from ..model.drawing import Bar, Drawing, View
from ..model.settings import Parameter, Settings
from ..palette import ACCENT, BODY, FAULT, GOOD, MUTED, OTHER, SOLID, TEXT, WANTED, Color, faded
from ..simulation.preset import Question
from ._pair import ANSWER, PAIR, Pair, PairPreset, around, parse_pair

ORIGIN = Vec3(-5.5, -1.2, 1.6)
TARGETS: dict[str, Shape] = {
    "box": Aabb((-1.2, 0, -1), (1.6, 1.8, 1)),
    "sphere": Sphere((3.4, 4.4, -1), 1.1),
    "hull": Hull([(2.6, -2.2, 0.3), (4.8, -2.2, 0), (4.4, -2.2, -2), (2.4, -2, -1.6), (2.8, -0.4, -0.3),
                  (4.3, 0, -0.4), (3.6, -0.2, -1.6)]),
}  # fmt: skip
_SLAB_COLORS = (BODY, OTHER, ACCENT)
_KNOB = 0.16
_TIME = Parameter("answer", 0.0)


class _Ray(NamedTuple):
    origin: Vec3
    direction: Vec3
    reach: float
    """The time up to which it is drawn."""

    def at(self, time: float) -> Vec3:
        return self.origin + self.direction * min(max(time, 0.0), self.reach)


class RayCast(PairPreset[Shape]):
    """A is the point that the ray is aimed through, and B is its origin."""

    name = "ray-cast"
    order = 310
    summary = "A ray at a box, a sphere and a hull. It is in the box only while it is in all three of its slabs."
    hint = "Drag either end of the arrow, or steer its tip. Enter steps through the three casts."
    speed, direction = 0.25, 90.0
    home, swing = Vec3(-3.0, -0.35, 1.0), 0.95
    parameters = (PAIR, ANSWER)
    stepped_through = (ray_cast, slab_test, advancement)

    def own_shapes(self, state: Pair, settings: Settings) -> tuple[Shape, Shape]:
        return Sphere(state.a, _KNOB), Sphere(state.b, _KNOB)

    def given(self, text: str) -> tuple[Shape, Shape]:
        origin, direction, _ = _parsed(text)
        return Sphere(origin + direction, _KNOB), Sphere(origin, _KNOB)

    def checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        checked = super().checked(values)
        _TIME.check(checked.get("answer") or 0)
        return checked

    def start(self, settings: Settings) -> Pair:
        travel = 1.6 * self.swing  # where the ray meets both the box and the sphere
        own = Pair(self._on_the_swing(travel, settings), ORIGIN, travel=travel)
        return super().start(settings) if settings.pair else own

    def view(self, settings: Settings) -> View:
        if not settings.pair:
            return View(Aabb((-6, -2.3, -2), (5, 5.5, 2)), yaw=-12, pitch=12)
        origin, direction, box = _parsed(settings.pair)
        side_on = math.degrees(math.atan2(-direction.z, direction.x))
        return View(around(Segment(origin, origin + direction), box), yaw=side_on - 25, pitch=16)

    def stats(self, state: Pair, settings: Settings) -> dict[str, Any]:
        return {name: hit and hit.time for name, hit in _hits(*self._scene(state, settings)).items()}

    def question(self, state: Pair, settings: Settings) -> Question:
        scene = self._scene(state, settings)
        return Question(partial(_hits, *scene), partial(_draw_step, *scene))

    def draw(self, state: Pair, settings: Settings, drawing: Drawing) -> None:
        ray, targets = self._scene(state, settings)
        box, hits = targets["box"].bounds, _hits(ray, targets)
        _draw_scene(drawing, ray, targets, [name for name, hit in hits.items() if hit], GOOD)
        _draw_slabs(drawing, ray, box)
        drawing.heading("Hits")
        for name, hit in hits.items():
            drawing.row(name, f"t = {hit.time:.3g}" if hit else "miss", GOOD if hit else MUTED)
            if hit:
                _draw_hit(drawing, hit)
        if settings.answer:
            time = _TIME.check(settings.answer)
            drawing.dot(ray.origin + ray.direction * time, FAULT, 11)
            drawing.label(ray.origin + ray.direction * time, f"your t = {time:.3g}", FAULT, (0, -1), strong=True)

    def _scene(self, state: Pair, settings: Settings) -> tuple[_Ray, Mapping[str, Shape]]:
        targets = {"box": _parsed(settings.pair)[2]} if settings.pair else TARGETS
        direction = state.a - state.b
        farthest = max((shape.center - state.b).length() + shape.bounds.half.length() for shape in targets.values())
        return _Ray(state.b, direction, max(1.0, farthest / (direction.length() or math.inf))), targets


def _parsed(text: str) -> tuple[Vec3, Vec3, Aabb]:
    """An origin and a direction are spelled as the two ends of a segment are."""
    ray, box = parse_pair(text, Segment, Aabb)
    return ray.start, ray.end, box


def _hits(ray: _Ray, targets: Mapping[str, Shape]) -> dict[str, RayHit | None]:
    return {name: raycast(ray.origin, ray.direction, shape) for name, shape in targets.items()}


def _draw_scene(drawing: Drawing, ray: _Ray, targets: Mapping[str, Shape], lit: Sequence[str], color: Color) -> None:
    for name, shape in targets.items():
        drawing.shape(shape, faded(color, 0.4) if name in lit else faded(SOLID, 0.75))
    drawing.line(ray.origin, ray.at(math.inf), faded(WANTED, 0.8), 1.5)
    drawing.arrow(ray.origin, ray.at(1), WANTED)
    for time, text in enumerate(("origin", "t = 1")):
        drawing.dot(ray.at(time), WANTED, 12)
        drawing.label(ray.at(time), text, WANTED, (-1, 1))


def _draw_hit(drawing: Drawing, hit: Any) -> None:
    drawing.dot(hit.point, GOOD, 9)
    drawing.arrow(hit.point, hit.point + hit.normal * 0.7, GOOD)
    drawing.label(hit.point + hit.normal * 0.7, f"t = {hit.time:.3g}", GOOD, strong=True)


def _interval(ray: _Ray, box: Aabb, axis: int) -> tuple[float, float]:
    """The slab test, on a box that has no bounds on the other two axes."""
    wide = Vec3(math.inf, math.inf, math.inf)
    low, high = (-wide).with_axis(axis, box.min[axis]), wide.with_axis(axis, box.max[axis])
    return slab_test.slab_test(low - ray.origin, high - ray.origin, ray.direction, touching=True)[:2]


def _draw_slabs(drawing: Drawing, ray: _Ray, box: Aabb) -> None:
    intervals = [_interval(ray, box, axis) for axis in range(3)]
    last, first = max(range(3), key=lambda i: intervals[i][0]), min(range(3), key=lambda i: intervals[i][1])
    enter, leave = intervals[last][0], intervals[first][1]
    is_hit = max(enter, 0.0) <= leave
    drawing.heading("In each slab, t is")
    for axis, (name, (early, late), color) in enumerate(zip("xyz", intervals, _SLAB_COLORS, strict=True)):
        _row(drawing, name, early, late, ray, color)
        _draw_interval(drawing, ray, axis, early, late)
    _row(drawing, "all", enter, leave if enter <= leave else -math.inf, ray, GOOD if is_hit else FAULT)

    x, y = "xyz"[last], "xyz"[first]
    if is_hit and enter < 0:
        verdict, deciding = "The ray starts inside all three slabs, so it hits the box at t = 0.", []
    elif is_hit:
        verdict, deciding = f"The {x} slab decides: it is entered last, at t = {enter:.3g}, before any is left.", [last]
    elif leave == -math.inf:
        verdict, deciding = f"The {y} slab decides: the ray runs along it, on the outside.", [first]
    elif leave < 0:
        verdict, deciding = f"The {y} slab decides: it lies behind the origin.", [first]
    else:
        verdict = f"It misses the box: it leaves the {y} slab at t = {leave:.3g}, before it enters {x} at {enter:.3g}."
        deciding = [first, last]
    drawing.verdict = verdict, GOOD if is_hit else FAULT
    for axis in deciding:
        _draw_planes(drawing, box, axis)


def _row(drawing: Drawing, name: str, early: float, late: float, ray: _Ray, color: Color) -> None:
    text = "never" if late == -math.inf else "always" if early == -math.inf else f"{early:z.1f} to {late:z.1f}"
    low, high = (min(max(time / ray.reach, 0.0), 1.0) for time in (early, late))
    drawing.row(name, text, color, [Bar(low, high, color)] * (low < high))


def _draw_interval(drawing: Drawing, ray: _Ray, axis: int, early: float, late: float) -> None:
    """Beside the ray, each in a lane of its own."""
    if late > 0 and early < ray.reach:
        way = ray.direction.normalized()
        below = (way * way.y - AXES[1]).normalized() if abs(way.y) < 0.9 else perpendicular(way)
        lane = below * (0.012 * (axis + 1) * (ray.at(math.inf) - ray.origin).length())
        drawing.line(ray.at(early) + lane, ray.at(late) + lane, _SLAB_COLORS[axis], 4)
        drawing.label(ray.at(late) + lane, "xyz"[axis], _SLAB_COLORS[axis], (1, -1))


def _draw_planes(drawing: Drawing, box: Aabb, axis: int) -> None:
    wide = box.grown(0.8 * box.half.largest())
    for level in (box.min[axis], box.max[axis]):
        plane = Aabb.of(wide.min.with_axis(axis, level), wide.max.with_axis(axis, level))
        drawing.shape(plane, faded(_SLAB_COLORS[axis], 0.08))
        drawing.outline(plane, faded(_SLAB_COLORS[axis], 0.6), 1.0)


def _draw_step(ray: _Ray, targets: Mapping[str, Shape], drawing: Drawing, variables: Mapping[str, Any]) -> None:
    lit = next((kind for kind in ("box", "sphere") if kind in variables), getattr(variables.get("shape"), "kind", ""))
    _draw_scene(drawing, ray, targets, [lit], WANTED)
    drawing.verdict = f"The ray against the {lit or 'box'}.", TEXT
    if "axis" in variables:
        axis, box = AXES.index(variables["axis"]), targets["box"].bounds
        _draw_planes(drawing, box, axis)
        _draw_interval(drawing, ray, axis, *_interval(ray, box, axis))
    if "enter" in variables and max(variables["enter"], 0.0) <= variables["leave"]:
        drawing.line(ray.at(variables["enter"]), ray.at(variables["leave"]), GOOD, 4)
        drawing.verdict = "The green part of the ray is in every slab so far.", GOOD
    if "aside" in variables:
        center = variables["sphere"].center
        drawing.measure(center, center + variables["aside"], TEXT)
        drawing.label(center + variables["aside"] / 2, "aside", TEXT, (1, 0))
    if (stop := variables.get("stop")) and ray.direction != ZERO:
        here = ray.origin + ray.direction.normalized() * stop.time
        drawing.dot(here, TEXT, 10)
        drawing.measure(here, here - stop.normal * stop.gap, TEXT)
        drawing.label(here, f"gap {stop.gap:.3g}", TEXT, (0, -1))
    if hasattr(hit := variables.get("return"), "point"):
        _draw_hit(drawing, hit)
