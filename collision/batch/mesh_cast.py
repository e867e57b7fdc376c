"""Casts segments through a wide BVH of triangles, nearer nodes first, so that a hit rules out what lies behind it."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..broadphase.kd_tree import MOST_DEPTH
from ..broadphase.pairs import Floats, Ints, collect
from ..impact.segment_triangle import HIT, UNSURE, cast_exactly, cast_in_floats
from ..kernel import kernel
from ..tolerances import BOUNDS_PADDING, UNDERFLOW, WELL_CONDITIONED
from ..vec import Vec3, highest, lowest, row
from .arrays import as_faces, as_points
from .compiler import compiled
from .simd import WIDTH, Lanes, first_lane, greater, lesser, load, mask
from .wide_bvh import SIDES, WideNodes, build_wide_bvh
from .zones import by_zone

_TOP = 2  # levels of the tree, which stay in the cache in whatever order segments come
_BATCH = 262144  # segments cast at a time: enough to have neighbors, and few enough to need little memory


class Mesh:
    """Triangles in a BVH. `faces` has three indices into `vertices` for each."""

    def __init__(self, vertices: ArrayLike, faces: ArrayLike) -> None:
        vertices = as_points(vertices, "vertices")
        faces = as_faces(faces, len(vertices))
        self._corners = vertices.take(faces.ravel(), axis=0)
        if len(faces):
            low, high = np.empty((2, len(faces), 3))
            compiled(_bound_triangles)(self._corners, low, high)
            self._nodes = build_wide_bvh(low, high)
            root = self._nodes.sides[:SIDES]
            self._bounds = Vec3(*root[:3].min(axis=1).tolist()), Vec3(*root[3:].max(axis=1).tolist())

    def cast(self, starts: ArrayLike, ends: ArrayLike) -> tuple[Floats, Ints]:
        """For each segment, `t` and the face of its first hit; inf and -1 on a miss. Hit or miss is exact.

        That makes a segment right through an edge or a corner, or one that ends on a face, some 100 times slower.
        """
        starts = as_points(starts, "starts")
        ends = as_points(ends, "ends", len(starts))
        t, face = np.full(len(starts), np.inf), np.full(len(starts), -1, np.int64)
        if len(self._corners):
            for first in range(0, len(starts), _BATCH):
                part = slice(first, first + _BATCH)
                self._cast_batch(starts[part], ends[part], t[part], face[part])
        return t, face

    def _cast_batch(self, starts: Floats, ends: Floats, t: Floats, face: Ints) -> None:
        stack = np.empty(MOST_DEPTH * WIDTH, np.int64), np.empty(MOST_DEPTH * WIDTH)
        chosen = np.empty(len(starts), np.int64)
        count = compiled(_past_the_top)(self._nodes, starts, ends, chosen)
        segments = by_zone(chosen[:count], starts, ends, *self._bounds)
        search = partial(compiled(_cast_segments), self._nodes, self._corners, *segments, t, face, *stack)
        for segment, triangle in collect(search, len(starts)).pairs:
            corners = self._corners[3 * triangle : 3 * triangle + 3].tolist()
            points = starts[segment].tolist(), ends[segment].tolist(), *corners
            verdict, time, _, _ = cast_exactly(*(Vec3(*point) for point in points))
            if verdict == HIT and (time, triangle) < (t[segment], face[segment]):
                t[segment], face[segment] = time, triangle


@kernel
def _bound_triangles(corners: Floats, low: Floats, high: Floats) -> None:
    for i in range(len(low)):
        a, b, c = row(corners, 3 * i), row(corners, 3 * i + 1), row(corners, 3 * i + 2)
        low[i, 0], low[i, 1], low[i, 2] = lowest(lowest(a, b), c)
        high[i, 0], high[i, 1], high[i, 2] = highest(highest(a, b), c)


@kernel
def _past_the_top(nodes: WideNodes, starts: Floats, ends: Floats, chosen: Ints) -> int:
    """List the segments that the top of the tree does not rule out.

    It rules out many short ones. With no branch here to guess wrong, that is quicker than sorting and casting them.
    """
    count = 0
    for i in range(len(starts)):
        start, inverse = row(starts, i), _inverse_direction(row(starts, i), row(ends, i))
        node = met = 0
        for _ in range(_TOP):
            met, _enter = _boxes_met(nodes, node, start, inverse, 1.0)
            child = nodes.child[node, first_lane(met | (1 << (WIDTH - 1)))]  # junk if none is met, and then unused
            node = child if (met != 0) & (met & (met - 1) == 0) & (child >= 0) else node  # just one node is met
        chosen[count] = i
        count += met != 0
    return count


@kernel
def _cast_segments(
    nodes: WideNodes, corners: Floats, order: Ints, starts: Floats, ends: Floats, t: Floats, face: Ints,
    waiting: Ints, entered: Floats, unsure: Ints,
) -> tuple[int, int]:  # fmt: skip
    """Fill in each segment's first sure hit, and list the (segment, face) pairs that floats cannot decide.

    `waiting` is a stack of nodes and triangles, and `entered` says when the segment enters the box of each.
    """
    doubts = tests = 0
    for i in range(len(order)):
        segment, start, end = order[i], row(starts, i), row(ends, i)
        inverse = _inverse_direction(start, end)
        first_hit, until = (np.inf, -1), 1.0
        waiting[0], entered[0], count = 0, 0.0, 1
        while count:
            count -= 1
            node = waiting[count]
            if entered[count] > until * BOUNDS_PADDING:
                continue
            while node >= 0:
                met, enter = _boxes_met(nodes, node, start, inverse, until)
                if not met or met & (met - 1):
                    break
                node = nodes.child[node, first_lane(met)]  # just one box is met, so the stack is not needed
            if node >= 0:
                count = _push_nearest_last(nodes, node, met, enter, waiting, entered, count)
                continue
            tests += 1
            triangle = ~node
            a, b, c = row(corners, 3 * triangle), row(corners, 3 * triangle + 1), row(corners, 3 * triangle + 2)
            verdict, time, _, _ = cast_in_floats(start, end, a, b, c)
            if verdict == HIT and (time, triangle) < first_hit:
                t[segment], face[segment] = first_hit = time, triangle
                until = min(1.0, time + 2 / WELL_CONDITIONED)  # `time` is only that good
            elif verdict == UNSURE:
                if doubts < len(unsure):
                    unsure[doubts, 0], unsure[doubts, 1] = segment, triangle
                doubts += 1
    return doubts, tests


@kernel
def _inverse_direction(start: Vec3, end: Vec3) -> Vec3:
    return Vec3(_reciprocal(end.x - start.x), _reciprocal(end.y - start.y), _reciprocal(end.z - start.z))


@kernel
def _reciprocal(way: float) -> float:
    """Huge where it would be infinite. The boxes' margins then put a start on a side well within the slab."""
    return 1 / (way if abs(way) > UNDERFLOW else UNDERFLOW)


@kernel
def _boxes_met(nodes: WideNodes, node: int, start: Vec3, inverse: Vec3, until: float) -> tuple[int, Lanes]:
    """The slab test, erring toward yes: a mask of the node's boxes that are met, and when each is entered."""
    enter_x, leave_x = _slab(nodes, node * SIDES, start.x, inverse.x)
    enter_y, leave_y = _slab(nodes, node * SIDES + 1, start.y, inverse.y)
    enter_z, leave_z = _slab(nodes, node * SIDES + 2, start.z, inverse.z)
    enter = greater(greater(enter_x, enter_y), greater(enter_z, 0.0))
    leave = lesser(lesser(leave_x, leave_y), lesser(leave_z, until))
    return mask(enter <= leave * BOUNDS_PADDING), enter


@kernel
def _slab(nodes: WideNodes, low_side: int, start: float, inverse: float) -> tuple[Lanes, Lanes]:
    """When the segment comes between two opposite sides of each box, and when it leaves."""
    near, far = (low_side, low_side + 3) if inverse > 0 else (low_side + 3, low_side)
    return (load(nodes.sides, near, 0) - start) * inverse, (load(nodes.sides, far, 0) - start) * inverse


@kernel
def _push_nearest_last(
    nodes: WideNodes, node: int, met: int, enter: Lanes, waiting: Ints, entered: Floats, bottom: int
) -> int:
    """Add the children that are met to the stack, by insertion sort. Returns its new height."""
    count = bottom
    while met:
        lane, place = first_lane(met), count
        while place > bottom and entered[place - 1] < enter[lane]:
            waiting[place], entered[place] = waiting[place - 1], entered[place - 1]
            place -= 1
        waiting[place], entered[place] = nodes.child[node, lane], enter[lane]
        met &= met - 1
        count += 1
    return count
