"""A user's function as a method of the bench: `--method game.py:move`."""

import threading
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..formats.files import stamp
from ..model.errors import InputError
from .asking import asking_mover, measured
from .border import Pixels
from .mover import Mover, UserCodeFault
from .program import Function, Message, Program
from .replay import Replay, Traced
from .spec import AUTO, Calling


class UserMethod:
    def __init__(self, spec: str, calling: Calling = AUTO) -> None:
        self.name, self.calling = spec, calling
        self.problem = ""
        """Why the last save could not be loaded."""
        self.function, self._pixels = self._load()
        self._saved = _stamps(self.function.files)
        self._lock = threading.Lock()  # runs on several threads share the one process
        self._twin: Function | None = None
        self._last_hang: tuple[Message, str] | None = None

    @property
    def mover(self) -> Mover:
        mover = asking_mover(self.name, self._ask, self.function.form, self._pixels)
        return replace(mover, trace=self._traced)

    def _traced(self, replay: Replay) -> Traced:
        """In a twin process, so that the run's own globals stay as they are."""
        is_used, twin = self._twin is not None, self._twin or Function(self.name, self.calling)
        self._twin, trace = twin, asking_mover(self.name, twin.ask, twin.form, self._pixels).trace
        assert trace
        traced = trace(replay)
        if is_used and not replay.ends_as(traced):
            self._close_twin()  # its globals may hold state of an earlier replay
            return self._traced(replay)
        return traced

    def _close_twin(self) -> None:
        if self._twin:
            self._twin.close()
        self._twin = None

    def _load(self) -> tuple[Program, Pixels]:
        function = Function(self.name, self.calling, echo=True)
        if self.calling.whole_pixels or function.form == "step":
            return function, Pixels(function.rect, float(self.calling.whole_pixels), self.calling.whole_pixels)
        if function.rect == "rect":
            return function, measured(function.ask, function.rect)
        # In a process of its own, so that the run finds the code's globals as they were and prints only its own calls.
        with Function(self.name, self.calling) as twin:
            return function, measured(twin.ask, twin.rect)

    def _ask(self, question: Message) -> Message:
        # A hang leaves the body where it was, so the next frame tends to ask the very same thing.
        asked = question | {"run": None}
        if (last := self._last_hang) and last[0] == asked:
            raise UserCodeFault("hang", last[1])
        try:
            with self._lock:
                return self.function.ask(question)
        except UserCodeFault as fault:
            if fault.kind == "hang":
                self._last_hang = asked, fault.detail
            raise

    def reload_if_saved(self) -> bool:
        """Whether the file, or one of the user's that it imports, has changed and been loaded."""
        saved = _stamps(self._saved)
        if saved == self._saved:
            return False
        self._saved = saved
        try:
            function, pixels = self._load()
        except InputError as error:
            self.problem = str(error)
            return False
        with self._lock:
            self.close()
            self.function, self._pixels, self._last_hang, self.problem = function, pixels, None, ""
        self._saved = _stamps(function.files) | saved  # a save made while it loaded must still be noticed
        return True

    def close(self) -> None:
        self.function.close()
        self._close_twin()


def _stamps(files: Iterable[Path]) -> dict[Path, tuple[int, int] | None]:
    return {file: stamp(file) for file in files}
