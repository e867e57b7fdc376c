"""Recordings: a header, then one event to a line, as JSON."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

import msgspec

from hitbench.collision.limits import LARGEST_COORDINATE

from .errors import InputError
from .events import Drag, Event, Line, Open, Reached, Rewind, Steer
from .files import check_format, convert, naming
from .limits import MOST_FRAMES
from .moment import Opener
from .script import Script

__all__: list[str] = []

FORMAT = 1
PNG_KEY = "hitbench recording"
_HEADER = {"hitbench": "recording", "format": FORMAT}
_FLUSH_EVERY = 0.5  # seconds: the most that a crash can lose


def recording_text(events: Iterable[Event], length: int) -> str:
    return _encode([_HEADER, *events, Reached(end=True, frame=length)]).decode()


def parse_recording(text: str, opener: Opener) -> Script:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    _check_header(lines[0][1] if lines else "")
    events: list[Event] = []
    length, ended = 0, False
    for number, line in lines[1:]:
        try:
            parsed = msgspec.json.decode(line)
        except (msgspec.DecodeError, RecursionError) as error:
            if number == lines[-1][0]:
                ended = False
                break
            raise InputError(f"line {number} is not valid JSON: {error}") from None
        with naming(f"line {number}"):
            entry = _checked(parsed, length)
        length, ended = entry.frame, isinstance(entry, Reached) and entry.end
        if isinstance(entry, Rewind):
            events = [event for event in events if event.frame <= entry.frame]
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


def _checked(parsed: Any, latest: int) -> Line:
    entry = convert(parsed, cast(type[Line], Line))
    if not 0 <= entry.frame <= MOST_FRAMES:
        raise InputError(f"frame must be from 0 to the limit of {MOST_FRAMES:,}, not {entry.frame}")
    if entry.frame < latest and not isinstance(entry, Rewind):
        raise InputError(f"frame {entry.frame} comes after frame {latest}")
    vector = entry.way if isinstance(entry, Steer) else entry.center if isinstance(entry, Drag) else ()
    if any(abs(value) > LARGEST_COORDINATE for value in vector):
        raise InputError(f"{list(vector)} is past the limit of {LARGEST_COORDINATE:g}")
    return entry


def _encode(entries: Iterable[Any]) -> bytes:
    return b"".join(msgspec.json.encode(entry) + b"\n" for entry in entries)


class Recorder:
    """Writes each event as it happens, so that a crash loses next to nothing."""

    def __init__(self, path: Path, events: Iterable[Event]) -> None:
        self.path, self._flushed = path, time.monotonic()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("wb", buffering=0)
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from None
        self._write(_HEADER, *events)

    def add(self, line: Line) -> None:
        self._write(line)

    def reached(self, frame: int) -> None:
        if time.monotonic() - self._flushed >= _FLUSH_EVERY:
            self._write(Reached(frame=frame))

    def close(self, frame: int) -> None:
        with self._file:
            self._write(Reached(end=True, frame=frame))

    def _write(self, *entries: Any) -> None:
        try:
            self._file.write(_encode(entries))
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {error.strerror}") from None
        self._flushed = time.monotonic()
