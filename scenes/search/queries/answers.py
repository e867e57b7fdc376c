"""Reads what a function said: yes or no, a time, a push, or pairs of indices."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from hitbench.collision import Vec3
from hitbench.collision.vec import ZERO

from ...movers.mover import UserCodeFault


class Style(NamedTuple):
    """What a number or a vector means, which only all of a function's answers together can tell."""

    gives_times: bool
    """Otherwise its numbers are codes, such as 0 and 1, and count by their truth."""
    miss: float
    """The number, beside infinity, that says no."""
    gives_pushes: bool = True
    """Otherwise its vectors are bare normals or points, and say only yes."""

    @staticmethod
    def of(answers: Sequence[Any]) -> "Style":
        plain = [answer for answer in answers if not isinstance(answer, list)]
        numbers = {answer for answer in plain if _is_number(answer)}
        is_never_a_yes = numbers == {0} and None in plain and True not in plain
        gives_times = is_never_a_yes or any(math.isfinite(number) and number % 1 for number in numbers)
        has_a_no = math.inf in numbers or any(answer is None or answer is False for answer in plain)
        return Style(gives_times, math.inf if has_a_no else -1 if -1 in numbers else 0)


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
    return Said(False) if answer in (math.inf, style.miss) else Said(True, answer)


def read_push(answer: Any, dimensions: int, style: Style) -> Said:
    def vector(value: Any) -> Vec3 | None:
        fits = is_vector(value) and len(value) == dimensions
        return Vec3(*map(float, [*value, 0][:3])) if fits else None

    match answer:
        case [False, *_] if answer[0] is False:
            return Said(False)
        case [True, *rest] if answer[0] is True:
            return read_push(rest[0] if len(rest) == 1 else rest, dimensions, style)._replace(hit=True)
        case [first, second] if (normal := vector(first) or vector(second)) and any(map(_is_number, answer)):
            return Said(True, push=normal * (second if _is_number(second) else first), normal=normal)
    if style.gives_pushes and (push := vector(answer)):
        return Said(push != ZERO, push=push)
    return Said(bool(answer))


def read_pairs(answer: Any, count: int) -> list[tuple[int, int]]:
    """Each with its lower index first."""
    for pair in answer if isinstance(answer, list) else [answer]:
        if not (isinstance(pair, list) and len(pair) == 2 and all(type(i) is int and 0 <= i < count for i in pair)):
            raise UserCodeFault("crash", f"It must give pairs of indices from 0 to {count - 1}, not {pair!r:.100}.")
    return [(min(pair), max(pair)) for pair in answer]


def is_vector(answer: Any) -> bool:
    return isinstance(answer, list) and len(answer) in (2, 3) and all(map(_is_number, answer))


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)
