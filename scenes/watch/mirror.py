"""Compares walks with their mirror images. A ghost rounds as the game does, so only this shows uneven rounding."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..referee import Fault
from .frames import depth
from .player import Keys
from .steps import Step
from .suspects import Suspect
from .tolerances import AT_REST, LEAST_DRIFT, ROUNDING, WALK

_SHORTEST = 8  # frames
_FEWEST = 2  # walks each way


class Walk(NamedTuple):
    axis: int
    steps: list[Step]

    @property
    def keys(self) -> tuple[str, ...]:
        return self.steps[0].frame.input.keys

    def distance(self, first: int, last: int) -> float:
        return sum(step.moved[self.axis] for step in self.steps[first:last])


def walks(steps: Sequence[Step]) -> Iterator[Walk]:
    """From rest, for as long as the keys stay the same and the body meets nothing but what it slides along."""
    for index in range(AT_REST, len(steps)):
        keys, rest = steps[index].frame.input.keys, steps[index - AT_REST : index]
        if not keys or any(step.frame.input.keys or any(step.moved) for step in reversed(rest)):
            continue
        for axis in (0, 1):
            free: list[Step] = []
            for number, step in enumerate(steps[index : index + WALK], rest[0].number + AT_REST):
                has_slowed = free and abs(step.moved[axis]) < abs(free[-1].moved[axis]) - ROUNDING
                has_turned = len(keys) == 1 and step.moved[1 - axis]
                is_next = step.number == number and step.frame.input.keys == keys
                if has_slowed or has_turned or not is_next or _meets_something(step, axis, may_slide=len(keys) == 1):
                    break
                free.append(step)
            if len(free) >= _SHORTEST and any(step.moved[axis] for step in free[-2:]):
                yield Walk(axis, free)


def _meets_something(step: Step, axis: int, may_slide: bool) -> bool:
    still = (each for each in step.obstacles if may_slide and not any(each.shift))
    beside = {each.partner for each in still if depth(step.end, each.rect, 1 - axis) <= ROUNDING}
    return any(hit not in beside for probe in step.frame.probes for hit in probe.hits)


def mirrored(found: Iterable[Walk], keys: Keys) -> Iterator[tuple[list[Walk], list[Walk], int]]:
    """For each pair of opposite keys, the walks each way, and the most frames for which enough of them last."""
    by_keys = defaultdict[tuple[int, frozenset[str]], list[Walk]](list)
    for walk in found:
        by_keys[walk.axis, frozenset(walk.keys)].append(walk)
    for pair, axis in itertools.product(keys.opposites(), (0, 1)):
        for length in range(WALK, _SHORTEST - 1, -4):
            back, forth = ([w for w in by_keys[axis, frozenset(held)] if len(w.steps) >= length] for held in pair)
            if min(len(back), len(forth)) >= _FEWEST:
                yield back, forth, length
                break


def drift(back: list[Walk], forth: list[Walk], length: int) -> tuple[Suspect, list[Walk]] | None:
    """With typical walks that show it."""
    back, forth = (sorted(way, key=lambda walk: abs(walk.distance(0, length))) for way in (back, forth))
    for slow, fast in ((back, forth), (forth, back)):
        if _is_slower(slow, fast, length):
            slow, fast = (way[(len(way) - 1) // 2 :][:_FEWEST] for way in (slow, fast))
            return _uneven(slow[0], fast[0], length), slow + fast
    return None


def _is_slower(slow: list[Walk], fast: list[Walk], length: int) -> bool:
    """In three walks of four, since some ground may be mud, and in both halves, since one frame may be odd."""
    for half in ((0, length // 2), (length // 2, length)):
        slower, faster = (sorted(abs(walk.distance(*half)) for walk in way) for way in (slow, fast))
        if faster[len(faster) // 4] - slower[-1 - len(slower) // 4] < LEAST_DRIFT / 2:
            return False
    return slow[0].distance(0, length) * fast[0].distance(0, length) < 0


def _uneven(slow: Walk, fast: Walk, length: int) -> Suspect:
    near, far = (abs(walk.distance(0, length)) for walk in (slow, fast))
    told = (
        f"In {length} frames from rest, the body went {far:g} along {'xy'[slow.axis]} with {' + '.join(fast.keys)}, "
        f"and {near:g} with {' + '.join(slow.keys)}."
    )
    step = next(step for step in reversed(slow.steps[:length]) if step.moved[slow.axis])
    lost = step.terms.vector(*step.moved, 0.0).normalized() * (far - near)
    return Suspect(step, step.moved, Fault("drift", far - near, step.center, lost, told), slow.axis)
