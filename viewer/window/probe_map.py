"""Shows what the prober has found: names under the speed slider, and the map of speed and direction."""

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

_ROW, _MARGIN = 15, 40


def mark_slider(probe: Probe | None, speed: Parameter, fonts: Fonts) -> None:
    """Under the slider just drawn, a name where each fault begins."""
    left, right = imgui.get_item_rect_min().x + 8, imgui.get_item_rect_max().x - 8
    top, pen = imgui.get_item_rect_max().y, Pen(imgui.get_window_draw_list(), fonts, 1.0)
    findings, taken = probe.ranked() if probe else [], -math.inf
    widths = [min(theme.chip_width(pen, finding.kind), (right - left + 16) / len(findings) - 1) for finding in findings]
    for number, finding in enumerate(findings):
        kind, x = finding.kind, left + (right - left) * place_on_slider(speed, finding.from_speed)
        pen.line((x, top - 6), (x, top + 2), KIND_OF[kind].color, 2)
        last = right + 9 - sum(width + 1 for width in widths[number:])  # with room for those to come
        theme.chip(pen, rect := Rect(min(max(x - widths[number] / 2, taken), last), top + 2, widths[number], 14), kind)
        taken = rect.right + 1
    imgui.set_cursor_screen_pos((left, top + 2))
    imgui.dummy((right - left, 12))
    onsets = {
        f.kind: "at any speed" if probe and probe.at_any_speed(f) else f"from {f.from_speed:.4g}" for f in findings
    }
    theme.tip("\n".join(f"{kind} {onset}" for kind, onset in onsets.items()))


def draw_map(prober: Prober, fonts: Fonts) -> None:
    """In the panel, so that it never hides the scene."""
    probe, pen = prober.probe, Pen(imgui.get_window_draw_list(), fonts, 1.0)
    if not (prober.shows_map and probe):
        return
    imgui.separator_text("Faults by speed and direction")
    imgui.text_disabled(f"Probing, {prober.done:.0%}" if prober.done < 1 else "Click a cell to go there.")
    corner, width = imgui.get_cursor_screen_pos(), (imgui.get_content_region_avail().x - _MARGIN) / len(probe.speeds)
    lefts = [corner.x + _MARGIN + column * width for column in range(len(probe.speeds))]
    for left, speed in list(zip(lefts, probe.speeds, strict=True))[:-1:2]:
        pen.text((left, corner.y), _short(speed), 11, MUTED)
    for row, way in enumerate(sorted(probe.aims, reverse=True), 1):
        top = corner.y + row * _ROW
        pen.text((corner.x, top), f"{way.direction:.4g}°", 11, MUTED)
        for left, speed in zip(lefts, probe.speeds, strict=True):
            found = probe.cells.get((way, speed))
            rect, kinds = Rect(left, top, width - 1, _ROW - 1), None if found is None else sorted(found)
            if _draw_cell(pen, rect, kinds, f"speed {speed:.4g}, direction {way.direction:.4g}°"):
                prober.go_to(way, speed)
    seen = sorted({kind for cell in probe.cells.values() for kind in cell})
    for number, kind in enumerate(seen):
        if number % 5:
            imgui.same_line()
        imgui.dummy((theme.chip_width(pen, kind), 14))
        theme.chip(pen, Rect(*imgui.get_item_rect_min(), *imgui.get_item_rect_size()), kind)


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
