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
_FEW_LARGE = 32  # a grid tests each large box against everything; with more, a tree is quicker


def broad_phase(method: str, low: Floats, high: Floats, reach: float, run: Runner) -> BroadPhase:
    if method != "auto" and method not in _BY_NAME:
        raise ValueError(f"method must be auto, {', '.join(_BY_NAME)}, not {method!r}")
    if len(low) < 2 or (method == "auto" and len(low) <= _FEW):
        return Brute(low, high, reach, run)
    if method != "auto":
        return _BY_NAME[method](low, high, reach, run)
    grid = Grid(low, high, reach, run)
    return grid if len(grid.large) <= _FEW_LARGE else Bvh(low, high, reach, run)
