"""A bench in use: it takes events, remembers the recent past, and can go back into it."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import structs

from hitbench.collision.vec import ZERO

from ..referee import Fault
from ..simulation.preset import Preset
from .events import Compare, Event, Open, Restart, Rewind, Steer
from .moment import Moment
from .recording import Recorder, recording_text
from .script import Script

REMEMBERED_SECONDS = 90.0
_MOST_MOMENTS = 22_000  # 90 seconds at the panel's highest frame rate


class Entry(NamedTuple):
    """A moment on the timeline. An event may have replaced its state, so what the step itself gave is kept too."""

    moment: Moment
    speed: float
    fault: Fault | None


class Session:
    def __init__(self, script: Script) -> None:
        self._script_opener = script.opener
        self._given: Preset[Any] | None = None
        self._playing = script.play()
        self._script_ends = script.length or 0
        _, first = next(self._playing)
        # All settings are stored, so that a later release's defaults cannot change a replay.
        opening = Open(script.opening.source, dict(first.preset.settings(script.opening.settings)))
        self._events: list[Event] = [opening, *script.events]
        self._recorder: Recorder | None = None
        self._seconds = 0.0
        self._replaying: list[Event] = []
        self._again: deque[Event] = deque()
        self._fresh_start = self._start_of(first) if not script.events else None
        self.entries = deque([Entry(first, 0.0, None)])
        self.cursor = 0
        """The place of `now` among the entries."""

    @property
    def now(self) -> Moment:
        return self.entries[self.cursor].moment

    @property
    def latest(self) -> int:
        return self.entries[-1].moment.number

    @property
    def is_replaying(self) -> bool:
        """Whether what comes next is already decided, by the past or by a recording."""
        return self.now.number < self._length or bool(self._again)

    @property
    def recording_to(self) -> Path | None:
        return self._recorder.path if self._recorder else None

    def step(self) -> Entry:
        while self._again and self._again[0].frame <= self.now.number == self.latest:
            self._happen(self._again.popleft())
        if self.cursor == len(self.entries) - 1:
            stepped, moment = self._played() if self.latest < self._script_ends else (self.now.stepped(),) * 2
            fault = next((fault for lane in stepped.lanes if lane.frame for fault in lane.frame.faults), None)
            self.entries.append(Entry(moment, stepped.frame.velocity.length(), fault))
            self._seconds += moment.settings.dt
            if moment.opened_at == moment.number:
                self._forget_the_past()
                return self.entries[0]
            while len(self.entries) > 2 and (self._seconds > REMEMBERED_SECONDS or len(self.entries) > _MOST_MOMENTS):
                self.entries.popleft()
                self._seconds -= self.entries[0].moment.settings.dt
                self.cursor -= 1
        self.cursor += 1
        self.keep_recording()
        return self.entries[self.cursor]

    def _played(self) -> tuple[Moment, Moment]:
        try:
            return next(self._playing)
        except Exception:
            self._forget_the_future()  # a script cannot go on past an error, but the bench can
            raise

    def do(self, event: Event) -> None:
        """Acting in the past takes over from there: what came after is forgotten."""
        self._again.clear()
        self._happen(event)

    def open(self, preset: Preset[Any], values: Mapping[str, Any]) -> None:
        """This very preset, even if one with the same source has been read before."""
        event, self._given = Open(preset.source, dict(preset.settings(values))), preset
        self.do(event)

    def _opener(self, source: dict[str, Any]) -> Preset[Any]:
        return self._given if self._given and self._given.source == source else self._script_opener(source)

    def replay(self) -> None:
        """Live through everything since the last fresh start once more, as new frames."""
        if not self._again:  # otherwise the last replay is not over, and holds more than has happened since
            self._replaying, _ = self._since_the_fresh_start(self._length)
        self.do(self._replaying[0])
        self._again.extend(structs.replace(event, frame=event.frame + self.now.number) for event in self._replaying[1:])

    def _happen(self, event: Event) -> None:
        event = structs.replace(event, frame=self.now.number)
        moment = self.now.after(event, self._opener)
        if self.now.number < self._length:
            self._forget_the_future()
        self.entries[-1] = self.entries[-1]._replace(moment=moment)
        self._events.append(event)
        if isinstance(event, Open):
            self._forget_the_past()
        if isinstance(event, Open | Restart | Compare):
            self._fresh_start = self._start_of(moment)
        if self._recorder:
            self._recorder.add(event)

    def seek(self, cursor: int) -> None:
        self.cursor = min(max(cursor, 0), len(self.entries) - 1)

    def next_fault(self) -> int | None:
        """The cursor of the next frame on which a fault begins, going round to the oldest."""
        kinds = [entry.fault and entry.fault.kind for entry in self.entries]
        onsets = [i for i, (before, kind) in enumerate(itertools.pairwise([None, *kinds])) if kind and kind != before]
        return next((cursor for cursor in onsets if cursor > self.cursor), onsets[0] if onsets else None)

    def start_recording(self, path: Path) -> None:
        """The file begins at the session's beginning, so that a fault just seen is in it."""
        self._recorder = Recorder(path, self._events)

    def keep_recording(self) -> None:
        if self._recorder:
            self._recorder.reached(self._length)

    def stop_recording(self) -> None:
        recorder, self._recorder = self._recorder, None
        if recorder:
            recorder.close(self._length)

    def text_up_to_now(self) -> str:
        """A recording that ends at this moment. It begins at the last fresh start, so that it opens quickly."""
        return recording_text(*self.up_to_now())

    def up_to_now(self) -> tuple[list[Event], int]:
        return self._since_the_fresh_start(self.now.number)

    def _since_the_fresh_start(self, until: int) -> tuple[list[Event], int]:
        """The events up to a frame, and that frame, both counted from there."""
        start = self._fresh_start
        if start is None or start.frame > until:
            return [event for event in self._events if event.frame <= until], until
        since = (event for event in self._events[start.next_event :] if event.frame <= until)
        return [*start.events, *(structs.replace(e, frame=e.frame - start.frame) for e in since)], until - start.frame

    @property
    def _length(self) -> int:
        return max(self.latest, self._script_ends)

    def _start_of(self, moment: Moment) -> _FreshStart:
        events: list[Event] = [Open(moment.preset.source, dict(moment.settings))]
        if len(moment.lanes) > 1:
            events.append(Compare([dict(lane.own) for lane in moment.lanes[1:]]))
        if moment.steer != ZERO:
            events.append(Steer((moment.steer.x, moment.steer.y, moment.steer.z)))
        return _FreshStart(moment.number, len(self._events), events)

    def _forget_the_past(self) -> None:
        """The timeline is of one preset. A recording keeps them all."""
        self.entries, self.cursor, self._seconds = deque([Entry(self.entries[-1].moment, 0.0, None)]), 0, 0.0

    def _forget_the_future(self) -> None:
        now = self.now.number
        while len(self.entries) > self.cursor + 1:
            self._seconds -= self.entries.pop().moment.settings.dt
        self._events = [event for event in self._events if event.frame <= now]
        self._script_ends = 0
        if self._fresh_start and self._fresh_start.frame > now:
            self._fresh_start = None
        if self._recorder:
            self._recorder.add(Rewind(frame=now))


class _FreshStart(NamedTuple):
    frame: int
    next_event: int
    events: list[Event]
