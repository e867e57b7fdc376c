"""Listens to the game's collision tests, and records those of the body.

A probe is the body, or a rect of its size that the game has made to try a move with. What a probe is tested against
is a partner. Whether partners are walls, coins or enemies is worked out later, from how the game responds.
"""

from __future__ import annotations

import itertools
import sys
from collections import Counter
from types import FrameType
from typing import Any

import pygame

from .hooks import RECTS, game_frames, put, wrap
from .names import Body
from .scrolling import Scroll

_SURROUNDINGS = 5  # body lengths. Partners farther off than this are not recorded
_NOWHERE = pygame.Rect(0, 0, 0, 0)
_meets = pygame.Rect.colliderect
_MEETS = {kind: kind.colliderect for kind in RECTS}


class Spy:
    def __init__(self) -> None:
        self.body: Body | None = None
        self.sites: dict[tuple[Any, ...], int] = {}
        """Where tests are made: a file and line, and those of its caller."""
        self.census: Counter[tuple[float, ...]] | None = None
        """While there is no body yet: how often each rect was tested."""
        self.buttons: dict[tuple[float, ...], None] = {}
        """The rects that the mouse was tested against."""
        self.hidden: list[list[float]] = []
        """For a ghost: partners that no probe meets, from probe number `hide_from` on."""
        self.hide_from = 0
        self.probes: list[list[Any]] = []
        self.new_partners: list[tuple[Any, ...]] = []
        """A partner is told of once, and then goes by its number."""
        self._numbers: dict[tuple[Any, ...], int] = {}
        self._scroll = Scroll()
        self._lasting: dict[int, Any] = {}
        self._start: Any = None
        self._begin_frame(None)

    def install(self) -> None:
        for kind in RECTS:
            put(kind, "colliderect", self._colliderect(kind))
            wrap(kind, "collidepoint", self._collidepoint)
            for name in ("collidelist", "collidelistall"):
                wrap(kind, name, self._collidelist)
            for name in ("collideobjects", "collideobjectsall"):
                wrap(kind, name, self._collideobjects)
            for name in ("collidedict", "collidedictall"):
                wrap(kind, name, self._collidedict)
        for name in ("overlap", "overlap_area", "overlap_mask"):
            wrap(pygame.mask.Mask, name, self._overlap)

    def end_frame(self) -> dict[str, Any]:
        """The record of the frame, in coordinates that do not scroll."""
        rect = self.body.find() if self.body else None
        place = self._scroll.end_frame([partner for partner, *_ in self._partners.values()])
        numbers = {}
        for tested, (partner, when, sites) in self._partners.items():
            told = (place(tested, when), place(tuple(partner)), *sites)
            if told not in self._numbers:
                self._numbers[told] = len(self._numbers)
                self.new_partners.append(told)
            numbers[tested] = self._numbers[told]
        record = {
            "body": rect and place(tuple(rect)),
            "flags": self.body.flags() if self.body and rect else {},
            "probes": [(site, place(rect, when), [*map(numbers.get, hits)]) for site, rect, when, hits in self.probes],
            "partners": list(numbers.values()),
            "is_tested": self._is_tested or bool(self.probes),
            "masks": sorted(self._masks),
        }
        self._lasting = self._seen
        self._begin_frame(rect)
        return record

    def _begin_frame(self, rect: Any) -> None:
        moved = abs(rect.x - self._start.x) + abs(rect.y - self._start.y) if rect and self._start else 0
        self._rect, self._start = rect, rect and rect.copy()
        self._size = rect.size if rect else None
        self._reach = 2 * (max(rect.size) + moved) if rect else 0
        self._window = self._around(rect) if rect else _NOWHERE
        self.probes, self.hide_from = [], 0
        self._partners: dict[tuple[float, ...], tuple[Any, Any, set[int]]] = {}
        self._called: tuple[Any, ...] = (None, 0, None, 0)
        self._seen: dict[int, Any] = {}
        self._masks: set[int] = set()
        self._tried: set[tuple[Any, ...]] = set()
        self._is_tested = False
        self._probe: Any = None
        self._last_hit: tuple[Any, int] = (None, 0)

    def _around(self, rect: Any) -> pygame.Rect:
        margin = 2 * _SURROUNDINGS * max(rect.size) + self._reach
        return pygame.Rect(tuple(self._start)).union(tuple(rect)).inflate(margin, margin)

    def _colliderect(self, kind: Any) -> Any:
        real = kind.colliderect

        def colliderect(rect: Any, other: Any, *rest: Any) -> Any:
            """Most tests are of other things or far away, and must cost next to nothing."""
            hit = real(rect, other, *rest)
            if rest or not isinstance(other, RECTS):
                other = _as_rect(kind, other, *rest)
            if _meets(self._window, rect) or _meets(self._window, other) or self._is_listening_far(rect, other):
                return not self._is_hidden(rect, other, hit, sys._getframe(1)) and hit
            return hit

        return colliderect

    def _is_listening_far(self, first: Any, second: Any) -> bool:
        return first is self._rect or second is self._rect or self.census is not None

    def _shown(self, rect: Any, others: Any) -> list[bool]:
        if not (
            _meets(self._window, rect) or self._is_listening_far(rect, rect) or any(o is self._rect for o in others)
        ):
            return [True] * len(others)
        kind, caller = next(kind for kind in RECTS if isinstance(rect, kind)), sys._getframe(1)
        rects = (other if isinstance(other, RECTS) else _as_rect(kind, other) for other in others)
        return [not self._is_hidden(rect, other, _MEETS[kind](rect, other), caller) for other in rects]

    def _collidelist(self, real: Any, rect: Any, others: Any) -> Any:
        answer, shown = real(rect, others), self._shown(rect, others)
        return answer if all(shown) else real(rect, [others[i] if seen else _NOWHERE for i, seen in enumerate(shown)])

    def _collideobjects(self, real: Any, rect: Any, objects: Any, key: Any = None) -> Any:
        shown = self._shown(rect, list(map(key, objects)) if key else objects)
        return real(rect, list(itertools.compress(objects, shown)), key=key)

    def _collidedict(self, real: Any, rect: Any, table: Any, values: Any = False) -> Any:
        shown = self._shown(rect, list(table.values() if values else table))
        return real(rect, dict(itertools.compress(table.items(), shown)), values)

    def _collidepoint(self, real: Any, rect: Any, *point: Any) -> Any:
        hit = real(rect, *point)
        if self.body is None and tuple(point[0] if len(point) == 1 else point) == pygame.mouse.get_pos():
            self.buttons[tuple(rect)] = None
        return hit

    def _overlap(self, real: Any, *args: Any, **named: Any) -> Any:
        """A mask that is asked right after a rect has the last word, so that rect test cannot be judged either."""
        if not self._masks or self._last_hit[0]:
            frame, site = self._site(sys._getframe())
            self._masks |= {site, self._last_hit[1]} if frame is self._last_hit[0] else {site}
            self._last_hit = (None, 0)
        return real(*args, **named)

    def _is_hidden(self, first: Any, second: Any, hit: bool, caller: FrameType) -> bool:
        """Takes note of one test."""
        if self.census is not None:
            self.census.update((tuple(first), tuple(second)))
            return False
        if not (_meets(self._window, first) and _meets(self._window, second)):
            if (first is self._rect or second is self._rect) and not _meets(self._window, self._rect):
                self._window = self._around(self._rect)
            else:
                near, far = (first, second) if _meets(self._window, first) else (second, first)
                if near.size == self._size:
                    self._is_tested = True
                    self._scroll.mark(far)
                return False
        pair = self._probe_and_partner(first, second, caller)
        return pair is not None and self._record(*pair, hit, caller)

    def _probe_and_partner(self, first: Any, second: Any, caller: FrameType) -> tuple[Any, Any] | None:
        assert self.body
        if first is self._probe and second.size != self._size:
            return first, second
        if second is self._probe and first.size != self._size:
            return second, first
        body = self._rect if first is self._rect or second is self._rect else self.body.rect()
        if body is None:
            return None
        self._size, self._seen[id(first)], self._seen[id(second)] = body.size, first, second
        if first is body or second is body:
            return None if first is second else (first, second) if first is body else (second, first)
        pair, nearest = None, self._reach
        for probe, partner in ((first, second), (second, first)):
            if probe.size == self._size:
                away = max(abs(probe.x - body.x), abs(probe.y - body.y))
                if away < nearest and not (away and id(probe) in self._lasting):
                    pair, nearest = (probe, partner), away
        if pair is None or not self.body.attribute:
            return pair
        # An enemy may be of the same size, and move by the same code.
        tester = self._site(caller)[0].f_locals.get("self")
        its_own = getattr(tester, self.body.attribute, None) if tester is not self.body.owner() else None
        return None if its_own is not None and (nearest or callable(its_own)) else pair

    def _record(self, probe: Any, partner: Any, hit: bool, caller: FrameType) -> bool:
        self._probe = probe
        (frame, site), tried, tested = self._site(caller), tuple(probe), tuple(partner)
        # Tests along x and along y may take turns in one loop, so only a hit needs a place in the order.
        is_known = self.probes and self.probes[-1][0] == site and self.probes[-1][1] == tried
        if not is_known and (hit or (site, tried) not in self._tried):
            self._tried.add((site, tried))
            self.probes.append([site, tried, self._scroll.when(), []])
        if tested not in self._partners:
            self._partners[tested] = (partner, self.probes[-1][2], set())
        self._partners[tested][2].add(site)
        if not hit:
            return False
        self.probes[-1][3].append(tested)
        self._last_hit = frame, site
        return bool(self.hidden) and len(self.probes) > self.hide_from and self._scroll.is_among(tested, self.hidden)

    def _site(self, caller: FrameType) -> tuple[Any, int]:
        """The game's function that made a test, and the number of the place."""
        if caller is not self._called[0] or caller.f_lasti != self._called[1]:
            frames = game_frames(caller)
            inner = frame = next(frames, caller)
            while frame.f_code.co_name.endswith(("comp>", "genexpr>")):
                frame = next(frames, sys._getframe())
            outer = next(frames, frame)
            key = (inner.f_code.co_filename, inner.f_lineno, outer.f_code.co_filename, outer.f_lineno)
            self._called = caller, caller.f_lasti, frame, self.sites.setdefault(key, len(self.sites))
        return self._called[2:]


def _as_rect(kind: Any, *args: Any) -> Any:
    """A sprite's own rect, so that it can be told by its identity, or else a new one."""
    own = getattr(args[0], "rect", None)
    return own if isinstance(own, RECTS) else kind(*args)
