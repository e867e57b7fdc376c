"""Clicking a shape, dragging a body or a grip, and moving the camera."""

import math
from collections.abc import Callable

from hitbench.collision import Vec3
from hitbench.collision.vec import ZERO
from hitbench.scenes.editing.draft import BODY, picked
from hitbench.scenes.editing.grips import Grip, move_grip
from hitbench.scenes.presets.files.level import LevelPreset
from hitbench.scenes.presets.files.scene import FilePreset
from hitbench.scenes.simulation.body_preset import BodyState

from ..render.camera import Camera
from .editor import Editor

_GRAB_POINTS = 14  # so that a tiny body can still be picked up
_GRIP_POINTS, _PICK_POINTS = 10, 2
_CLICK_POINTS = 3  # a press that goes farther is a drag
_DEGREES_A_POINT = 0.35


class Mouse:
    """Positions are in points from the top left."""

    def __init__(self, editor: Editor, opens_fault: Callable[[float, float, bool], bool]) -> None:
        """`opens_fault` is offered each click, with whether it is on the body, and says whether it took it."""
        self._editor, self._bench, self._opens_fault = editor, editor.bench, opens_fault
        self._camera: Camera | None = None
        self._pressed, self._is_click = (0.0, 0.0), False
        self._handle: tuple[int, Vec3] | None = None
        """Of the playing scene, with its center."""
        self.grip: Grip | None = None
        self._lead = ZERO
        """How far what is dragged had gone from its start when it was grabbed."""

    def press(self, x: float, y: float, grabs: bool) -> None:
        bench, draft = self._bench, self._editor.draft
        place = next((place for place, camera in enumerate(bench.cameras) if camera.area.holds(x, y)), 0)
        self._camera = camera = bench.cameras[place] if bench.cameras else None
        self._pressed, self._is_click, self._lead = (x, y), grabs, ZERO
        if not (camera and grabs):
            return
        if self._editor.is_on and draft:
            self.grip = self.grip_at(camera, x, y)
            if (
                not self.grip
                and (found := draft.at(*_ray(camera, x, y))) is not None
                and found in (BODY, draft.selected)
            ):
                draft.selected = found
                self.grip = move_grip(draft)
            return
        for lane in bench.now.lanes[place : place + 1]:
            handles = enumerate(bench.now.preset.handles(lane.state, lane.settings))
            near = (each for each in handles if camera.on_screen(each[1].bounds).grown(_GRAB_POINTS).holds(x, y))
            self._handle = next(((handle, shape.center) for handle, shape in near), None)

    def grip_at(self, camera: Camera, x: float, y: float) -> Grip | None:
        nearest = min(self._editor.grips(camera.back), key=lambda grip: math.dist(camera.project(grip.place), (x, y)))
        return nearest if math.dist(camera.project(nearest.place), (x, y)) <= _GRIP_POINTS else None

    def drag(self, x: float, y: float, right: float, down: float, pans: bool) -> None:
        bench, camera = self._bench, self._camera
        if camera is None or (self._is_click and math.dist((x, y), self._pressed) < _CLICK_POINTS):
            return
        self._is_click = False
        if self._handle and isinstance(bench.now.preset, FilePreset):  # its start is in the file
            draft = self._editor.enter()
            draft.selected, self._lead, self._handle = BODY, self._handle[1] - draft.scene.position, None
            self.grip = move_grip(draft)
        if self._handle:
            handle, center = self._handle
            bench.drag(handle, center + self._offset(camera, x, y, center))
        elif self.grip and self._editor.is_on:
            offset = self._offset(camera, x, y, self.grip.place + self._lead, self.grip.along)
            self.grip.drag(self._lead + offset, self._editor.step)
        elif pans:
            shift = (camera.up * down - camera.right * right) * camera.units_per_point
            bench.orbit = bench.orbit._replace(pan=bench.orbit.pan + shift)
        else:
            bench.orbit = bench.orbit.turned(-right * _DEGREES_A_POINT, down * _DEGREES_A_POINT, bench.view)

    def release(self) -> None:
        camera, clicked, on_body = self._camera, self._is_click and not self.grip, self._handle is not None
        self._camera, self._handle, self.grip, self._is_click = None, None, None, False
        self._bench.let_go()
        if camera and clicked and (self._editor.is_on or not self._opens_fault(*self._pressed, on_body)):
            self._click(_ray(camera, *self._pressed), on_body)

    def scroll(self, x: float, y: float, clicks: float) -> None:
        """What is under the pointer stays there."""
        bench = self._bench
        zoomed = bench.orbit.zoomed(1.15 ** max(-10.0, min(10.0, clicks)))
        for drawn in (camera for camera in bench.cameras if camera.area.holds(x, y)):
            camera = Camera(drawn.view, bench.orbit, drawn.stage, drawn.area)  # the wheel outruns the pictures
            bench.orbit = camera.showing(camera.eye + camera.ray(x, y) * camera.distance, x, y, zoomed)
            break

    def _click(self, ray: tuple[Vec3, Vec3, float], on_body: bool) -> None:
        editor, now = self._editor, self._bench.now
        if editor.is_on and editor.draft:
            editor.draft.selected = editor.draft.at(*ray)
        elif isinstance(now.state, BodyState):
            world = now.state.motion.world
            solid = None if on_body else picked(world, *ray)
            if isinstance(now.preset, LevelPreset):
                if solid:
                    self._bench.say(now.preset.described(solid, now.settings))
            elif solid or on_body:
                number = world.solids.index(solid) if solid else BODY
                draft = editor.enter()
                draft.selected = number if number < len(draft.scene.solids) else None

    def _offset(self, camera: Camera, x: float, y: float, place: Vec3, along: Vec3 | None = None) -> Vec3:
        """How far the pointer has gone since the press, at a place in the scene."""
        if along is None:
            return _under(camera, x, y, place) - _under(camera, *self._pressed, place)
        way = along * camera.units_per_point
        seen = complex(*camera.project(place + way)) - complex(*camera.project(place))
        return way * ((complex(x, y) - complex(*self._pressed)) / seen).real if seen else ZERO


def _ray(camera: Camera, x: float, y: float) -> tuple[Vec3, Vec3, float]:
    return camera.eye, camera.ray(x, y) * camera.far, _PICK_POINTS * camera.units_per_point


def _under(camera: Camera, x: float, y: float, through: Vec3) -> Vec3:
    """On the world plane that faces the camera most, so that a body in a flat scene stays in it."""
    axis, ray = max(range(3), key=lambda axis: abs(camera.back[axis])), camera.ray(x, y)
    depth = (through - camera.eye)[axis] / ray[axis] if ray[axis] else 0.0
    return (camera.eye + ray * depth).with_axis(axis, through[axis]) if depth > 0 else through
