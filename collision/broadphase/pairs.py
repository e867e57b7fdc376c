"""What all broad phases share: the test of one pair, and the way their results are collected."""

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

_USUAL_ITEMS = 128
_USUAL_PAIRS_EACH = 32
_MOST_UNCOUNTED = MOST_PAIRS // 6  # more are counted before they are stored, so a refusal costs little memory


class Runner(Protocol):
    """How to run a kernel: `compiled`, or `interpreted` where the work is too small to wait for a compiler."""

    def __call__(self, function: _Kernel) -> _Kernel: ...


class Pairs(NamedTuple):
    pairs: Ints
    tests: int
    """How many pairs were tested to find them."""


class PairSearch(ABC):
    def __init__(self, low: Floats, high: Floats, reach: float, run: Runner) -> None:
        self._low, self._high, self._reach, self._run = low, high, reach, run

    @abstractmethod
    def search(self, out: Ints) -> tuple[int, int]:
        """Record as many pairs as `out` has room for. Returns the numbers of pairs and of tests."""

    def pairs(self) -> Pairs:
        """Every pair within reach, once, the lower number first."""
        return collect(self.search, room_for(len(self._low)))


class BroadPhase(PairSearch):
    @abstractmethod
    def candidates(self, low: Floats, high: Floats) -> Ints:
        """The items that may meet a box, in any order and perhaps more than once."""


def interpreted(function: _Kernel) -> _Kernel:
    return function


@kernel
def within_reach(low: Floats, high: Floats, i: int, j: int, reach: float) -> bool:
    x = max(low[i, 0] - high[j, 0], low[j, 0] - high[i, 0], 0.0)
    y = max(low[i, 1] - high[j, 1], low[j, 1] - high[i, 1], 0.0)
    z = max(low[i, 2] - high[j, 2], low[j, 2] - high[i, 2], 0.0)
    # The first test is there for gaps so small that their squares are zero.
    return bool((max(x, y, z) <= reach) & (x * x + y * y + z * z <= reach * reach))


@kernel
def record(out: Ints, found: int, i: int, j: int, keep: bool = True) -> int:
    """Store a pair if there is room, and count it either way.

    One that is not kept is overwritten by the next, which is quicker than a branch that cannot be predicted.
    """
    if found < len(out):
        out[found, 0] = min(i, j)
        out[found, 1] = max(i, j)
    if found + keep > MOST_PAIRS:
        raise ValueError("there are more pairs than the limit of 100 million")
    return found + keep


@kernel
def record_item(out: Ints, found: int, item: int) -> int:
    if found < len(out):
        out[found] = item
    return found + 1


def collect(search: Callable[..., tuple[int, int]], expected: int, *arguments: Any) -> Pairs:
    """Run a search that records into its last argument. If the room was too little, run it again with enough."""
    out = np.empty((expected, 2), np.int64)
    found, tests = search(*arguments, out)
    if found > len(out):
        out = np.empty((found, 2), np.int64)
        search(*arguments, out)
    out.resize((found, 2), refcheck=False)  # hands back the unused room, which a slice would hold on to
    return Pairs(out, int(tests))


def collect_items(search: Callable[..., int], *arguments: Any) -> Ints:
    """The same for a search that records single items."""
    out = np.empty(_USUAL_ITEMS, np.int64)
    found = search(*arguments, out)
    if found > len(out):
        out = np.empty(found, np.int64)
        search(*arguments, out)
    return out[:found]


def room_for(items: int) -> int:
    """Room for pairs that is nearly always enough. What is never written to costs no memory."""
    return min(_USUAL_PAIRS_EACH * items, _MOST_UNCOUNTED)
