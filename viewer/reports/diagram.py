"""One faulty move as a flat drawing, which a page shows as SVG. It needs no OpenGL."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from hitbench.collision import Shape, Vec3
from hitbench.collision.shapes import Round, sin_cos
from hitbench.collision.vec import AXES
from hitbench.scenes.model.rects import PLANES, tidy
from hitbench.scenes.referee.rect_moves import Outcome
from hitbench.scenes.search.check.single_moves import outcome_of
from hitbench.scenes.search.trial import Sighting
from hitbench.scenes.simulation.motion import Mark

_SIZE = 560, 360


class Diagram(NamedTuple):
    story: str
    legend: str
    outlines: list[tuple[str, str]]
    """Each with its style, and its corners as SVG wants them."""
    arrow: str
    labels: list[tuple[str, str, float, float]]
    size: tuple[int, int] = _SIZE


def diagram_of(sighting: Sighting, is_3d: bool) -> Diagram:
    (fault, body, end, world, dt), outcome = sighting.mark, outcome_of(sighting.mark)
    right, up, _ = (AXES[axis] for axis in PLANES[outcome.asked.plane])
    start, wanted = body.position, body.position + (body.velocity + body.acceleration * dt) * dt
    (_, _, w, h), (dx, dy) = outcome.asked.rect, outcome.asked.move
    seen = body.shape.bounds.joined(body.at(wanted).bounds).joined(body.at(end).bounds).grown(1.1 * max(w, h))
    scale = min(_SIZE[0] / seen.half.dot(right), _SIZE[1] / seen.half.dot(up)) / 2

    def at(point: Vec3) -> tuple[float, float]:
        offset = (point - seen.center) * scale
        return round(_SIZE[0] / 2 + offset.dot(right), 1), round(_SIZE[1] / 2 - offset.dot(up), 1)

    def listed(points: Sequence[Vec3]) -> str:
        return " ".join("{},{}".format(*at(point)) for point in points)

    shapes = [("solid", solid.shape) for solid in world.near(seen.grown(max(_SIZE) / scale))]
    shapes += [("start", body.shape), *[("end", body.at(end))] * bool(outcome.to), ("wanted", body.at(wanted))]
    (x, y), (wanted_x, wanted_y), (end_x, end_y) = at(start), at(wanted), at(end)
    labels = [
        ("start", "start", (min(x, wanted_x) if abs(dx) < w else x) - w / 2 * scale - 6, y + 5),
        ("wanted", "wanted", wanted_x, max(y, wanted_y) + h / 2 * scale + 20),
        (
            "end",
            f"end: {fault.label}" if outcome.to else fault.label,
            end_x,
            (min(end_y, wanted_y) if abs(dy) < h else end_y) - h / 2 * scale - 10,
        ),
    ]
    outlines = [(style, listed(_outline(shape, right, up))) for style, shape in shapes]
    arrow = listed([start, wanted]) if dx or dy else ""
    story = _story_in_3d(sighting.mark) if is_3d else _story(outcome)
    when = f"On frame {sighting.frame}, a" if sighting.trial.frames > 1 else "A"
    across, upward = ("xyz"[axis] for axis in PLANES[outcome.asked.plane][:2])
    legend = f"{across} is to the right and {upward} is up" if is_3d else "y is down"
    return Diagram(f"{when} {story}", f"Solids are gray, and {legend}.", outlines, arrow, labels)


def _outline(shape: Shape, right: Vec3, up: Vec3) -> list[Vec3]:
    """Of a convex shape that stands square to the plane: its corners, or points on its round ends, in order."""
    if isinstance(shape, Round):
        ways = (right * cos + up * sin for sin, cos in map(sin_cos, range(5, 360, 10)))
        straight = shape.bounds.half.dot(up) - shape.radius
        return [shape.center + way * shape.radius + up * math.copysign(straight, way.dot(up)) for way in ways]
    offsets = {corner - shape.center for edge in shape.edges() for corner in edge}
    return [shape.center + offset for offset in sorted(offsets, key=lambda v: math.atan2(v.dot(up), v.dot(right)))]


def _story(outcome: Outcome) -> str:
    (x, y, w, h), move = outcome.asked.rect, outcome.asked.move
    ending = f"ended at {_numbers(outcome.to)}" if outcome.to else "got no position"
    return f"{w:g} × {h:g} body at {_numbers((x, y))} was to move by {_numbers(move)}, and {ending}."


def _story_in_3d(mark: Mark) -> str:
    fault, body, end, _, dt = mark
    size = " × ".join(f"{2 * half:g}" for half in body.shape.bounds.half[: 2 + (body.shape.kind == "box")])
    ending = "got no position" if fault.is_failure else f"ended at {_numbers(end)}"
    wanted = _numbers((body.velocity + body.acceleration * dt) * dt)
    return (
        f"{size} {body.shape.kind} with its center at {_numbers(body.position)} was to move by {wanted}, and {ending}."
    )


def _numbers(numbers: Sequence[float]) -> str:
    return str(tuple(tidy([round(number, 4) + 0.0 for number in numbers])))
