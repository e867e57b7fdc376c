"""A scene with the events that happen to it. A preset or a scene file is a script with no event but its opening."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec import structs

from ..formats.files import naming
from ..model.errors import InputError
from ..model.limits import MOST_FRAMES
from .events import Compare, Event, Open, Set
from .moment import Moment, Opener


@dataclass(frozen=True)
class Script:
    opening: Open
    opener: Opener
    events: Sequence[Event] = ()
    length: int | None = None
    """How many frames were recorded."""
    warning: str = ""
    notes: Mapping[str, str] = field(default_factory=dict)
    """The texts in the picture that it came from, if it did."""

    def with_settings(self, values: Mapping[str, Any]) -> Script:
        """The same input under other settings, which then hold throughout."""
        checked = self.opener(self.opening.source).checked(values)
        opening = structs.replace(self.opening, settings=self.opening.settings | checked)
        kept = (event for event in self.events if not (isinstance(event, Set) and event.name in checked))
        events = [
            structs.replace(e, settings=e.settings | self.fitting(e, values)) if isinstance(e, Open) else e
            for e in kept
        ]
        return replace(self, opening=opening, events=events)

    def with_rivals(self, rivals: Sequence[Mapping[str, Any]]) -> Script:
        if not rivals:
            return self
        events: list[Event] = [Compare([self.opener(self.opening.source).checked(rival) for rival in rivals])]
        for event in (event for event in self.events if not isinstance(event, Compare)):
            events.append(event)
            if isinstance(event, Open):
                events.append(Compare([own for r in rivals if (own := self.fitting(event, r))], frame=event.frame))
        return replace(self, events=events)

    def fitting(self, opening: Open, values: Mapping[str, Any]) -> dict[str, Any]:
        """Those of the settings that make sense for a preset opened later on."""
        fitting: dict[str, Any] = {}
        for name, value in values.items():
            with contextlib.suppress(InputError):
                fitting |= self.opener(opening.source).checked({name: value})
        return fitting

    def frame_count(self, asked: int | None, default: int, name: str = "frames") -> int:
        count = asked if asked is not None else default if self.length is None else self.length
        if isinstance(count, bool) or not hasattr(count, "__index__") or not 0 <= count <= MOST_FRAMES:
            raise InputError(f"{name} must be a whole number from 0 to the limit of {MOST_FRAMES:,}, not {count!r}")
        return count

    def play(self) -> Iterator[tuple[Moment, Moment]]:
        """For frame 0, 1, 2 and on without end: the moment as the step left it, and once its events have happened."""
        by_frame = {frame: list(events) for frame, events in itertools.groupby(self.events, lambda event: event.frame)}
        stepped = Moment.opened(self.opening, self.opener)
        while True:
            moment = stepped
            for event in by_frame.get(moment.number, ()):
                with naming(f"at frame {event.frame}"):
                    moment = moment.after(event, self.opener)
            yield stepped, moment
            stepped = moment.stepped()

    def moments(self) -> Iterator[Moment]:
        return (moment for _, moment in self.play())

    def at(self, frame: int) -> Moment:
        return next(itertools.islice(self.moments(), frame, None))
