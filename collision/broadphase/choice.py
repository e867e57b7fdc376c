"""The broad phases by name."""

from .brute import Brute
from .grid import Grid
from .pairs import BroadPhase, Floats, Runner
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
_FEW = 100  # up to here, building anything takes longer than testing every pair
# What a tree costs, counted in the grid's tests. Both are measured: see benchmarks/scaling.py.
_TREE_TESTS_A_BOX = 120
_TREE_TESTS_A_HIT = 4


def broad_phase(method: str, low: Floats, high: Floats, reach: float, run: Runner) -> BroadPhase:
    if method != "auto" and method not in _BY_NAME:
        raise ValueError(f"method must be auto, {', '.join(_BY_NAME)}, not {method!r}")
    if len(low) < 2 or (method == "auto" and len(low) <= _FEW):
        return Brute(low, high, reach, run)
    if method != "auto":
        return _BY_NAME[method](low, high, reach, run)
    grid = Grid(low, high, reach, run)
    tests, hits = grid.forecast()
    return grid if tests <= _TREE_TESTS_A_BOX * len(low) + _TREE_TESTS_A_HIT * hits else Bvh(low, high, reach, run)
