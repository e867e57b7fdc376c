"""Chooses a way to find pairs, by working out from a sample how long each would take."""

import math
from collections.abc import Callable
from typing import NamedTuple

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
_WORTH_A_TREE = 3  # a search that would take this many times as long as a tree's building can afford to try one


class _Cost(NamedTuple):
    """In about nanoseconds: the time to get started, and that for each box, each test and each pair found."""

    start: float = 0
    box: float = 0
    test: float = 0
    pair: float = 0

    def of(self, boxes: int, tests: float = 0, pairs: float = 0) -> float:
        return self.start + self.box * boxes + self.test * tests + self.pair * pairs


_BRUTE = _Cost(test=2.5)
_SPATIAL_HASH = _Cost(box=20, test=1)  # it and the grid make eight tests at once
_GRID = _Cost(start=30_000, box=70, test=1, pair=4)
_TREE = _Cost(start=5000, box=105, test=12)
_SEGMENT_TREE = _Cost(box=2500, pair=15)

_Build = Callable[[Floats, Floats, float, Runner], PairSearch]


def quickest(low: Floats, high: Floats, reach: float, run: Runner) -> PairSearch:
    """Nearly always a grid. The others are for boxes that are few, crowded, or so unlike that no one width suits."""
    count, arguments = len(low), (low, high, reach, run)
    if count <= _FEW:
        return Brute(*arguments)
    times: dict[_Build, float] = {}
    if high is low:
        cubes = SpatialHash(low, reach, run)
        times[lambda *_: cubes] = time = _SPATIAL_HASH.of(count, cubes.forecast())
        if time <= _TREE.of(count):
            return cubes

    tried = trials(count)
    scale = math.comb(count, 2) / math.comb(len(tried), 2)
    pairs, as_cubes = (found * scale for found in run(_count_near)(low, high, reach, tried))
    times[Brute] = _BRUTE.of(count, math.comb(count, 2))
    times[Bvh] = _TREE.of(count, as_cubes)
    times[SegmentTree] = _SEGMENT_TREE.of(count, pairs=pairs)
    if high is not low and _GRID.of(count, pairs=pairs) < min(times.values()):
        columns = Grid(*arguments)
        times[lambda *_: columns] = _GRID.of(count, columns.forecast(), pairs) - _GRID.start

    best = min(times, key=times.__getitem__)
    if best is not Bvh and times[best] > _WORTH_A_TREE * _TREE.of(count, pairs):
        tree = Bvh(*arguments)  # boxes that are long but parallel suit it far better than cubes would
        if _TREE.test * tree.forecast() < times[best]:
            return tree
    return best(*arguments)


@kernel
def _count_near(low: Floats, high: Floats, reach: float, boxes: Ints) -> tuple[int, int]:
    """How many pairs of these boxes meet, and how many would if each were a cube as wide as its longest side.

    The second is about what a tree has to test if the boxes lie every way, since its leaves are then such cubes.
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
