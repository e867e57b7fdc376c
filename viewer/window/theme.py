"""How the panel and the timeline look."""

from imgui_bundle import imgui

from hitbench.scenes.palette import BODY, MUTED, TEXT, Color, faded
from hitbench.scenes.referee.faults import KIND_OF

from ..render.camera import Rect
from ..render.pen import BACKGROUND, Pen, printable

PANEL: Color = (0.105, 0.118, 0.15, 1.0)
FIELD: Color = (0.165, 0.185, 0.23, 1.0)
_HOVERED: Color = (0.22, 0.25, 0.31, 1.0)
_TIP_WIDTH = 420
_FIXED = (
    imgui.WindowFlags_.no_title_bar
    | imgui.WindowFlags_.no_resize
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_nav
)


def apply() -> None:
    style, color = imgui.get_style(), imgui.Col_
    style.font_size_base = 16
    style.window_padding = imgui.ImVec2(14, 10)
    style.frame_padding = imgui.ImVec2(8, 3)
    style.item_spacing = imgui.ImVec2(8, 5)
    style.frame_rounding = style.grab_rounding = style.popup_rounding = 4
    style.window_border_size, style.scrollbar_size, style.separator_text_border_size = 0, 10, 1
    style.separator_text_padding = imgui.ImVec2(0, 4)
    for value, parts in (
        (TEXT, [color.text]),
        (MUTED, [color.text_disabled]),
        (PANEL, [color.window_bg, color.popup_bg]),
        (faded(PANEL, 0), [color.scrollbar_bg]),
        (FIELD, [color.frame_bg, color.button, color.separator, color.title_bg, color.title_bg_active]),
        (_HOVERED, [color.frame_bg_hovered, color.frame_bg_active, color.button_hovered, color.header_hovered]),
        (faded(BODY, 0.35), [color.header, color.header_active, color.button_active]),
        (faded(BODY, 0.45), [color.slider_grab]),
        (faded(BACKGROUND, 0.6), [color.modal_window_dim_bg]),
        (BODY, [color.check_mark, color.slider_grab_active]),
    ):
        for part in parts:
            style.set_color_(part, value)


def begin_fixed(name: str, rect: Rect, flags: int = 0) -> None:
    """A part of the window. It has no background of its own, since `Renderer.fill` makes one far more cheaply."""
    _begin(name, rect, flags | imgui.WindowFlags_.no_background | imgui.WindowFlags_.no_bring_to_front_on_focus)


def begin_floating(name: str, rect: Rect, flags: int = 0) -> None:
    """A height of 0 fits the contents."""
    imgui.push_style_color(imgui.Col_.window_bg, FIELD)
    _begin(name, rect, flags)
    imgui.pop_style_color()


def _begin(name: str, rect: Rect, flags: int) -> None:
    imgui.set_next_window_pos((rect.x, rect.y))
    imgui.set_next_window_size((rect.width, rect.height))
    imgui.begin(name, None, _FIXED | flags)


def wrapped(text: str, color: Color = TEXT, width: float = 0) -> None:
    imgui.push_style_color(imgui.Col_.text, color)
    imgui.push_text_wrap_pos(width)
    imgui.text_unformatted(printable(text))
    imgui.pop_text_wrap_pos()
    imgui.pop_style_color()


def tip(text: str) -> None:
    if text and imgui.begin_item_tooltip():
        wrapped(text, width=_TIP_WIDTH)
        imgui.end_tooltip()


def plain(name: str) -> str:
    """ImGui hides whatever follows ## in a label."""
    return printable(name).replace("##", "# #")


def chip_width(pen: Pen, kind: str) -> float:
    return pen.size_of(kind, 11, bold=True)[0] + 6


def chip(pen: Pen, rect: Rect, kind: str) -> None:
    """A kind of fault on its color, with as much of its name as fits."""
    pen.plate(rect, KIND_OF[kind].color, 2)
    for text in (kind, kind[:2]):
        if (spare := rect.width - pen.size_of(text, 11, bold=True)[0]) >= 0:
            pen.text((rect.x + spare / 2, rect.y + 1), text, 11, BACKGROUND, bold=True)
            return
