"""What the rules of many frames share."""

import itertools
from collections.abc import Callable

from ..attempt import Attempt

History = tuple[Attempt, ...]
"""The latest frame first."""


def streak(history: History, holds: Callable[[Attempt], object]) -> History:
    """The latest frames, as far back as something holds for each."""
    return tuple(itertools.takewhile(holds, history))
