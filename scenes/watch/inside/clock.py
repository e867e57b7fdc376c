"""Time and randomness that repeat exactly. Time passes by the frame, however long a frame really takes."""

from __future__ import annotations

import contextlib
import random
import time
from typing import Any

import pygame

from .hooks import put

_USUAL_FPS = 60
_EPOCH = 1_700_000_000  # any date will do
_BUSY = 2000  # readings in one frame. A game that makes more is waiting for the time to change


class Time:
    def __init__(self) -> None:
        self.now = 0
        """In milliseconds."""
        self.fps = 0.0
        """If not 0, the frame rate, whatever the game asks for."""
        self._frame_began = self._readings = 0
        self._timers: dict[int, tuple[Any, int, int, int]] = {}

    def install(self, seed: int) -> None:
        put(pygame.time, "Clock", type("Clock", (_Clock,), {"_time": self}))
        put(pygame, "Clock", pygame.time.Clock)
        put(pygame.time, "get_ticks", self._read)
        put(pygame.time, "set_timer", self._set_timer)
        for name in ("wait", "delay"):
            put(pygame.time, name, self._wait)
        put(time, "sleep", lambda seconds: self._wait(round(1000 * seconds)))
        for name, start in (("time", _EPOCH), ("perf_counter", 0), ("monotonic", 0)):
            put(time, name, lambda start=start: start + self._read() / 1000)
            put(time, f"{name}_ns", lambda start=start: (1000 * start + self._read()) * 10**6)
        with contextlib.suppress(NotImplementedError):  # this pygame has no sound
            put(pygame.mixer.music, "fadeout", lambda _: pygame.mixer.music.stop())  # a fade takes real time
        _seed_everything(seed)

    def period(self, asked: float = 0.0) -> int:
        return max(1, round(1000 / (self.fps or asked or _USUAL_FPS)))

    def end_frame(self) -> list[Any]:
        """Gives the events of the timers that ran out."""
        if self.now == self._frame_began:
            self.now += self.period()
        self._frame_began, self._readings = self.now, 0
        due = [timer for timer in self._timers.values() if timer[1] <= self.now]
        for event, at, every, loops in due:
            self._timers[event.type] = (event, max(at + every, self.now), every, loops - 1)
            if loops == 1:
                del self._timers[event.type]
        return [timer[0] for timer in due]

    def _read(self) -> int:
        self._readings += 1
        self.now += self._readings > _BUSY
        return self.now

    def _wait(self, milliseconds: int) -> int:
        self.now += milliseconds
        return milliseconds

    def _set_timer(self, event: Any, millis: int, loops: int = 0) -> None:
        event = pygame.event.Event(event) if isinstance(event, int) else event
        self._timers[event.type] = (event, self.now + millis, millis, loops)
        if millis <= 0:
            del self._timers[event.type]


class _Clock:
    _time: Time

    def __init__(self) -> None:
        self._last, self._took = self._time.now, 0

    def tick(self, framerate: float = 0) -> int:
        self._time.now = max(self._time.now, self._last + self._time.period(framerate))
        self._took, self._last = self._time.now - self._last, self._time.now
        return self._took

    def get_time(self) -> int:
        return self._took

    def get_fps(self) -> float:
        return 1000 / self._took if self._took else 0.0

    tick_busy_loop, get_rawtime = tick, get_time


def _seed_everything(seed: int) -> None:
    """Also what asks the system for a seed: `random.seed()`, a `Random()` of the game's own, and numpy."""
    source, real = random.Random(seed), random.Random.seed

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        real(self, source.getrandbits(64) if a is None else a, version)

    put(random.Random, "seed", seeded)
    put(random, "seed", vars(random)["_inst"].seed)
    put(random, "_urandom", lambda size: source.getrandbits(8 * size).to_bytes(size, "big"))
    random.seed(seed)
