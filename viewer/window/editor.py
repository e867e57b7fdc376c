"""Puts a draft on the bench. While it is edited, the bench is paused and the scene is shown at its start."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from hitbench.collision import Aabb, Shape, Vec3
from hitbench.scenes import Drawing, Preset, Settings
from hitbench.scenes.editing import grips, shapes
from hitbench.scenes.editing.draft import BODY, Draft, file_of
from hitbench.scenes.editing.grips import Grip
from hitbench.scenes.editing.preview import Preview
from hitbench.scenes.editing.stock import unit_of
from hitbench.scenes.formats.scene_file import SceneFile
from hitbench.scenes.palette import ACCENT, OTHER, TEXT, WANTED
from hitbench.scenes.playback.moment import Lane, Moment
from hitbench.scenes.presets.files.scene import FilePreset

from ..render.camera import Orbit
from .bench import Bench

TOOLS = ("move", "resize", "turn")
_PREVIEW_SLICE = 0.02  # seconds in each picture
_END_ON = 0.9  # a grip whose line points at the eye more than this cannot be dragged
_HINT = "Click a solid or the body, and drag it or its handles. Drag the yellow dot to aim. Space plays."


class Editor:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.draft: Draft | None = None
        self.tool, self.snaps, self.snap_step = TOOLS[0], True, 0.1
        self.is_on = self._was_paused = False
        self._entered_at = 0
        self._played: tuple[SceneFile, Preset[Any], Settings] | None = None
        """The draft's file as the bench last got it, and the preset and settings that stand for it there."""
        self._start: tuple[object, FilePreset, Moment] | None = None
        """All that the picture depends on, and the scene at its start."""
        self._working: Preview | None = None
        self._finished: Preview | None = None

    @property
    def step(self) -> float:
        """What drags snap to, or 0."""
        return self.snap_step if self.snaps else 0.0

    @property
    def is_playing_the_draft(self) -> bool:
        return self._played is not None and self._played[1] is self.bench.now.preset

    def enter(self) -> Draft:
        """Unsaved work is taken up again, even if the bench has gone on to a probe's trial."""
        bench, now = self.bench, self.bench.now
        if self.draft is None or not (self.is_playing_the_draft or self.draft.is_unsaved):
            file = self._file_now()
            path = bench.own_path if now.preset is bench.own and isinstance(now.preset, FilePreset) else None
            self.draft = Draft(file, path.name if path else f"my-{Path(now.preset.name).stem}.toml", path)
            self._played, self.snap_step = (file, now.preset, now.settings), unit_of(file.scene) / 10
        elif not self.is_playing_the_draft:
            self.show()
        if not self.is_on:
            self.is_on, self._was_paused, bench.paused, bench.shows_panel = True, bench.paused, True, True
            self._entered_at, self._working, self._finished = bench.now.number, None, None
            bench.orbit = bench.orbit._replace(held=bench.view._replace(follows=None))
        return self.draft

    def leave(self) -> None:
        """Back to where the bench was, if nothing has been edited."""
        self.update()
        self.is_on, self.bench.paused = False, self._was_paused
        self._let_the_camera_go()

    def toggle(self) -> None:
        if self.is_on:
            self.play()
        else:
            self.enter()

    def play(self) -> None:
        self._was_paused = False
        self.leave()
        self.bench.restart()

    def drop(self) -> None:
        self.draft, self._played, self.is_on = None, None, False

    def escape(self) -> None:
        if self.draft and self.draft.selected is not None:
            self.draft.selected = None
        else:
            self.leave()

    def update(self, is_dragging: bool = False) -> None:
        """Settings that were changed go into the draft, and edits that are finished go to the bench."""
        draft, now = self.draft, self.bench.now
        if not (draft and self._played):
            return
        if self.is_on and not (self.bench.paused and now.number == self._entered_at and self.is_playing_the_draft):
            self.is_on = False
            self._let_the_camera_go()
        if self.is_playing_the_draft and now.settings != self._played[2]:
            draft.follow(self._file_now())
            self._played = draft.file, now.preset, now.settings
        if not is_dragging:
            draft.settle()
            if draft.file != self._played[0]:
                self.show()

    def show(self) -> None:
        """Have the bench play the draft from its start, with the same rivals and the user's own code."""
        assert self.draft
        bench, preset = self.bench, FilePreset(self.draft.name, self.draft.file)
        bench.show(preset, keeps_rivals=True)
        self._played, self._entered_at = (self.draft.file, preset, bench.now.settings), bench.now.number

    def _file_now(self) -> SceneFile:
        file, start = file_of(self.bench.now.preset, self.bench.now.settings), self.bench.start
        return file._replace(scene=replace(file.scene, position=shapes.tidy(start))) if start else file

    def _let_the_camera_go(self) -> None:
        if not isinstance(self.bench.now.preset, FilePreset):
            self.bench.orbit = self.bench.orbit._replace(held=None)

    def reset_camera(self) -> None:
        self.bench.orbit = Orbit(held=self.bench.own_view._replace(follows=None) if self.is_on else None)

    def use(self, tool: str) -> None:
        self.tool = tool

    def toggle_snapping(self) -> None:
        self.snaps = not self.snaps

    def add(self, kind: str) -> None:
        draft, bounds, orbit = self.enter(), self.bench.view.bounds, self.bench.orbit
        draft.add(kind, Aabb.around(bounds.center + orbit.pan, bounds.half * (2 / orbit.zoom)))

    def grips(self, back: Vec3) -> list[Grip]:
        """For an eye that looks from `back`. The first is the aim's."""
        assert self.draft
        shape = self.draft.shape
        sides = grips.resize_grips(self.draft, shape) if shape and self.tool == "resize" else []
        usable = (grip for grip in sides if not grip.along or abs(grip.along.dot(back)) < _END_ON)
        return [grips.aim_grip(self.draft), *usable]

    def picture(self) -> tuple[Moment, Drawing]:
        """The draft at its start, with the motion ahead. That may be a few pictures behind a drag."""
        assert self.draft
        bench = self.bench
        question = self.draft.file, self.draft.name, bench.now.settings.get("method"), bench.reloads
        if self._start is None or self._start[0] != question:
            preset = FilePreset(self.draft.name, self.draft.file)
            settings = preset.settings(bench.own_method(preset))
            self._start = question, preset, Moment(preset, (Lane(settings, preset.start(settings)),))
        _, preset, moment = self._start
        if self._working is None or (self._working.is_done and self._working.preset is not preset):
            self._working = Preview(preset, moment.settings)
        self._working.work(_PREVIEW_SLICE)
        self._finished = self._working if self._working.is_done else self._finished

        [drawing] = moment.drawings(bench.hidden)
        drawing.hint = _HINT
        if self._finished:
            self._finished.draw(drawing)
        self._draw_handles(drawing, self.draft)
        return moment, drawing

    def _draw_handles(self, drawing: Drawing, draft: Draft) -> None:
        aim, *sides = self.grips(self.bench.cameras[0].back if self.bench.cameras else Vec3(0.0, 0.0, 1.0))
        speed, verb = grips.aim_of(draft.scene).length(), "throw" if draft.scene.drive is None else "hold"
        drawing.arrow(draft.scene.position, aim.place, WANTED)
        drawing.dot(aim.place, WANTED, 13)
        drawing.label(aim.place, f"{verb} {speed:.4g}", WANTED, side=(1, 1))
        for solid in draft.scene.as_solids:
            if solid.velocity.length():
                middle = shapes.center_of(solid.shape)
                drawing.arrow(middle, middle + solid.velocity, ACCENT)
        if shape := draft.shape:
            _draw_selection(drawing, shape, is_body=draft.selected == BODY)
        for grip in sides:
            drawing.dot(grip.place, OTHER, 12)


def _draw_selection(drawing: Drawing, shape: Shape, is_body: bool) -> None:
    drawing.outline(shape, TEXT, 2.0, on_top=True)
    if not is_body:
        foot = shapes.center_of(shape).with_axis(1, shape.bounds.min.y)
        drawing.label(foot, " × ".join(f"{length:.4g}" for length in shapes.size_of(shape)), side=(0, -1))
