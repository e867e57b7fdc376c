"""Probes the scene in the background, a few milliseconds at a time, and draws what is found."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from imgui_bundle import imgui

from hitbench.scenes import BodyPreset, Drawing
from hitbench.scenes.events import Open
from hitbench.scenes.file_preset import FilePreset
from hitbench.scenes.level_preset import LevelPreset
from hitbench.scenes.palette import FAULT_STYLES, MUTED, TEXT, faded
from hitbench.scenes.probing.level_search import LevelProbe
from hitbench.scenes.probing.search import Aim, Probe, aims_for
from hitbench.scenes.probing.trial import Subject

from ..render.camera import Rect
from ..render.pen import BACKGROUND, Fonts, Pen
from . import theme
from .bench import Bench

__all__: list[str] = []

_SLICES = {False: 0.002, True: 0.012}  # seconds in each picture: unasked, and with the map open
_CELL, _MARGIN = (40, 17), 92


class Prober:
    def __init__(self, bench: Bench, fonts: Fonts) -> None:
        self._bench, self._fonts = bench, fonts
        self.shows_map = False
        self._probe: Probe | None = None
        self._of_level: LevelProbe | None = None
        self._steps: Iterator[float] = iter(())
        self._done, self._overrun = 1.0, 0.0
        self._probed: Any = None
        self._opened: dict[str, Any] | None = None

    def work(self) -> None:
        """Unasked, only the present direction is probed, for the marks on the speed slider."""
        preset, settings = self._bench.now.preset, self._bench.now.settings
        ignored = ("speed", "direction", "heading", "camera") if self.shows_map else ("speed",)
        wanted = preset, self.shows_map, {name: value for name, value in settings.items() if name not in ignored}
        if wanted != self._probed and not (self.shows_map and preset.source == self._opened):
            self._probed, self._probe, self._steps, self._done = wanted, None, iter(()), 1.0
            self._of_level = None
            if isinstance(preset, LevelPreset) and self.shows_map:
                self._of_level = LevelProbe(Subject.of(preset, settings), preset.solids(settings).level)
                self._steps, self._done = self._of_level.steps(), 0.0
            elif isinstance(preset, BodyPreset) and (self.shows_map or preset.is_quick_to_probe(settings)):
                own = Aim(settings.direction, settings.heading)
                self._probe = Probe(Subject.of(preset, settings), aims_for(own, flat=True) if self.shows_map else [own])
                self._steps, self._done = self._probe.steps(), 0.0
        # A step that overran its slice is paid for by the next pictures.
        deadline = time.perf_counter() + _SLICES[self.shows_map] - self._overrun
        while self._done < 1 and time.perf_counter() < deadline:
            self._done = next(self._steps, 1.0)
        self._overrun = max(0.0, time.perf_counter() - deadline)

    def pinned(self, drawings: list[Drawing]) -> list[Drawing]:
        """In a level, what is found is pinned where it happens."""
        if self._of_level is None:
            return drawings
        first = replace(drawings[0], lines=list(drawings[0].lines), labels=list(drawings[0].labels), card=[])
        self._of_level.draw_pins(first)
        first.heading(f"Probing, {self._done:.0%}" if self._done < 1 else "Places found")
        for kind, count in Counter(pin.kind for pin in self._of_level.pins).items():
            first.row(kind, str(count))
        return [first, *drawings[1:]]

    def mark_slider(self, low: float, high: float) -> None:
        """Under the logarithmic slider just drawn, a letter where each fault begins."""
        left, right = imgui.get_item_rect_min().x + 8, imgui.get_item_rect_max().x - 8
        top, pen = imgui.get_item_rect_max().y, Pen(imgui.get_window_draw_list(), self._fonts, 1.0)
        onsets, taken = self._probe.onsets if self._probe else {}, -math.inf
        for kind, onset in sorted(onsets.items(), key=lambda item: item[1].speed):
            x = left + (right - left) * min(1.0, max(0.0, math.log(onset.speed / low) / math.log(high / low)))
            pen.line((x, top - 6), (x, top + 2), FAULT_STYLES[kind][1], 2)
            taken = max(x - 7, taken + 15)
            _chip(pen, Rect(taken, top + 2, 14, 14), kind)
        imgui.set_cursor_screen_pos((left, top + 2))
        imgui.dummy((right - left, 12))
        begins = (f"{kind} {'at any speed' if o.at_any_speed else f'from {o.speed:.3g}'}" for kind, o in onsets.items())
        theme.tip("\n".join(begins))

    def draw_map(self, stage: Rect) -> None:
        if not (self.shows_map and (probe := self._probe)):
            return
        imgui.set_next_window_pos((stage.right - 12, stage.y + 76), imgui.Cond_.appearing, (1, 0))
        expanded, still_open = imgui.begin(
            "Faults by speed and direction", True, imgui.WindowFlags_.always_auto_resize | imgui.WindowFlags_.no_nav
        )
        if expanded:
            self._cells(probe)
        imgui.end()
        self.shows_map = bool(still_open)

    def _cells(self, probe: Probe) -> None:
        imgui.text_disabled(f"Probing, {self._done:.0%}" if self._done < 1 else "Click a cell to go there.")
        corner, pen = imgui.get_cursor_screen_pos(), Pen(imgui.get_window_draw_list(), self._fonts, 1.0)
        for column, speed in enumerate(probe.speeds):
            pen.text((corner.x + _MARGIN / 2 + column * _CELL[0], corner.y), f"{speed:.4g}"[:5].rstrip("."), 11, MUTED)
        for row, way in enumerate(sorted(probe.aims, reverse=True), 1):
            pen.text((corner.x, corner.y + row * _CELL[1]), f"{way.direction:.4g}°", 11, MUTED)
            for column, speed in enumerate(probe.speeds):
                cell = Rect(
                    corner.x + _MARGIN / 2 + column * _CELL[0], corner.y + row * _CELL[1], _CELL[0] - 2, _CELL[1] - 2
                )
                self._cell(pen, cell, probe, way, speed)
        imgui.text_disabled("   ".join(f"{FAULT_STYLES[kind][0]} {kind}" for kind in probe.onsets))

    def _cell(self, pen: Pen, rect: Rect, probe: Probe, way: Aim, speed: float) -> None:
        found = probe.cells.get((way, speed))
        imgui.set_cursor_screen_pos(rect[:2])
        clicked = imgui.invisible_button(f"{way}{speed}", rect[2:])
        pen.plate(
            rect, faded(TEXT, 0.3) if imgui.is_item_hovered() else faded(theme.FIELD, 0.3 if found is None else 1)
        )
        kinds = sorted(found or ())
        for place, kind in enumerate(kinds):
            _chip(
                pen, Rect(rect.x + place * rect.width / len(kinds), rect.y, rect.width / len(kinds), rect.height), kind
            )
        theme.tip(f"speed {speed:.4g}, direction {way.direction:.4g}°: {', '.join(kinds) or 'no fault found'}")
        if clicked:
            imgui.set_window_collapsed(True)  # or it would hide what was asked for
            self._go_to(probe, way, speed, kinds[-1] if kinds else None)

    def _go_to(self, probe: Probe, way: Aim, speed: float, kind: str | None) -> None:
        """A fault also needs its start offset, so the very trial is opened, as a scene of its own."""
        bench = self._bench
        if kind is None:
            bench.set("speed", speed)
            bench.set("direction", way.direction)
            bench.restart()
            return
        preset = FilePreset(f"{kind} at {speed:.4g}", probe.subject.as_file(probe.cells[way, speed][kind].trial))
        self._opened, bench.paused = preset.source, False
        bench.do(Open(preset.source, {"method": self._probed[2]["method"]}))


def _chip(pen: Pen, rect: Rect, kind: str) -> None:
    letter, color = FAULT_STYLES[kind]
    pen.plate(rect, color, 2)
    pen.text(
        (rect.x + (rect.width - pen.size_of(letter, 11, bold=True)[0]) / 2, rect.y + 1),
        letter,
        11,
        BACKGROUND,
        bold=True,
    )
