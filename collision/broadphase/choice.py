"""The broad phases by name."""

from ..kernel import kernel
from .brute import Brute
from .grid import Grid
from .pairs import BroadPhase, Floats, Runner, within_reach
from .sweep_and_prune import SweepAndPrune
from .tree import Bvh, KdTree

__all__: list[str] = []

_BY_NAME: dict[str, type[BroadPhase]] = {
    "brute": Brute,
    "grid": Grid,
    "kd-tree": KdTree,
    "sweep-and-prune": SweepAndPrune,
    "bvh": Bvh,
}

# These decide only how long `auto` takes. `benchmarks/scaling.py auto` shows how well they are set.
_FEW = 130  # up to here, building anything takes longer than testing every pair
_SOME_POINTS = 1200  # up to here, planning a grid takes longer than it saves over a tree
_SOME_BOXES = 300  # the same. Boxes make a tree's nodes overlap, and long ones make it slow
_CROWDED = 0.4  # where this share of all pairs meet, there is little to prune
_MOST_CROWDED = 25_000  # a larger crowd has more pairs than the limit
_TRIALS = 24
_LONG_SWEEP = 250  # with fewer tests a box than this, a grid is done about as soon as a tree could be
_TREE_TEST = 12  # a tree's test takes as long as this many of a grid's, which come eight at a time


def broad_phase(method: str, low: Floats, high: Floats, reach: float, run: Runner) -> BroadPhase:
    if method != "auto" and method not in _BY_NAME:
        raise ValueError(f"method must be auto, {', '.join(_BY_NAME)}, not {method!r}")
    if len(low) < 2:
        return Brute(low, high, reach, run)
    return _quickest(low, high, reach, run) if method == "auto" else _BY_NAME[method](low, high, reach, run)


def _quickest(low: Floats, high: Floats, reach: float, run: Runner) -> BroadPhase:
    """A grid, unless the boxes are few or crowded, or lie at such different scales that no one width suits them."""
    count = len(low)
    if count <= _FEW or (count <= _MOST_CROWDED and run(_share_within_reach)(low, high, reach) > _CROWDED):
        return Brute(low, high, reach, run)
    if count <= (_SOME_POINTS if high is low else _SOME_BOXES):
        return Bvh(low, high, reach, run)
    grid = Grid(low, high, reach, run)
    tests = grid.forecast()
    if tests <= _LONG_SWEEP * count:
        return grid
    tree = Bvh(low, high, reach, run)
    return tree if _TREE_TEST * tree.forecast() < tests else grid


@kernel
def _share_within_reach(low: Floats, high: Floats, reach: float) -> float:
    """Judged by every pair among a few of the boxes."""
    step = len(low) // _TRIALS
    hits = 0
    for i in range(_TRIALS):
        for j in range(i):
            hits += within_reach(low, high, i * step, j * step, reach)
    return hits / (_TRIALS * (_TRIALS - 1) / 2)
