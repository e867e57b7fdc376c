"""Where a swarm's members are, and which of them are pairs."""

import math
import time
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hitbench.collision.batch.compiler import compiled
from hitbench.collision.broadphase import broad_phase
from hitbench.collision.broadphase.pairs import BroadPhase, Floats, Ints, Runner, interpreted
from hitbench.collision.broadphase.sweep_and_prune import SweepAndPrune
from hitbench.collision.broadphase.uniform_grid import Cells, UniformGrid

from ...model.errors import InputError
from ...model.limits import MOST_TESTS
from ...model.settings import Settings
from .state import WIDTH, Swarm

_CLUSTERS = np.array([-25 - 18j, 24 - 26j, 8 + 24j]) * WIDTH / 100
_FEW_SEARCHES = 3  # of one kind: a picture, and its rows in the table. More must be an animation
_FEW_MEMBERS, _FEW_TESTS = 2000, 100_000  # plain Python is through these in about the time that numba takes to load

_searches = Counter[str]()


class Found(NamedTuple):
    low: Floats
    high: Floats
    reach: float
    pairs: Ints
    missed: Ints
    tests: int
    seconds: float
    is_compiled: bool
    structure: BroadPhase


def search(swarm: Swarm, settings: Settings, boxes: bool) -> Found:
    try:
        _check_patience(_fewest_tests(settings))
        (low, high, reach), run = _members(swarm, settings, boxes), _runner(swarm, settings, boxes)
        began = time.perf_counter()
        structure = _build(low, high, reach, settings, run)
        pairs, tests = structure.pairs()
        seconds, missed = time.perf_counter() - began, pairs[:0]
        if settings.broadphase == "grid" and not settings.neighbors:
            complete = _build(low, high, reach, settings | {"neighbors": True}, run).pairs().pairs
            as_one = np.array([len(low), 1])
            missed = complete[~np.isin(complete @ as_one, pairs @ as_one)]
    except ValueError as error:
        raise InputError(f"count: {error}") from None
    return Found(low, high, reach, pairs, missed, tests, seconds, run is compiled, structure)


def count_tests(swarm: Swarm, settings: Settings, boxes: bool) -> int:
    """How many tests `search` makes. For brute force and the grid, that is known without making them."""
    if settings.broadphase == "brute":
        return math.comb(settings.count, 2)
    if settings.broadphase == "grid":
        # Each member meets every other in its own cell and in the rings around it.
        grid = _grid(*_members(swarm, settings, boxes), settings, interpreted)
        loads, lines = grid.loads.reshape(grid.cells.side, -1), np.arange(grid.cells.side)
        near = (abs(lines[:, None] - lines) <= grid.rings).astype(np.int64)
        return int((loads * (near @ loads @ near)).sum() - settings.count) // 2
    return search(swarm, settings, boxes).tests


def _members(swarm: Swarm, settings: Settings, boxes: bool) -> tuple[Floats, Floats, float]:
    """Their low and high corners, and how near two must be to make a pair."""
    centers = _centers(settings.count, settings.layout, swarm.travel)
    # Sizes follow the spacing, so that a larger crowd is not one big collision.
    spacing = WIDTH / math.sqrt(max(settings.count, 50))
    if not boxes:
        return centers, centers, spacing / 2
    half = _randoms(settings.count)[4:6].T.repeat([2, 1], axis=1) * (0.2 * spacing) + 0.14 * spacing
    low, high = centers - half, centers + half
    low[:, 1], high[:, 1] = 0.0, 0.1 * spacing
    return low, high, 0.0


def _build(low: Floats, high: Floats, reach: float, settings: Settings, run: Runner) -> BroadPhase:
    if settings.broadphase == "grid":
        grid = _grid(low, high, reach, settings, run)
        _check_patience(int(grid.loads @ grid.loads) // 2)
        return grid
    if settings.broadphase == "sweep-and-prune" and len(low) > 1:
        return SweepAndPrune(low, high, reach, run, axis=0)  # the picture's line always crosses from the left
    return broad_phase(settings.broadphase, low, high, reach, run)


def _grid(low: Floats, high: Floats, reach: float, settings: Settings, run: Runner) -> UniformGrid:
    side = math.isqrt(settings.cells)
    field = Cells(axes=[0, 2], corner=np.full(2, -WIDTH / 2), width=WIDTH / side, side=side)
    return UniformGrid(low, high, reach, run, field, settings.neighbors)


def _runner(swarm: Swarm, settings: Settings, boxes: bool) -> Runner:
    """A single small picture does not wait for the compiler. The pairs are the same either way."""
    _searches[settings.broadphase] += 1
    if _searches[settings.broadphase] > _FEW_SEARCHES or settings.count > _FEW_MEMBERS:
        return compiled
    is_quadratic = settings.broadphase in ("brute", "grid")
    is_long = is_quadratic and count_tests(swarm, settings | {"neighbors": True}, boxes) > _FEW_TESTS
    return compiled if is_long else interpreted


def _fewest_tests(settings: Settings) -> int:
    """Known from the count alone, so that a hopeless search is refused before its members are made."""
    count = settings.count
    by_method = {"brute": count**2, "grid": count**2 // settings.cells, "sweep-and-prune": count * math.isqrt(count)}
    return int(by_method.get(settings.broadphase, 0)) // 2


def _check_patience(tests: int) -> None:
    if tests > MOST_TESTS:
        raise ValueError(f"this takes about {tests:,} tests a frame; the limit is {MOST_TESTS:,}. Try the kd-tree")


@lru_cache(maxsize=4)
def _randoms(count: int) -> Floats:
    # The legacy generator is the one whose stream numpy promises never to change.
    return np.random.RandomState(7).random_sample((count, 6)).T


def _centers(count: int, layout: str, travel: complex) -> Floats:
    across, along, pace, turn, _, _ = _randoms(count)
    velocity = (0.4 + 0.6 * pace) * np.exp(2j * np.pi * turn)
    if layout == "uniform":
        spot = _folded((across + 1j * along - (0.5 + 0.5j)) * WIDTH + velocity * travel, WIDTH)
    else:
        home = _CLUSTERS[np.arange(count) % len(_CLUSTERS)]
        offset = np.sqrt(-np.log1p(-across)) * (WIDTH / 12) * np.exp(2j * np.pi * along)
        spot = _folded(home + offset + _folded(velocity * travel, WIDTH / 16), WIDTH)
    return np.stack([spot.real, np.zeros(count), spot.imag], axis=1)


def _folded(spots: NDArray[np.complexfloating], width: float) -> NDArray[np.complexfloating]:
    """Bounced back and forth inside a square."""
    x, z = (width / 2 - np.abs((part + width / 2) % (2 * width) - width) for part in (spots.real, spots.imag))
    return x + 1j * z
