"""A scene file on the bench."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from hitbench.collision import Aabb, Shape, Vec3
from hitbench.collision.response import METHODS
from hitbench.collision.vec import ZERO, highest, lowest

from ...formats.scene_file import SceneFile, scene_table
from ...model.aim import angles_of
from ...model.drawing import View
from ...model.errors import InputError
from ...model.limits import MOST_BOUNCES
from ...model.scene import Scene
from ...model.settings import Parameter, Settings
from ...movers.registry import is_known, mover_for
from ...simulation.body_preset import BodyPreset, BodyState

_WIDEST_VIEW = 40  # in body sizes from the start: a floor a mile long must not shrink the body to nothing
_OF_THE_SCENE = (
    Parameter("bounce", 0.0, "the part of its speed that an impact gives back", (0, 1), restarts=True),
    Parameter("max_slope", 0.0, "the steepest ground to stand on", (0, 90), restarts=True),
    Parameter("max_bounces", 64, "impacts in a frame", (0, MOST_BOUNCES), (0, 64), restarts=True),
)


class FilePreset(BodyPreset):
    hint = "Press = or - to change the speed, R to start again, and M for the next method."
    comes_back = False  # `run` reports just what the file says. The window starts again by itself

    def __init__(self, name: str, file: SceneFile) -> None:
        self.name, self._file = name, file
        self.method, self.fps = file.method, file.fps
        self._vector = file.scene.velocity if file.scene.drive is None else file.scene.drive
        self.speed = self._vector.length()
        self.direction, self.heading = angles_of(self._vector)
        self.parameters = [
            replace(parameter, default=type(parameter.default)(getattr(file.scene, parameter.name)))
            for parameter in _OF_THE_SCENE
        ]
        self._view = _view_of(file.scene, file.fps)

    @cached_property
    def source(self) -> dict[str, Any]:
        return {"name": self.name, "scene": scene_table(self._file)}

    def scene(self, settings: Settings) -> Scene:
        scene = replace(self._file.scene, **{parameter.name: settings[parameter.name] for parameter in self.parameters})
        return replace(scene, velocity=self.aimed(settings)) if scene.drive is None else scene

    def aimed(self, settings: Settings) -> Vec3:
        """The file's own numbers, as far as the settings leave them alone."""
        if (settings.direction, settings.heading) != (self.direction, self.heading) or self._vector == ZERO:
            return super().aimed(settings)
        return self._vector if settings.speed == self.speed else self._vector.normalized() * float(settings.speed)

    def cruise(self, state: BodyState, settings: Settings) -> Vec3 | None:
        return None if self._file.scene.drive is None else self.aimed(settings)

    def changed(self, state: BodyState, settings: Settings, name: str) -> BodyState:
        if name in ("speed", "direction", "heading") and self._file.scene.drive is None and not state.steered:
            return self.start(settings)  # they describe a launch, which has already happened
        return super().changed(state, settings, name)

    def view(self, settings: Settings) -> View:
        return self._view

    def shared_parameters(self) -> list[Parameter]:
        fitting = tuple(name for name in METHODS if mover_for(name).takes(self._file.scene.body_kind))
        changes: dict[str, dict[str, Any]] = {"method": {"choices": fitting}, "allow": {"default": self._file.allow}}
        return [replace(parameter, **changes.get(parameter.name, {})) for parameter in super().shared_parameters()]

    def checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        method, kind = values.get("method"), self._file.scene.body_kind
        if is_known(method) and not (mover := mover_for(method)).takes(kind):
            fitting = ", ".join(self.all_parameters["method"].choices)
            raise InputError(
                f"method {mover.name!r} moves a {mover.body}, but the body is a {kind}. Choose from: {fitting}."
            )
        return super().checked(values)

    def settings(self, values: Mapping[str, Any]) -> Settings:
        return super().settings({"method": self.method, "allow": self._file.allow, **values})


def _view_of(scene: Scene, fps: float) -> View:
    body = scene.body(scene.position, scene.velocity)
    step = (scene.drive or scene.velocity).length() / fps
    bounds = scene.bounds.joined(body.shape.bounds.grown(2 * body.size + step))
    nearest = min(((solid.shape.bounds.center - scene.position).length() for solid in scene.as_solids), default=0)
    window = body.shape.bounds.grown(max(_WIDEST_VIEW * body.size, 2 * nearest))
    bounds = Aabb.of(highest(bounds.min, window.min), lowest(bounds.max, window.max))

    def is_upright(shape: Shape) -> bool:
        return shape.kind == "box" and any(abs(normal.z) == 1 for normal in shape.face_normals)

    in_plane = all(vector.z == 0 for vector in (scene.velocity, scene.drive or ZERO, scene.gravity))
    cut_by_plane = all(s.shape.bounds.min.z < scene.position.z < s.shape.bounds.max.z for s in scene.as_solids)
    flat = in_plane and cut_by_plane and all(is_upright(solid.shape) for solid in scene.as_solids)
    return View.face_on(bounds) if flat else View(bounds)
