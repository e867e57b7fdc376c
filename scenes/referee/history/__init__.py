"""The faults that no single move shows. Each rule looks back over the frames since the input last changed."""

from ..attempt import Attempt
from ..faults import Fault
from ..tolerances import REMEMBERED, SHORTEST_STREAK
from .drift import summed_drift
from .falling import hover, windup
from .footing import creep, hop, stall
from .jitter import flickering, restless, shaking
from .streaks import History

_RULES = (shaking, flickering, restless, hover, windup, creep, hop, stall, summed_drift)
_EARLY_RULES = (hop, summed_drift)  # the others need a streak


def remembered(history: History, attempt: Attempt) -> History:
    """The latest frame comes first."""
    return (attempt, *history[: REMEMBERED - 1])


def lasting_fault(history: History, named: Fault | None) -> Fault | None:
    """`named` is the fault of the latest move. Only a hover adds to that: it says what the lost motion was."""
    now, rules = history[0], _RULES if len(history) >= SHORTEST_STREAK else _EARLY_RULES
    for rule in (hover,) if named else rules:
        if (fault := rule(history)) and fault.kind not in now.allow.kinds:
            # A body that is inside a solid went wrong earlier, and nothing can be asked of it.
            return None if any(now.around(now.end, now.dt, -now.inset)) else fault
    return None
