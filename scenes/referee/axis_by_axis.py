"""A short cut past the rules. Nearly all of a game's moves end where sweeping one axis after another would."""

import itertools
import math
from collections.abc import Sequence

Point = Sequence[float]
Box = tuple[Point, Point]
"""Its least and its greatest corner, in two dimensions or three."""


def ends_as_swept(box: Box, move: Point, moved: Point, solids: Sequence[Box], close: float, noise: float) -> bool:
    """In any order of the axes, to within `close`."""
    if not solids:
        return math.dist(move, moved) <= close
    if any(abs(made) > close for wanted, made in zip(move, moved, strict=True) if not wanted):
        return False
    for order in itertools.permutations(axis for axis, wanted in enumerate(move) if wanted):
        low, high = list(box[0]), list(box[1])
        for axis in order:
            way = free_way((low, high), solids, axis, move[axis], noise)
            if abs(way - moved[axis]) > close:
                break
            low[axis], high[axis] = low[axis] + way, high[axis] + way
        else:
            return True
    return False


def free_way(box: Box, solids: Sequence[Box], axis: int, distance: float, noise: float) -> float:
    """How much of a move along one axis is free. A solid that the box is in already does not stop it."""
    (low, high), free = box, abs(distance)
    others = [other for other in range(len(low)) if other != axis]
    for near, far in solids:
        ahead = near[axis] - high[axis] if distance > 0 else low[axis] - far[axis]
        if -noise <= ahead < free and all(near[i] < high[i] - noise and low[i] < far[i] - noise for i in others):
            free = max(ahead, 0.0)
    return free if distance > 0 else -free
