"""Shows what the prober has found: letters under the speed slider, and the map of speed and direction."""

import math

from imgui_bundle import imgui

from hitbench.scenes import Parameter
from hitbench.scenes.palette import MUTED, TEXT, faded
from hitbench.scenes.referee.faults import KIND_OF
from hitbench.scenes.search.probing.probe import Probe

from ..render.camera import Rect
from ..render.pen import Fonts, Pen
from . import theme
from .prober import Prober
from .widgets import place_on_slider

_CELL, _MARGIN = (40, 17), 46


def mark_slider(probe: Probe | None, speed: Parameter, fonts: Fonts) -> None:
    """Under the slider just drawn, a letter where each fault begins."""
    left, right = imgui.get_item_rect_min().x + 8, imgui.get_item_rect_max().x - 8
    top, pen = imgui.get_item_rect_max().y, Pen(imgui.get_window_draw_list(), fonts, 1.0)
    findings, taken = probe.ranked() if probe else [], -math.inf
    for number, finding in enumerate(findings):
        kind, x = finding.kind, left + (right - left) * place_on_slider(speed, finding.from_speed)
        pen.line((x, top - 6), (x, top + 2), KIND_OF[kind].color, 2)
        taken = min(max(x - 7, taken + 15), right + 8 - 15 * (len(findings) - number))  # with room for those to come
        theme.chip(pen, Rect(taken, top + 2, 14, 14), kind)
    imgui.set_cursor_screen_pos((left, top + 2))
    imgui.dummy((right - left, 12))
    onsets = {
        f.kind: "at any speed" if probe and probe.at_any_speed(f) else f"from {f.from_speed:.4g}" for f in findings
    }
    theme.tip("\n".join(f"{kind} {onset}" for kind, onset in onsets.items()))


def draw_map(prober: Prober, stage: Rect, fonts: Fonts) -> None:
    if not (prober.shows_map and prober.probe):
        return
    theme.place_tool(stage)
    flags = imgui.WindowFlags_.always_auto_resize | imgui.WindowFlags_.horizontal_scrollbar | imgui.WindowFlags_.no_nav
    expanded, still_open = imgui.begin("Faults by speed and direction", True, flags)
    if expanded:
        _draw_cells(prober, prober.probe, Pen(imgui.get_window_draw_list(), fonts, 1.0))
    imgui.end()
    prober.shows_map = bool(still_open)


def _draw_cells(prober: Prober, probe: Probe, pen: Pen) -> None:
    imgui.text_disabled(f"Probing, {prober.done:.0%}" if prober.done < 1 else "Click a cell to go there.")
    corner = imgui.get_cursor_screen_pos()
    lefts = [corner.x + _MARGIN + column * _CELL[0] for column in range(len(probe.speeds))]
    for left, speed in zip(lefts, probe.speeds, strict=True):
        pen.text((left, corner.y), _short(speed), 11, MUTED)
    for row, way in enumerate(sorted(probe.aims, reverse=True), 1):
        top = corner.y + row * _CELL[1]
        pen.text((corner.x, top), f"{way.direction:.4g}°", 11, MUTED)
        for left, speed in zip(lefts, probe.speeds, strict=True):
            found = probe.cells.get((way, speed))
            rect, kinds = Rect(left, top, _CELL[0] - 2, _CELL[1] - 2), None if found is None else sorted(found)
            if _draw_cell(pen, rect, kinds, f"speed {speed:.4g}, direction {way.direction:.4g}°"):
                imgui.set_window_collapsed(True)  # or it would hide what was asked for
                prober.go_to(way, speed)
    seen = {kind for cell in probe.cells.values() for kind in cell}
    imgui.text_disabled("   ".join(f"{style.letter} {kind}" for kind, style in KIND_OF.items() if kind in seen))


def _draw_cell(pen: Pen, rect: Rect, kinds: list[str] | None, name: str) -> bool:
    """Returns whether it was clicked. `kinds` is None until it has been tried."""
    imgui.set_cursor_screen_pos(rect[:2])
    clicked = imgui.invisible_button(name, rect[2:])
    pen.plate(rect, faded(TEXT, 0.3) if imgui.is_item_hovered() else faded(theme.FIELD, 0.3 if kinds is None else 1))
    width = rect.width / len(kinds) if kinds else 0.0
    for place, kind in enumerate(kinds or ()):
        theme.chip(pen, rect._replace(x=rect.x + place * width, width=width), kind)
    if imgui.is_item_hovered():
        theme.tip(f"{name}: {'not tried yet' if kinds is None else ', '.join(kinds) or 'no fault found'}")
    return clicked


def _short(speed: float) -> str:
    """In the five letters or so that a column has room for."""
    return f"{speed / 1000:.3g}k" if speed >= 10_000 else f"{speed:.0f}" if speed >= 100 else f"{speed:.3g}"
