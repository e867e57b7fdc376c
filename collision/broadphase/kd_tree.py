"""The k-d tree: halve the boxes at their median, across the axis on which they are most spread out, and again.

Its cells shrink wherever things crowd, which a uniform grid's cannot (Bentley, Multidimensional Binary Search Trees
Used for Associative Searching). A box can stick out of its cell, where a point cannot. So each node keeps the bounds
of what it holds, and a search skips every branch whose bounds are too far away.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..kernel import kernel
from ..vec import highest, lowest, row
from .pairs import BroadPhase, Floats, Ints, Runner, is_pair, record
from .partition import quickselect

LEAF_SIZE = 6
MOST_DEPTH = 80  # what a search's stack has room for. Halving 40 times is enough for more boxes than fit in memory


class Nodes(NamedTuple):
    """A tree as arrays, root first. Node n holds the boxes `order[start[n]:end[n]]`, within `low[n]` and `high[n]`."""

    order: Ints
    start: Ints
    end: Ints
    child: Ints
    """The first of a node's two children, which sit side by side. 0 for a leaf."""
    axis: Ints
    """The axis across which a node is split, unless it is a leaf."""
    low: Floats = np.empty((0, 3))
    high: Floats = np.empty((0, 3))


class KdTree(BroadPhase):
    def __init__(self, low: Floats, high: Floats, reach: float, run: Runner) -> None:
        self.nodes = self._build(low, high, run)
        sorted_low = low.take(self.nodes.order, axis=0)
        super().__init__(sorted_low, sorted_low if high is low else high.take(self.nodes.order, axis=0), reach, run)

    def _build(self, low: Floats, high: Floats, run: Runner) -> Nodes:
        return build_tree(low, high, _split_at_medians, LEAF_SIZE, run)

    def search(self, out: Ints) -> tuple[int, int]:
        # Each step goes down on one side and leaves one pair waiting, or down on both and leaves two.
        stack = np.empty((2 * MOST_DEPTH + 1, 2), np.int64)
        return self._run(_tree_pairs)(self.nodes, self._low, self._high, self._reach, stack, out)

    def candidates(self, low: Floats, high: Floats) -> Ints:
        stack, out = np.empty(MOST_DEPTH + 1, np.int64), np.empty_like(self.nodes.order)
        return out[: self._run(_query)(self.nodes, low, high, stack, out)]


def build_tree(low: Floats, high: Floats, split: Callable[..., int], leaf_size: int, run: Runner) -> Nodes:
    """Split from the root down, then fit bounds from the leaves up. There must be at least one box."""
    order, fields = np.arange(len(low)), np.empty((4, 2 * len(low)), np.int64)
    root = Nodes(order, *fields)
    root.start[0], root.end[0], root.child[0] = 0, len(low), 0
    count = run(split)(root, (low + high) / 2, leaf_size)
    nodes = Nodes(order, *fields[:, :count], *np.empty((2, count, 3)))
    run(_fit_bounds)(nodes, low, high)
    return nodes


@kernel
def _split_at_medians(nodes: Nodes, centers: Floats, leaf_size: int) -> int:
    """Split each node in turn, adding its children at the end. Returns the number of nodes."""
    node, count = 0, 1
    while node < count:
        start, end = nodes.start[node], nodes.end[node]
        if end - start > leaf_size:
            axis, _ = widest_axis(centers, start, end)
            count = add_children(nodes, count, node, axis, quickselect(centers, nodes.order, start, end, axis))
        node += 1
    return count


@kernel
def widest_axis(centers: Floats, start: int, end: int) -> tuple[int, float]:
    """The axis, and the midpoint of the centers along it."""
    least = most = row(centers, start)
    for i in range(start + 1, end):
        least, most = lowest(least, row(centers, i)), highest(most, row(centers, i))
    spread = most - least
    axis = 0 if spread.x >= max(spread.y, spread.z) else 1 if spread.y >= spread.z else 2
    return axis, (least[axis] + most[axis]) / 2


@kernel
def add_children(nodes: Nodes, count: int, node: int, axis: int, cut: int) -> int:
    """Two new leaves: one for the node's boxes before `cut`, and one for the rest. Returns the number of nodes."""
    nodes.child[node], nodes.axis[node] = count, axis
    nodes.start[count], nodes.end[count], nodes.child[count] = nodes.start[node], cut, 0
    nodes.start[count + 1], nodes.end[count + 1], nodes.child[count + 1] = cut, nodes.end[node], 0
    return count + 2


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
        for axis in range(3):
            nodes.low[node, axis], nodes.high[node, axis] = least[axis], most[axis]


@kernel
def _query(nodes: Nodes, low: Floats, high: Floats, stack: Ints, out: Ints) -> int:
    """List all that is in the leaves whose bounds overlap a box. Returns how many that is."""
    found = 0
    stack[0], height = 0, 1
    while height:
        height -= 1
        node, overlaps = stack[height], True
        for axis in range(3):
            overlaps = overlaps and nodes.low[node, axis] <= high[axis] and low[axis] <= nodes.high[node, axis]
        if overlaps and nodes.child[node]:
            stack[height], stack[height + 1] = nodes.child[node], nodes.child[node] + 1
            height += 2
        elif overlaps:
            for i in range(nodes.start[node], nodes.end[node]):
                out[found] = nodes.order[i]
                found += 1
    return found


@kernel
def _tree_pairs(nodes: Nodes, low: Floats, high: Floats, reach: float, stack: Ints, out: Ints) -> tuple[int, int]:
    """Walk the tree against itself, opening only pairs of nodes that are within reach of each other."""
    start, end, child = nodes.start, nodes.end, nodes.child
    found = tests = 0
    height = _push(stack, 0, 0, 0)
    while height:
        height -= 1
        a, b = stack[height, 0], stack[height, 1]
        if not is_pair(nodes.low, nodes.high, a, b, reach):
            continue
        if child[a] == 0 and child[b] == 0:
            for i in range(start[a], end[a]):
                for j in range(i + 1 if a == b else start[b], end[b]):
                    tests += 1
                    if is_pair(low, high, i, j, reach):
                        found = record(out, found, nodes.order[i], nodes.order[j])
        elif a == b:
            height = _push(stack, height, child[a], child[a])
            height = _push(stack, height, child[a], child[a] + 1)
            height = _push(stack, height, child[a] + 1, child[a] + 1)
        else:
            if end[a] - start[a] < end[b] - start[b]:  # open the fuller one
                a, b = b, a
            height = _push(stack, height, child[a], b)
            height = _push(stack, height, child[a] + 1, b)
    return found, tests


@kernel
def _push(stack: Ints, height: int, a: int, b: int) -> int:
    stack[height, 0], stack[height, 1] = a, b
    return height + 1
