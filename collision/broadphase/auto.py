"""Chooses a way to find pairs, by working out from a sample how long each would take."""

import math
from collections.abc import Callable

from ..kernel import kernel
from ..vec import row
from .brute import Brute
from .grid import Grid
from .pairs import Floats, Ints, PairSearch, Runner, within_reach
from .sampling import trials
from .segment_tree import SegmentTree
from .spatial_hash import SpatialHash
from .tree import Bvh

__all__: list[str] = []

# These decide only how long `auto` takes. `benchmarks/scaling.py auto` shows how well they are set.
_FEW = 120  # up to here, building anything takes longer than testing every pair
# The unit of time is one test in a grid, which makes eight at once. It is about a nanosecond.
_BRUTE_TEST = 2.5
_GRID_PLAN, _GRID_BOX, _GRID_PAIR = 30_000, 70, 4
_TREE_PLAN, _TREE_BOX, _TREE_LEVEL, _TREE_TEST = 5000, 50, 5, 12
_SEGMENT_TREE_BOX, _SEGMENT_TREE_PAIR = 2500, 15

_Build = Callable[[Floats, Floats, float, Runner], PairSearch]


def quickest(low: Floats, high: Floats, reach: float, run: Runner) -> PairSearch:
    """Nearly always a grid. The others are for boxes that are few, crowded, or so unlike that no one width suits."""
    count, arguments = len(low), (low, high, reach, run)
    if count <= _FEW:
        return Brute(*arguments)
    if high is low:
        cubes = SpatialHash(low, reach, run)
        if cubes.forecast() <= _TREE_BOX * count:
            return cubes
        rival, rival_time, _ = _best_without_a_grid(*arguments)
        return cubes if cubes.forecast() < rival_time else rival(*arguments)

    rival, rival_time, pairs = _best_without_a_grid(*arguments)
    least_time = _GRID_BOX * count + _GRID_PAIR * pairs
    if rival_time < _GRID_PLAN + least_time:
        return rival(*arguments)
    columns = Grid(*arguments)
    return columns if least_time + columns.forecast() < rival_time else rival(*arguments)


def _best_without_a_grid(low: Floats, high: Floats, reach: float, run: Runner) -> tuple[_Build, float, float]:
    """That method, its time, and about how many pairs there are."""
    count, tried = len(low), trials(len(low))
    scale = math.comb(count, 2) / math.comb(len(tried), 2)
    pairs, tree_tests = (int(found) * scale for found in run(_count_near)(low, high, reach, tried))
    times: dict[_Build, float] = {
        Brute: _BRUTE_TEST * math.comb(count, 2),
        Bvh: _TREE_PLAN + (_TREE_BOX + _TREE_LEVEL * math.log2(count)) * count + _TREE_TEST * tree_tests,
        SegmentTree: _SEGMENT_TREE_BOX * count + _SEGMENT_TREE_PAIR * pairs,
    }
    best = min(times, key=times.__getitem__)
    return best, times[best], pairs


@kernel
def _count_near(low: Floats, high: Floats, reach: float, boxes: Ints) -> tuple[int, int]:
    """How many pairs of these boxes meet, and how many would if each were a cube as wide as its longest side.

    The second is about what a tree has to test, since a leaf is as wide as its longest boxes whichever way they lie.
    """
    pairs = as_cubes = 0
    for n in range(len(boxes)):
        least, most = row(low, boxes[n]), row(high, boxes[n])
        for other in boxes[:n]:
            widths = (most - least).largest() + (row(high, other) - row(low, other)).largest()
            if (least + most - row(low, other) - row(high, other)).largest() <= widths + 2 * reach:
                as_cubes += 1
                pairs += within_reach(low, high, boxes[n], other, reach)
    return pairs, as_cubes
