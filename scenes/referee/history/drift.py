"""Drift that only adds up: each move is within the rounding, but all err the same way."""

from hitbench.collision import Aabb
from hitbench.collision.vec import AXES

from ..attempt import Attempt
from ..faults import Fault, measure
from ..tolerances import CARRIED, SUMMED, TOLERANCE
from .streaks import History

_SUMMED = "Over {} frames with nothing in the way, the body ended {} from where it wanted to."


def summed_drift(history: History) -> Fault | None:
    now = history[0]
    if now.has_arrived:
        return None
    enough = max(SUMMED * TOLERANCE * now.body.size, CARRIED * now.allow.rounding)
    for axis, latest in enumerate(_shortfalls(now)):
        if not (latest[0] > now.noise or latest[1] < -now.noise):
            continue
        least = most = 0.0
        for count, frame in enumerate(history, 1):
            low, high = _shortfalls(frame)[axis]
            least, most = least + low, most + high
            if max(low, -high) > frame.tolerance:  # a fault of that move, or a collision
                break
            if (error := least if latest[0] > 0 else -most) > enough:
                if all(_is_free_along(each, axis) for each in history[:count]):
                    vector = AXES[axis] * (error if latest[0] > 0 else -error)
                    return Fault("drift", error, now.end, vector, _SUMMED.format(count, measure(error)))
                break
    return None


def _shortfalls(frame: Attempt) -> list[tuple[float, float]]:
    """On each axis, the least and the most: gravity may be added before the step or after it."""
    ends = zip(frame.wanted - frame.moved, frame.body.velocity * frame.dt - frame.moved, strict=True)
    return [(a - frame.blur, b + frame.blur) if a < b else (b - frame.blur, a + frame.blur) for a, b in ends]


def _is_free_along(frame: Attempt, axis: int) -> bool:
    """Whether all that was near were still, upright boxes, and those lay beside the body's way."""
    box = frame.body.shape.bounds.joined(frame.body.at(frame.end).bounds)
    reach = frame.free_length + frame.touch + frame.allow.step + frame.allow.snap

    def is_beside(other: Aabb) -> bool:
        gaps = (max(other.min[i] - box.max[i], box.min[i] - other.max[i]) for i in (axis - 1, axis - 2))
        return max(gaps) >= -frame.noise

    nearby = frame.world.near(box.grown(reach))
    return all(isinstance(solid.shape, Aabb) and not solid.moves and is_beside(solid.shape) for solid in nearby)
