"""A scene file that is being edited: what is selected, the edits, undo, and saving."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from hitbench.collision import Aabb, Shape, Sphere, Vec3
from hitbench.collision.limits import LARGEST_COORDINATE
from hitbench.collision.response import METHODS, Solid, World
from hitbench.collision.vec import AXES, ZERO

from ..formats.files import write_whole
from ..formats.scene_file import SceneFile, parse_scene, scene_table, scene_text
from ..model.errors import InputError
from ..model.scene import ManySolids, Scene
from ..model.settings import Settings
from ..movers.registry import mover_for
from ..simulation.body_preset import BodyPreset
from ..simulation.preset import Preset
from . import stock
from .shapes import center_of, moved, size_of, tidy

BODY = -1
"""As a selection. A solid is selected by its place in the scene."""


def file_of(preset: Preset[Any], settings: Settings) -> SceneFile:
    """A preset's start as a scene file. What the preset does by itself later on is left behind."""
    if not isinstance(preset, BodyPreset):
        raise InputError(f"{preset.name} has no body to build a scene around. Try box-response, or New in File.")
    state = preset.start(settings)
    scene = state.motion.scene
    if isinstance(scene.solids, ManySolids):
        raise InputError("A level is edited in the program that made it. It reloads here whenever it is saved.")
    solids = (preset.world(state, settings) or state.motion.first_world).solids
    scene = replace(scene, solids=tuple(solids), drive=preset.cruise(state, settings))
    return with_settings(scene, preset, settings)


def with_settings(scene: Scene, preset: Preset[Any], settings: Settings) -> SceneFile:
    """A file never names code, so in place of the user's own function it keeps the method that it had."""
    methods = settings.method, preset.all_parameters["method"].default, "exact"
    method = next(name for name in methods if name in METHODS and mover_for(name).takes(scene.body_kind))
    return SceneFile(scene, method, settings.fps, settings.allow)


def picked(world: World, eye: Vec3, way: Vec3, reach: float) -> Solid | None:
    """The first solid that a ray passes within `reach` of. The ray ends at `eye + way`."""
    hit = world.cast(Sphere(eye, reach), way)
    return hit.solid if hit else None


class Draft:
    """All edits between two calls of `settle` are one step to undo, so that a whole drag is."""

    def __init__(self, file: SceneFile, name: str, path: Path | None = None) -> None:
        self.file = self._saved = file
        self.name, self.path = name, path
        self.selected: int | None = None
        self._settled: tuple[SceneFile, int | None] = file, None
        self._past: list[tuple[SceneFile, int | None]] = []
        self._future: list[tuple[SceneFile, int | None]] = []

    @property
    def scene(self) -> Scene:
        return self.file.scene

    @property
    def is_unsaved(self) -> bool:
        return self.file != self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    # The selection

    @property
    def shape(self) -> Shape | None:
        """The selected one, where it stands."""
        if self.selected == BODY:
            return self.scene.shape.moved(self.scene.position)
        return self.solid.shape if self.solid else None

    @property
    def solid(self) -> Solid | None:
        return None if self.selected in (None, BODY) else self.scene.as_solids[self.selected]

    def at(self, eye: Vec3, way: Vec3, reach: float) -> int | None:
        """What a ray would select. The body comes first, since a wall may hide it."""
        if picked(World([self.scene.shape.moved(self.scene.position)]), eye, way, 3 * reach):
            return BODY
        still = [Solid(solid.shape) for solid in self.scene.as_solids]
        found = picked(World(still), eye, way, reach)
        return next((number for number, solid in enumerate(still) if solid is found), None)

    # Edits

    def change(self, **fields: Any) -> None:
        """Of the scene, but for its solids."""
        scene = _checked(lambda: replace(self.scene, **fields), ())
        method = self.file.method if mover_for(self.file.method).takes(scene.body_kind) else "exact"
        self.file = self.file._replace(scene=scene, method=method)

    def change_solid(self, **fields: Any) -> None:
        assert self.solid and self.selected is not None
        solid = replace(self.solid, **fields)
        _checked(lambda: self.scene, (solid,))
        self._splice(self.selected, self.selected + 1, solid)

    def reshape(self, edit: Callable[..., Shape], *arguments: Any, start: Shape | None = None) -> None:
        """Give the selection the shape `edit(shape, *arguments)`. A drag goes by the shape at its `start`."""
        assert self.shape
        try:
            shape = edit(start or self.shape, *arguments)
        except ValueError as error:
            raise InputError(str(error)) from None
        if self.selected != BODY:
            self.change_solid(shape=shape)
        else:
            position = tidy(center_of(shape) - center_of(self.scene.shape))
            self.change(position=position, shape=moved(shape, -position))

    def change_body(self, kind: str) -> None:
        """To another kind of shape, as high as it was."""
        self.change(shape=stock.BODIES[kind](size_of(self.scene.shape).y or stock.unit_of(self.scene)))

    def add(self, kind: str, sight: Aabb) -> None:
        self._append(Solid(stock.placed(kind, self.scene, sight)))

    def duplicate(self) -> None:
        """The copy stands flush against the solid, as the next tile would."""
        if solid := self.solid:
            width = 2 * solid.shape.bounds.half.x or stock.unit_of(self.scene)
            self._append(replace(solid, shape=moved(solid.shape, AXES[0] * width)))

    def delete(self) -> None:
        if self.solid and self.selected is not None:
            self._splice(self.selected, self.selected + 1)
            self.selected = None

    def aim(self, vector: Vec3, held: bool) -> None:
        """Held input cannot point along gravity, so that makes a throw of it."""
        if held and vector.dot(self.scene.gravity) == 0:
            self.change(drive=vector)
        else:
            self.change(drive=None, velocity=vector)

    def hold(self, held: bool) -> None:
        """Whether the aim is input that is held, or a throw."""
        scene, down = self.scene, self.scene.down
        if held and scene.drive is None:
            self.change(drive=tidy(scene.velocity - down * scene.velocity.dot(down)), velocity=ZERO)
        elif not held and scene.drive is not None:
            self.change(drive=None, velocity=scene.drive)

    def follow(self, file: SceneFile) -> None:
        """A setting has changed. Until something has been edited, that is no reason to ask about saving."""
        if not (self._past or self._future or self.is_unsaved):
            self._saved, self._settled = file, (file, self.selected)
        self.file = file

    def _append(self, solid: Solid) -> None:
        _checked(lambda: self.scene, (solid,))
        self.selected = end = len(self.scene.solids)
        self._splice(end, end, solid)

    def _splice(self, start: int, end: int, *solids: Solid) -> None:
        old = self.scene.solids
        self.file = self.file._replace(scene=replace(self.scene, solids=(*old[:start], *solids, *old[end:])))

    # Undo and saving

    def settle(self) -> None:
        if self.file != self._settled[0]:
            self._past.append(self._settled)
            self._future.clear()
        self._settled = self.file, self.selected

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, to: list[tuple[SceneFile, int | None]], back: list[tuple[SceneFile, int | None]]) -> None:
        self.settle()
        if to:
            back.append(self._settled)
            self.file, self.selected = self._settled = to.pop()

    def save(self, path: Path) -> None:
        write_whole(path, scene_text(self.file).encode())
        self._saved, self.path, self.name = self.file, path, path.name


def _checked(make: Callable[[], Scene], solids: tuple[Solid, ...]) -> Scene:
    """An edit is refused unless a file can hold it, so that whatever is built can be saved and opened again."""
    try:
        scene = make()
    except ValueError as error:
        raise InputError(str(error)) from None
    parse_scene(scene_table(SceneFile(replace(scene, solids=solids))))
    if max(scene.velocity.length(), (scene.drive or ZERO).length()) > LARGEST_COORDINATE:
        raise InputError("the speed is past the limit of 1e9")
    return scene
