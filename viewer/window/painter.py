"""Gets a moment's drawings without ever freezing the window."""

import threading
import time

from hitbench.scenes import Drawing
from hitbench.scenes.playback.moment import Moment

_PATIENCE = 0.08  # seconds to wait for a slow preset before showing the last picture again
_NOTICEABLE = 0.3


class Painter:
    """A slow preset is drawn on a thread: the first time, it waits seconds for the compiler."""

    def __init__(self, moment: Moment) -> None:
        self.shown, self.drawings = moment, [Drawing() for _ in moment.lanes]
        self._started_on: Moment | None = None
        self._worker: threading.Thread | None = None
        self._result: list[Drawing] | Exception = self.drawings
        self._began = 0.0

    @property
    def is_waiting(self) -> bool:
        return self._worker is not None and time.monotonic() - self._began > _NOTICEABLE

    def update(self, moment: Moment) -> None:
        if not moment.preset.is_slow:
            if moment is not self.shown or self._started_on is None:
                self._worker, self._started_on = None, moment
                self.shown, self.drawings = moment, moment.drawings()
            return
        if moment.preset is not self.shown.preset:
            self.shown, self.drawings = moment, [Drawing() for _ in moment.lanes]
        if self._worker is None and moment is not self._started_on:
            self._started_on, self._began = moment, time.monotonic()
            self._worker = threading.Thread(target=self._work, args=(moment,), daemon=True)
            self._worker.start()
        if self._worker and self._started_on:
            self._worker.join(0 if self.is_waiting else _PATIENCE)
            if not self._worker.is_alive():
                self._worker = None
                if isinstance(self._result, Exception):
                    raise self._result
                if self._started_on.preset is moment.preset:
                    self.shown, self.drawings = self._started_on, self._result

    def _work(self, moment: Moment) -> None:
        try:
            result: list[Drawing] | Exception = moment.drawings()
        except Exception as error:
            result = error
        if moment is self._started_on:  # otherwise nobody waits for it any more
            self._result = result
