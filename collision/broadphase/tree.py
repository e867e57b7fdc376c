"""Trees that halve a set of boxes again and again: the k-d tree and the bounding volume hierarchy (BVH).

Both split a node across the axis on which its boxes' centers are most spread out, and keep the bounds of what each
node holds, so that a search skips whole branches. They differ in where they split. The k-d tree splits at the median,
so its cells shrink wherever things crowd, which an even grid's cannot (Bentley, Multidimensional Binary Search Trees
Used for Associative Searching). The BVH splits in the middle, which is quicker to build and leaves more empty space
between nodes for a segment to miss.
"""

from typing import NamedTuple

import numpy as np

from ..kernel import kernel
from ..vec import highest, lowest, row
from .pairs import Floats, Ints, Pairs, Runner, collect, record, room_for, within_reach

__all__: list[str] = []

LEAF_SIZE = 6
_MIDPOINT_DEPTH = 40  # splits in the middle can be lopsided; below this depth the median takes over
MOST_DEPTH = _MIDPOINT_DEPTH + 40


class Nodes(NamedTuple):
    """A tree as arrays, root first. Node n holds the boxes `order[start[n]:end[n]]`."""

    low: Floats
    high: Floats
    start: Ints
    end: Ints
    child: Ints
    """The first of a node's two children, which sit side by side. 0 for a leaf."""
    axis: Ints
    """The axis across which a node is split."""
    order: Ints


class KdTree:
    _MEDIAN_FROM_DEPTH = 0

    def __init__(self, low: Floats, high: Floats, reach: float, run: Runner) -> None:
        self._reach, self._run = reach, run
        self.nodes: Nodes = run(_build)(low, high, (low + high) / 2, self._MEDIAN_FROM_DEPTH)
        self._low, self._high = low[self.nodes.order], high[self.nodes.order]

    def pairs(self) -> Pairs:
        return collect(self._run(_pairs), room_for(len(self._low)), self.nodes, self._low, self._high, self._reach)

    def candidates(self, low: Floats, high: Floats) -> Ints:
        nodes, found, waiting = self.nodes, [self.nodes.order[:0]], [0]
        while waiting:
            node = waiting.pop()
            if (nodes.low[node] <= high).all() and (low <= nodes.high[node]).all():
                if nodes.child[node]:
                    waiting += [nodes.child[node], nodes.child[node] + 1]
                else:
                    found.append(nodes.order[nodes.start[node] : nodes.end[node]])
        return np.concatenate(found)


class Bvh(KdTree):
    _MEDIAN_FROM_DEPTH = _MIDPOINT_DEPTH


@kernel
def _build(low: Floats, high: Floats, centers: Floats, median_from_depth: int) -> Nodes:
    room = 2 * len(low)
    start, end, child = np.zeros(room, np.int64), np.zeros(room, np.int64), np.zeros(room, np.int64)
    axes, depth, order = np.zeros(room, np.int64), np.zeros(room, np.int64), np.arange(len(low))
    end[0], node, count = len(low), 0, 1
    while node < count:
        first, last = start[node], end[node]
        if last - first > LEAF_SIZE:
            axis, middle = _widest_axis(centers, first, last)
            cut = first
            if depth[node] < median_from_depth:
                cut, _ = _partition(centers, order, first, last - 1, axis, middle)
            if not first < cut < last:
                cut = _split_at_median(centers, order, first, last, axis)
            child[node], axes[node] = count, axis
            start[count], end[count], start[count + 1], end[count + 1] = first, cut, cut, last
            depth[count] = depth[count + 1] = depth[node] + 1
            count += 2
        node += 1
    nodes = Nodes(
        np.empty((count, 3)), np.empty((count, 3)), start[:count], end[:count], child[:count], axes[:count], order
    )
    _fit_bounds(nodes, low, high)
    return nodes


@kernel
def _widest_axis(centers: Floats, first: int, last: int) -> tuple[int, float]:
    """The axis, and the middle of the centers along it."""
    least = most = row(centers, first)
    for i in range(first + 1, last):
        least, most = lowest(least, row(centers, i)), highest(most, row(centers, i))
    spread = most - least
    axis = 0 if spread.x >= max(spread.y, spread.z) else 1 if spread.y >= spread.z else 2
    return axis, (least[axis] + most[axis]) / 2


@kernel
def _partition(centers: Floats, order: Ints, left: int, right: int, axis: int, pivot: float) -> tuple[int, int]:
    """Hoare's partition. Returns where the high side begins and where the low side ends.

    Centers equal to the pivot go to both sides alike, so that a heap of duplicates still splits evenly.
    """
    while left <= right:
        while centers[left, axis] < pivot:
            left += 1
        while centers[right, axis] > pivot:
            right -= 1
        if left <= right:
            order[left], order[right] = order[right], order[left]
            for k in range(3):
                centers[left, k], centers[right, k] = centers[right, k], centers[left, k]
            left, right = left + 1, right - 1
    return left, right


@kernel
def _split_at_median(centers: Floats, order: Ints, first: int, last: int, axis: int) -> int:
    """Partition only the side that holds the median, until it is in place: linear time, where a sort is N log N."""
    median, left, right = (first + last) // 2, first, last - 1
    while left < right:
        high_begins, low_ends = _partition(centers, order, left, right, axis, centers[median, axis])
        if low_ends < median:
            left = high_begins
        if median < high_begins:
            right = low_ends
    return median


@kernel
def _fit_bounds(nodes: Nodes, low: Floats, high: Floats) -> None:
    """Children come after their parents, so going backward finds them ready."""
    for node in range(len(nodes.child) - 1, -1, -1):
        child = nodes.child[node]
        if child:
            least = lowest(row(nodes.low, child), row(nodes.low, child + 1))
            most = highest(row(nodes.high, child), row(nodes.high, child + 1))
        else:
            least, most = row(low, nodes.order[nodes.start[node]]), row(high, nodes.order[nodes.start[node]])
            for i in range(nodes.start[node] + 1, nodes.end[node]):
                least, most = lowest(least, row(low, nodes.order[i])), highest(most, row(high, nodes.order[i]))
        for k in range(3):
            nodes.low[node, k], nodes.high[node, k] = least[k], most[k]


@kernel
def _pairs(nodes: Nodes, low: Floats, high: Floats, reach: float, out: Ints) -> tuple[int, int]:
    """Walk the tree against itself, opening only pairs of nodes that are within reach of each other."""
    start, end, child = nodes.start, nodes.end, nodes.child
    found = tests = 0
    waiting = [(0, 0)]
    while waiting:
        a, b = waiting.pop()
        if not within_reach(nodes.low, nodes.high, a, b, reach):
            continue
        if child[a] == 0 and child[b] == 0:
            for i in range(start[a], end[a]):
                for j in range(i + 1 if a == b else start[b], end[b]):
                    tests += 1
                    if within_reach(low, high, i, j, reach):
                        found = record(out, found, nodes.order[i], nodes.order[j])
        elif a == b:
            waiting.append((child[a], child[a]))
            waiting.append((child[a], child[a] + 1))
            waiting.append((child[a] + 1, child[a] + 1))
        else:
            if end[a] - start[a] < end[b] - start[b]:
                a, b = b, a
            waiting.append((child[a], b))
            waiting.append((child[a] + 1, b))
    return found, tests
