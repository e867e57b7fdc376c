"""The two root finders that the sweeps need."""

import math
from collections.abc import Callable

_MOST_STEPS = 200  # halving alone pins a double down in far fewer


def crossings(value: float, rate: float, acceleration: float, until: float) -> list[float]:
    """The times between 0 and `until` at which value + rate·t + acceleration·t²/2 is zero, in order.

    The school formula subtracts nearly equal numbers when the acceleration is tiny. This form never subtracts, and
    needs no special case for a small acceleration (Press and others, Numerical Recipes, section 5.6).
    """
    if acceleration == 0:
        return [-value / rate] if rate != 0 and 0 < -value / rate < until else []
    discriminant = rate * rate - 2 * acceleration * value
    if discriminant <= 0:
        return []
    q = -(rate + math.copysign(math.sqrt(discriminant), rate))
    return sorted(time for time in (q / acceleration, 2 * value / q) if 0 < time < until)


def root_between(function: Callable[[float], tuple[float, float]], early: float, late: float) -> float:
    """The zero of a function whose sign differs at two times. The function gives its value and its slope.

    Newton's method, falling back on halving whenever a step would leave the bracket.
    """
    positive_early = function(early)[0] > 0
    time = (early + late) / 2
    for _ in range(_MOST_STEPS):
        value, slope = function(time)
        if (value > 0) == positive_early:
            early = time
        else:
            late = time
        guess = time - value / slope if slope else math.inf
        if guess == time or value == 0:
            break
        if not early < guess < late:
            guess = (early + late) / 2
            if not early < guess < late:
                break
        time = guess
    return time
