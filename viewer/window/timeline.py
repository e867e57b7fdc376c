"""The strip along the bottom: the recent past, with its faults, speeds and gaps."""

import itertools
import math
from collections.abc import Sequence

from imgui_bundle import imgui

from hitbench.scenes.palette import BODY, MUTED, OTHER, TEXT, WANTED, Color, faded
from hitbench.scenes.referee.faults import KIND_OF

from ..render.camera import Rect
from ..render.pen import PLATE, Fonts, Pen
from . import theme
from .bench import Bench
from .buttons import Button, draw_buttons
from .findings import Findings
from .history import Column, History
from .saving import Exports, toggle_recording

HEIGHT = 104
_COLUMNS = 240
_LEAST_FRAMES = 600  # the strip is at least this long, so that it does not stretch wildly at the start
_LEGEND = 96
_BAND, _CHIP, _TICK = 7, 14, 5
_STEADY_WIDTH = 56  # of a button whose text changes, so that the others do not move


class Timeline:
    def __init__(self, bench: Bench, fonts: Fonts, exports: Exports, findings: Findings) -> None:
        self._bench, self._fonts, self._exports, self._findings = bench, fonts, exports, findings
        self._history = History()

    def draw(self, rect: Rect) -> None:
        bench, session = self._bench, self._bench.session
        theme.begin_fixed("timeline", rect, imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse)
        draw_buttons(bench, _buttons(bench, self._exports, self._findings))
        corner, room = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
        whole, pen = Rect(corner.x, corner.y, room.x, room.y), Pen(imgui.get_window_draw_list(), self._fonts, 1.0)
        has_legend = whole.width > 2.5 * _LEGEND
        strip, frames = whole.inset(left=_LEGEND * has_legend), max(len(session.entries), _LEAST_FRAMES)
        imgui.set_cursor_screen_pos((strip.x, strip.y))
        is_released = imgui.invisible_button("scrub", (strip.width, strip.height))
        pointed = round((imgui.get_mouse_pos().x - strip.x) / strip.width * frames)
        if is_released and imgui.get_mouse_drag_delta() == imgui.ImVec2(0, 0):
            self._click(strip, frames)
        elif imgui.is_item_active():
            bench.seek(pointed)
        elif imgui.is_item_hovered() and 0 <= pointed < len(session.entries):
            moment, _, fault = session.entries[pointed]
            theme.tip(f"frame {moment.age}" + (f": {fault.label}" if fault else ""))

        each = math.ceil(frames / _COLUMNS)
        columns, step = self._history.columns(session.entries, each), strip.width * each / frames
        pen.plate(strip, theme.FIELD, 3)
        pen.clip(strip)
        curves = strip._replace(width=len(columns) * step).inset(top=4, bottom=_BAND + 4)
        _draw_curve(pen, curves, [column.gap for column in columns], OTHER)
        _draw_curve(pen, curves, [column.speed for column in columns], BODY)
        _draw_faults(pen, strip, columns, step)
        cursor = strip.x + session.cursor / frames * strip.width
        if session.is_replaying:
            _draw_replay_note(pen, strip, cursor)
        pen.line((cursor, strip.y), (cursor, strip.bottom), TEXT, 2)
        pen.unclip()
        if has_legend:
            _draw_legend(pen, whole, bench)
        imgui.end()

    def _click(self, strip: Rect, frames: int) -> None:
        """On a tick, or on the name at its top."""
        (x, y), pen = imgui.get_mouse_pos(), Pen(imgui.get_window_draw_list(), self._fonts, 1.0)
        ticks = [(strip.x + self._findings.cursor_of(e) / frames * strip.width, e) for e in self._findings.episodes]
        for left, episode in sorted(ticks, key=lambda tick: abs(tick[0] - x)):
            width = theme.chip_width(pen, episode.fault.kind) if y <= strip.y + _CHIP else _TICK
            if left - _TICK <= x <= left + width:
                with self._bench.forgiving():
                    self._findings.open(episode)
                break


def _buttons(bench: Bench, exports: Exports, findings: Findings) -> list[Button]:
    pace = "1×" if bench.pace == 1 else f"1/{1 / bench.pace:g}×"
    record = "Stop recording" if bench.session.recording_to else "Record"
    return [
        Button("Play" if bench.paused else "Pause", "P", lambda: bench.toggle("paused"), _STEADY_WIDTH),
        Button("<", "One frame back (,)", bench.step_back, in_menu="One frame back"),
        Button(">", "One frame on (.)", bench.step_forward, in_menu="One frame on"),
        Button("Restart", "R", bench.restart),
        Button(pace, "Slow motion (T)", bench.cycle_pace, _STEADY_WIDTH, in_menu=f"Slow motion, now {pace}"),
        Button("Next fault", "N", findings.go_to_next),
        Button("Step through", "This frame, line by line (Enter)", findings.open_now),
        Button("Add shot", "Add this frame, with its camera, to a shots file", exports.add_shot),
        Button("Export clip", "A GIF of every frame of the last two seconds, slowed", exports.export_clip),
        Button(record, "F5", lambda: toggle_recording(bench)),
        Button("Copy frame", "As a scene file, with its exact numbers", exports.copy_frame),
        Button("Pause on a fault", "", lambda: bench.toggle("pauses_on_fault"), checked=bench.pauses_on_fault),
    ]


def _draw_curve(pen: Pen, rect: Rect, values: list[float], color: Color) -> None:
    if top := max(values):
        left, step, bottom, scale = rect.x, rect.width / len(values), rect.bottom, rect.height / top
        pen.path([(left + (place + 0.5) * step, bottom - value * scale) for place, value in enumerate(values)], color)


def _draw_faults(pen: Pen, strip: Rect, columns: Sequence[Column], step: float) -> None:
    """A tall tick where one begins, with its name if there is room, and a band for as long as it lasts."""
    ticks = []
    for kind in sorted({kind for column in columns for kind in column.kinds}):
        left = strip.x
        for has_it, run in itertools.groupby(kind in column.kinds for column in columns):
            width = len(list(run)) * step
            if has_it:
                pen.plate(Rect(left, strip.bottom - _BAND, width, _BAND), KIND_OF[kind].color)
                pen.plate(strip._replace(x=left, width=2), KIND_OF[kind].color)
                ticks.append((left, kind))
            left += width
    taken = -math.inf
    for left, kind in sorted(ticks):
        if left >= taken:
            theme.chip(pen, rect := Rect(left, strip.y, theme.chip_width(pen, kind), _CHIP), kind)
            taken = rect.right + 1


def _draw_replay_note(pen: Pen, strip: Rect, cursor: float) -> None:
    """At the end farther from the cursor."""
    text = "replay: any input takes over" if strip.width > 400 else "replay"
    width, height = pen.size_of(text, 13)
    left = strip.x + 4 if cursor > strip.x + strip.width / 2 else strip.right - width - 14
    pen.plate(Rect(left, strip.y + 18, width + 10, height + 4), PLATE, 4)
    pen.text((left + 5, strip.y + 20), text, 13, WANTED)


def _draw_legend(pen: Pen, rect: Rect, bench: Bench) -> None:
    """It names the fault that the picture points out, which may be of an earlier frame."""
    entry, fault = bench.session.entries[bench.session.cursor], bench.fault_drawn
    rows = [(f"frame {entry.moment.age}", MUTED), (f"speed {entry.speed:.4g}", BODY)]
    if fault:
        rows.append((fault.label, KIND_OF[fault.kind].color))
    elif "allow" in entry.moment.settings:  # the others have no referee
        rows.append(("no fault", faded(MUTED, 0.7)))
    for row, (text, color) in enumerate(rows):
        pen.text((rect.x, rect.y + 18 * row), text, 13, color)
