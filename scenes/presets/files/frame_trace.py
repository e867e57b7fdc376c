"""Plays a trace in format 2."""

import statistics
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from hitbench.collision import Aabb, Triangle, Vec3
from hitbench.collision.limits import LARGEST_COORDINATE
from hitbench.collision.response import Move, Solid, World
from hitbench.collision.vec import ZERO

from ...formats.frame_trace import Header
from ...model.drawing import Drawing, Scenery, View
from ...model.limits import LEAST_FPS, MOST_FPS
from ...model.scene import Scene
from ...model.settings import Settings
from ...palette import BODY, SOLID, faded
from ...referee import Allow, Fault
from ...referee.frame_judge import LoggedFrame, judge_frame
from ...referee.history.streaks import History
from ...simulation.body_drawing import draw_motion
from ...simulation.motion import Mark, Motion
from ...simulation.preset import Controls, Frame
from .logged import AS_LOGGED, REST, TRAIL, WIDEST_VIEW, LoggedPreset

_FEW = 500  # solids. Of more, the triangles are uploaded once, and only the others that are near are drawn


class _State(NamedTuple):
    frame: int
    faults: tuple[Fault, ...] = ()
    marked: tuple[int, Fault] | None = None
    """The last frame that had a fault."""
    history: History = ()


class FramesPreset(LoggedPreset[_State]):
    def __init__(self, path: Path, header: Header, frames: list[LoggedFrame], warning: str) -> None:
        super().__init__(path, len(frames), warning)
        self._header, self._frames = header, frames
        self._uploaded: tuple[Sequence[Solid], Scenery] | None = None
        sample = frames[:: 1 + len(frames) // 2000]
        self.fps = min(max(round(1 / statistics.median(frame.dt for frame in sample), 2), LEAST_FPS), MOST_FPS)
        # Only for the caption.
        speed = statistics.median(frame.body.velocity.length() for frame in sample)
        self.speed = min(float(f"{speed:.3g}"), LARGEST_COORDINATE)

        size = max(frames[0].first_body.size, 2 * frames[0].first_body.shape.bounds.half.largest())
        places = Aabb.of(*(place for frame in sample for place in (frame.start, frame.end or frame.start)))
        bounds, reach = places.grown(2.5 * size), max(WIDEST_VIEW * size, 4 * self.speed / self.fps) / 2
        if places.half.z:
            self._view = View(bounds, pitch=35, follows=Vec3(1.0, 0.4, 1.0) * (reach / 3))
        else:
            self._view = View.face_on(bounds)._replace(follows=Vec3(1.0, 9 / 16, 1.0) * (reach * 2 / 3))

    def start(self, settings: Settings) -> _State:
        return _State(0)

    def step(self, state: _State, settings: Settings, controls: Controls) -> _State:
        frame = state.frame + 1
        if frame > self.length:
            return _State(frame, (), state.marked)
        allow = self._header.allow | Allow.parse([settings.allow])
        faults, history = judge_frame(self._logged(frame), state.history, allow)
        return _State(frame, faults, (frame, faults[-1]) if faults else state.marked, history)

    def is_lost(self, state: _State) -> bool:
        return state.frame > self.length + REST * self.fps

    def report(self, state: _State, settings: Settings) -> Frame:
        logged, position = self._logged(state.frame), self._position(state.frame)
        velocity = (position - logged.start) / logged.dt if state.frame <= self.length else ZERO
        return Frame(position, velocity, state.faults)

    def stats(self, state: _State, settings: Settings) -> dict[str, Any]:
        logged = self._logged(state.frame)
        return {"line": logged.line, "grounded": logged.grounded}

    def view(self, settings: Settings) -> View:
        return self._view

    def draw(self, state: _State, settings: Settings, drawing: Drawing) -> None:
        shown, logged = min(state.frame, self.length), self._logged(state.frame)
        body, position = logged.body, self._position(shown)
        world = logged.world.ended() if shown else logged.world
        around = self._view.around(position)
        solids = world.solids if world.count <= _FEW else world.near(around.grown(around.half.largest()))
        if world.count > _FEW:
            if not self._uploaded or self._uploaded[0] is not world.first:
                self._uploaded = world.first, _triangles_of(world)
            drawing.scenery = self._uploaded[1]
            solids = [solid for solid in solids if not _is_scenery(solid)]
        if not self._view.flat:  # walls and roofs would hide the body
            top = body.at(position).bounds.max.y
            for solid in (solid for solid in solids if solid.shape.bounds.max.y > top):
                drawing.shape(solid.shape, faded(SOLID, 0.25))
            solids = [solid for solid in solids if solid.shape.bounds.max.y <= top]
            drawing.outline(body.at(position), BODY, on_top=True)

        marks: tuple[Mark, ...] = ()
        if state.marked and shown - state.marked[0] < REST * settings.fps:
            faulty, end = self._logged(state.marked[0]), self._position(state.marked[0])
            marks = (Mark(state.marked[1], faulty.body, end, faulty.world, faulty.dt),)
        motion = replace(
            Motion.begin(Scene(body.at(ZERO), position, solids), AS_LOGGED, World(solids, broadphase="brute")),
            move=Move(position, ZERO),
            before=body if 0 < state.frame <= self.length else None,
            marks=marks,
            trail=tuple(map(self._position, range(max(0, shown - TRAIL), shown + 1))),
        )
        draw_motion(drawing, motion, logged.dt)
        drawing.heading(f"Line {logged.line}")
        wanted = logged.velocity and (logged.velocity + logged.gravity * logged.dt) * logged.dt
        rows = {"from": logged.start, "wanted": wanted, "moved": logged.end and logged.end - logged.start}
        for name, vector in rows.items():
            drawing.row(name, ", ".join(f"{round(part, 3):zg}" for part in vector) if vector else "not logged")
        drawing.row("grounded", "yes" if logged.grounded else "no")

    def method_name(self, settings: Settings) -> str:
        return self._header.name or super().method_name(settings)

    def _logged(self, frame: int) -> LoggedFrame:
        return self._frames[min(max(frame, 1), self.length) - 1]

    def _position(self, frame: int) -> Vec3:
        logged = self._logged(frame)
        return logged.end if frame and logged.end else logged.start


def _is_scenery(solid: Solid) -> bool:
    return isinstance(solid.shape, Triangle) and not solid.moves


def _triangles_of(world: World) -> Scenery:
    import numpy as np

    solids = [solid for solid in world.first if _is_scenery(solid)]
    triangles = np.array([[start for start, _ in solid.shape.core.edges()] for solid in solids]).reshape(-1, 3, 3)
    return Scenery(np.empty((0, 2, 3)), np.empty(0, bool), triangles, np.array([s.one_way for s in solids], bool))
