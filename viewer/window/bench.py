"""Everything that the keys, the mouse and the panel can do, without a window."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hitbench.collision import Vec3
from hitbench.collision.limits import LARGEST_COORDINATE
from hitbench.collision.vec import ZERO
from hitbench.scenes import InputError, Preset
from hitbench.scenes.model.aim import next_speed
from hitbench.scenes.movers.registry import admitted
from hitbench.scenes.playback.events import Compare, Drag, Event, Open, Restart, Set, Steer
from hitbench.scenes.playback.moment import Moment
from hitbench.scenes.playback.script import Script
from hitbench.scenes.playback.session import Session
from hitbench.scenes.presets import blame, built_in

from ..render.camera import Orbit

PACES = (1.0, 1 / 4, 1 / 16)
_TURN = 15.0  # degrees for each press of Z or X
_STEP_BUDGET = 0.03  # seconds of stepping between two pictures. Past it the scene slows down, and the window does not
_NOTICE_SECONDS = 6.0


class Bench:
    def __init__(self, script: Script, out: Path) -> None:
        self.session, self.out = Session(script), out
        self.presets: list[Preset[Any]] = list(built_in().values())
        if self.now.preset not in self.presets:
            self.presets.insert(0, self.now.preset)
        self.orbit = Orbit()
        self.paused = self.pauses_on_fault = self.shows_help = False
        self.shows_panel = True
        self.pace = PACES[0]
        self.held: set[Vec3] = set()
        self.grabbed: tuple[int, Vec3] | None = None
        """The handle that the mouse holds, and where."""
        self.reloads = 0
        """How often saved code has been loaded anew."""
        self._tapped: set[Vec3] = set()
        self._owed = 0.0
        self._notice, self._notice_ends = "", 0.0

    @property
    def now(self) -> Moment:
        return self.session.now

    @property
    def title(self) -> str:
        methods = " vs ".join(self.now.lane_name(lane) for lane in self.now.lanes)
        return f"hitbench - {self.now.preset.name} - {methods} - speed {self.now.settings.speed:g}"

    @property
    def notice(self) -> str:
        return self._notice if time.monotonic() < self._notice_ends else ""

    def say(self, text: str) -> None:
        self._notice, self._notice_ends = text, time.monotonic() + _NOTICE_SECONDS

    @contextmanager
    def forgiving(self) -> Iterator[None]:
        """Bad input, or a mistake in a user's own preset, pauses the bench instead of closing it."""
        try:
            yield
        except Exception as error:
            is_input = isinstance(error, InputError)
            if not is_input and "code" not in self.now.preset.source:
                raise
            self.paused = True
            self.say(str(error) if is_input else blame(error) or f"{type(error).__name__}: {error}")

    # Time

    def advance(self, elapsed: float) -> None:
        """Take the steps that are due after some real time."""
        self._owed = 0.0 if self.paused else self._owed + min(elapsed, 0.25) * self.pace
        deadline = time.perf_counter() + _STEP_BUDGET
        with self.forgiving():
            self.reload_saved_code()
            while self._owed >= self.now.settings.dt and not self.paused:
                self._owed -= self.now.settings.dt
                self._step()
                if time.perf_counter() > deadline:
                    self._owed = 0.0
            self.session.keep_recording()

    def _step(self) -> None:
        session, keys = self.session, self.held | self._tapped
        steer, self._tapped = sum(keys, ZERO), set()
        if steer != self.now.steer and (keys or not session.is_replaying):
            session.do(Steer((steer.x, steer.y, steer.z)))
        if self.grabbed:
            self.drag(*self.grabbed)
        elif not session.is_replaying and self.now.preset.is_lost(self.now.state) and not self.now.preset.comes_back:
            session.do(Restart())
        before, entry = session.entries[session.cursor].fault, session.step()
        if self.pauses_on_fault and entry.fault and (before is None or before.kind != entry.fault.kind):
            self.paused = True

    def step_forward(self) -> None:
        self.paused = True
        self._step()

    def step_back(self) -> None:
        self.seek(self.session.cursor - 1)

    def seek(self, cursor: int) -> None:
        self.paused = True
        self.session.seek(cursor)

    def go_to_next_fault(self) -> None:
        if (cursor := self.session.next_fault()) is None:
            self.say("No fault in what the timeline remembers.")
        else:
            self.seek(cursor)

    def cycle_pace(self) -> None:
        self.pace = PACES[(PACES.index(self.pace) + 1) % len(PACES)]
        self.say("Full speed." if self.pace == 1 else f"Slow motion, 1/{1 / self.pace:g}.")

    # The scene

    def do(self, event: Event) -> None:
        with self.forgiving():
            self.session.do(event)

    def set(self, name: str, value: Any) -> None:
        if value != self.now.settings[name]:
            self.do(Set(name, value))

    def hold(self, way: Vec3) -> None:
        """A tap between two steps still moves the body for one."""
        self.held.add(way)
        self._tapped.add(way)

    def restart(self) -> None:
        self.do(Restart())

    def drag(self, handle: int, center: Vec3) -> None:
        if center.largest() <= LARGEST_COORDINATE:
            self.grabbed = handle, center
            self.do(Drag(handle, (center.x, center.y, center.z)))

    def change_speed(self, faster: bool) -> None:
        self.set("speed", next_speed(self.now.settings.speed, faster))

    def turn(self, sign: int) -> None:
        self.set("direction", 180 - (180 - self.now.settings.direction - sign * _TURN) % 360)

    def choices(self, name: str) -> tuple[Any, ...]:
        return (*self.now.preset.all_parameters[name].choices, *(admitted() if name == "method" else ()))

    def reload_saved_code(self) -> None:
        """Replays the same input, so that one sees the fault go away."""
        in_use = {lane.settings.get("method") for lane in self.now.lanes}
        for name, method in admitted().items():
            if name in in_use and method.reload_if_saved():
                self.session.replay()
                self.paused, self.reloads = False, self.reloads + 1
                self.say(f"Reloaded {name}. Replaying the same input.")

    def next_method(self) -> None:
        if name := self._method_parameter():
            choices, method = self.choices(name), self.now.settings[name]
            self.set(name, choices[(choices.index(method) + 1) % len(choices)])

    def _method_parameter(self) -> str:
        if not self.now.preset.method_parameter:
            self.say("This preset has only one method.")
        return self.now.preset.method_parameter

    def compare(self, rivals: list[dict[str, Any]]) -> None:
        self.do(Compare(rivals))

    def toggle_compare(self) -> None:
        """Against a sound method, or if this is one, against a flawed one."""
        if len(self.now.lanes) > 1:
            self.compare([])
        elif name := self._method_parameter():
            others = [c for c in self.now.preset.all_parameters[name].choices if c != self.now.settings[name]]
            liked = ("exact", "push-axes", "sphere-overlap", "kd-tree", "grid")
            self.compare([{name: next((choice for choice in liked if choice in others), others[0])}])

    def open(self, preset: Preset[Any]) -> None:
        self.orbit, self.paused, self.grabbed = Orbit(), False, None
        self.do(Open(preset.source, dict(preset.settings({}))))

    def next_preset(self, sign: int) -> None:
        # A trial opened from the probe's map is not in the list, and counts as the preset that it came from.
        recent = (entry.moment.preset for entry in reversed(self.session.entries))
        place = self.presets.index(next((p for p in (self.now.preset, *recent) if p in self.presets), self.presets[0]))
        self.open(self.presets[(place + sign) % len(self.presets)])

    def reset_camera(self) -> None:
        self.orbit = Orbit()

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))
