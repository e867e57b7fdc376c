"""The strip along the bottom: the recent past, with its faults, speeds and gaps."""

import itertools
import math
from collections.abc import Callable, Sequence

from imgui_bundle import imgui

from hitbench.scenes.palette import BODY, MUTED, OTHER, TEXT, WANTED, Color, faded
from hitbench.scenes.referee.faults import KIND_OF, measure

from ..render.camera import Rect
from ..render.pen import PLATE, Fonts, Pen
from . import theme
from .bench import Bench
from .buttons import draw_buttons
from .history import Column, History

HEIGHT = 104
_COLUMNS = 240
_LEAST_FRAMES = 600  # the strip is at least this long, so that it does not stretch wildly at the start
_LEGEND = 96
_BAND, _CHIP = 7, 14


class Timeline:
    def __init__(self, bench: Bench, fonts: Fonts, to_clipboard: Callable[[str], None]) -> None:
        self._bench, self._fonts, self._to_clipboard = bench, fonts, to_clipboard
        self._history = History()

    def draw(self, rect: Rect) -> None:
        bench, session = self._bench, self._bench.session
        theme.begin_fixed("timeline", rect, imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse)
        draw_buttons(bench, self._to_clipboard)
        corner, room = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
        whole, pen = Rect(corner.x, corner.y, room.x, room.y), Pen(imgui.get_window_draw_list(), self._fonts, 1.0)
        has_legend = whole.width > 2.5 * _LEGEND
        strip, frames = whole.inset(left=_LEGEND * has_legend), max(len(session.entries), _LEAST_FRAMES)
        imgui.set_cursor_screen_pos((strip.x, strip.y))
        imgui.invisible_button("scrub", (strip.width, strip.height))
        pointed = round((imgui.get_mouse_pos().x - strip.x) / strip.width * frames)
        if imgui.is_item_active():
            bench.seek(pointed)
        elif imgui.is_item_hovered() and 0 <= pointed < len(session.entries):
            moment, _, fault = session.entries[pointed]
            theme.tip(f"{moment.preset.name}, frame {moment.number}" + (f": {fault.label}" if fault else ""))

        each = math.ceil(frames / _COLUMNS)
        columns, step = self._history.columns(session.entries, each), strip.width * each / frames
        pen.plate(strip, theme.FIELD, 3)
        pen.clip(strip)
        _draw_presets(pen, strip, columns, step)
        _draw_faults(pen, strip, columns, step)
        cursor = strip.x + session.cursor / frames * strip.width
        if session.is_replaying:
            _draw_replay_note(pen, strip, cursor)
        pen.line((cursor, strip.y), (cursor, strip.bottom), TEXT, 2)
        pen.unclip()
        if has_legend:
            _draw_legend(pen, whole, bench)
        imgui.end()


def _draw_presets(pen: Pen, strip: Rect, columns: Sequence[Column], step: float) -> None:
    """Each preset's stretch has its own scale, or a fast one would flatten all the others."""
    left = strip.x
    for stretch in (list(group) for _, group in itertools.groupby(columns, lambda column: column.preset)):
        rect = strip._replace(x=left, width=len(stretch) * step)
        if left > strip.x:
            pen.plate(rect._replace(width=2), theme.PANEL)
        curves = rect.inset(top=4, bottom=_BAND + 4)
        _draw_curve(pen, curves, [column.gap for column in stretch], OTHER)
        _draw_curve(pen, curves, [column.speed for column in stretch], BODY)
        left = rect.right


def _draw_curve(pen: Pen, rect: Rect, values: list[float], color: Color) -> None:
    if top := max(values):
        left, step, bottom, scale = rect.x, rect.width / len(values), rect.bottom, rect.height / top
        pen.path([(left + (place + 0.5) * step, bottom - value * scale) for place, value in enumerate(values)], color)


def _draw_faults(pen: Pen, strip: Rect, columns: Sequence[Column], step: float) -> None:
    """A tall tick where one begins, with its letter if there is room, and a band for as long as it lasts."""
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
            theme.chip(pen, Rect(left, strip.y, _CHIP, _CHIP), kind)
            taken = left + _CHIP + 1


def _draw_replay_note(pen: Pen, strip: Rect, cursor: float) -> None:
    """At the end farther from the cursor."""
    text = "replay: any input takes over" if strip.width > 400 else "replay"
    width, height = pen.size_of(text, 13)
    left = strip.x + 4 if cursor > strip.x + strip.width / 2 else strip.right - width - 14
    pen.plate(Rect(left, strip.y + 18, width + 10, height + 4), PLATE, 4)
    pen.text((left + 5, strip.y + 20), text, 13, WANTED)


def _draw_legend(pen: Pen, rect: Rect, bench: Bench) -> None:
    entry = bench.session.entries[bench.session.cursor]
    now, rows = Column.of([entry]), [(f"speed {entry.speed:.4g}", BODY)]
    if entry.fault or "allow" in entry.moment.settings:  # the others have no referee
        rows.append((f"gap {measure(now.gap)}", OTHER if now.gap else MUTED))
        kind = entry.fault and entry.fault.kind
        rows.append((f"fault: {kind}", KIND_OF[kind].color) if kind else ("no fault", faded(MUTED, 0.7)))
    for row, (text, color) in enumerate(rows):
        pen.text((rect.x, rect.y + 18 * row), text, 13, color)
