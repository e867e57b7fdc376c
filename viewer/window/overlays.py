"""What floats over the scene: the help and a notice."""

from imgui_bundle import imgui

from ..render.camera import Rect
from ..render.pen import printable
from . import theme
from .axes import SIDE as AXES_SIDE
from .keys import HELP

_HELP_WIDTH, _NOTICE_WIDTH = 470, 440


def draw_help(stage: Rect) -> None:
    """Over the panel too where the stage is small, and with a scroll bar where the window is."""
    window = imgui.get_io().display_size
    height = imgui.get_frame_height() + (len(HELP) + 1.5) * imgui.get_text_line_height_with_spacing()
    size = min(_HELP_WIDTH, window.x), min(height, window.y)
    left = min(stage.x + (stage.width - size[0]) / 2, window.x - size[0])
    theme.begin_floating("help", Rect(left, max(0.0, stage.y + (stage.height - size[1]) / 2), *size))
    imgui.separator_text("Keys")
    for keys, meaning in HELP:
        imgui.text(keys)
        imgui.same_line(170)
        imgui.text_disabled(meaning)
    imgui.end()


def draw_notice(stage: Rect, text: str) -> None:
    width = min(imgui.calc_text_size(printable(text)).x + 32, _NOTICE_WIDTH)
    flags = imgui.WindowFlags_.no_inputs
    theme.begin_floating("notice", Rect(stage.right - AXES_SIDE - 14 - width, stage.y + 14, width, 0), flags)
    theme.wrapped(text)
    imgui.end()
