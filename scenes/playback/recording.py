"""Recordings: a header, then one event to a line, as JSON."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from hitbench.collision.limits import LARGEST_COORDINATE

from ..formats.files import check_format, numbered_lines, write_whole, writing
from ..model.errors import InputError
from ..model.limits import MOST_FRAMES, check_count
from .events import Drag, Event, Line, Open, Reached, Rewind, Steer
from .moment import Opener
from .script import Script

FORMAT = 1
PNG_KEY = "hitbench recording"
_HEADER = {"hitbench": "recording", "format": FORMAT}
_DECODER: msgspec.json.Decoder[Line] = msgspec.json.Decoder(Line)
_FLUSH_EVERY = 0.5  # seconds: the most that a crash can lose
_MOST_EVENTS = 4 * MOST_FRAMES


def recording_text(events: Iterable[Event], length: int) -> str:
    return _encode([_HEADER, *events, Reached(end=True, frame=length)]).decode()


def parse_recording(text: str, opener: Opener) -> Script:
    check_count(text.count('"event"'), "events", _MOST_EVENTS)
    lines = numbered_lines(text)
    _check_header(next(lines, (1, ""))[1])
    events: list[Event] = []
    length, ended = 0, False
    for number, line in lines:
        try:
            entry = _checked(_DECODER.decode(line), length)
        except (InputError, msgspec.ValidationError) as error:
            raise InputError(f"line {number}: {error!s:.300}") from None
        except (msgspec.DecodeError, RecursionError) as error:
            if next(lines, None):
                raise InputError(f"line {number} is not valid JSON: {error}") from None
            ended = False
            break
        length, ended = entry.frame, isinstance(entry, Reached) and entry.end
        if isinstance(entry, Rewind):
            while events and events[-1].frame > entry.frame:
                events.pop()
        elif not isinstance(entry, Reached):
            events.append(entry)
    if not events or not isinstance(events[0], Open) or events[0].frame != 0:
        raise InputError("the recording ends before it says which scene it is of")
    warning = "" if ended else f"the recording was cut short; playing the {length} frames that it has"
    return Script(events[0], opener, events[1:], length, warning)


def _check_header(line: str) -> None:
    try:
        header = msgspec.json.decode(line, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        header = {}
    if header.get("hitbench") != "recording":
        raise InputError('this is not a recording: its first line does not say {"hitbench": "recording"}')
    check_format(header.get("format", 1), FORMAT)


def _checked(entry: Line, latest: int) -> Line:
    if not 0 <= entry.frame <= MOST_FRAMES:
        raise InputError(f"frame must be from 0 to the limit of {MOST_FRAMES:,}, not {entry.frame}")
    if entry.frame < latest and not isinstance(entry, Rewind):
        raise InputError(f"frame {entry.frame} comes after frame {latest}")
    vector = entry.way if isinstance(entry, Steer) else entry.center if isinstance(entry, Drag) else ()
    if any(abs(value) > LARGEST_COORDINATE for value in vector):
        raise InputError(f"{list(vector)} is past the limit of 1e9")
    return entry


def _encode(entries: Iterable[Any]) -> bytes:
    return b"".join(msgspec.json.encode(entry) + b"\n" for entry in entries)


class Recorder:
    """Writes each event as it happens, so that a crash loses next to nothing."""

    def __init__(self, path: Path, events: Iterable[Event]) -> None:
        self.path, self._flushed = path, time.monotonic()
        self._last: Line | None = None
        write_whole(path, _encode([_HEADER, *events]))
        with writing(path):
            self._file = path.open("ab", buffering=0)

    def reached(self, frame: int) -> None:
        if time.monotonic() - self._flushed >= _FLUSH_EVERY and self._last != Reached(frame=frame):
            self.add(Reached(frame=frame))

    def close(self, frame: int) -> None:
        with self._file:
            self.add(Reached(end=True, frame=frame))

    def add(self, line: Line) -> None:
        """A line goes in whole or not at all: half of one would spoil the file once more lines follow."""
        data, end = _encode([line]), self._file.tell()
        with writing(self.path):
            try:
                while data:  # a disk that is nearly full takes a part, and reports nothing
                    data = data[self._file.write(data) :]
            finally:
                if data:
                    self._file.truncate(self._file.seek(end))
        self._flushed, self._last = time.monotonic(), line
