"""The timeline's row of buttons. Those that do not fit go into a menu."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from imgui_bundle import imgui

from . import saving, theme
from .bench import Bench

_MORE = "More"
_STEADY_WIDTH = 56  # of a button whose text changes, so that the others do not move


class _Button(NamedTuple):
    label: str
    tip: str
    action: Callable[[], None]
    least_width: float = 0.0
    checked: bool | None = None
    """For a check box."""
    in_menu: str = ""
    """Where the label alone would say too little."""

    @property
    def width(self) -> float:
        text, style = imgui.calc_text_size(self.label).x, imgui.get_style()
        if self.checked is not None:
            return imgui.get_frame_height() + style.item_inner_spacing.x + text
        return max(self.least_width, text + 2 * style.frame_padding.x)


def draw_buttons(bench: Bench, to_clipboard: Callable[[str], None]) -> None:
    buttons = _buttons(bench, to_clipboard)
    shown, clicked = _count_that_fit(buttons), None
    for number, button in enumerate(buttons[:shown]):
        if number:
            imgui.same_line()
        label = f"{button.label}###{number}"
        if button.checked is None:
            is_clicked = imgui.button(label, (button.width, 0))
        else:
            is_clicked, _ = imgui.checkbox(label, button.checked)
        clicked = button if is_clicked else clicked
        theme.tip(button.tip)
    if buttons[shown:]:
        imgui.same_line()
        clicked = _menu(buttons[shown:]) or clicked
    if clicked:
        with bench.forgiving():
            clicked.action()


def _buttons(bench: Bench, to_clipboard: Callable[[str], None]) -> list[_Button]:
    pace = "1×" if bench.pace == 1 else f"1/{1 / bench.pace:g}×"
    record = "Stop recording" if bench.session.recording_to else "Record"
    return [
        _Button("Play" if bench.paused else "Pause", "P", lambda: bench.toggle("paused"), _STEADY_WIDTH),
        _Button("<", "One frame back (,)", bench.step_back, in_menu="One frame back"),
        _Button(">", "One frame on (.)", bench.step_forward, in_menu="One frame on"),
        _Button("Restart", "R", bench.restart),
        _Button(pace, "Slow motion (T)", bench.cycle_pace, _STEADY_WIDTH, in_menu=f"Slow motion, now {pace}"),
        _Button("Next fault", "N", bench.go_to_next_fault),
        _Button(record, "F5", lambda: saving.toggle_recording(bench)),
        _Button(
            "Copy frame", "As a scene file, with its exact numbers", lambda: saving.copy_frame(bench, to_clipboard)
        ),
        _Button("Pause on a fault", "", lambda: bench.toggle("pauses_on_fault"), checked=bench.pauses_on_fault),
    ]


def _count_that_fit(buttons: list[_Button]) -> int:
    style = imgui.get_style()
    room = imgui.get_content_region_avail().x + style.item_spacing.x
    ends = list(itertools.accumulate(button.width + style.item_spacing.x for button in buttons))
    if ends[-1] > room:
        room -= imgui.calc_text_size(_MORE).x + 2 * style.frame_padding.x + style.item_spacing.x
    return max(1, sum(end <= room for end in ends))


def _menu(buttons: list[_Button]) -> _Button | None:
    """Returns the one that was clicked."""
    clicked = None
    if imgui.button(_MORE):
        imgui.open_popup("more")
    if imgui.begin_popup("more"):
        for button in buttons:
            if imgui.menu_item(button.in_menu or button.label, "", bool(button.checked))[0]:
                clicked = button
        imgui.end_popup()
    return clicked
