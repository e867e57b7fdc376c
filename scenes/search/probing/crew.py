"""Other processes that open the same level, so that a probe has every core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing.connection import wait
from typing import Any, Self, TypeVar

from hitbench.collision.response import METHODS

from ...levels import Level
from ...model.settings import Settings
from ...playback.opening import Presets
from ...presets.files.level import LevelPreset
from .site import Site

_Result = TypeVar("_Result")
Job = Callable[[Site, Level], _Result]
"""It must be picklable, and so must its result."""

_MOST_HELPERS, _BATCH = 15, 20
_MOST_SOLIDS = 2_000_000  # in all helpers together, since each holds the whole level

_opened: tuple[Site, Level] | None = None


class Crew:
    """With no helpers, it does each job in this process when its result is asked for."""

    def __init__(self, site: Site, level: Level, pool: ProcessPoolExecutor | None = None) -> None:
        self._site, self._level, self._pool = site, level, pool
        self.batch = _BATCH if pool else 1
        """How many trials make a job."""

    @staticmethod
    def of(preset: LevelPreset, settings: Settings, site: Site, most: int) -> "Crew":
        """A user's code has one process, which it may keep state in, so it gets no helpers."""
        level = preset.solids(settings).level
        count = min((os.cpu_count() or 1) - 1, most, _MOST_HELPERS, _MOST_SOLIDS // (1 + level.solid_count))
        if count < 1 or settings.method not in METHODS:
            return Crew(site, level)
        context, opening = multiprocessing.get_context("spawn"), (preset.source, dict(settings))
        pool = ProcessPoolExecutor(count, context, _open, opening)
        for _ in range(count):  # a pool starts a process only for a job, and they should load while this one explores
            pool.submit(int)
        return Crew(site, level, pool)

    def results(self, jobs: Sequence[Job[_Result]]) -> Iterator[_Result]:
        """In order. The helpers begin at once from the front, and this process takes from the back while it waits."""
        futures: list[Future[Any]] = [self._pool.submit(_do, job) for job in jobs] if self._pool else []

        def in_order() -> Iterator[_Result]:
            own: dict[int, _Result] = {}
            for place, job in enumerate(jobs):
                while futures[place:] and not futures[place].done() and futures[-1].cancel():
                    futures.pop()
                    own[len(futures)] = jobs[len(futures)](self._site, self._level)
                if futures[place:] and not isinstance(futures[place].exception(), BrokenExecutor):
                    yield futures[place].result()
                else:
                    yield own.pop(place) if place in own else job(self._site, self._level)

        return in_order()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def _open(source: dict[str, Any], values: dict[str, Any]) -> None:
    global _opened
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    preset = Presets()(source)
    assert isinstance(preset, LevelPreset)
    settings = preset.settings(values)
    _opened = Site.of(preset, settings), preset.solids(settings).level


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(1)


def _do(job: Job[_Result]) -> _Result:
    assert _opened
    return job(*_opened)
