"""Makes a case that was answered wrongly as simple as it can be: fewer points, and rounder numbers."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hitbench.collision import Aabb, Obb, Sphere, Triangle, Vec3
from hitbench.collision.vec import AXES

from .cases import Case, fields_of, lists_of
from .judging import Verdict


def shrink(case: Case, verdict: Verdict, attempt: Callable[[Case], Verdict], tries: int) -> tuple[Case, Verdict]:
    """It takes the first simpler case that fails in the same way, and begins again."""
    seen, candidates = {case}, _simpler(case, verdict)
    while len(seen) <= tries and (simpler := next(candidates, None)):
        if simpler not in seen:
            seen.add(simpler)
            if _fault(again := attempt(simpler)) == _fault(verdict):
                case, verdict, candidates = simpler, again, _simpler(simpler, again)
    return case, verdict


def _fault(verdict: Verdict) -> tuple[str, str]:
    """A crash must stay the same error."""
    return verdict.kind, verdict.told.rpartition("\n")[2].partition(":")[0] * ("Traceback" in verdict.told)


def _simpler(case: Case, verdict: Verdict) -> Iterator[Case]:
    for changes in itertools.chain(_fewer(case, verdict), _rounder(case)):
        with suppress(ValueError):  # it is no shape any more
            changed = tuple(replace(part, **changes[i]) if i in changes else part for i, part in enumerate(case))
            if all(_has_size(new) or not _has_size(old) for old, new in zip(case, changed, strict=True)):
                yield changed


def _fewer(case: Case, verdict: Verdict) -> Iterator[dict[int, dict[str, Any]]]:
    """Only the two of a wrong pair; then without each half, each quarter, and so on."""
    for number, part in enumerate(case):
        lists = lists_of(part)
        count = min(map(len, lists.values()), default=0)
        keeps: list[Sequence[int]] = [sorted(map(int, verdict.answer))] if len(case) == 1 else []
        for chunk in (count >> halvings for halvings in range(1, count.bit_length())):
            keeps += [[*range(first), *range(first + chunk, count)] for first in range(0, count, chunk)]
        for kept in keeps:
            yield {number: {name: tuple(values[i] for i in dict.fromkeys(kept)) for name, values in lists.items()}}


def _rounder(case: Case) -> Iterator[dict[int, dict[str, Any]]]:
    """All the numbers at once, and then those of each argument."""
    yield from ({number: {"axes": AXES}} for number, part in enumerate(case) if isinstance(part, Obb))
    for digits in range(4):
        rounded = {
            number: {name: _rounded(value, digits) for name, value in fields_of(part).items() if name != "axes"}
            for number, part in enumerate(case)
        }
        yield rounded
        yield from ({number: {name: value}} for number, fields in rounded.items() for name, value in fields.items())


def _rounded(value: Any, digits: int) -> Any:
    if not isinstance(value, tuple):
        return value and round(value, digits) + 0.0  # a minus zero stays, since it may be the cause
    parts = [_rounded(part, digits) for part in value]
    return Vec3(*parts) if isinstance(value, Vec3) else tuple(parts)


def _has_size(part: Any) -> bool:
    """Code may rightly count on that, unless the case was about a point to begin with."""
    if isinstance(part, Aabb | Obb):
        return min(part.half) > 0
    return part.radius > 0 if isinstance(part, Sphere) else not (isinstance(part, Triangle) and part.is_sliver)
