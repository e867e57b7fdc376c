"""The broad phases by name."""

from .auto import quickest
from .brute import Brute
from .grid import Grid
from .pairs import BroadPhase, Floats, PairSearch, Runner
from .spatial_hash import SpatialHash
from .sweep_and_prune import SweepAndPrune
from .tree import Bvh, KdTree

_BY_NAME: dict[str, type[BroadPhase]] = {
    "brute": Brute,
    "grid": Grid,
    "kd-tree": KdTree,
    "sweep-and-prune": SweepAndPrune,
    "bvh": Bvh,
}


def broad_phase(method: str, low: Floats, high: Floats, reach: float, run: Runner) -> BroadPhase:
    """A structure that finds pairs, and can also be asked what is near a box. For that, `auto` is the BVH."""
    if method != "auto" and method not in _BY_NAME:
        raise ValueError(f"method must be auto, {', '.join(_BY_NAME)}, not {method!r}")
    return (_BY_NAME.get(method, Bvh) if len(low) > 1 else Brute)(low, high, reach, run)


def pair_search(method: str, low: Floats, high: Floats, reach: float, run: Runner) -> PairSearch:
    """Where only the pairs are wanted, there is more to choose from. For points, `high` is `low` itself."""
    if method == "auto":
        return quickest(low, high, reach, run)
    if method == "grid" and high is low and len(low):
        return SpatialHash(low, reach, run)
    return broad_phase(method, low, high, reach, run)
