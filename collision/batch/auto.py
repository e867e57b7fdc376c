"""Chooses a way to find pairs, by working out from a sample how long each would take."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ..broadphase import broad_phase
from ..broadphase.brute_force import BruteForce
from ..broadphase.bvh import Bvh
from ..broadphase.pairs import Floats, Ints, PairSearch, is_pair
from ..kernel import kernel
from ..vec import Vec3, highest, row
from .column_sweep import ColumnSweep
from .compiler import compiled
from .sampling import trials
from .segment_tree import SegmentTree
from .spatial_hash import SpatialHash

# These decide only how long `auto` takes. `benchmarks/scaling.py auto` shows how well they are set.
_FEW = 120  # up to here, building anything takes longer than testing every pair
_NEARBY = 1.6  # times the way to the nearest box: within this are the few that would share its leaf


class _Cost(NamedTuple):
    """In about nanoseconds: the time to get started, and that for each box, each test and each pair found."""

    start: float = 0
    box: float = 0
    test: float = 0
    pair: float = 0

    def of(self, boxes: int, tests: float = 0, pairs: float = 0) -> float:
        return self.start + self.box * boxes + self.test * tests + self.pair * pairs


_BRUTE = _Cost(test=2.5)
_SPATIAL_HASH = _Cost(box=20, test=1)  # it and the column sweep make eight tests at once
_COLUMN_SWEEP = _Cost(start=30_000, box=70, test=1, pair=4)
_TREE = _Cost(start=5000, box=105, test=12)
_SEGMENT_TREE = _Cost(box=2500, pair=15)


def pair_search(method: str, low: Floats, high: Floats, reach: float) -> PairSearch:
    """The search that a method's name stands for in `batch`. For points, `high` is `low` itself."""
    if method == "auto":
        return _quickest(low, high, reach)
    if method == "grid" and len(low) > 1:
        return SpatialHash(low, reach) if high is low else ColumnSweep(low, high, reach)
    return broad_phase(method, low, high, reach, compiled)


def _quickest(low: Floats, high: Floats, reach: float) -> PairSearch:
    """Nearly always a grid. The others are for boxes that are few, crowded, or so unlike that no one width suits."""
    count = len(low)
    if count <= _FEW:
        return BruteForce(low, high, reach, compiled)
    times: dict[Callable[[], PairSearch], float] = {}
    if high is low:
        cubes = SpatialHash(low, reach)
        times[lambda: cubes] = time = _SPATIAL_HASH.of(count, cubes.forecast())
        if time <= _TREE.of(count):
            return cubes

    tried = trials(count)
    scale = math.comb(count, 2) / math.comb(len(tried), 2)
    counts = compiled(_count_near)(low, high, reach, tried, np.empty((2, len(tried), 3)))
    pairs, in_leaves, close_by = (found * scale for found in counts)
    times[partial(BruteForce, low, high, reach, compiled)] = _BRUTE.of(count, math.comb(count, 2))
    times[partial(Bvh, low, high, reach, compiled)] = _TREE.of(count, in_leaves)
    times[partial(SegmentTree, low, high, reach)] = _SEGMENT_TREE.of(count, pairs=pairs)
    # A tree is at its best where boxes keep well apart. There the grid must stand to save more than trying it costs.
    risk = 0 if close_by else _COLUMN_SWEEP.start
    if high is not low and _COLUMN_SWEEP.of(count, pairs=pairs) + risk < min(times.values()):
        columns = ColumnSweep(low, high, reach)
        times[lambda: columns] = _COLUMN_SWEEP.of(count, columns.forecast(), pairs) - _COLUMN_SWEEP.start
    return min(times, key=times.__getitem__)()


@kernel
def _count_near(low: Floats, high: Floats, reach: float, boxes: Ints, room: Floats) -> tuple[int, int, int]:
    """How many pairs of these boxes meet, about how many a tree would test, and how many are within a size or so.

    A leaf is as wide on each axis as the widest box in it. That is harmless if long boxes lie parallel, and ruinous
    if they lie every way.
    """
    centers, halves = room[0], room[1]
    for n, box in enumerate(boxes):
        centers[n, 0], centers[n, 1], centers[n, 2] = (row(low, box) + row(high, box)) / 2
    for n in range(len(boxes)):
        nearest, size = np.inf, row(high, boxes[n]) - row(low, boxes[n])
        for m in range(len(boxes)):
            nearest = min(nearest, (row(centers, m) - row(centers, n)).largest() if m != n else np.inf)
        for m, other in enumerate(boxes):
            if (row(centers, m) - row(centers, n)).largest() <= _NEARBY * nearest:
                size = highest(size, row(high, other) - row(low, other))
        halves[n, 0], halves[n, 1], halves[n, 2] = size / 2

    pairs = in_leaves = close_by = 0
    for n in range(len(boxes)):
        for m in range(n):
            apart, both = row(centers, m) - row(centers, n), row(halves, m) + row(halves, n)
            close_by += _gap(apart, both * 2) <= reach
            if _gap(apart, both) <= reach:
                in_leaves += 1
                pairs += is_pair(low, high, boxes[n], boxes[m], reach)
    return pairs, in_leaves, close_by


@kernel
def _gap(apart: Vec3, both_halves: Vec3) -> float:
    return max(abs(apart.x) - both_halves.x, abs(apart.y) - both_halves.y, abs(apart.z) - both_halves.z)
