"""Everything that the keys, the mouse and the panel can do, without a window."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hitbench.collision import Vec3
from hitbench.collision.limits import LARGEST_COORDINATE
from hitbench.collision.shapes import sin_cos
from hitbench.collision.vec import ZERO
from hitbench.scenes import BodyPreset, Drawing, InputError, Preset, View
from hitbench.scenes.model.aim import next_speed
from hitbench.scenes.model.drawing import Pointed
from hitbench.scenes.movers.registry import admitted
from hitbench.scenes.playback.events import Compare, Drag, Event, Open, Restart, Set, Steer
from hitbench.scenes.playback.moment import Moment
from hitbench.scenes.playback.script import Script
from hitbench.scenes.playback.session import Session
from hitbench.scenes.presets import blame, built_in
from hitbench.scenes.simulation.body_preset import BodyState

from ..render.camera import Camera, Orbit
from .prompts import Prompt

if TYPE_CHECKING:
    from hitbench.scenes.movers.live import UserMethod

PACES = (1.0, 1 / 4, 1 / 16)
_LOOKING_DOWN = 60  # degrees of pitch, past which up on the screen is a way along the ground
_FAULT_SHARE = 0.4  # of the stage, once it is framed
_TURN = 15.0  # degrees for each press of Z or X
_STEP_BUDGET = 0.03  # seconds of stepping between two pictures. Past it the scene slows down, and the window does not
_NOTICE_SECONDS = 6.0


class Bench:
    def __init__(self, script: Script, out: Path, path: Path | None = None) -> None:
        """`path` is the scene's file, if it has one."""
        self.session, self.out = Session(script), out
        self.own, self.own_path = self.now.preset, path
        """The scene that was opened, which stays in the list while others are tried."""
        self.problem = ""
        """Why its file could not be read again."""
        self.orbit = Orbit()
        self.hidden = frozenset[str]()
        self.drawings: Sequence[Drawing] = ()
        self.cameras: Sequence[Camera] = ()
        """The two are each lane's, as last drawn."""
        self.prompt: Prompt | None = None
        self.leaving: Callable[[Callable[[], None]], None] = lambda action: action()
        """Carries out what would lose unsaved work, perhaps only once a question has been answered."""
        self.start: Vec3 | None = None
        """Where the body was last dragged to. A restart goes back there."""
        self._listed, self._own_method = self.own, ""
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
    def presets(self) -> list[Preset[Any]]:
        return list(dict.fromkeys([*built_in().values(), self.own]))

    @property
    def own_view(self) -> View:
        return self.now.preset.view(self.now.settings)

    @property
    def view(self) -> View:
        return self.orbit.held or self.own_view

    @property
    def fault_drawn(self) -> Pointed | None:
        return next((drawing.faults[-1] for drawing in self.drawings if drawing.faults), None)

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
        steer, self._tapped = self._as_seen(sum(keys, ZERO)) if keys else ZERO, set()
        if steer != self.now.steer and (keys or not session.is_replaying):
            session.do(Steer((steer.x, steer.y, steer.z)))
        if self.grabbed:
            self.drag(*self.grabbed)
        elif not session.is_replaying and self.now.preset.is_lost(self.now.state) and not self.now.preset.comes_back:
            self.restart()
        before, entry = session.entries[session.cursor].fault, session.step()
        if self.pauses_on_fault and entry.fault and (before is None or before.kind != entry.fault.kind):
            self.paused = True

    def _as_seen(self, keys: Vec3) -> Vec3:
        """Right is along the world axis nearest to the camera's right. A recording so needs no camera."""
        now, (right, up, toward), view = self.now, keys, self.view
        falls, pitch = (
            isinstance(now.state, BodyState) and now.state.motion.scene.gravity != ZERO,
            view.pitch + self.orbit.pitch,
        )
        if falls and not self.own_view.flat:
            up, toward = 0.0, toward - up
        elif not falls and abs(pitch) > _LOOKING_DOWN and now.preset.handles(now.state, now.settings):
            up, toward = (toward, -up) if pitch > 0 else (-toward, up)
        sin, cos = sin_cos(90 * round((view.yaw + self.orbit.yaw) / 90))
        return Vec3(right * cos + toward * sin, up, toward * cos - right * sin) + ZERO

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
        self.start = None if isinstance(event, Open) else self.start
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
        if start := self.start:
            self.do(Drag(0, (start.x, start.y, start.z)))

    def hand_back(self) -> None:
        """To the preset's own start, from which it plays by itself."""
        self.start = None
        self.restart()

    def drag(self, handle: int, center: Vec3) -> None:
        if center.largest() <= LARGEST_COORDINATE:
            self.grabbed = handle, center
            self.do(Drag(handle, (center.x, center.y, center.z)))

    def let_go(self) -> None:
        grabbed, self.grabbed = self.grabbed, None
        if grabbed and grabbed[0] == 0 and isinstance(self.now.preset, BodyPreset):
            self.start = grabbed[1]
            self.say("R comes back here, and Shift+R to the scene's own start.")

    def change_speed(self, faster: bool) -> None:
        self.set("speed", next_speed(self.now.settings.speed, faster))

    def turn(self, sign: int) -> None:
        self.set("direction", 180 - (180 - self.now.settings.direction - sign * _TURN) % 360)

    def choices(self, name: str) -> tuple[Any, ...]:
        return (*self.now.preset.all_parameters[name].choices, *(admitted() if name == "method" else ()))

    def reload_saved_code(self) -> None:
        if name := self.saved_code():
            self.replay(name)

    def saved_code(self) -> str:
        """Loads the code in use that has been saved, and gives its name."""
        names = [name for name, method in self._code_in_use.items() if method.reload_if_saved()]
        self.reloads += bool(names)
        return " and ".join(names)

    def replay(self, reloaded: str) -> None:
        """The same input, so that one sees the fault go away."""
        self.session.replay()
        self.paused = False
        self.say(f"Reloaded {reloaded}. Replaying the same input.")

    @property
    def code_problem(self) -> str:
        """Why the last save could not be loaded."""
        return "".join(method.problem for method in self._code_in_use.values())

    @property
    def _code_in_use(self) -> "dict[str, UserMethod]":
        in_use = {lane.settings.get("method") for lane in self.now.lanes}
        return {name: method for name, method in admitted().items() if name in in_use}

    def next_method(self, sign: int = 1) -> None:
        if name := self._method_parameter():
            choices, method = self.choices(name), self.now.settings[name]
            self.set(name, choices[(choices.index(method) + sign) % len(choices)])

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

    # Other scenes

    def open(self, preset: Preset[Any]) -> None:
        self.leaving(lambda: self.enter(preset))

    def next_preset(self, sign: int) -> None:
        """A draft, or a trial opened from the probe's map, counts as the preset that it came from."""
        presets = self.presets
        current = next(preset for preset in (self.now.preset, self._listed, self.own) if preset in presets)
        self.open(presets[(presets.index(current) + sign) % len(presets)])

    def enter(self, preset: Preset[Any], values: Mapping[str, Any] | None = None) -> None:
        self.show(preset, values)
        self.orbit, self.paused, self._listed = Orbit(), False, preset
        if self._own_method and self.now.settings.get("method") != self._own_method:
            self.say(f"{self._own_method} cannot run here. It comes back with the next preset that it can move.")

    def show(self, preset: Preset[Any], values: Mapping[str, Any] | None = None, keeps_rivals: bool = False) -> None:
        rivals = [lane.own for lane in self.now.lanes[1:] if keeps_rivals]
        self.session.open(preset, {**(values or {}), **self.own_method(preset)})
        self.grabbed = self.start = None
        with suppress(InputError):  # a rival may not fit the new body
            if rivals:
                self.session.do(Compare([dict(own) for own in rivals]))

    def play(self, script: Script, path: Path) -> None:
        """A recording brings a timeline of its own, and an F12 picture its moment and camera too."""
        if script.length is None:
            self.enter(script.opener(script.opening.source), script.opening.settings)
        else:
            session = Session(script)
            for _ in range(script.length if script.notes else 0):
                session.step()
            if recording := self.session.recording_to:
                self.session.stop_recording()
                self.say(f"Saved the recording as {recording}")
            self.session, self.grabbed, self.start = session, None, None
            self.orbit, self.paused = Orbit.from_png_text(script.notes), bool(script.notes)
        self.own, self.own_path, self.problem = self.now.preset, path if script.length is None else None, ""
        if script.warning:
            self.say(script.warning)

    def own_method(self, preset: Preset[Any]) -> dict[str, Any]:
        """The user's own code goes along to every preset that it can move, until another method is chosen."""
        method = self.now.settings.get("method")
        if method in admitted() or self._own_method in self._fitting(self.now.preset).values():
            self._own_method = method if method in admitted() else ""
        return self._fitting(preset)

    def _fitting(self, preset: Preset[Any]) -> dict[str, Any]:
        with suppress(InputError):
            return preset.checked({"method": self._own_method})
        return {}

    # The camera

    def look_from(self, side: Vec3) -> None:
        self.orbit = self.orbit.facing(side, self.view)

    def frame_fault(self) -> None:
        if not (self.fault_drawn and self.cameras):
            self.say("No fault is drawn. N goes to the next one in the timeline.")
            return
        self.paused, bounds, camera = True, self.fault_drawn.bounds, self.cameras[0]
        stage, across = camera.stage, 2 * bounds.half.length() or camera.view.bounds.half.largest() / 10
        zoomed = self.orbit.zoomed(_FAULT_SHARE * min(stage.width, stage.height) * camera.units_per_point / across)
        self.orbit = camera.showing(bounds.center, *stage.middle, zoomed)

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))
