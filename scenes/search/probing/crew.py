"""Other processes that take a share of a search, so that it has every core."""

import contextlib
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing.connection import wait
from typing import Any, Generic, Self, TypeVar

_Shared = TypeVar("_Shared")
_Result = TypeVar("_Result")

_MOST_HELPERS = 15
_shared: Any = None  # in a helper


class Crew(Generic[_Shared]):
    """A job is a function of what all jobs share. With no helpers, each is done here when its result is asked for."""

    def __init__(self, shared: _Shared) -> None:
        self._shared = shared
        self._pool: ProcessPoolExecutor | None = None

    def start(self, most: int, make_shared: Callable[[], _Shared]) -> None:
        """Each helper makes its own of what is shared. That function, the jobs and their results must be picklable."""
        count = min((os.cpu_count() or 1) - 1, most, _MOST_HELPERS)
        if count > 0:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(count, context, _begin, (make_shared, gc.get_threshold()))
            for _ in range(count):  # a pool starts a process only for a job, and they should load while this one works
                self._pool.submit(int)

    @property
    def has_helpers(self) -> bool:
        return self._pool is not None

    def results(self, jobs: Sequence[Callable[[_Shared], _Result]]) -> Iterator[_Result]:
        """In order. The helpers begin at once from the front, and this process takes from the back while it waits."""
        futures: list[Future[Any]] = []
        with contextlib.suppress(BrokenExecutor):  # a helper has died, and so all is done here
            futures = [self._pool.submit(_do, job) for job in jobs] if self._pool else []

        def in_order() -> Iterator[_Result]:
            own: dict[int, _Result] = {}
            for place, job in enumerate(jobs):
                while futures[place:] and not futures[place].done() and futures[-1].cancel():
                    futures.pop()
                    own[len(futures)] = jobs[len(futures)](self._shared)
                if futures[place:] and not isinstance(futures[place].exception(), BrokenExecutor):
                    yield futures[place].result()
                else:
                    yield own.pop(place) if place in own else job(self._shared)

        return in_order()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def _begin(make_shared: Callable[[], object], collecting: tuple[int, int, int]) -> None:
    global _shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    gc.set_threshold(*collecting)
    _shared = make_shared()
    gc.freeze()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(1)


def _do(job: Callable[[Any], _Result]) -> _Result:
    return job(_shared)
