"""What the game has that could be the player, before anything is known of it."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pygame

from .hooks import RECTS
from .names import Body, named_values

_MOST_POINTS = 100
_NEAR = 24  # px. A rect of the same size that is tested this near to a named one is taken for a copy of it


def candidates(census: Counter[tuple[float, ...]], given: str) -> dict[str, Any]:
    """By expression: the rect, and how many tests it or a copy of it was in. `given` is the user's own, if any."""
    named = {**dict(named_values()), **({given: Body(given).find()} if given else {})}
    rects = {name: tuple(value) for name, value in named.items() if isinstance(value, RECTS)}
    by_size: dict[tuple[float, ...], list[tuple[float, ...]]] = {}
    for rect in census:
        by_size.setdefault(rect[2:], []).append(rect)
    # A game may keep only numbers, and make a rect of them for each test.
    for name, x, y in itertools.islice(_points(named), _MOST_POINTS):
        for (w, h), tested in by_size.items():
            if any(abs(x - rect[0]) < 1 or abs(y - rect[1]) < 1 for rect in tested if _is_near(rect, x, y)):
                rects[f"pygame.Rect({name}, {w}, {h})"] = (x, y, w, h)
    return {
        name: {
            "rect": rect,
            "tests": sum(census[other] for other in by_size.get(rect[2:], ()) if _is_near(other, *rect[:2])),
        }
        for name, rect in rects.items()
    }


def _is_near(rect: tuple[float, ...], x: float, y: float) -> bool:
    return abs(rect[0] - x) <= _NEAR and abs(rect[1] - y) <= _NEAR


def _points(named: dict[str, Any]) -> Iterator[tuple[str, float, float]]:
    for name, value in named.items():
        if isinstance(value, (pygame.math.Vector2, list)) and len(value) == 2:
            twins, values = (f"{name}[0]", f"{name}[1]"), tuple(value)
        elif name.endswith(("x", "X", "x']")):
            head, x, tail = name.rpartition("X" if name[-1] == "X" else "x")
            twins = name, head + chr(ord(x) + 1) + tail
            values = value, named.get(twins[1])
        else:
            continue
        if all(type(number) in (int, float) for number in values):
            yield ", ".join(twins), values[0], values[1]
