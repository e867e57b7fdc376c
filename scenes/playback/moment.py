"""The whole bench at one instant, and the two ways in which it changes: a step and an event."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from hitbench.collision import Vec3
from hitbench.collision.tolerances import PARALLEL
from hitbench.collision.vec import ZERO

from ..model.drawing import Drawing
from ..model.settings import Settings
from ..referee.episodes import Tally, tallied
from ..simulation.preset import Controls, Frame, Preset
from .events import Compare, Drag, Event, Open, Press, Restart, Set, Steer

Opener = Callable[[dict[str, Any]], Preset[Any]]


@dataclass(frozen=True)
class Lane:
    """One run of the scene. A comparison has several, which differ in some settings and share all input."""

    settings: Settings
    state: Any
    own: Mapping[str, Any] = field(default_factory=dict)
    """The settings in which it differs from the first lane."""
    behind: float = 0.0
    """Seconds that it has yet to catch up on, when its frames are longer than the first lane's."""
    pressed: bool = False
    frame: Frame | None = None
    tally: Tally = field(default_factory=dict)
    steps: int = 0

    def stepped(self, preset: Preset[Any], steer: Vec3) -> Lane:
        state = preset.step(self.state, self.settings, Controls(steer, self.pressed))
        frame = preset.report(state, self.settings)
        tally = tallied(self.tally, self.steps, frame.faults)
        return Lane(self.settings, state, self.own, self.behind, False, frame, tally, self.steps + 1)


@dataclass(frozen=True)
class Moment:
    preset: Preset[Any]
    lanes: tuple[Lane, ...]
    number: int = 0
    steer: Vec3 = ZERO
    opened_at: int = 0
    """The `number` at which this preset was opened."""

    @staticmethod
    def opened(event: Open, opener: Opener) -> Moment:
        preset = opener(event.source)
        settings = preset.settings(event.settings)
        return Moment(preset, (Lane(settings, preset.start(settings)),), event.frame, opened_at=event.frame)

    @property
    def age(self) -> int:
        """The frame as people count it: from when this preset was opened."""
        return self.number - self.opened_at

    @property
    def settings(self) -> Settings:
        return self.lanes[0].settings

    @property
    def state(self) -> Any:
        return self.lanes[0].state

    @property
    def frame(self) -> Frame:
        return self.lanes[0].frame or self.preset.report(self.state, self.settings)

    def stepped(self) -> Moment:
        lanes = [self.lanes[0].stepped(self.preset, self.steer)]
        for lane in self.lanes[1:]:
            behind = lane.behind + self.settings.dt
            while behind >= lane.settings.dt * (1 - PARALLEL):
                lane, behind = lane.stepped(self.preset, self.steer), behind - lane.settings.dt
            lanes.append(replace(lane, behind=behind))
        return Moment(self.preset, tuple(lanes), self.number + 1, self.steer, self.opened_at)

    def after(self, event: Event, opener: Opener) -> Moment:
        preset = self.preset
        match event:
            case Open():
                return replace(Moment.opened(event, opener), steer=self.steer)
            case Steer():
                return replace(self, steer=Vec3(*event.way))
            case Press():
                return self._each(lambda lane: replace(lane, pressed=True))
            case Restart():
                return self._restarted([lane.own for lane in self.lanes[1:]])
            case Compare():
                return self._restarted([preset.checked(own) for own in event.rivals])
            case Drag():
                center = Vec3(*event.center)
                return self._each(
                    lambda lane: replace(lane, state=preset.dragged(lane.state, lane.settings, event.handle, center))
                )
            case Set():
                change = preset.checked({event.name: event.value})
                if len(self.lanes) > 1 and preset.all_parameters[next(iter(change))].restarts:
                    changed = replace(
                        self, lanes=(replace(self.lanes[0], settings=self.settings | change), *self.lanes[1:])
                    )
                    return changed.after(Restart(), opener)  # all together, or they would fall out of step
                return self._each(lambda lane: self._changed(lane, change))

    def drawings(self, hidden: frozenset[str] = frozenset()) -> list[Drawing]:
        drawings = [Drawing(hidden=hidden) for _ in self.lanes]
        for lane, drawing in zip(self.lanes, drawings, strict=True):
            self.preset.draw(lane.state, lane.settings, drawing)
        return drawings

    def lane_name(self, lane: Lane) -> str:
        rates = {other.settings.fps for other in self.lanes}
        return self.preset.method_name(lane.settings) + (f" at {lane.settings.fps:g} fps" if len(rates) > 1 else "")

    def _each(self, change: Callable[[Lane], Lane]) -> Moment:
        return replace(self, lanes=tuple(map(change, self.lanes)))

    def _changed(self, lane: Lane, change: dict[str, Any]) -> Lane:
        [name] = change
        if name in lane.own:
            return lane
        settings = lane.settings | change
        tally = {} if name == self.preset.method_parameter else lane.tally
        return replace(lane, settings=settings, state=self.preset.changed(lane.state, settings, name), tally=tally)

    def _restarted(self, rivals: list[Mapping[str, Any]]) -> Moment:
        lanes = (Lane(self.settings | own, self.preset.start(self.settings | own), own) for own in ({}, *rivals))
        return replace(self, lanes=tuple(lanes))
