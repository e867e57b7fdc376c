"""Gets a moment's drawings without ever freezing the window."""

import threading
import time
from concurrent.futures import Future, wait

from hitbench.scenes import Drawing
from hitbench.scenes.playback.moment import Moment

_PATIENCE = 0.08  # seconds to wait for a slow preset before showing the last picture again
_NOTICEABLE = 0.3


class Painter:
    """A slow preset is drawn on a thread: the first time, it waits seconds for the compiler."""

    def __init__(self, moment: Moment) -> None:
        self.shown, self.drawings = moment, [Drawing() for _ in moment.lanes]
        self._started_on: Moment | None = None
        self._pending: Future[list[Drawing]] | None = None
        self._began, self._hidden = 0.0, frozenset[str]()

    @property
    def is_waiting(self) -> bool:
        return self._pending is not None and time.monotonic() - self._began > _NOTICEABLE

    def update(self, moment: Moment, hidden: frozenset[str] = frozenset()) -> None:
        if hidden != self._hidden:
            self._hidden, self._started_on, self._pending = hidden, None, None
        if not moment.preset.is_slow:
            if moment is not self.shown or self._started_on is None:
                self._pending, self._started_on = None, moment
                self.shown, self.drawings = moment, moment.drawings(hidden)
            return
        if moment.preset is not self.shown.preset:
            self.shown, self.drawings = moment, [Drawing() for _ in moment.lanes]
        if self._pending is None and moment is not self._started_on:
            self._started_on, self._began, self._pending = moment, time.monotonic(), Future()
            threading.Thread(target=_draw, args=(moment, hidden, self._pending), daemon=True).start()
        if self._pending and self._started_on and wait([self._pending], 0 if self.is_waiting else _PATIENCE).done:
            finished, self._pending = self._pending, None
            drawings = finished.result()  # an error on the thread is raised here
            if self._started_on.preset is moment.preset:
                self.shown, self.drawings = self._started_on, drawings


def _draw(moment: Moment, hidden: frozenset[str], future: Future[list[Drawing]]) -> None:
    try:
        future.set_result(moment.drawings(hidden))
    except BaseException as error:
        future.set_exception(error)
