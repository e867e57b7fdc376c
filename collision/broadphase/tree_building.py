"""Builds a tree by halving a set of boxes again and again, and fits bounds around what each node holds."""

from typing import NamedTuple

import numpy as np

from ..kernel import kernel
from ..vec import highest, lowest, row
from .pairs import Floats, Ints, Runner

MIDPOINT_DEPTH = 40  # splits in the middle can be lopsided; below this depth the median takes over
MOST_DEPTH = MIDPOINT_DEPTH + 40  # halving 40 times is enough for more boxes than fit in memory
_PATIENCE = 8  # finding a median takes about 3.4 passes over the boxes, unless their order is against it
_PRIME = 2**31 - 1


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


def build_tree(low: Floats, high: Floats, leaf_size: int, median_from_depth: int, run: Runner) -> Nodes:
    """Split in the middle down to a depth, and at the median from there on. There must be at least one box."""
    start, end, child, axis, depth = np.empty((5, 2 * len(low)), np.int64)
    order, centers = np.arange(len(low)), low + high
    centers /= 2
    count = run(_split)(centers, leaf_size, median_from_depth, order, start, end, child, axis, depth)
    least, most = np.empty((2, count, 3))
    nodes = Nodes(least, most, start[:count], end[:count], child[:count], axis[:count], order)
    run(_fit_bounds)(nodes, low, high)
    return nodes


@kernel
def _split(
    centers: Floats, leaf_size: int, median_from_depth: int,
    order: Ints, start: Ints, end: Ints, child: Ints, axes: Ints, depth: Ints,
) -> int:  # fmt: skip
    """Split each node in turn, adding its children at the end. Returns the number of nodes."""
    start[0], end[0], depth[0] = 0, len(order), 0
    node, count = 0, 1
    while node < count:
        first, last = start[node], end[node]
        child[node] = axes[node] = 0
        if last - first > leaf_size:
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
    return count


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
    work = 0
    while left < right:
        # Points in order around a circle put the worst pivot in the middle every time. Then take one from anywhere.
        pivot = median if work < _PATIENCE * (last - first) else left + work * work % _PRIME % (right - left + 1)
        work += right - left
        high_begins, low_ends = _partition(centers, order, left, right, axis, centers[pivot, axis])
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
