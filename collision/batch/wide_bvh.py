"""The wide BVH: eight children to a node, so that SIMD tests a segment against eight boxes at once.

It is a binary BVH with levels folded together (Wald, Benthin and Boulos, Getting Rid of Packets). Each lane of a node
holds the bounds of another node or of a single item, so an item is looked at only if its own box is met.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..broadphase.bvh import split_at_midpoints
from ..broadphase.kd_tree import Nodes, build_tree
from ..broadphase.pairs import Floats, Ints
from ..kernel import kernel
from .compiler import compiled
from .simd import WIDTH

SIDES = 6

_STORED = np.float32  # half the memory to wait for. The arithmetic on it is still float64
_STEP = float(np.finfo(_STORED).eps)
_LEAST_MARGIN = float(np.finfo(_STORED).tiny)


class WideNodes(NamedTuple):
    sides: NDArray[np.float32]
    """Six rows for each node: low x, y, z, then high x, y, z. Unused lanes are inside out, so nothing meets them."""
    child: NDArray[np.int32]
    """For each node and lane, another node's number or, if negative, `~item`."""


def build_wide_bvh(low: Floats, high: Floats) -> WideNodes:
    nodes = build_tree(low, high, split_at_midpoints, WIDTH, compiled)
    room = len(nodes.child)
    wide = WideNodes(np.empty((room * SIDES, WIDTH), _STORED), np.empty((room, WIDTH), np.int32))
    count = compiled(_fold)(nodes, low, high, wide, np.empty(room, np.int64), np.empty(WIDTH, np.int64))
    return WideNodes(wide.sides[: count * SIDES], wide.child[:count])


@kernel
def _fold(nodes: Nodes, low: Floats, high: Floats, wide: WideNodes, source: Ints, chosen: Ints) -> int:
    """Wide node n stands for the binary node `source[n]`. Returns the number of wide nodes."""
    source[0], node, count = 0, 0, 1
    while node < count:
        wide.sides[node * SIDES : node * SIDES + 3] = np.inf
        wide.sides[node * SIDES + 3 : node * SIDES + SIDES] = -np.inf
        top = source[node]
        if nodes.child[top]:
            for lane in range(_choose_descendants(nodes, top, chosen)):
                _set_bounds(wide, node, lane, nodes.low, nodes.high, chosen[lane])
                wide.child[node, lane], source[count] = count, chosen[lane]
                count += 1
        else:
            for lane in range(nodes.end[top] - nodes.start[top]):
                item = nodes.order[nodes.start[top] + lane]
                _set_bounds(wide, node, lane, low, high, item)
                wide.child[node, lane] = ~item
        node += 1
    return count


@kernel
def _choose_descendants(nodes: Nodes, top: int, chosen: Ints) -> int:
    """Replace the fullest node by its two children until every lane is taken, or only leaves are left."""
    chosen[0] = top
    for count in range(1, WIDTH):
        fullest = 0
        for lane in range(1, count):
            if _load(nodes, chosen[lane]) > _load(nodes, chosen[fullest]):
                fullest = lane
        child = nodes.child[chosen[fullest]]
        if not child:
            return count
        chosen[fullest], chosen[count] = child, child + 1
    return WIDTH


@kernel
def _load(nodes: Nodes, node: int) -> int:
    return int(nodes.end[node] - nodes.start[node])


@kernel
def _set_bounds(wide: WideNodes, node: int, lane: int, low: Floats, high: Floats, box: int) -> None:
    """Widened by more than storing can round away, so the box lies strictly inside."""
    for axis in range(3):
        least, most = low[box, axis], high[box, axis]
        wide.sides[node * SIDES + axis, lane] = least - (abs(least) * _STEP + _LEAST_MARGIN)
        wide.sides[node * SIDES + 3 + axis, lane] = most + (abs(most) * _STEP + _LEAST_MARGIN)
