"""The picture of each step. Whatever geometry its line touches is drawn, so no method needs drawing code."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from hitbench.collision import Shape, Vec3
from hitbench.collision.impact import Arc
from hitbench.collision.tolerances import SLOP
from hitbench.collision.vec import AXES, ZERO, as_vec

from ..model.drawing import Drawing
from ..palette import BODY, FAULT, OTHER, TEXT, WANTED, Color, faded
from ..tracing.steps import Query, Step
from ..tracing.values import Record, Rect, within
from .explanation import Explanation
from .stage import Focus, Stage, Still

# A vector does not say what it is, so its name has to.
_POSITION = re.compile(r"(.*_)?(pos|position|center|goal|target|trial|p)")
_MOTION = re.compile(r"(.*_)?(motion|move|movement|step|wanted|free|delta|push|way|chord|remaining)")
_VELOCITY = re.compile(r"(.*_)?(velocity|vel|v)")
_DIRECTION = re.compile(r"(.*_)?(normal|n|axis|direction)")
_MOST_FIGURES = 8


class Stills:
    def __init__(self, explanation: Explanation) -> None:
        self.explanation, self._steps = explanation, explanation.listing.steps
        self.at = cache(self._still)
        self._places: list[Vec3] = []
        """Where the code has the body after each step."""
        if isinstance(stage := explanation.subject, Stage):
            for step in self._steps:
                place = self._places[-1] if self._places else stage.start
                self._places.append(_place_set_by(step, stage, place) or place)

    def is_notable(self, index: int) -> bool:
        """Whether a step tests or moves something."""
        step = self._steps[index]
        if not isinstance(stage := self.explanation.subject, Stage):
            return (step.branch is not None and step.statement.calls) or index == len(self._steps) - 1
        is_branch = step.branch is not None and "isinstance" not in step.statement.names
        is_test = step.queries or (is_branch and _lit_by(step, stage))
        return bool(is_test) or self._push(index, stage) != ZERO or index == self.explanation.guilty

    def _push(self, index: int, stage: Stage) -> Vec3:
        """What its line did to the body, with the helpers that it called."""
        before = index - 1
        while before >= 0 and self._steps[before].depth > self._steps[index].depth:
            before -= 1
        push = self._places[index] - (self._places[before] if before >= 0 else stage.start)
        return push if push.length() > SLOP * stage.size else ZERO

    def _lit(self, index: int, stage: Stage) -> list[Shape]:
        """A helper works on the solid that its caller named."""
        lit, caller = _lit_by(self._steps[index], stage), self.explanation.listing.caller_of(index)
        return lit if lit or caller is None else self._lit(caller, stage)

    def _still(self, index: int) -> Still:
        stage = self.explanation.subject
        if not isinstance(stage, Stage):
            stage.draw((still := Still()).drawing, self.explanation.listing.scope(index) if self._steps else {})
            return still
        if not self._steps:
            return stage.summary()
        step, place, push = self._steps[index], self._places[index], self._push(index, stage)
        body, lit = stage.call.body.at(place), self._lit(index, stage)
        still, boxes = stage.backdrop(lit), list[tuple[str, Shape, Color]]()
        drawing = still.drawing
        drawing.shape(body, faded(BODY, 0.45))
        drawing.outline(body, BODY, 2.5, on_top=True)
        if (place - stage.start).length() > stage.size / 2:
            boxes.append(("start", stage.call.body.shape, BODY))

        tested = [_draw_query(drawing, query, stage) for query in step.queries[:_MOST_FIGURES]]
        trial = next((shape for shape in reversed(tested) if shape), body)
        if (trial.center - body.center).length() > SLOP * stage.size:
            boxes.append(("tested", trial, WANTED))
        for name, value in step.values.items():
            boxes += _draw_value(drawing, name, value, stage, place)
        overlaps = stage.overlaps(trial, lit)
        still.shaded = [overlap.corners for overlap in overlaps]
        if push != ZERO:
            still.focus = _draw_push(drawing, body, push, stage, lit)
        if overlaps and not still.focus and (overlaps[0].is_lit or not lit):
            (spot, _), way = overlaps[0].focus, overlaps[0].push
            drawing.measure(spot - way / 2, spot + way / 2, TEXT)
            drawing.label(spot - way / 2, f"{stage.length(way.length())} deep", FAULT, stage.side_of(-way))
            still.focus = overlaps[0].focus
        if index in (self.explanation.guilty, len(self._steps) - 1):
            boxes += stage.draw_fault(still)
            still.focus = stage.focus if stage.fault and stage.fault.kind in ("sink", "gap") else still.focus
        stage.name_boxes(drawing, boxes)
        return still


def _draw_push(drawing: Drawing, body: Shape, push: Vec3, stage: Stage, lit: list[Shape]) -> Focus | None:
    """At the overlap that it answers, if there is one. The close-up then goes there."""
    before = body.moved(-push)
    left = next((each for each in stage.overlaps(before, lit) if each.push.dot(push) > 0), None)
    start = left.focus.center - left.push / 2 if left else before.center
    drawing.outline(before, faded(BODY, 0.8), 1.2, dashed=True, on_top=True)
    drawing.arrow(start, start + push, OTHER)
    spot, side = (start, stage.side_of(-push)) if left else (start + push / 2, (0, -1))
    drawing.label(spot, f"moved by {stage.vector(push)}", OTHER, side)
    return left.focus if left else None


def _word(name: str) -> str:
    return name.rpartition(".")[2].strip("_").lower()


def _shape_of(value: Any, stage: Stage) -> Shape | None:
    if isinstance(value, Rect) and stage.pixels and all(abs(part) < 1e12 for part in value):
        return stage.box(value)
    return value if isinstance(value, Shape) else None


def _solid_like(shape: Shape, stage: Stage) -> Shape | None:
    """A method may see a solid as its bounding box, or as it is at another time in the frame."""
    close = SLOP * stage.size + stage.call.world.moves * stage.size / 2
    alike = (solid for solid in stage.solids if (solid.bounds.half - shape.bounds.half).largest() <= SLOP * stage.size)
    found = [solid for solid in alike if (solid.bounds.center - shape.bounds.center).largest() <= close]
    return shape if shape in found else next(iter(found), None)


def _is_body(shape: Shape, stage: Stage) -> bool:
    close = 1 / stage.pixels if stage.pixels else stage.size / 100  # rounded to pixels, or given a skin
    is_as_large = (shape.bounds.half - stage.call.body.shape.bounds.half).largest() < close / 2
    return is_as_large and not _solid_like(shape, stage)


def _place_set_by(step: Step, stage: Stage, place: Vec3) -> Vec3 | None:
    """The body's center, if the line has put it somewhere."""
    found = None
    for name, value in step.values.items():
        word, shape = _word(name), _shape_of(value, stage)
        if shape and _is_body(shape, stage):
            found = shape.center
        elif isinstance(value, Record) and value.type == "Move":
            found = getattr(value, "position", found)
        elif isinstance(value, Vec3) and _POSITION.fullmatch(word):
            found = value
        elif isinstance(value, Vec3) and word == "offset":
            found = getattr(step.known.get("self._body"), "position", stage.start) + value
        elif stage.pixels and name in ("x", "y") and type(value) in (int, float):
            axis, half = "xy".index(name), stage.call.body.shape.bounds.half
            center = value / stage.pixels + half[axis]
            found = (found or place).with_axis(axis, -center if axis else center)
    is_near = isinstance(found, Vec3) and (found - stage.bounds.center).largest() <= 4 * stage.bounds.half.largest()
    return found if is_near else None


def _lit_by(step: Step, stage: Stage) -> list[Shape]:
    """The solids that the line names one by one, or finds."""
    read = (value for name in step.statement.names for _, value in step.read(name) if type(value) is not tuple)
    asked = (value for query in step.queries for value in query.arguments.values() if type(value) is not tuple)
    values = [*(() if step.statement.is_loop else read), *asked, *step.values.values()]
    values += [query.answer for query in step.queries]
    shapes = filter(None, (_shape_of(part, stage) for value in values for part in within(value)))
    return list(filter(None, (_solid_like(shape, stage) for shape in dict.fromkeys(shapes))))


def _draw_query(drawing: Drawing, query: Query, stage: Stage) -> Shape | None:
    """Gives the shape that was tested, which for a sweep is at its time of impact."""
    shapes = filter(None, (_shape_of(part, stage) for value in query.arguments.values() for part in within(value)))
    shape = next((shape for shape in shapes if not _solid_like(shape, stage)), None)
    if shape and (arc := _arc_of(query)):
        duration, hit = query.arguments.get("duration", 1.0), query.answer
        drawing.path([shape.center + arc.offset(duration * part / 12) for part in range(13)], WANTED, 1.5)
        drawing.outline(shape.moved(arc.offset(duration)), faded(WANTED, 0.5), 1.0, dashed=True, on_top=True)
        if not (isinstance(hit, Record) and {"time", "normal"} <= vars(hit).keys() and duration):
            return None
        shape = shape.moved(arc.offset(hit.time))
        drawing.dot(shape.center, WANTED)
        drawing.label(shape.center, f"impact at {hit.time / duration:.0%}", WANTED, (0, -1))
        stage.draw_normal(drawing, shape.center - hit.normal * shape.extent(-hit.normal, shape.center)[1], hit.normal)
    if shape:
        drawing.outline(shape, WANTED, 2.0, dashed=True, on_top=True)
    return shape


def _arc_of(query: Query) -> Arc | None:
    given = query.arguments
    if isinstance(arc := given.get("path") or given.get("motion"), Record) and arc.type == "Arc":
        return Arc(ZERO, arc.velocity, arc.acceleration)
    try:
        return Arc(ZERO, as_vec(given.get("velocity", ()), ""), as_vec(given.get("acceleration") or ZERO, ""))
    except ValueError:
        return None


def _draw_value(
    drawing: Drawing, name: str, value: Any, stage: Stage, place: Vec3
) -> Iterator[tuple[str, Shape, Color]]:
    """Yields the shapes that want their names beside them."""
    word, way = _word(name), None
    if (shape := _shape_of(value, stage)) and not (_is_body(shape, stage) or _solid_like(shape, stage)):
        drawing.outline(shape, OTHER, 1.5, on_top=True)
        yield name, shape, OTHER
    elif isinstance(value, Vec3):
        scales = ((_MOTION, 1.0), (_VELOCITY, stage.call.dt), (_DIRECTION, 0.4 * stage.size))
        way = next((value * scale for names, scale in scales if names.fullmatch(word)), None)
    elif stage.pixels and word in ("dx", "dy") and type(value) in (int, float):
        way = AXES[0] * (value / stage.pixels) if word == "dx" else AXES[1] * (-value / stage.pixels)
    if way and 0 < way.largest() < 1e12:
        drawing.arrow(place, place + way, TEXT)
        drawing.label(place + way, name, TEXT)
    contacts = [part for part in within(value) if isinstance(part, Record) and {"point", "normal"} <= vars(part).keys()]
    for found in contacts[-_MOST_FIGURES:]:
        if isinstance(found.point, Vec3) and isinstance(found.normal, Vec3):
            stage.draw_normal(drawing, found.point, found.normal)
