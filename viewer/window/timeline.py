"""The strip along the bottom: the recent past, with its faults, speeds and gaps."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from imgui_bundle import imgui

from hitbench.scenes.palette import BODY, FAULT_STYLES, MUTED, OTHER, TEXT, WANTED, Color, faded
from hitbench.scenes.referee.faults import measure
from hitbench.scenes.session import Entry

from ..render.camera import Rect
from ..render.pen import Fonts, Pen, packed
from . import theme
from .bench import Bench

__all__: list[str] = []

HEIGHT = 104
_COLUMNS = 240
_LEAST_FRAMES = 600  # the strip is at least this long, so that it does not stretch wildly at the start
_LEGEND = 96


class _Column(NamedTuple):
    """The largest values over a few frames, so that a fault of one frame never drops out."""

    speed: float
    gap: float
    kinds: frozenset[str]


def draw_timeline(bench: Bench, rect: Rect, fonts: Fonts, to_clipboard: Callable[[str], None]) -> None:
    theme.begin_fixed("timeline", rect, imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse)
    with bench.forgiving():
        _buttons(bench, to_clipboard)
    corner, room = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
    whole = Rect(corner.x, corner.y, room.x, room.y)
    strip, frames = whole.inset(left=_LEGEND), max(len(bench.session.entries), _LEAST_FRAMES)
    imgui.set_cursor_screen_pos((strip.x, strip.y))
    imgui.invisible_button("scrub", (strip.width, strip.height))
    if imgui.is_item_active():
        bench.seek(round((imgui.get_mouse_pos().x - strip.x) / strip.width * frames))
    _plot(bench, Pen(imgui.get_window_draw_list(), fonts, 1.0), whole, strip, frames)
    imgui.end()


def _buttons(bench: Bench, to_clipboard: Callable[[str], None]) -> None:
    buttons: list[tuple[str, str, Callable[[], None]]] = [
        ("Play###pause" if bench.paused else "Pause###pause", "P", bench.toggle_pause),
        ("<", "One frame back (,)", bench.step_back),
        (">", "One frame on (.)", bench.step_forward),
        ("Restart", "R", bench.restart),
        (f"{'1' if bench.pace == 1 else f'1/{1 / bench.pace:g}'}×###pace", "Slow motion (T)", bench.cycle_pace),
        ("Next fault", "N", bench.go_to_next_fault),
        ("Stop recording###record" if bench.session.recording_to else "Record###record", "F5", bench.toggle_recording),
        ("Copy frame", "As a scene file, with its exact numbers", lambda: bench.copy_frame(to_clipboard)),
    ]
    for label, tip, action in buttons:
        if imgui.button(label, (56 if "###p" in label else 0, 0)):
            action()
        theme.tip(tip)
        imgui.same_line()
    _, bench.pauses_on_fault = imgui.checkbox("Pause on a fault", bench.pauses_on_fault)
    if bench.session.is_replaying:
        imgui.same_line()
        imgui.text_colored(WANTED, "replay: any input takes over")


def _plot(bench: Bench, pen: Pen, whole: Rect, strip: Rect, frames: int) -> None:
    entries, each = bench.session.entries, -(-frames // _COLUMNS)
    # Columns are cut at fixed frame numbers, or the plots would shimmer as old frames drop off.
    groups = itertools.groupby(entries, lambda entry: entry.moment.number // each)
    columns, width = [_column(list(group)) for _, group in groups], strip.width * each / frames
    pen.plate(strip, theme.FIELD, 3)
    pen.clip(strip)
    for place, (before, column) in enumerate(
        zip([frozenset[str](), *(c.kinds for c in columns)], columns, strict=False)
    ):
        for kind in sorted(column.kinds):
            height = 7 if kind in before else strip.height  # a tall tick where it begins
            pen.plate(
                Rect(strip.x + place * width, strip.bottom - height, max(2.0, width) if kind in before else 2, height),
                FAULT_STYLES[kind][1],
            )
    curves = strip.inset(top=4, bottom=11)
    _curve(curves, width, [column.gap for column in columns], OTHER)
    _curve(curves, width, [column.speed for column in columns], BODY)
    cursor = strip.x + bench.session.cursor / frames * strip.width
    pen.line((cursor, strip.y), (cursor, strip.bottom), TEXT, 2)
    pen.unclip()

    now = _column([entries[bench.session.cursor]])
    fault = entries[bench.session.cursor].fault
    legend = [(f"speed {now.speed:.4g}", BODY), (f"gap {measure(now.gap)}", OTHER if now.gap else MUTED)]
    for row, (text, color) in enumerate(
        [*legend, (f"fault: {fault.kind}", FAULT_STYLES[fault.kind][1]) if fault else ("no fault", faded(MUTED, 0.7))]
    ):
        pen.text((whole.x, whole.y + 18 * row), text, 13, color)


def _column(entries: list[Entry]) -> _Column:
    faults = [entry.fault for entry in entries if entry.fault]
    gap = max((fault.size for fault in faults if fault.kind == "gap"), default=0.0)
    return _Column(max(entry.speed for entry in entries), gap, frozenset(fault.kind for fault in faults))


def _curve(rect: Rect, step: float, values: list[float], color: Color) -> None:
    if top := max(values):
        points = [
            imgui.ImVec2(rect.x + (place + 0.5) * step, rect.bottom - value / top * rect.height)
            for place, value in enumerate(values)
        ]
        imgui.get_window_draw_list().add_polyline(points, packed(color), thickness=1.5, flags=0)  # type: ignore[arg-type]
