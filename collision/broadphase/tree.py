"""Trees that halve a set of boxes again and again: the k-d tree and the bounding volume hierarchy (BVH).

Both split a node across the axis on which its boxes' centers are most spread out, and keep the bounds of what each
node holds, so that a search skips whole branches. They differ in where they split. The k-d tree splits at the median,
so its cells shrink wherever things crowd, which an even grid's cannot (Bentley, Multidimensional Binary Search Trees
Used for Associative Searching). The BVH splits in the middle, which is quicker to build and leaves more empty space
between nodes for a segment to miss.
"""

import numpy as np

from ..kernel import kernel
from .pairs import BroadPhase, Floats, Ints, Runner, collect_items, record, record_item, within_reach
from .tree_building import MIDPOINT_DEPTH, MOST_DEPTH, Nodes, build_tree

_LEAF_SIZE = 6


class KdTree(BroadPhase):
    _MEDIAN_FROM_DEPTH = 0

    def __init__(self, low: Floats, high: Floats, reach: float, run: Runner) -> None:
        self.nodes = build_tree(low, high, _LEAF_SIZE, self._MEDIAN_FROM_DEPTH, run)
        sorted_low = low.take(self.nodes.order, axis=0)
        super().__init__(sorted_low, sorted_low if high is low else high.take(self.nodes.order, axis=0), reach, run)

    def search(self, out: Ints) -> tuple[int, int]:
        # Each step goes down on one side and leaves one pair waiting, or down on both and leaves two.
        waiting = np.empty((2 * MOST_DEPTH + 1, 2), np.int64)
        return self._run(_pairs)(self.nodes, self._low, self._high, self._reach, waiting, out)

    def candidates(self, low: Floats, high: Floats) -> Ints:
        return collect_items(self._run(_in_leaves), self.nodes, low, high, np.empty(MOST_DEPTH + 1, np.int64))


class Bvh(KdTree):
    _MEDIAN_FROM_DEPTH = MIDPOINT_DEPTH


@kernel
def _pairs(nodes: Nodes, low: Floats, high: Floats, reach: float, waiting: Ints, out: Ints) -> tuple[int, int]:
    """Walk the tree against itself, opening only pairs of nodes that are within reach of each other."""
    start, end, child = nodes.start, nodes.end, nodes.child
    found = tests = 0
    count = _push(waiting, 0, 0, 0)
    while count:
        count -= 1
        a, b = waiting[count, 0], waiting[count, 1]
        if not within_reach(nodes.low, nodes.high, a, b, reach):
            continue
        if child[a] == 0 and child[b] == 0:
            for i in range(start[a], end[a]):
                for j in range(i + 1 if a == b else start[b], end[b]):
                    tests += 1
                    if within_reach(low, high, i, j, reach):
                        found = record(out, found, nodes.order[i], nodes.order[j])
        elif a == b:
            count = _push(waiting, count, child[a], child[a])
            count = _push(waiting, count, child[a], child[a] + 1)
            count = _push(waiting, count, child[a] + 1, child[a] + 1)
        else:
            if end[a] - start[a] < end[b] - start[b]:
                a, b = b, a
            count = _push(waiting, count, child[a], b)
            count = _push(waiting, count, child[a] + 1, b)
    return found, tests


@kernel
def _push(waiting: Ints, count: int, a: int, b: int) -> int:
    waiting[count, 0], waiting[count, 1] = a, b
    return count + 1


@kernel
def _in_leaves(nodes: Nodes, low: Floats, high: Floats, waiting: Ints, out: Ints) -> int:
    """Everything in the leaves whose bounds meet a box."""
    found = 0
    waiting[0], count = 0, 1
    while count:
        count -= 1
        node = waiting[count]
        if _is_apart(nodes, node, low, high):
            continue
        child = nodes.child[node]
        if child:
            waiting[count], waiting[count + 1] = child, child + 1
            count += 2
        else:
            for i in range(nodes.start[node], nodes.end[node]):
                found = record_item(out, found, nodes.order[i])
    return found


@kernel
def _is_apart(nodes: Nodes, node: int, low: Floats, high: Floats) -> bool:
    for axis in range(3):  # noqa: SIM110 (numba compiles no generators)
        if nodes.low[node, axis] > high[axis] or low[axis] > nodes.high[node, axis]:
            return True
    return False
