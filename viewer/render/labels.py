"""Places labels so that they cover neither each other nor a body."""

import heapq
import math
from collections.abc import Sequence

from hitbench.scenes.model.drawing import Label
from hitbench.scenes.palette import faded

from .camera import Camera, Rect
from .pen import BACKGROUND, PLATE, Pen

_MOST_TRIES = 24
_LEADER_FROM = 18  # points between a label and its place, past which a line joins them


def draw_labels(pen: Pen, labels: Sequence[Label], camera: Camera, room: Rect, kept_clear: Sequence[Rect]) -> None:
    """The strong ones choose first. Any other that finds no free place is left out."""
    taken = list(kept_clear)
    for label in sorted(labels, key=lambda label: not label.strong):
        x, y = camera.project(label.position)
        if not camera.area.holds(x, y):
            continue
        size, pad = (19, 6 * pen.scale) if label.strong else (14, 3.5 * pen.scale)
        width, height = pen.size_of(label.text, size, label.strong)
        width, height, away = width + 2 * pad, height + pad, (9 if label.strong else 5) * pen.scale
        left = x - width / 2 + label.side[0] * (width / 2 + away)
        top = y - height / 2 - label.side[1] * (height / 2 + away)
        left, top = max(room.x, min(left, room.right - width)), max(room.y, min(top, room.bottom - height))
        wanted = Rect(left, top, width, height)
        if not (rect := free_place(wanted, taken, room) or (wanted if label.strong else None)):
            continue
        taken.append(rect)
        nearest = min(max(x, rect.x), rect.right), min(max(y, rect.y), rect.bottom)
        if math.dist(nearest, (x, y)) > _LEADER_FROM * pen.scale:
            pen.line(nearest, (x, y), faded(label.color, 0.5))
        plate, ink = (label.color, BACKGROUND) if label.strong else (faded(PLATE, 0.72), label.color)
        pen.plate(rect, plate, 4 if label.strong else 0)  # in software, round corners cost more than the text
        pen.text((rect.x + pad, rect.y + pad / 2), label.text, size, ink, label.strong)


def free_place(wanted: Rect, taken: Sequence[Rect], room: Rect) -> Rect | None:
    """The nearest that is found by stepping round whatever is in the way."""
    waiting, tried = [(0.0, wanted)], {wanted}
    for _ in range(_MOST_TRIES):
        if not waiting:
            break
        _, rect = heapq.heappop(waiting)
        if not (other := _first_met(rect, taken)):
            return rect
        x, y, width, height = rect
        for left, top in (
            (x, other.y - height - 1),
            (x, other.bottom + 1),
            (other.x - width - 1, y),
            (other.right + 1, y),
        ):
            step = Rect(left, top, width, height)
            if step not in tried and room.holds(left, top) and room.holds(step.right, step.bottom):
                tried.add(step)
                heapq.heappush(waiting, (math.hypot(left - wanted.x, top - wanted.y), step))
    return None


def _first_met(rect: Rect, others: Sequence[Rect]) -> Rect | None:
    left, top, right, bottom = rect.x, rect.y, rect.right, rect.bottom
    for x, y, width, height in others:
        if top < y + height and y < bottom and left < x + width and x < right:
            return Rect(x, y, width, height)
    return None
