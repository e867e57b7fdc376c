"""Picks the body's collision tests out of all that the game makes, and records them.

A probe is the body, or a rect of its size that the game has made to try a move with. What a probe is tested against
is a partner. Whether partners are walls, coins or enemies is worked out later, from how the game responds.
"""

from __future__ import annotations

import sys
from collections import Counter
from types import FrameType
from typing import Any

import pygame

from .hooks import game_frames
from .names import Body
from .scrolling import Scroll

_SURROUNDINGS = 5  # body lengths. Partners farther off than this are not recorded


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
        self.scroll = Scroll()
        self._lasting: dict[int, Any] = {}
        self._start: Any = None
        self._begin_frame(None)

    def listen(self, body: str, is_counting: bool) -> None:
        self.body = self.body or (Body(body) if body else None)
        self.census, self.buttons = Counter() if is_counting else None, {}

    def end_frame(self) -> dict[str, Any]:
        """The record of the frame, in coordinates that do not scroll."""
        rect = self.body.find() if self.body else None
        place = self.scroll.end_frame([partner for partner, *_ in self._partners.values()])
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
            "scroll": self.scroll.offset,
        }
        self._lasting = self._seen
        self._begin_frame(rect)
        return record

    def _begin_frame(self, rect: Any) -> None:
        moved = abs(rect.x - self._start.x) + abs(rect.y - self._start.y) if rect and self._start else 0
        self._rect, self._start = rect, rect and rect.copy()
        self._size = rect.size if rect else None
        self._reach = 2 * (max(rect.size) + moved) if rect else 0
        margin = 2 * _SURROUNDINGS * max(rect.size) + self._reach if rect else 0
        self.window = pygame.Rect(tuple(rect or (0, 0, 0, 0))).inflate(margin, margin)
        self.wants_far = bool(rect)
        self.probes, self.hide_from = [], 0
        self._partners: dict[tuple[float, ...], tuple[Any, Any, set[int]]] = {}
        self._called: tuple[Any, ...] = (None, 0, None, 0)
        self._seen: dict[int, Any] = {}
        self._masks: set[int] = set()
        self._tried: set[tuple[Any, ...]] = set()
        self._is_tested = False
        self._places: set[tuple[float, ...]] = set()
        self._last_hit: tuple[Any, int] = (None, 0)

    def pointed_at(self, rect: Any, point: tuple[float, ...]) -> None:
        if self.census is not None and point == pygame.mouse.get_pos():
            self.buttons[tuple(rect)] = None

    def masked(self, caller: FrameType) -> None:
        """A mask that is asked right after a rect has the last word, so that rect test cannot be judged either."""
        if not self._masks or self._last_hit[0]:
            frame, site = self._site(caller)
            self._masks |= {site, self._last_hit[1]} if frame is self._last_hit[0] else {site}
            self._last_hit = (None, 0)

    def far(self, near: Any, far: Any) -> None:
        """Of a test with one rect outside the window. A few such tell whether the whole level scrolls."""
        if near.size == self._size:
            self._is_tested, self.wants_far = True, self.scroll.mark(far)

    def is_hidden(self, first: Any, second: Any, hit: bool, caller: FrameType) -> bool:
        """Takes note of a test within the window."""
        # A loop over the walls tests one place again and again, often with a new copy of the body each time.
        if second.size != self._size and tuple(first) in self._places:
            return self._record(first, second, hit, caller)
        if first.size != self._size and tuple(second) in self._places:
            return self._record(second, first, hit, caller)
        pair = self._probe_and_partner(first, second, caller)
        return pair is not None and self._record(*pair, hit, caller)

    def _probe_and_partner(self, first: Any, second: Any, caller: FrameType) -> tuple[Any, Any] | None:
        assert self.body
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
        (frame, site), tried, tested = self._site(caller), tuple(probe), tuple(partner)
        # Tests along x and along y may take turns in one loop, so only a hit needs a place in the order.
        if (site, tried) not in self._tried or (hit and self.probes[-1][:2] != [site, tried]):
            self._tried.add((site, tried))
            self._places.add(tried)
            self.probes.append([site, tried, self.scroll.when(), []])
        if known := self._partners.get(tested):
            known[2].add(site)
        else:
            self._partners[tested] = (partner, self.probes[-1][2], {site})
        if not hit:
            return False
        self.probes[-1][3].append(tested)
        self._last_hit = frame, site
        return bool(self.hidden) and len(self.probes) > self.hide_from and self.scroll.is_among(tested, self.hidden)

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
