"""Makes a faulty move as simple and as slow as it can be while it still has the same fault."""

import math
import time
from collections.abc import Callable, Iterator

from ..model.rects import Trial, grown, overlap
from ..referee.rect_moves import Outcome
from .stock import Fit
from .tiles import is_tiled

_MOST_TRIES = 600
_MOST_SECONDS = 2.0  # reached only by code that has to be started again for each try


def shrunk(found: Outcome, attempt: Callable[[Trial], Outcome], fit: Fit, least: float) -> Outcome:
    """The fault's size stays `least` or more, so that it can still be seen."""
    seen, deadline = {_key(found.trial)}, time.monotonic() + _MOST_SECONDS
    candidates = _simpler(found.trial, fit)
    while (trial := next(candidates, None)) and len(seen) < _MOST_TRIES and time.monotonic() < deadline:
        if _key(trial) in seen or trial.starts_inside or (fit.tile and not is_tiled(trial, fit.tile)):
            continue
        seen.add(_key(trial))
        outcome = attempt(trial)
        if outcome.fault and _sort(outcome) == _sort(found) and outcome.fault.size >= least:
            found, candidates = outcome, _simpler(trial, fit)
    return found


def _key(trial: Trial) -> Trial:
    return trial._replace(solids=tuple(trial.solids))


def _sort(outcome: Outcome) -> tuple[str, str]:
    """A crash must stay the same error."""
    assert outcome.fault
    kind, last_line = outcome.fault.kind, outcome.fault.detail.rpartition("\n")[2]
    return kind, last_line.partition(":")[0] if kind == "crash" and "Traceback" in outcome.fault.detail else ""


def _simpler(trial: Trial, fit: Fit) -> Iterator[Trial]:
    solids = list(trial.solids)
    yield trial._replace(plane="xy")
    yield trial.shifted(fit.on_grid(-trial.rect[0]), fit.on_grid(-trial.rect[1]))
    yield trial._replace(solids=[solid for solid in solids if overlap(solid, grown(trial.rect, trial.speed + 1))])
    for index in range(len(solids)):
        yield trial._replace(solids=solids[:index] + solids[index + 1 :])
    yield from _slower(trial, fit)
    dx, dy = (math.trunc(part / fit.pixel) * fit.pixel for part in trial.move)
    yield trial._replace(move=(dx, dy))
    yield from _trimmed(trial, fit)


def _slower(trial: Trial, fit: Fit) -> Iterator[Trial]:
    """Cut a piece off the move's end, or off its start."""
    for axis in (0, 1):
        length = abs(trial.move[axis])
        cuts = (fit.pixel * 2**power for power in range(16, -1, -1))
        for cut in (length, *(cut for cut in cuts if cut < length)):
            cut = math.copysign(cut, trial.move[axis])
            dx, dy = (0.0, cut) if axis else (cut, 0.0)
            shorter = trial._replace(move=(trial.move[0] - dx, trial.move[1] - dy))
            yield shorter
            if not (fit.whole_positions and cut % 1):
                yield shorter._replace(rect=trial.shifted(dx, dy).rect)


def _trimmed(trial: Trial, fit: Fit) -> Iterator[Trial]:
    """Cut off the parts of solids that lie far from the move."""
    (x, y, w, h), (dx, dy) = trial.rect, trial.move
    margin = math.ceil(max(w, h) / fit.pixel) * fit.pixel
    left, top = (math.floor(edge / fit.pixel) * fit.pixel - margin for edge in (min(x, x + dx), min(y, y + dy)))
    right, bottom = (
        math.ceil(edge / fit.pixel) * fit.pixel + margin for edge in (max(x, x + dx) + w, max(y, y + dy) + h)
    )
    for index, (sx, sy, sw, sh) in enumerate(trial.solids):
        near, high = max(sx, left), max(sy, top)
        cut = (near, high, min(sx + sw, right) - near, min(sy + sh, bottom) - high)
        if min(cut[2:]) > 0:
            yield trial._replace(solids=[*trial.solids[:index], cut, *trial.solids[index + 1 :]])
