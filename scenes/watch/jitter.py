"""Finds the game's grounded flag, and gives the referee the spells in which that or the body goes to and fro."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..referee import Allow
from ..referee.history.jitter import flickering, shaking
from ..referee.tolerances import FLICKER_PERIOD, REVERSALS
from .player import Keys
from .steps import Step
from .suspects import Suspect

_WINDOW = REVERSALS * FLICKER_PERIOD + 2
_SURELY = 0.98  # of the frames in mid-air, a grounded flag is off in this many
_AT_TIMES = 0.08  # and of those on the ground, even one that flickers is on in this many
_TELLING_NAME = re.compile(r"(ground|floor|air)[^.]*$", re.IGNORECASE)


class Flag(NamedTuple):
    name: str
    on_ground: bool
    """Its value there: False for one such as `in_air`."""


def says_grounded(flag: Flag | None, step: Step) -> bool:
    return flag is not None and step.frame.flags.get(flag.name) == flag.on_ground


def grounded_flag(steps: Iterable[Step], keys: Keys) -> Flag | None:
    """The variable that has one value all through a jump or a fall, and takes the other on the ground."""
    aloft, standing = Counter[tuple[str, bool]](), Counter[tuple[str, bool]]()
    for step in steps:
        if not (fall := step.moved[1]) and step.ground():
            standing.update(step.frame.flags.items())
        # In a game that is seen from above, a body goes up or down only for a key, and is never aloft.
        elif fall and _only_walks(step.frame.input.keys, keys) and not step.ground(step.end[3] / 2 + abs(fall)):
            aloft.update(step.frame.flags.items())

    def part(counts: Counter[tuple[str, bool]], name: str, value: bool) -> float:
        return counts[name, value] / max(1, counts[name, True] + counts[name, False])

    flags = [
        Flag(name, value)
        for name, value in standing
        if part(aloft, name, not value) >= _SURELY and part(standing, name, value) > _AT_TIMES
    ]
    return max(flags, key=lambda flag: (bool(_TELLING_NAME.search(flag.name)), part(standing, *flag)), default=None)


def jitters(steps: Sequence[Step], keys: Keys, flag: Flag | None, allow: Allow) -> Iterator[Suspect]:
    """One for each spell of steady input. A jump key that is held may well make a body hop."""
    for spell in spells(steps, keys):
        windows = (spell[max(0, end - _WINDOW) : end] for end in range(REVERSALS + 2, len(spell) + 1))
        yield from itertools.islice(filter(None, (_jitter(window, flag, allow) for window in windows)), 1)


def spells(steps: Sequence[Step], keys: Keys) -> Iterator[list[Step]]:
    """Unbroken runs of frames with the same keys held, and none but left and right."""
    runs = itertools.groupby(enumerate(steps), lambda each: (each[1].number - each[0], each[1].frame.input.keys))
    return ([step for _, step in run] for (_, held), run in runs if _only_walks(held, keys))


def _only_walks(held: Iterable[str], keys: Keys) -> bool:
    return set(held) <= {keys.left, keys.right}


def _jitter(steps: list[Step], flag: Flag | None, allow: Allow) -> Suspect | None:
    now = steps[-1]
    went_off = says_grounded(flag, steps[-2]) and not says_grounded(flag, now) and now.ground()
    pairs = list(itertools.pairwise(step.moved for step in steps[-4:]))
    turned = [axis for axis in (0, 1) if all(before[axis] * after[axis] < 0 for before, after in pairs)]
    if not (went_off or turned) or any(any(obstacle.shift) for obstacle in now.ground()):
        return None
    alone = (step._replace(obstacles=()) for step in reversed(steps))  # these two rules look at no solid
    history = tuple(step.attempt(step.moved, allow, says_grounded(flag, step)) for step in alone)
    if turned and (fault := shaking(history)):
        return Suspect(now, now.moved, fault, turned[0])
    if flag and went_off and (fault := flickering(history)):
        told = f"{flag.name} went on and off while the body kept to the ground."
        return Suspect(now, now.moved, fault._replace(detail=told), 1, flag=flag.name)
    return None
