"""The broad phase: which of many things are near each other?

It finds the few candidate pairs that are worth the narrow phase's exact test, without trying every pair. Each classic
way has a file of its own; begin with `brute_force`. Their tuned relatives are in `batch`.

All take the low and high corners of N axis-aligned boxes, and a reach. Two boxes are a pair when they are within
reach of each other. A point is a box of no size, so the same code serves both.
"""

from .brute_force import BruteForce
from .bvh import Bvh
from .kd_tree import KdTree
from .pairs import BroadPhase, Floats, Runner
from .sweep_and_prune import SweepAndPrune
from .uniform_grid import UniformGrid

_BY_NAME: dict[str, type[BroadPhase]] = {
    "auto": Bvh,
    "brute": BruteForce,
    "grid": UniformGrid,
    "kd-tree": KdTree,
    "sweep-and-prune": SweepAndPrune,
    "bvh": Bvh,
}


def broad_phase(method: str, low: Floats, high: Floats, reach: float, run: Runner) -> BroadPhase:
    if method not in _BY_NAME:
        raise ValueError(f"method must be {', '.join(_BY_NAME)}, not {method!r}")
    return (_BY_NAME[method] if len(low) > 1 else BruteForce)(low, high, reach, run)
