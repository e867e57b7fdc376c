"""The window: passes events to the bench, and draws what comes of them."""

import gc
import time
from typing import Any

import pyglet
from pyglet.window import key, mouse

from hitbench.scenes.formats.files import write_whole
from hitbench.scenes.playback.recording import PNG_KEY

from ..render.camera import Rect
from ..render.capture import png_bytes
from ..render.context import in_points, units_a_point
from ..render.pen import printable
from ..render.renderer import Renderer
from ..render.studio import Studio
from . import keys, overlays, panel, saving, theme, timeline
from .bench import Bench
from .imgui_input import ImguiInput
from .mouse import Mouse
from .painter import Painter
from .probe_map import draw_map
from .prober import Prober

_WAITING = "Working. The first search of each kind is compiled, which takes a few seconds, once."


class App:
    def __init__(self, window: Any, bench: Bench) -> None:
        self._window, self._bench = window, bench
        self._renderer, self._painter, self._mouse = Renderer(), Painter(bench.now), Mouse(bench)
        self._studio: Studio | None = None
        self._prober = Prober(bench)
        self._panel = panel.Panel(bench, self._renderer.fonts, self._prober)
        self._timeline = timeline.Timeline(bench, self._renderer.fonts, window.set_clipboard_text)
        theme.apply()
        self._stage = Rect(0, 0, window.width, window.height)
        self._last_drawn, self._frame_time = time.perf_counter(), 1 / 60
        window.set_minimum_size(480, 320)
        window.push_handlers(self)
        self._imgui_input = ImguiInput(window)  # pyglet keeps only weak references to handlers
        window.push_handlers(self._imgui_input)

    def run(self) -> None:
        gc.freeze()  # a full collection stalls the window, so spare it the objects that are here for good
        pyglet.app.run(1 / 60)

    def on_draw(self) -> None:
        now = time.perf_counter()
        elapsed, self._last_drawn = now - self._last_drawn, now
        self._frame_time += (min(elapsed, 1.0) - self._frame_time) / 20
        self.draw(elapsed)

    def draw(self, elapsed: float) -> None:
        bench, window, painter = self._bench, self._window, self._painter
        bench.advance(elapsed)
        with bench.forgiving():
            painter.update(bench.now)
            if bench.shows_panel:
                self._prober.work()
        if window.caption != (title := printable(bench.title)):
            window.set_caption(title)

        width, height = window.get_framebuffer_size()
        if min(width, height, window.width) <= 0:
            return  # minimized
        whole = Rect(0, 0, window.width / units_a_point(), window.height / units_a_point())
        self._stage = stage = whole.inset(left=panel.WIDTH, bottom=timeline.HEIGHT) if bench.shows_panel else whole
        self._renderer.begin(width, height, width / whole.width, elapsed)
        scale = min(1.3, max(0.6, min(stage.width / 1050, stage.height / 620)))
        drawings = self._prober.pinned(painter.drawings)
        self._mouse.cameras = self._renderer.draw(painter.shown, drawings, stage, bench.orbit, scale)
        if bench.shows_panel:
            timings = {"a picture": self._frame_time}
            for drawing in painter.drawings:
                timings |= drawing.timings
            side, foot = whole._replace(width=panel.WIDTH), whole.inset(panel.WIDTH, stage.height)
            for rect in (side, foot):
                self._renderer.fill(rect, theme.PANEL)
            self._panel.draw(side, stage, timings)
            self._timeline.draw(foot)
            draw_map(self._prober, stage, self._renderer.fonts)
        if bench.shows_help:
            overlays.draw_help(stage)
        if notice := _WAITING if painter.is_waiting else bench.notice:
            overlays.draw_notice(stage, notice)
        self._renderer.finish()

    def screenshot(self) -> None:
        bench, pixels = self._bench, self._window.get_framebuffer_size()[0] / self._window.width * units_a_point()
        self._studio = self._studio or Studio()
        try:
            size = round(self._stage.width * pixels), round(self._stage.height * pixels)
            image = self._studio.picture(bench.now, size, bench.orbit)
        finally:
            self._renderer.activate()
        path = saving.new_file(bench, ".png")
        write_whole(path, png_bytes(image, {PNG_KEY: bench.session.text_up_to_now(), **bench.orbit.as_png_text()}))
        bench.say(f"Saved {path}. `hitbench view` reopens this moment from it.")

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.ESCAPE and self._bench.shows_help:
            self._bench.shows_help = False
        elif symbol == key.ESCAPE:
            self._window.dispatch_event("on_close")
        elif symbol == key.F12:
            with self._bench.forgiving():
                self.screenshot()
        elif not modifiers & (key.MOD_CTRL | key.MOD_ALT | key.MOD_COMMAND):
            keys.press(self._bench, key.symbol_string(symbol))
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        keys.release(self._bench, key.symbol_string(symbol))

    def on_text(self, text: str) -> None:
        if not text.isalpha():
            keys.press(self._bench, text)

    def on_deactivate(self) -> None:
        self._bench.held.clear()  # the releases will go to another window

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._mouse.press(*in_points(self._window, x, y), grabs=button == mouse.LEFT)

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        pans = buttons != mouse.LEFT or bool(modifiers & key.MOD_SHIFT)
        self._mouse.drag(*in_points(self._window, x, y), dx / units_a_point(), -dy / units_a_point(), pans)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self._mouse.release()

    def on_mouse_scroll(self, x: float, y: float, across: float, clicks: float) -> None:
        self._mouse.scroll(clicks)
