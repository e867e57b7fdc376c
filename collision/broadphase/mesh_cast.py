"""Casts segments through a BVH of triangles, nearer nodes first, so that a hit rules out what lies behind it."""

import numpy as np

from ..impact.segment_triangle import HIT, UNSURE, cast_in_floats
from ..kernel import kernel
from ..tolerances import BOUNDS_PADDING, WELL_CONDITIONED
from ..vec import Vec3, row
from .pairs import Floats, Ints
from .tree import MOST_DEPTH, Nodes

__all__: list[str] = []


@kernel
def cast_segments(
    nodes: Nodes, corners: Floats, starts: Floats, ends: Floats, t: Floats, face: Ints, unsure: Ints
) -> tuple[int, int]:
    """Fill in each segment's first sure hit, and list the (segment, face) pairs that floats cannot decide.

    `corners` has three rows for each triangle, in the tree's order.
    """
    doubts = tests = 0
    waiting = np.empty(MOST_DEPTH + 2, np.int64)
    for segment in range(len(starts)):
        start, end = row(starts, segment), row(ends, segment)
        way = end - start
        t[segment], face[segment] = np.inf, -1
        waiting[0], count = 0, 1
        while count:
            count -= 1
            node = waiting[count]
            until = min(1.0, t[segment] + 2 / WELL_CONDITIONED)
            if not _passes_through(start, way, until, row(nodes.low, node), row(nodes.high, node)):
                continue
            if nodes.child[node]:
                nearer = 0 if way[nodes.axis[node]] >= 0 else 1
                waiting[count], waiting[count + 1] = nodes.child[node] + 1 - nearer, nodes.child[node] + nearer
                count += 2
                continue
            for i in range(nodes.start[node], nodes.end[node]):
                tests += 1
                a, b, c = row(corners, 3 * i), row(corners, 3 * i + 1), row(corners, 3 * i + 2)
                verdict, time, _, _ = cast_in_floats(start, end, a, b, c)
                if verdict == HIT and (time, nodes.order[i]) < (t[segment], face[segment]):
                    t[segment], face[segment] = time, nodes.order[i]
                elif verdict == UNSURE:
                    if doubts < len(unsure):
                        unsure[doubts, 0], unsure[doubts, 1] = segment, nodes.order[i]
                    doubts += 1
    return doubts, tests


@kernel
def _passes_through(start: Vec3, way: Vec3, until: float, low: Vec3, high: Vec3) -> bool:
    """The slab test, erring toward yes."""
    enter, leave = 0.0, until
    for axis in range(3):
        if way[axis] != 0:
            one, other = (low[axis] - start[axis]) / way[axis], (high[axis] - start[axis]) / way[axis]
            enter, leave = max(enter, min(one, other)), min(leave, max(one, other))
        elif not low[axis] <= start[axis] <= high[axis]:
            return False
    return enter <= leave * BOUNDS_PADDING
