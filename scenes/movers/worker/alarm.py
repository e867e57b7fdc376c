"""Breaks off code that takes too long, and tells where it was."""

import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from time import perf_counter, process_time, sleep

_OURS = (str(Path(__file__).parent), "<frozen importlib", str(Path(traceback.__file__).parent / "importlib"))
_DEEPEST = 30
_TICK = 1 / 64  # seconds. Windows counts the processor's time in whole ticks, so a short call may be charged one
_Ring = Callable[[float], None]


class Overdue(BaseException):
    """Not an Exception, so that `except Exception` in the user's loop does not swallow it. It says for how long."""


@contextmanager
def time_limit(wait: float, work: float = 0.0) -> Iterator[None]:
    """Seconds on the clock, and of the processor's time (0 for any). Where this cannot stop it, the parent does."""
    rung: list[Overdue] = []

    def ring(seconds: float) -> None:
        if not rung:
            rung.append(Overdue(f"{seconds:.2g} s"))
            raise rung[0]

    set_alarm = _set_timers if hasattr(signal, "setitimer") else _watchdog().set
    try:
        set_alarm(wait, work, ring)
        yield
    finally:
        set_alarm(0, 0, ring)
    if rung:  # a bare `except` caught it, and went on to give some answer
        raise rung[0]


def _set_timers(wait: float, work: float, ring: _Ring) -> None:
    if wait:
        signal.signal(signal.SIGALRM, lambda *_: ring(wait))
        signal.signal(signal.SIGPROF, lambda *_: ring(work))
    signal.setitimer(signal.ITIMER_REAL, wait)
    signal.setitimer(signal.ITIMER_PROF, work)


class _Watchdog:
    """Windows has no timers that signal, so a thread looks at the clocks. It raises SIGINT, which also ends a sleep."""

    def __init__(self) -> None:
        self._limits = 0.0, 0.0, 0.0, 0.0
        threading.Thread(target=self._watch, daemon=True).start()

    def set(self, wait: float, work: float, ring: _Ring) -> None:
        def on_signal(*_: object) -> None:
            if seconds := self._limit_passed():  # the call may have ended while the signal was on its way
                ring(seconds)

        if wait:
            signal.signal(signal.SIGINT, on_signal)
        self._limits = wait, work, perf_counter(), process_time()

    def _limit_passed(self) -> float:
        """0 if neither has been."""
        wait, work, began, worked = self._limits
        if work and process_time() - worked > work + _TICK:
            return work
        return wait if perf_counter() - began > wait else 0.0

    def _watch(self) -> None:
        while True:
            sleep(_TICK / 2)
            if self._limit_passed():
                signal.raise_signal(signal.SIGINT)


_watchdog = cache(_Watchdog)


def users_traceback(error: BaseException) -> str:
    """As Python would print it, less the frames of the worker."""
    report = traceback.TracebackException.from_exception(error)
    theirs = [
        frame
        for frame in report.stack
        if not frame.filename.startswith(_OURS) and Path(frame.filename).name != "contextlib.py"
    ]
    report.stack[:] = theirs[-_DEEPEST:]
    if isinstance(error, Overdue):
        place = "".join(f" at {Path(frame.filename).name}:{frame.lineno}" for frame in theirs[-1:])
        return f"Most recent call last:\n{''.join(report.stack.format())}Timed out after {error}{place}."
    return "".join(report.format()).rstrip()[-10_000:]
