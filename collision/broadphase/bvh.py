"""The bounding volume hierarchy (BVH): a tree in which each node keeps a box around all that it holds.

This one is built top-down, by splitting each node at the midpoint of its centers. That is quicker than finding their
median, and leaves more empty space between nodes for a query to miss (Ericson, Real-Time Collision Detection, section
6.2.1). A k-d tree of boxes keeps the same bounds, so the two differ only in the split, and share their searches.
"""

from ..kernel import kernel
from .kd_tree import LEAF_SIZE, MOST_DEPTH, KdTree, Nodes, add_children, build_tree, widest_axis
from .pairs import Floats, Runner
from .partition import partition, quickselect

_MIDPOINT_DEPTH = MOST_DEPTH // 2  # splits at the midpoint can be lopsided; from this depth on the median takes over


class Bvh(KdTree):
    def _build(self, low: Floats, high: Floats, run: Runner) -> Nodes:
        return build_tree(low, high, split_at_midpoints, LEAF_SIZE, run)


@kernel
def split_at_midpoints(nodes: Nodes, centers: Floats, leaf_size: int) -> int:
    """Split the nodes level by level, adding their children at the end. Returns the number of nodes."""
    level, count = range(1), 1
    for depth in range(MOST_DEPTH):
        for node in level:
            start, end = nodes.start[node], nodes.end[node]
            if end - start > leaf_size:
                axis, midpoint = widest_axis(centers, start, end)
                cut = start
                if depth < _MIDPOINT_DEPTH:
                    cut, _ = partition(centers, nodes.order, start, end - 1, axis, midpoint)
                if not start < cut < end:
                    cut = quickselect(centers, nodes.order, start, end, axis)
                count = add_children(nodes, count, node, axis, cut)
        level = range(level.stop, count)
    return count
