"""Traces the game's lines, and notes what each did to the body and to the variables beside it."""

from __future__ import annotations

import sys
from types import FrameType
from typing import Any

from .hooks import game_frames, is_games
from .spy import Spy


class Lines:
    def __init__(self, spy: Spy) -> None:
        self._spy = spy
        self._steps: list[tuple[Any, ...]] = []
        self._running: tuple[FrameType, int] | None = None
        self._before: dict[str, Any] = {}

    def start(self) -> None:
        sys.settrace(self._called)
        for frame in game_frames():
            frame.f_trace = self._traced

    def stop(self) -> list[tuple[Any, ...]]:
        """Each line that ran, with the number of probes made by its end, and each number's value before and after."""
        sys.settrace(None)
        return self._steps

    def _called(self, frame: FrameType, event: str, _: Any) -> Any:
        return self._traced(frame, event, _) if is_games(frame.f_code.co_filename) else None

    def _traced(self, frame: FrameType, event: str, _: Any) -> Any:
        if self._running:
            ran, line = self._running
            after = self._values(ran)
            changed = {name: [old, after[name]] for name, old in self._before.items() if after.get(name, old) != old}
            self._steps.append((ran.f_code.co_filename, line, len(self._spy.probes), changed))
        # After a return, the rest of the caller's line runs.
        running = next(game_frames(frame.f_back), frame) if event == "return" else frame
        self._running, self._before = (running, running.f_lineno), self._values(running)
        return self._traced

    def _values(self, frame: FrameType) -> dict[str, Any]:
        body = self._spy.body
        assert body
        named = {**frame.f_locals, **body.variables()}
        values = {name: value for name, value in named.items() if type(value) in (bool, int, float) and value == value}
        if (rect := body.rect()) is not None:
            values.update({"<x>": rect.x, "<y>": rect.y})
        return values
