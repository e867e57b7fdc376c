"""Everything that a person can do to a running scene. Replaying the same events gives the same numbers."""

from typing import Any

import msgspec

Value = bool | int | float | str


class _Event(msgspec.Struct, frozen=True, kw_only=True, tag_field="event", tag=str.lower):
    frame: int = 0
    """How many steps had been taken when it happened."""


class Open(_Event, frozen=True):
    source: dict[str, Any]
    settings: dict[str, Any]


class Set(_Event, frozen=True):
    name: str
    value: Value


class Steer(_Event, frozen=True):
    way: tuple[float, float, float]


class Press(_Event, frozen=True):
    """Space."""


class Drag(_Event, frozen=True):
    handle: int
    center: tuple[float, float, float]


class Restart(_Event, frozen=True):
    pass


class Compare(_Event, frozen=True):
    rivals: list[dict[str, Any]]
    """For each other run, the settings in which it differs."""


class Reached(_Event, frozen=True):
    """Nothing happened, but the recording got this far."""

    end: bool = False


class Rewind(_Event, frozen=True):
    """Whatever came after this frame is undone. A recording is only ever appended to."""


Event = Open | Set | Steer | Press | Drag | Restart | Compare
Line = Event | Reached | Rewind
