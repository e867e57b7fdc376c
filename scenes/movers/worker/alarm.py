"""Breaks off code that takes too long, and tells where it was."""

import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_OURS = (str(Path(__file__).parent), "<frozen importlib", str(Path(traceback.__file__).parent / "importlib"))
_DEEPEST = 30


class Overdue(BaseException):
    """Not an Exception, so that `except Exception` in the user's loop does not swallow it. It says for how long."""


@contextmanager
def time_limit(wait: float, work: float = 0.0) -> Iterator[None]:
    """Seconds on the clock, and of the processor's time (0 for any). Where this cannot stop it, the parent does."""
    if sys.platform == "win32":
        yield
        return
    rung: list[Overdue] = []

    def ring(alarm: int, _: object) -> None:
        if not rung:
            rung.append(Overdue(f"{wait if alarm == signal.SIGALRM else work:.2g} s"))
            raise rung[0]

    signal.signal(signal.SIGALRM, ring)
    signal.signal(signal.SIGPROF, ring)
    signal.setitimer(signal.ITIMER_REAL, wait)
    signal.setitimer(signal.ITIMER_PROF, work)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.setitimer(signal.ITIMER_PROF, 0)
    if rung:  # a bare `except` caught it, and went on to give some answer
        raise rung[0]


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
