"""Reads what a function said: yes or no, a time, a push, or pairs of indices."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from hitbench.collision import Vec3
from hitbench.collision.vec import ZERO

from ...movers.mover import UserCodeFault


class Style(NamedTuple):
    """What a number means, which only all of a function's answers together can tell."""

    gives_times: bool
    """Otherwise 0 and 1 are no and yes."""
    misses_with_minus_one: bool

    @staticmethod
    def of(answers: Iterable[Any]) -> "Style":
        plain = [answer for answer in answers if not isinstance(answer, list)]
        numbers = {answer for answer in plain if _is_number(answer)}
        is_never_a_yes = numbers == {0} and None in plain and True not in plain
        return Style(bool(numbers - {0, 1}) or is_never_a_yes, misses_with_minus_one=all(map(_is_number, plain)))


class Said(NamedTuple):
    hit: bool
    time: float | None = None
    push: Vec3 | None = None
    normal: Vec3 | None = None
    """If the push came as a normal and a depth."""


def read_time(answer: Any, style: Style) -> Said:
    match answer:
        case [bool(hit), time, *_] if _is_number(time):
            return Said(hit, time if hit else None)
        case [bool(hit), *_]:
            return Said(hit)
    if not (_is_number(answer) and style.gives_times):
        return Said(bool(answer))
    is_miss = answer == math.inf or (answer == -1 and style.misses_with_minus_one)
    return Said(False) if is_miss else Said(True, answer)


def read_push(answer: Any, dimensions: int) -> Said:
    def vector(value: Any) -> Vec3 | None:
        fits = isinstance(value, list) and len(value) == dimensions and all(map(_is_number, value))
        return Vec3(*map(float, [*value, 0][:3])) if fits else None

    match answer:
        case [False, *_] if answer[0] is False:
            return Said(False)
        case [True, *rest] if answer[0] is True:
            return read_push(rest[0] if len(rest) == 1 else rest, dimensions)._replace(hit=True)
        case [first, second] if (normal := vector(first) or vector(second)) and any(map(_is_number, answer)):
            return Said(True, push=normal * (second if _is_number(second) else first), normal=normal)
    if push := vector(answer):
        return Said(push != ZERO, push=push)
    return Said(bool(answer))


def read_pairs(answer: Any, count: int) -> list[tuple[int, int]]:
    """Each with its lower index first."""
    for pair in answer if isinstance(answer, list) else [answer]:
        if not (isinstance(pair, list) and len(pair) == 2 and all(type(i) is int and 0 <= i < count for i in pair)):
            raise UserCodeFault("crash", f"It must give pairs of indices from 0 to {count - 1}, not {pair!r:.100}.")
    return [(min(pair), max(pair)) for pair in answer]


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)
