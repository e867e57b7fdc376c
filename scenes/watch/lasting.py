"""What no single move shows: a flag that flickers, a body that shakes, and a walk that is faster one way."""

from __future__ import annotations

import itertools
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..model.rects import RectMove
from ..referee import Allow, Fault
from ..referee.history.jitter import flickering, shaking
from ..referee.tolerances import FLICKER_PERIOD, REVERSALS
from .frames import depth, room
from .player import Keys
from .steps import Step
from .suspects import Suspect
from .tolerances import LEAST_DRIFT, ROUNDING

_WINDOW = REVERSALS * FLICKER_PERIOD + 2
_SURELY = 0.98  # of the frames in mid-air, in which a grounded flag must be off
_AT_REST, _SHORTEST_WALK, _LONGEST_WALK = 6, 8, 24  # frames


class Flag(NamedTuple):
    name: str
    on_ground: bool
    """Its value there: False for one such as `in_air`."""

    def says_grounded(self, step: Step) -> bool:
        return step.frame.flags.get(self.name) == self.on_ground


def grounded_flag(steps: Sequence[Step]) -> Flag | None:
    """The variable that has one value all through a jump or a fall, and takes the other on the ground."""
    aloft, standing = Counter[tuple[str, bool]](), Counter[tuple[str, bool]]()
    for step in steps:
        if _is_on_ground(step) and not step.moved[1]:
            standing.update(step.frame.flags.items())
        elif step.moved[1] and not _is_on_ground(step, step.end[3] / 2 + abs(step.moved[1])):
            aloft.update(step.frame.flags.items())

    def part(counts: Counter[tuple[str, bool]], name: str, value: bool) -> float:
        return counts[name, value] / max(1, counts[name, True] + counts[name, False])

    flags = [
        Flag(*item)
        for item in standing
        if part(aloft, item[0], not item[1]) >= _SURELY and part(standing, *item) > 0.08
    ]
    named = re.compile("ground|floor|air", re.IGNORECASE)
    return max(
        flags, key=lambda flag: (bool(named.search(flag.name.rpartition(".")[2])), part(standing, *flag)), default=None
    )


def _is_on_ground(step: Step, within: float = ROUNDING) -> bool:
    below = (each.rect for each in step.obstacles if depth(step.end, each.rect, 0) > 0)
    return any(abs(room(step.end, rect, 1, 1)) <= within for rect in below)


def jitters(steps: Sequence[Step], keys: Keys, flag: Flag | None, allow: Allow) -> Iterator[Suspect]:
    """One for each spell of steady input. A jump key that is held may well make a body hop."""
    spells = itertools.groupby(enumerate(steps), lambda each: (each[1].number - each[0], each[1].frame.input.keys))
    for (_, held), numbered in spells:
        spell = [step for _, step in numbered] if set(held) <= {keys.left, keys.right} else []
        for count in range(REVERSALS + 2, len(spell) + 1):
            if suspect := _jitter(spell[max(0, count - _WINDOW) : count], flag, allow):
                yield suspect
                break


def _jitter(steps: list[Step], flag: Flag | None, allow: Allow) -> Suspect | None:
    now, last = steps[-1], steps[-2]
    went_off = flag and flag.says_grounded(last) and not flag.says_grounded(now) and _is_on_ground(now)
    turned = [
        axis for axis in (0, 1) if all(a.moved[axis] * b.moved[axis] < 0 for a, b in itertools.pairwise(steps[-4:]))
    ]
    if not (went_off or turned) or any(
        any(each.shift)
        for each in now.obstacles
        if depth(now.end, each.rect, 0) > 0 and abs(room(now.end, each.rect, 1, 1)) <= ROUNDING
    ):
        return None
    history = tuple(
        step._replace(obstacles=()).attempt(step.moved, allow, bool(flag and flag.says_grounded(step)))
        for step in reversed(steps)
    )
    if turned and (fault := shaking(history)):
        return Suspect(now, now.moved, fault, turned[0], None)
    if flag and went_off and (fault := flickering(history)):
        told = f"{flag.name} went on and off while the body kept to the ground."
        return Suspect(now, now.moved, fault._replace(detail=told), 1, None, flag=flag.name)
    return None


class Walk(NamedTuple):
    key: str
    axis: int
    steps: list[Step]

    def distance(self, first: int, last: int) -> float:
        return sum(step.moved[self.axis] for step in self.steps[first:last])


def walks(steps: Sequence[Step]) -> Iterator[Walk]:
    """From rest, with one key held, for as long as the body goes straight on and meets nothing but the floor."""
    for index in range(_AT_REST, len(steps)):
        keys, rest = steps[index].frame.input.keys, steps[index - _AT_REST : index]
        if len(keys) != 1 or any(step.frame.input.keys or any(step.moved) for step in rest):
            continue
        for axis in (0, 1):
            free: list[Step] = []
            for step in steps[index : index + _LONGEST_WALK]:
                slowed = free and abs(step.moved[axis]) < abs(free[-1].moved[axis]) - ROUNDING
                is_next = step.number == rest[0].number + _AT_REST + len(free) and step.frame.input.keys == keys
                if slowed or not is_next or step.moved[1 - axis] or _meets_something(step, axis):
                    break
                free.append(step)
            if len(free) >= _SHORTEST_WALK and any(step.moved[axis] for step in free[-2:]):
                yield Walk(keys[0], axis, free)


def _meets_something(step: Step, axis: int) -> bool:
    floors = {
        each.partner
        for each in step.obstacles
        if not any(each.shift) and depth(step.end, each.rect, 1 - axis) <= ROUNDING
    }
    return any(hit not in floors for probe in step.frame.probes for hit in probe.hits)


def drift(found: Sequence[Walk], keys: Keys) -> tuple[Suspect, list[Walk]] | None:
    """A ghost rounds as the game does, so it cannot show this. A walk and its mirror image can."""
    by_key = defaultdict[tuple[str, int], list[Walk]](list)
    for walk in found:
        by_key[walk.key, walk.axis].append(walk)
    for axis, *pair in ((0, keys.left, keys.right), (1, "up", "down"), (1, "w", "s")):
        for length in range(_LONGEST_WALK, _SHORTEST_WALK - 1, -4):
            back, forth = ([walk for walk in by_key[key, axis] if len(walk.steps) >= length] for key in pair)
            if min(len(back), len(forth)) >= 2:
                slow, fast = sorted(
                    (back, forth), key=lambda ways: statistics.median(abs(w.distance(0, length)) for w in ways)
                )
                if _is_slower(slow, fast, length) and slow[0].distance(0, length) * fast[0].distance(0, length) < 0:
                    return _uneven(slow[0], fast[0], length), [*slow[:2], *fast[:2]]
                break
    return None


def _is_slower(slow: list[Walk], fast: list[Walk], length: int) -> bool:
    """In three walks of four, since some ground may be mud, and in both halves, since one frame may be odd."""
    for half in ((0, length // 2), (length // 2, length)):
        slower, faster = (sorted(abs(walk.distance(*half)) for walk in ways) for ways in (slow, fast))
        if faster[len(faster) // 4] - slower[-1 - len(slower) // 4] < LEAST_DRIFT / 2:
            return False
    return True


def _uneven(slow: Walk, fast: Walk, length: int) -> Suspect:
    near, far = (abs(walk.distance(0, length)) for walk in (slow, fast))
    told = f"In {length} frames from rest, the body went {far:g} with the key {fast.key}, and {near:g} with {slow.key}."
    step = next(step for step in reversed(slow.steps[:length]) if step.moved[slow.axis])
    asked = RectMove(step.end, step.moved, [])
    lost = asked.vector(*step.moved, 0.0).normalized() * (far - near)
    return Suspect(
        step, step.moved, Fault("drift", far - near, asked.center_at(step.end[:2]), lost, told), slow.axis, None
    )
