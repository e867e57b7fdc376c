"""Passes pygame's collision tests on to the spy. The `sprite` helpers are written with these, so they come too."""

from __future__ import annotations

import functools
import itertools
import sys
from typing import Any

import pygame

from .hooks import RECTS, put, wrap
from .spy import Spy

_NOWHERE = pygame.Rect(0, 0, 0, 0)
_meets = pygame.Rect.colliderect


@functools.lru_cache(maxsize=None)  # so that it is done once
def tap_into_pygame(spy: Spy) -> None:
    for kind in RECTS:
        _tap_rects(spy, kind)

    def overlap(real: Any, *args: Any, **named: Any) -> Any:
        spy.masked(sys._getframe())
        return real(*args, **named)

    for name in ("overlap", "overlap_area", "overlap_mask"):
        wrap(pygame.mask.Mask, name, overlap)


def _tap_rects(spy: Spy, kind: Any) -> None:
    meets = kind.colliderect

    def as_rect(*args: Any) -> Any:
        """A sprite's own rect, so that it can be told by its identity, or else a new one."""
        own = args[0] if isinstance(args[0], RECTS) else getattr(args[0], "rect", None)
        return own if isinstance(own, RECTS) else kind(*args)

    def colliderect(rect: Any, *other: Any) -> bool:
        """Most tests are of other things or far away, and must cost next to nothing."""
        hit: bool = meets(rect, *other)
        if _meets(spy.window, rect):
            if _meets(spy.window, *other):
                return not spy.is_hidden(rect, as_rect(*other), hit, sys._getframe(1)) and hit
            if spy.wants_far:
                spy.far(rect, as_rect(*other))
        elif spy.wants_far and _meets(spy.window, *other):
            spy.far(as_rect(*other), rect)
        elif spy.census is not None:
            spy.census.update((tuple(rect), tuple(as_rect(*other))))
        return hit

    def shown(rect: Any, others: Any) -> list[bool]:
        """Whether the game may see each of many that it tests at once."""
        if spy.census is None and not _meets(spy.window, rect):
            return [True] * len(others)
        return [colliderect(rect, other) or not meets(rect, other) for other in others]

    def collidelist(real: Any, rect: Any, others: Any) -> Any:
        answer, seen = real(rect, others), shown(rect, others)
        return answer if all(seen) else real(rect, [o if is_seen else _NOWHERE for o, is_seen in zip(others, seen)])

    def collideobjects(real: Any, rect: Any, objects: Any, key: Any = None) -> Any:
        seen = shown(rect, list(map(key, objects)) if key else objects)
        return real(rect, list(itertools.compress(objects, seen)), key=key)

    def collidedict(real: Any, rect: Any, table: Any, values: Any = False) -> Any:
        seen = shown(rect, list(table.values() if values else table))
        return real(rect, dict(itertools.compress(table.items(), seen)), values)

    def collidepoint(real: Any, rect: Any, *point: Any) -> Any:
        hit = real(rect, *point)
        spy.pointed_at(rect, tuple(point[0] if len(point) == 1 else point))
        return hit

    put(kind, "colliderect", colliderect)
    wrap(kind, "collidepoint", collidepoint)
    for tap in (collidelist, collideobjects, collidedict):
        wrap(kind, tap.__name__, tap)
        wrap(kind, f"{tap.__name__}all", tap)
