"""The world's axes in a corner of the stage. A click on the end of one looks straight along it."""

from imgui_bundle import imgui

from hitbench.collision.vec import AXES
from hitbench.scenes.palette import TEXT, faded

from ..render.camera import Rect
from ..render.pen import BACKGROUND, Fonts, Pen
from . import theme
from .bench import Bench

SIDE = 68
_ARM, _DOT = 23, 8
_COLORS = ((0.93, 0.42, 0.42, 1.0), (0.5, 0.8, 0.4, 1.0), (0.42, 0.6, 0.98, 1.0))  # as on the editor's handles
_VIEWS = {(0, 1): "right", (0, -1): "left", (1, 1): "top", (1, -1): "bottom", (2, 1): "front", (2, -1): "back"}


def draw_axes(bench: Bench, stage: Rect, fonts: Fonts) -> None:
    camera, rect = bench.cameras[0], Rect(stage.right - SIDE - 8, stage.y + 2, SIDE, SIDE)
    theme.begin_fixed("axes", rect, imgui.WindowFlags_.no_scrollbar)
    imgui.push_clip_rect((rect.x, rect.y), (rect.right, rect.bottom), False)
    pen, middle = Pen(imgui.get_window_draw_list(), fonts, 1.0), (rect.x + SIDE / 2, rect.y + SIDE / 2)
    ends = [(camera.turned(AXES[axis] * side), axis, side) for axis, side in _VIEWS]
    for seen, axis, side in sorted(ends, key=lambda end: end[0].z):
        x, y = middle[0] + _ARM * seen.x, middle[1] - _ARM * seen.y
        imgui.set_cursor_screen_pos((x - _DOT, y - _DOT))
        imgui.set_next_item_allow_overlap()  # the nearer end wins
        if imgui.invisible_button(_VIEWS[axis, side], (2 * _DOT, 2 * _DOT)):
            bench.look_from(AXES[axis] * side)
        color = TEXT if imgui.is_item_hovered() else _COLORS[axis] if side > 0 else faded(_COLORS[axis], 0.4)
        theme.tip(f"Look from the {_VIEWS[axis, side]}")
        pen.dot((x, y), _DOT if side > 0 else _DOT * 0.6, color)
        if side > 0:
            pen.line(middle, (x, y), color, 2)
            pen.text((x - 3.5, y - 9), "xyz"[axis], 14, BACKGROUND, bold=True)
    imgui.pop_clip_rect()
    imgui.end()
