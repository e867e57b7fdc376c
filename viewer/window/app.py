"""The window: passes events to the bench, and draws what comes of them."""

import gc
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyglet
from imgui_bundle import imgui
from PIL import Image
from pyglet.window import key, mouse

from hitbench.scenes import Drawing
from hitbench.scenes.playback.moment import Moment

from ..render.camera import Orbit, Rect
from ..render.capture import Size
from ..render.context import in_points, units_a_point
from ..render.pen import printable
from ..render.renderer import Renderer
from ..render.studio import Studio
from . import keys, overlays, panel, theme, timeline
from .axes import draw_axes
from .bench import Bench
from .dialogs import Dialogs
from .drops import mend_drops
from .edit_panel import draw_tool_bar
from .editor import Editor
from .files import Files
from .findings import Findings
from .gizmo import Gizmo
from .imgui_input import ImguiInput
from .mouse import Mouse
from .painter import Painter
from .prober import Prober
from .saving import Exports
from .stepper import Stepper

_WAITING = "Working. The first search of each kind is compiled, which takes a few seconds, once."
_TEXT_SCALES = 0.85, 1.3  # any smaller, and labels cannot be read
_NARROWEST = 620  # points of stage. Below this, text has to shrink after all


class App:
    def __init__(self, window: Any, bench: Bench) -> None:
        self._window, self._bench = window, bench
        self._renderer, self._painter, self._prober = Renderer(), Painter(bench.now), Prober(bench)
        self._editor = editor = Editor(bench)
        self._stepper = Stepper(bench)
        self._findings = Findings(self._prober, self._stepper)
        self._files, self._mouse, self._gizmo, self._dialogs = (
            Files(editor),
            Mouse(editor, self._findings.click),
            Gizmo(editor),
            Dialogs(bench),
        )
        self._studio: Studio | None = None
        self._exports = Exports(bench, self._picture, window.set_clipboard_text)
        self._panel = panel.Panel(editor, self._files, self._renderer.fonts, self._prober, self._findings)
        self._timeline = timeline.Timeline(bench, self._renderer.fonts, self._exports, self._findings)
        theme.apply()
        self._last_drawn, self._frame_time = time.perf_counter(), 1 / 60
        self._is_dragging = False
        window.set_minimum_size(480, 320)
        mend_drops(window)
        window.push_handlers(self)
        self._imgui_input = ImguiInput(window)  # pyglet keeps only weak references to handlers
        window.push_handlers(self._imgui_input)

    def run(self) -> None:
        gc.freeze()  # a full collection stalls the window, so spare it the objects that are here for good
        try:
            pyglet.app.run(1 / 60)
            self._exports.finish()
        finally:
            self._dialogs.close()

    def on_draw(self) -> None:
        now = time.perf_counter()
        elapsed, self._last_drawn = now - self._last_drawn, now
        self._frame_time += (min(elapsed, 1.0) - self._frame_time) / 20
        self.draw(elapsed)

    def draw(self, elapsed: float) -> None:
        bench, window = self._bench, self._window
        if self._stepper.stills:
            with bench.forgiving():
                self._stepper.reload_saved_code()
        else:
            bench.advance(0.0 if bench.prompt else elapsed)
        if window.caption != (title := printable(bench.title) + " - unsaved" * self._files.is_unsaved):
            window.set_caption(title)

        width, height = window.get_framebuffer_size()
        if min(width, height, window.width) <= 0:
            return  # minimized
        whole = Rect(0, 0, window.width / units_a_point(), window.height / units_a_point())
        described = None if self._stepper.stills else self._described()  # before the picture begins: it may draw others
        self._renderer.begin(width, height, width / whole.width, elapsed)
        if described:
            stage = self._draw_scene(*described, whole, width / whole.width)
        else:
            self._stepper.draw(self._renderer, stage := whole)
        if notice := _WAITING if self._painter.is_waiting else bench.notice:
            overlays.draw_notice(stage, notice)
        self._dialogs.draw()
        self._is_dragging = bool(self._mouse.grip or self._gizmo.is_held or imgui.is_any_item_active())
        self._renderer.finish()

    def _draw_scene(self, moment: Moment, drawings: list[Drawing], whole: Rect, pixels: float) -> Rect:
        """Returns the stage."""
        bench, (least, most) = self._bench, _TEXT_SCALES
        stage = whole.inset(left=panel.WIDTH, bottom=timeline.HEIGHT) if bench.shows_panel else whole
        self._exports.size = round(stage.width * pixels), round(stage.height * pixels)
        least = max(0.6, least * min(1.0, stage.width / _NARROWEST))
        scale = min(most, max(least, min(stage.width / 1050, stage.height / 620)))
        bench.drawings, bench.cameras = drawings, self._renderer.draw(moment, drawings, stage, bench.orbit, scale)
        if self._editor.is_on:
            camera, pointer = bench.cameras[0], imgui.get_mouse_pos()
            with bench.forgiving():
                self._gizmo.draw(camera, gives_way=bool(self._mouse.grip or self._mouse.grip_at(camera, *pointer)))
        if bench.shows_panel:
            self._draw_controls(whole, stage)
        if bench.shows_help:
            overlays.draw_help(stage)
        return stage

    def _described(self) -> tuple[Moment, list[Drawing]]:
        """Does what is due between two pictures, and gives what to draw."""
        bench, editor, painter = self._bench, self._editor, self._painter
        with bench.forgiving():
            editor.update(self._is_dragging)
            self._files.reload_if_saved()
            self._exports.work()
            if bench.shows_panel and not (editor.is_on and self._is_dragging):
                self._prober.work()
        with bench.forgiving():
            if editor.is_on:
                moment, drawing = editor.picture()
                return moment, [drawing]
            painter.update(bench.now, bench.hidden)
        return painter.shown, self._prober.pinned(painter.drawings)

    def _draw_controls(self, whole: Rect, stage: Rect) -> None:
        timings = {"a picture": self._frame_time}
        for drawing in self._bench.drawings:
            timings |= drawing.timings
        side, foot = whole._replace(width=panel.WIDTH), whole.inset(panel.WIDTH, stage.height)
        for rect in (side, foot):
            self._renderer.fill(rect, theme.PANEL)
        self._panel.draw(side, stage, timings)
        if self._editor.is_on and self._editor.draft:
            draw_tool_bar(self._editor, self._editor.draft, self._files, foot)
        else:
            self._timeline.draw(foot)
        draw_axes(self._bench, stage, self._renderer.fonts)

    def _picture(self, moment: Moment, size: Size, orbit: Orbit, hidden: frozenset[str]) -> Image.Image:
        try:
            self._studio = self._studio or Studio()
            return self._studio.picture(moment, size, orbit, moment.drawings(hidden))
        finally:
            self._renderer.activate()

    def _escape(self) -> None:
        """Closes what is on top, and only then the window."""
        if self._bench.prompt:
            self._bench.prompt = None
        elif imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
            imgui.internal.close_popup_to_level(0, True)
        elif self._bench.shows_help:
            self._bench.shows_help = False
        elif self._editor.is_on:
            self._editor.escape()
        else:
            self.on_close()

    def _press(self, name: str) -> None:
        bindings: dict[str, Callable[[], object]] = {"ESCAPE": self._escape}
        is_free = not (self._bench.prompt or self._stepper.stills)
        if is_free:
            bindings |= {"F12": self._exports.screenshot, **keys.editing_bindings(self._editor, self._files)}
            bindings |= {} if self._editor.is_on else keys.finding_bindings(self._findings)
        elif not self._bench.prompt:
            bindings |= self._stepper.bindings
        with self._bench.forgiving():
            if name in bindings:
                bindings[name]()
                self._editor.update(self._is_dragging)
            elif is_free:
                keys.press(self._bench, name)

    def on_close(self) -> bool:
        self._files.leaving(pyglet.app.exit)
        return True

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        with self._bench.forgiving():
            for path in paths[:1]:
                self._stepper.close()
                self._files.open(Path(path))

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        name, shift = key.symbol_string(symbol), "Shift+" * bool(modifiers & key.MOD_SHIFT)
        if modifiers & (key.MOD_CTRL | key.MOD_COMMAND):
            name = f"Ctrl+{shift}{name}"
        if not modifiers & key.MOD_ALT:
            self._press(shift + name if keys.is_bound(shift + name) else name)
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        keys.release(self._bench, key.symbol_string(symbol))

    def on_text(self, text: str) -> None:
        if not text.isalpha():
            self._press(text)

    def on_deactivate(self) -> None:
        self._bench.held.clear()  # the releases will go to another window

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if self._stepper.stills:
            return
        with self._bench.forgiving():
            self._mouse.press(*in_points(self._window, x, y), grabs=button == mouse.LEFT)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self._stepper.drag(dx / units_a_point(), -dy / units_a_point())
        pans = buttons != mouse.LEFT or bool(modifiers & key.MOD_SHIFT)
        with self._bench.forgiving():
            self._mouse.drag(*in_points(self._window, x, y), dx / units_a_point(), -dy / units_a_point(), pans)
        self._is_dragging |= self._mouse.grip is not None

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        with self._bench.forgiving():
            self._mouse.release()

    def on_mouse_scroll(self, x: float, y: float, across: float, clicks: float) -> None:
        (self._stepper if self._stepper.stills else self._mouse).scroll(*in_points(self._window, x, y), clicks)
