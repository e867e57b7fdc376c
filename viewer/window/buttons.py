"""A row of buttons. Those that do not fit go into a menu."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from imgui_bundle import imgui

from hitbench.scenes.palette import BODY, faded

from . import theme
from .bench import Bench

_MORE = "More"


class Button(NamedTuple):
    label: str
    tip: str
    action: Callable[[], object]
    least_width: float = 0.0
    checked: bool | None = None
    """For a check box."""
    in_menu: str = ""
    """Where the label alone would say too little."""
    is_enabled: bool = True
    is_lit: bool = False

    @property
    def width(self) -> float:
        text, style = imgui.calc_text_size(self.label).x, imgui.get_style()
        if self.checked is not None:
            return imgui.get_frame_height() + style.item_inner_spacing.x + text
        return max(self.least_width, text + 2 * style.frame_padding.x)


def draw_buttons(bench: Bench, buttons: list[Button]) -> None:
    shown, clicked = _count_that_fit(buttons), None
    for number, button in enumerate(buttons[:shown]):
        if number:
            imgui.same_line()
        label = f"{button.label}###{number}"
        imgui.begin_disabled(not button.is_enabled)
        if button.checked is None:
            imgui.push_style_color(imgui.Col_.button, faded(BODY, 0.45) if button.is_lit else theme.FIELD)
            is_clicked = imgui.button(label, (button.width, 0))
            imgui.pop_style_color()
        else:
            is_clicked, _ = imgui.checkbox(label, button.checked)
        imgui.end_disabled()
        clicked = button if is_clicked else clicked
        theme.tip(button.tip)
    if buttons[shown:]:
        imgui.same_line()
        clicked = _menu(buttons[shown:]) or clicked
    if clicked:
        with bench.forgiving():
            clicked.action()


def _count_that_fit(buttons: list[Button]) -> int:
    style = imgui.get_style()
    room = imgui.get_content_region_avail().x + style.item_spacing.x
    ends = list(itertools.accumulate(button.width + style.item_spacing.x for button in buttons))
    if ends[-1] > room:
        room -= imgui.calc_text_size(_MORE).x + 2 * style.frame_padding.x + style.item_spacing.x
    return max(1, sum(end <= room for end in ends))


def _menu(buttons: list[Button]) -> Button | None:
    """Returns the one that was clicked."""
    clicked = None
    if imgui.button(_MORE):
        imgui.open_popup("more")
    if imgui.begin_popup("more"):
        for button in buttons:
            if imgui.menu_item(button.in_menu or button.label, "", bool(button.checked), button.is_enabled)[0]:
                clicked = button
        imgui.end_popup()
    return clicked
