"""What all broad phases share: their interface, the test of one pair, and the way in which pairs are collected."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..kernel import kernel
from ..limits import MOST_PAIRS

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
_Kernel = TypeVar("_Kernel", bound=Callable[..., Any])

_USUAL_PAIRS_EACH = 32  # room that is never written to costs no memory
_MOST_UNCOUNTED = MOST_PAIRS // 6  # more are counted before they are stored, so a refusal costs little memory


class Runner(Protocol):
    """How to run a kernel: `compiled`, or `interpreted` where the work is too small to wait for a compiler."""

    def __call__(self, function: _Kernel) -> _Kernel: ...


def interpreted(function: _Kernel) -> _Kernel:
    return function


class Pairs(NamedTuple):
    pairs: Ints
    tests: int
    """How many pairs were tested to find them."""


class PairSearch(ABC):
    def __init__(self, low: Floats, high: Floats, reach: float) -> None:
        self._low, self._high, self._reach = low, high, reach

    @abstractmethod
    def search(self, out: Ints) -> tuple[int, int]:
        """Record as many pairs as `out` has room for. Returns the numbers of pairs and of tests."""

    def pairs(self) -> Pairs:
        """Every pair within reach, once, the lower number first."""
        return collect(self.search, min(_USUAL_PAIRS_EACH * len(self._low), _MOST_UNCOUNTED))


class BroadPhase(PairSearch):
    """Finds the pairs among its boxes, and also answers a query for what is near some other box."""

    def __init__(self, low: Floats, high: Floats, reach: float, run: Runner) -> None:
        super().__init__(low, high, reach)
        self._run = run

    @abstractmethod
    def candidates(self, low: Floats, high: Floats) -> Ints:
        """The boxes that may overlap this one, in any order and perhaps more than once."""


@kernel
def is_pair(low: Floats, high: Floats, i: int, j: int, reach: float) -> bool:
    """Whether the gaps between two boxes on the three axes make a distance of at most `reach`."""
    x = max(low[i, 0] - high[j, 0], low[j, 0] - high[i, 0], 0.0)
    y = max(low[i, 1] - high[j, 1], low[j, 1] - high[i, 1], 0.0)
    z = max(low[i, 2] - high[j, 2], low[j, 2] - high[i, 2], 0.0)
    # The first test is there for gaps so small that their squares are zero.
    return bool((max(x, y, z) <= reach) & (x * x + y * y + z * z <= reach * reach))


@kernel
def record(out: Ints, found: int, i: int, j: int, keep: bool = True) -> int:
    """Store a pair if there is room, and count it either way. One that is not kept is overwritten by the next."""
    if found < len(out):
        out[found, 0] = min(i, j)
        out[found, 1] = max(i, j)
    if found + keep > MOST_PAIRS:
        raise ValueError("there are more pairs than the limit of 100 million")
    return found + keep


def collect(search: Callable[[Ints], tuple[int, int]], expected: int) -> Pairs:
    """A kernel cannot grow a list, so it is given an array. If that was too short, it runs again with enough."""
    out = np.empty((expected, 2), np.int64)
    found, tests = search(out)
    if found > len(out):
        out = np.empty((found, 2), np.int64)
        search(out)
    out.resize((found, 2), refcheck=False)  # hands back the unused room, which a slice would hold on to
    return Pairs(out, int(tests))
